import assert from "node:assert/strict";
import { formatBoard, type Game, RULES, type RulesName } from "../../lib/jawbreaker/mod.ts";
import type { Search } from "../../lib/jawbreaker/play/hints.ts";
import { Match } from "../../lib/jawbreaker/match.ts";
import { Store } from "../../lib/jawbreaker/store/store.ts";
import { dealSetup } from "../../lib/jawbreaker/setup.ts";
import { Animation } from "../../lib/jawbreaker/view/animation.ts";
import { drawScreen } from "../../lib/jawbreaker/view/screen.ts";
import { Canvas } from "../../lib/terminal/canvas.ts";
import type { Point } from "../../lib/terminal/geometry.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { click, hover, KEYS, placesOf } from "../support/terminal.ts";
import { dealt, Harness, loaded, memoryDirectory, searchBy } from "./harness.ts";

/** The keys that finish `dealt()` with a score of 11. */
const WIN = "l\rlk\rs";

const boardOf = (match: Match) => formatBoard(match.game.board).replaceAll("\n", "/");
const settled = () => new Promise((resolve) => setTimeout(resolve));

Deno.test("the screen shows the figures and the keys, and what a set would score", async () => {
  await using game = new Harness(dealt());
  for (const part of [/Score +0/, /Best +none/, /● ━+ +4/, /■ ━+ +2/, /Seed +7/, /q quit/]) {
    assert.match(game.screen, part);
  }
  assert.match(game.send("l"), /■ 2 items {2}\+3/);
  assert.match(game.send(hover(placesOf(game.screen, "◆")[0])), /◆ 1 item {2}\+0/);
});

Deno.test("a key that changes nothing writes nothing, and a step of the pointer little", async () => {
  await using game = new Harness(new Match(dealSetup({ seed: 7 }, RULES.jawbreaker)));
  const whole = game.changes.length;
  game.send("x");
  assert.equal(game.changes, "");
  game.send("l");
  assert.ok(game.changes.length > 0 && game.changes.length < whole / 20);
});

Deno.test("without colour, nine shapes differ and the pointed set still stands out", async () => {
  await using game = new Harness(loaded("123456789"), { color: false });
  const row = game.screen.split("\n").find((line) => line.includes("["))!.split("│")[1].replace(
    /[█░]/g,
    "",
  );
  assert.equal(new Set(row.match(/[^ [\]]/g)).size, 9);
  assert.doesNotMatch(game.changes, /[34]8;5/);
  assert.match(game.screen, /░.*\n.*\[●\]/);
});

Deno.test("items fall to their place, and a click does not wait for them", async () => {
  const match = loaded("23/13/14");
  await using game = new Harness(match);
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
  await using game = new Harness(match);
  const after = (keys: string) => (game.send(keys), boardOf(match));
  assert.equal(after("\rll "), "....3");
  assert.equal(after("u"), "..223");
  assert.equal(after("uuu"), "11223");
  assert.equal(after("rrr"), "....3");
  assert.equal(after("Rr"), "..223");
  assert.equal(after("ll\rr"), "..22.");
});

Deno.test("clearing singles needs every item to be alone, scores nothing, and is one undo", async () => {
  const match = loaded("1./2./13/23");
  await using game = new Harness(match);
  game.send("s");
  assert.equal(match.done, 0);
  assert.match(game.send("l\r"), /Only lone items remain/);
  assert.match(game.send("s"), /Points.*\n.*\n.*Score +3/);
  game.send("u");
  assert.equal(boardOf(match), "1./2./1./2.");
});

Deno.test("a lone item cannot be removed under samegame rules, whose end has a penalty", async () => {
  await using game = new Harness(loaded("21111232", "samegame"));
  assert.match(game.send("\rs"), /A lone item cannot be removed/);
  assert.match(game.send("l\r"), /Score +4/);
  game.send("h\r");
  assert.match(await game.waitFor(/Game over.*\n.*2 items left/), /Points.*\n.*\n.*Score +2/);
});

