import assert from "node:assert/strict";
import { formatBoard, RULES } from "../../lib/jawbreaker/mod.ts";
import type { Search } from "../../lib/jawbreaker/play/coach.ts";
import { Match } from "../../lib/jawbreaker/play/match.ts";
import { Store } from "../../lib/jawbreaker/play/store.ts";
import { dealSetup } from "../../lib/jawbreaker/setup.ts";
import type { Point } from "../../lib/terminal/geometry.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { click, hover, KEYS, placesOf } from "../support/terminal.ts";
import { dealt, loaded, memoryFolder, searchBy, Sitting } from "./sitting.ts";

/** The keys that finish `dealt()` with a score of 11. */
const WIN = "l\rlk\rs";

const boardOf = (match: Match) => formatBoard(match.game.board).replaceAll("\n", "/");
const settled = () => new Promise((resolve) => setTimeout(resolve));

Deno.test("the screen shows the figures and the keys, and what a set would score", async () => {
  await using game = new Sitting(dealt());
  for (const part of [/Score +0/, /Best +none/, /● ━+ +4/, /■ ━+ +2/, /Seed +7/, /q quit/]) {
    assert.match(game.screen, part);
  }
  assert.match(game.send("l"), /■ 2 items {2}\+3/);
  assert.match(game.send(hover(placesOf(game.screen, "◆")[0])), /◆ 1 item {2}\+0/);
});

Deno.test("a key that changes nothing writes nothing, and a step of the pointer little", async () => {
  await using game = new Sitting(new Match(dealSetup({ seed: 7 }, RULES.jawbreaker)));
  const whole = game.changes.length;
  game.send("x");
  assert.equal(game.changes, "");
  game.send("l");
  assert.ok(game.changes.length > 0 && game.changes.length < whole / 20);
});

Deno.test("without colour, nine shapes differ and the pointed set still stands out", async () => {
  await using game = new Sitting(loaded("123456789"), { color: false });
  const row = game.screen.split("\n").find((line) => line.includes("["))!.split("│")[1];
  assert.equal(new Set(row.match(/[^ [\]]/g)).size, 9);
  assert.doesNotMatch(game.changes, /[34]8;5/);
  assert.match(game.changes, /;7m/);
});

Deno.test("items fall to their place, and a click does not wait for them", async () => {
  const match = loaded("23/13/14");
  await using game = new Sitting(match);
  const [top] = placesOf(game.screen, "▲").filter(({ x }) => x < 50);
  const [bottom] = placesOf(game.screen, "[●]").map(({ x, y }) => ({ x: x + 1, y }));
  const isAt = ({ x, y }: Point) => game.screen.split("\n")[y][x] === "▲";
  game.send("\r");
  assert.ok(isAt(top));
  await game.waitFor(() => isAt(bottom));
  game.send(`u\r${click(bottom)}`);
  assert.equal(boardOf(match), ".3/.3/.4");
});

Deno.test("undo, redo and restart walk the whole history, and a new move cuts it", async () => {
  const match = loaded("11223");
  await using game = new Sitting(match);
  const after = (keys: string) => (game.send(keys), boardOf(match));
  assert.equal(after("\rll "), "....3");
  assert.equal(after("u"), "..223");
  assert.equal(after("uuu"), "11223");
  assert.equal(after("rrr"), "....3");
  assert.equal(after("Rr"), "..223");
  assert.equal(after("ll\rr"), "..22.");
});

Deno.test("a sweep needs every item to be alone, scores nothing, and is one undo", async () => {
  const match = loaded("1./2./13/23");
  await using game = new Sitting(match);
  game.send("s");
  assert.equal(match.done, 0);
  assert.match(game.send("l\r"), /Only lone items remain/);
  assert.match(game.send("s"), /Your score +3/);
  game.send("u");
  assert.equal(boardOf(match), "1./2./1./2.");
});