Deno.test("the end screen compares with the solver, and a best score is kept", async () => {
  const directory = memoryDirectory();
  await using game = new Harness(dealt(), { store: new Store(directory) });
  assert.match(game.send(WIN), /Board cleared![^]*Points.*\n.*\n.*Score +11[^]*A new best score/);
  await game.waitFor(/Solver +11[^]*You matched it/);
  assert.match(game.send("n"), /Score +0.*\n.*Best +11/);
  assert.equal(new Store(directory).scores.ranking("jawbreaker 2x4 5")[0].score, 11);
});

Deno.test("a loaded board sets no best score", async () => {
  const files = {};
  await using game = new Harness(loaded("11"), { store: new Store(memoryDirectory(files)) });
  assert.match(game.send("\r"), /Unranked: own board/);
  assert.deepEqual(files, { "scores.jsonl": "" });
});

Deno.test("help closes on any key, and a new game asks first if one is under way", async () => {
  const match = dealt();
  await using game = new Harness(match);
  assert.match(game.send("?"), /Points +3 +24 +99 +399/);
  assert.doesNotMatch(game.send("\r"), /Points/);
  assert.equal(match.done, 0);
  assert.match(game.send("l\rn"), /Give up this game/);
  assert.match(game.send("xn"), /Score +3/);
  assert.match(game.send("ny"), /Score +0/);
});

Deno.test("a board that does not fit says what it needs, which is enough", async () => {
  const match = new Match(dealSetup({ seed: 1, rows: 30, columns: 100 }, RULES.jawbreaker));
  await using game = new Harness(match);
  assert.match(game.send("\r"), /needs\s+104 columns, 32 rows/);
  assert.equal(match.done, 0);
  assert.match(game.resize(103, 32), /needs/);
  assert.match(game.resize(104, 31), /needs/);
  assert.match(game.resize(104, 32), /Score 0/);
});

Deno.test("quitting keeps the game, and finishing it later forgets it", async () => {
  const directory = memoryDirectory();
  const first = new Harness(dealt(), { store: new Store(directory) });
  first.send("l\rq");
  assert.equal(await first.ended, 0);
  assert.deepEqual(first.notes, ["the game is saved; --resume continues it"]);
  const store = new Store(directory);
  const second = new Harness(store.resume() as Match, { store });
  assert.match(second.screen, /Score +3/);
  second.send("llk\rsq");
  await second.ended;
  assert.equal(new Store(directory).resume(), "none");
});

Deno.test("another unfinished game is replaced, or this one dropped, only on request", async () => {
  for (
    const [keys, scores] of [
      ["llk\rqy", [8]],
      ["llk\rqn", [3]],
      [`llk\rq${KEYS.escape}qy`, [8]],
      [`llk\r${KEYS.ctrlC}`, [3, 8]],
      ["llk\rqxb", [3, 8]],
      ["q", [3]],
    ] as const
  ) {
    const store = new Store(memoryDirectory());
    const older = dealt();
    older.take({ row: 1, column: 2 });
    store.save(older);
    const game = new Harness(dealt(), { store });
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
  const store = new Store(memoryDirectory());
  const game = new Harness(dealt(), { store, search: () => Promise.reject(new Error("broken")) });
  game.send("l\rt");
  await assert.rejects(game.ended, /broken/);
  assert.equal(game.isOpen, false);
  assert.equal((store.resume() as Match).done, 1);
});

Deno.test("a store that cannot be written is reported, and play goes on", async () => {
  const fail = () => assert.fail("the disk is full");
  const store = new Store({ ...memoryDirectory(), append: fail, replace: fail });
  const game = new Harness(dealt(), { store });
  assert.match(game.screen, /Not saving: the disk is full/);
  assert.doesNotMatch(game.send("x"), /the disk is full/);
  assert.match(game.send(WIN), /Points.*\n.*\n.*Score +11/);
  game.send("uq");
  await game.ended;
  assert.deepEqual(game.notes, ["not saving: the disk is full"]);
});

fuzzTest("following the hints never ends below any score promised", 15, async (random) => {
  const rules = random.pick(Object.values(RULES).filter(({ refill }) => !refill));
  const deal = { seed: random.below(1000), rows: 4, columns: 4, colors: 3 };
  const match = new Match(dealSetup(deal, rules));
  if (match.game.isOver) return;
  await using game = new Harness(match, { search: searchBy((moves) => random.pick(moves)) });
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
  const store = new Store(memoryDirectory());
  await using game = new Harness(dealt(), { store });
  game.send("t");
  await game.waitFor(/Hint: row 1, column 1 leads to 11/);
  assert.match(game.send(`Rj${WIN}`), /Unranked: helped/);
  assert.deepEqual(store.scores.categories, []);
});

Deno.test("the player can move while the solver thinks, which calls the hint off", async () => {
  const signals: AbortSignal[] = [];
  const search: Search = (setup, opening, seconds, options) => {
    signals.push(options.signal);
    return searchBy(([first]) => first)(setup, opening, seconds, options);
  };
  const match = dealt();
  await using game = new Harness(match, { search });
  assert.match(game.send("tt"), /Thinking/);
  game.send("l\r");
  await settled();
  assert.doesNotMatch(game.screen, /Hint:/);
  assert.deepEqual([signals.map((signal) => signal.aborted), match.assisted], [[true], false]);
});

Deno.test("autoplay plays the solver's game, and any key stops it", async () => {
  const match = loaded("1122345");
  await using game = new Harness(match);
  game.send("a");
  await game.waitFor(/Score +3[^]*Playing to 6/);
  assert.doesNotMatch(game.send("q"), /Playing/);
  assert.deepEqual([game.isOpen, match.done, match.assisted], [true, 1, true]);
  game.send("a");
  await game.waitFor(/Points.*\n.*\n.*Score +6[^]*Solver +6/);
  assert.doesNotMatch(game.screen, /You /);
  assert.equal(match.steps.at(-1), "singles");
});

Deno.test("the points of a set show beside the pointer, unless it cannot be removed", async () => {
  await using game = new Harness(loaded("1222/1343", "pocket-pc"));
  const [{ x, y }] = placesOf(game.screen, "[●]");
  assert.deepEqual(placesOf(game.screen, "+2")[0], { x: x + 4, y: y - 1 });
  assert.doesNotMatch(game.send("l"), /\+\d/);
});

Deno.test("every size fills the window with joined tiles, and a click finds its item", async () => {
  for (
    const [rows, columns, width, height, cellWidth] of [
      [5, 5, 80, 24, 8],
      [10, 12, 80, 24, 4],
      [11, 12, 80, 24, 4],
      [15, 15, 80, 24, 3],
      [20, 30, 80, 24, 2],
      [20, 30, 200, 55, 5],
      [40, 60, 200, 55, 2],
    ]
  ) {
    const match = new Match(dealSetup({ seed: 1, rows, columns }, RULES.jawbreaker));
    const canvas = new Canvas(width, height, true);
    const scene = { board: match.game.board, pointed: [], hinted: [] };
    const grid = drawScreen(canvas, { match, scene, best: "none" })!;
    assert.equal(grid.cell.width, cellWidth, `${rows}x${columns}`);
    await using game = new Harness(match);
    game.resize(width, height);
    const size = match.game.setAt({ row: rows, column: columns }).length;
    game.send(click({ x: grid.x + grid.width - 1, y: grid.y + grid.height - 1 }));
    assert.deepEqual([match.steps, match.game.score], [
      [{ row: rows, column: columns }],
      size ** 2 - 1,
    ]);
  }
});

Deno.test("without colour, sets show as solid shapes, or by their outlines if small", async () => {
  await using game = new Harness(loaded("3112/4122", "shifter"), { color: false });
  assert.match(game.resize(40, 8), /██■██ ██●█████●██ ██▲██\n +▀▀▀▀▀ █████▀▀▀▀▀▀ █████\n/);
  assert.match(game.resize(40, 4), /■▕ ● {2}●▕ ▲▕\n.*\[★\] ●▕ ▲ {2}▲▕/);
});

Deno.test("the end screen hides no item, splits the score, and closes on Escape", async () => {
  for (const width of [80, 44]) {
    await using game = new Harness(loaded("1234/2341/3412/4123/5555", "samegame"));
    game.resize(width, 24);
    game.send("\r");
    await game.waitFor((screen) => placesOf(screen, "●").length >= 4 && /Esc close/.test(screen));
    await game.waitFor((screen) => screen.match(/[●▲■★]/g)?.length === 16);
    assert.match(game.screen, /Points +4[^]*Penalty +-16[^]*Score +-12/);
    game.send(KEYS.escape);
    await game.waitFor((screen) => !/Points/.test(screen) && /Score +-12/.test(screen));
  }
});

Deno.test("the end screen compares an unaided score, and plays the solver's game", async () => {
  const store = new Store(memoryDirectory());
  let searches = 0;
  const search: Search = (...args) => {
    searches++;
    return searchBy((moves) => moves.at(-2) ?? moves[0])(...args);
  };
  const game = new Harness(loaded("121/212"), { store, search });
  game.send("s");
  await game.waitFor(/Solver +8[^]*You trail by 8/);
  assert.match(game.clickOn("watch the solver"), /Score +0[^]*Playing/);
  await game.waitFor(/Score +8[^]*Unranked: a replay[^]*Solver +8/);
  assert.equal(searches, 1);
  game.send("uq");
  await game.ended;
  assert.equal(store.resume(), "none");
});

Deno.test("help lists only the keys that work, and each takes effect from there", async () => {
  const helpFor = async (rules: RulesName) => {
    await using game = new Harness(dealt(rules));
    return game.send("?");
  };
  assert.match(await helpFor("jawbreaker"), /s clear/);
  assert.doesNotMatch(await helpFor("samegame"), /s clear|w watch/);
  assert.match(await helpFor("megashift"), /Rows slide[^]*New columns/);
  await using game = new Harness(dealt());
  game.send("l\r?");
  assert.match(game.clickOn("undo"), /Moves +0/);
});

Deno.test("the keys on the bottom line, and the answers of a dialog, can be clicked", async () => {
  await using game = new Harness(dealt());
  game.send("l\r");
  assert.match(game.clickOn("undo"), /Moves +0/);
  assert.match(game.clickOn("redo"), /Moves +1/);
  assert.match(game.clickOn("new"), /Give up/);
  assert.match(game.send(click({ x: 0, y: 0 })), /Give up/);
  assert.match(game.clickOn("play on"), /Moves +1/);
  game.clickOn("quit");
  assert.equal(await game.ended, 0);
});

Deno.test("the menu starts a game from a preset and changes, by key or by click", async () => {
  const store = new Store(memoryDirectory());
  const game = new Harness(dealt(), { store });
  assert.match(game.send("m"), /Rows +← +2 +→[^]*Columns +← +4 [^]*Clearable +← +- /);
  assert.match(game.send("hhh"), /Rows +← +1 /);
  assert.match(game.clickOn("Puzzle"), /Rows +← +5 [^]*Clearable +← +yes/);
  game.send(`l${click(placesOf(game.screen, "→")[2])}jll`);
  assert.match(game.clickOn("start"), /Rules +shifter/);
  game.send("nq");
  await game.ended;
  const { board: { rows, columns, symbols }, origin } = (store.resume() as Match).setup;
  assert.deepEqual([rows, columns, symbols, origin], [6, 5, "1234", "clearable"]);
});

Deno.test("the menu leads out of a board that does not fit", async () => {
  await using game = new Harness(new Match(dealSetup({ rows: 99 }, RULES.jawbreaker)));
  game.resize(50, 10);
  assert.match(game.clickOn("menu"), /Classic[^]*Enter start/);
  game.resize(80, 24);
  assert.match(game.send("2\r"), /Rules +pocket-pc/);
});

Deno.test("the score table opens at this kind of game, and turns to the others", async () => {
  const files = { "scores.jsonl": '{"version":1,"category":"samegame 9x9 3","score":1234}' };
  await using game = new Harness(dealt(), { store: new Store(memoryDirectory(files)) });
  assert.match(game.send("b"), /jawbreaker, 2x4, 5 colours.*\n.*No game/);
  assert.match(game.clickOn("next"), /samegame, 9x9, 3 colours[^]* 1 +1,234/);
  game.clickOn("close");
  assert.match(
    game.send(`${WIN}urb`),
    /1 game, total 11, average 11[^]* 1 +11 +\d{4}-\d\d-\d\d +7/,
  );
});

Deno.test("a replay is stepped through, watched or taken over, and only then saved", async () => {
  const moves = [1, 3, 5].map((column) => ({ row: 1, column }));
  const store = new Store(memoryDirectory());
  const match = Match.replay(loaded("11223344").setup, moves);
  const game = new Harness(match, { store });
  assert.match(game.send("rru"), /Move 1 of 3/);
  assert.match(game.clickOn("watch"), /Playing/);
  await game.waitFor((screen) => match.done === 3 && !/Playing/.test(screen));
  assert.equal(match.isUnderWay, false);
  assert.doesNotMatch(game.send("uullllll\rw"), /Move \d|Playing/);
  game.send("q");
  await game.ended;
  const saved = store.resume() as Match;
  assert.deepEqual([boardOf(saved), saved.assisted], ["..2233..", true]);
});

Deno.test("the next column is shown, and hints promise nothing about unseen ones", async () => {
  const match = loaded("213/312/213", "continuous");
  await using game = new Harness(match);
  const preview = () => {
    const { x } = placesOf(game.screen, "next")[0];
    return game.screen.split("\n").map((line) => line.slice(0, x + 8).match(/[●▲■]/)).join("");
  };
  assert.equal(preview(), "●●■");
  game.send("t");
  await game.waitFor(/Hint: row 1, column 2\n/);
  game.send("\r");
  await game.waitFor(() => preview() === "■▲●");
  game.send("a");
  await game.waitFor(() => match.game.columnsAdded > 2 || match.game.isOver);
});

Deno.test("autoplay searches again at each new column, until the game ends", async () => {
  const match = loaded("11", "continuous");
  for (let i = 0; i < 8; i++) match.take({ row: 1, column: 1 });
  await using game = new Harness(match);
  game.send("a");
  await game.waitFor(/Board cleared[^]*Score +22/);
});

Deno.test("an animation starts each item where it was, and a new one left of the board", () => {
  const { game } = loaded(".1./213/312", "megashift");
  const [before, set] = [game.board, game.setAt({ row: 1, column: 2 })];
  (game as Game).play(set[0]);
  const animation = new Animation(before, set, game.board, game.rules);
  const moved = [2, 3, 4, 5, 6, 7, 8].map((i) => Math.round(animation.offsetOf(i).x) + 0);
  assert.deepEqual(moved, [-3, -1, -1, 0, -1, -1, 0]);
});

Deno.test("moving the mouse neither closes a dialog nor stops autoplay", async () => {
  await using game = new Harness(dealt());
  const move = hover({ x: 1, y: 1 });
  assert.match(game.send(`?${move}`), /Remove sets/);
  assert.match(game.send(`a${move}`), /Thinking/);
});

Deno.test("Escape leaves the menu and a question", async () => {
  await using game = new Harness(dealt());
  for (const keys of ["m", "l\rn"]) {
    assert.match(game.send(keys), /New game|Give up/);
    game.send(KEYS.escape);
    await game.waitFor((screen) => !/New game|Give up/.test(screen));
  }
});

Deno.test("a new game leaves the saved copy of a resumed one", async () => {
  const store = new Store(memoryDirectory());
  const older = dealt();
  older.take({ row: 1, column: 2 });
  store.save(older);
  const game = new Harness(store.resume() as Match, { store });
  game.send("nyq");
  await game.ended;
  assert.equal((store.resume() as Match).id, older.id);
});

fuzzTest("no keys, clicks or window sizes break the game", 15, async (random) => {
  const deal = {
    seed: random.below(1000),
    rows: 1 + random.below(4),
    columns: 1 + random.below(5),
  };
  const store = new Store(memoryDirectory());
  const match = new Match(dealSetup(deal, random.pick(Object.values(RULES))));
  const game = new Harness(match, { store });
  for (let i = 0; i < 60; i++) {
    const place = { x: random.below(game.columns), y: random.below(game.rows) };
    game.send(random.pick([..."hjkl\r\r\rurRstanywmb14?\x1b", click(place), hover(place)]));
    if (random.below(10) === 0) game.resize(1 + random.below(90), 1 + random.below(30));
    if (random.below(10) === 0) await settled();
  }
  game.send(KEYS.ctrlC);
  assert.equal(await game.ended, 130);
  assert.notEqual(store.resume(), "unreadable");
});