Deno.test("a lone item cannot be removed under samegame rules, whose end has a penalty", async () => {
  await using game = new Sitting(loaded("21111232", "samegame"));
  assert.match(game.send("\rs"), /A lone item cannot be removed/);
  assert.match(game.send("l\r"), /Score +4/);
  game.send("h\r");
  assert.match(await game.waitFor(/Game over: 2 items left/), /Your score +2/);
});

Deno.test("the end screen compares with the solver, and a best score is kept", async () => {
  const folder = memoryFolder();
  await using game = new Sitting(dealt(), { store: new Store(folder) });
  assert.match(game.send(WIN), /Board cleared![^]*Your score +11[^]*A new best score/);
  await game.waitFor(/The solver's +11[^]*You matched the solver/);
  assert.match(game.send("n"), /Score +0.*\n.*Best +11/);
  assert.equal(new Store(folder).best(dealt().setup), 11);
});

Deno.test("a loaded board sets no best score", async () => {
  const files = {};
  await using game = new Sitting(loaded("11"), { store: new Store(memoryFolder(files)) });
  assert.match(game.send("\r"), /A loaded board sets no best/);
  assert.deepEqual(files, { "scores.jsonl": "" });
});

Deno.test("help closes on any key, and a new game asks first if one is under way", async () => {
  const match = dealt();
  await using game = new Sitting(match);
  assert.match(game.send("?"), /Points +3 +24 +99 +399/);
  assert.doesNotMatch(game.send("\r"), /Points/);
  assert.equal(match.done, 0);
  assert.match(game.send("l\rn"), /Give up this game/);
  assert.match(game.send("xn"), /Score +3/);
  assert.match(game.send("ny"), /Score +0/);
});

Deno.test("a board that does not fit says what it needs, which is enough", async () => {
  const match = new Match(dealSetup({ seed: 1, rows: 30, columns: 100 }, RULES.jawbreaker));
  await using game = new Sitting(match);
  assert.match(game.send("\r"), /needs\s+103 columns, 36 rows/);
  assert.equal(match.done, 0);
  assert.match(game.resize(102, 36), /needs/);
  assert.match(game.resize(103, 35), /needs/);
  assert.match(game.resize(103, 36), /Score 0/);
});

Deno.test("quitting keeps the game, and finishing it later forgets it", async () => {
  const folder = memoryFolder();
  const first = new Sitting(dealt(), { store: new Store(folder) });
  first.send("l\rq");
  assert.equal(await first.ended, 0);
  assert.deepEqual(first.notes, ["the game is saved; --resume continues it"]);
  const store = new Store(folder);
  const second = new Sitting(store.resume() as Match, { store });
  assert.match(second.screen, /Score +3/);
  second.send("llk\rsq");
  await second.ended;
  assert.equal(new Store(folder).resume(), "none");
});

Deno.test("another unfinished game is replaced, or this one dropped, only on request", async () => {
  for (
    const [keys, scores] of [
      ["llk\rqy", [8]],
      ["llk\rqn", [3]],
      [`llk\rq${KEYS.escape}qy`, [8]],
      [`llk\r${KEYS.ctrlC}`, [3, 8]],
      ["q", [3]],
    ] as const
  ) {
    const store = new Store(memoryFolder());
    const older = dealt();
    older.take({ row: 1, column: 2 });
    store.keep(older);
    const game = new Sitting(dealt(), { store });
    game.send(keys);
    await game.ended;
    const saved = [];
    for (let match = store.resume(); match instanceof Match; match = store.resume()) {
      saved.push(match.game.score);
      store.discard(match);
    }
    assert.deepEqual(saved, scores, JSON.stringify(keys));
  }
});

Deno.test("a crash puts the terminal back and keeps the game", async () => {
  const store = new Store(memoryFolder());
  const game = new Sitting(dealt(), { store, search: () => Promise.reject(new Error("broken")) });
  game.send("l\rt");
  await assert.rejects(game.ended, /broken/);
  assert.equal(game.isOpen, false);
  assert.equal((store.resume() as Match).done, 1);
});

Deno.test("a store that cannot be written is reported, and play goes on", async () => {
  const fail = () => assert.fail("the disk is full");
  const store = new Store({ ...memoryFolder(), append: fail, replace: fail });
  const game = new Sitting(dealt(), { store });
  assert.match(game.screen, /Not saving: the disk is full/);
  assert.match(game.send(WIN), /Your score +11/);
  game.send("uq");
  await game.ended;
  assert.deepEqual(game.notes, ["not saving: the disk is full"]);
});

fuzzTest("following the hints never ends below any score promised", 15, async (random) => {
  const rules = random.pick(Object.values(RULES).slice(0, 4));
  const deal = { seed: random.below(1000), rows: 4, columns: 4, colors: 3 };
  const match = new Match(dealSetup(deal, rules));
  if (match.game.isOver) return;
  await using game = new Sitting(match, { search: searchBy((moves) => random.pick(moves)) });
  let promised = -Infinity;
  while (!match.game.isOver) {
    game.send("t");
    await settled();
    const [, row, column, score] = /row (\d+), column (\d+) leads to (-?[\d,]+)/.exec(game.screen)!
      .map((text) => Number(text.replace(",", "")));
    assert.ok(score >= promised);
    promised = score;
    // Any item of the lit set will do.
    const cell = random.pick(match.game.setAt({ row, column }));
    game.send(`hhhkkk${"j".repeat(cell.row - 1)}${"l".repeat(cell.column - 1)}\r`);
  }
  assert.equal(match.game.score, promised);
});

Deno.test("a hinted game sets no best score, even after a restart", async () => {
  const store = new Store(memoryFolder());
  await using game = new Sitting(dealt(), { store });
  game.send("t");
  await game.waitFor(/Hint: row 1, column 1 leads to 11/);
  assert.match(game.send(`Rj${WIN}`), /Helped, so no best score/);
  assert.equal(store.best(dealt().setup), undefined);
});

Deno.test("the player can move while the solver thinks, which calls the hint off", async () => {
  const signals: AbortSignal[] = [];
  const search: Search = (board, rules, seconds, signal) => {
    signals.push(signal);
    return searchBy(([first]) => first)(board, rules, seconds, signal);
  };
  const match = dealt();
  await using game = new Sitting(match, { search });
  assert.match(game.send("tt"), /Thinking/);
  game.send("l\r");
  await settled();
  assert.doesNotMatch(game.screen, /Hint:/);
  assert.deepEqual([signals.map((signal) => signal.aborted), match.assisted], [[true], false]);
});

Deno.test("autoplay plays the solver's game, and any key stops it", async () => {
  const match = loaded("1122345");
  await using game = new Sitting(match);
  game.send("a");
  await game.waitFor(/Score +3[^]*Playing to 6/);
  assert.doesNotMatch(game.send("q"), /Playing/);
  assert.deepEqual([game.isOpen, match.done, match.assisted], [true, 1, true]);
  game.send("a");
  await game.waitFor(/Your score +6[^]*The solver's +6/);
  assert.equal(match.steps.at(-1), "sweep");
});

fuzzTest("no keys, clicks or window sizes break the game", 15, async (random) => {
  const deal = {
    seed: random.below(1000),
    rows: 1 + random.below(4),
    columns: 1 + random.below(5),
  };
  const store = new Store(memoryFolder());
  const match = new Match(dealSetup(deal, random.pick(Object.values(RULES).slice(0, 4))));
  const game = new Sitting(match, { store });
  for (let i = 0; i < 60; i++) {
    const place = { x: random.below(game.columns), y: random.below(game.rows) };
    game.send(random.pick([..."hjkl\r\r\rurRstany?\x1b", click(place), hover(place)]));
    if (random.below(10) === 0) game.resize(1 + random.below(90), 1 + random.below(30));
    if (random.below(10) === 0) await settled();
  }
  game.send(KEYS.ctrlC);
  assert.equal(await game.ended, 130);
  assert.notEqual(store.resume(), "unreadable");
});
