import assert from "node:assert/strict";
import oldGames from "../../data/jawbreaker/version_1/games.jsonl" with { type: "text" };
import oldScores from "../../data/jawbreaker/version_1/scores.jsonl" with { type: "text" };
import { Match } from "../../lib/jawbreaker/match.ts";
import { formatBoard, InputError, RULES } from "../../lib/jawbreaker/mod.ts";
import { dealSetup } from "../../lib/jawbreaker/setup.ts";
import { categoryOf, ScoreTable } from "../../lib/jawbreaker/store/scores.ts";
import { decodeMatch, encodeMatch } from "../../lib/jawbreaker/store/serialization.ts";
import { Store } from "../../lib/jawbreaker/store/store.ts";
import { fuzzTest, mutate } from "../support/fuzz.ts";
import { assertRefused, ROOT, shell, systemTest } from "../support/run.ts";
import { dealt, loaded, memoryDirectory } from "./harness.ts";

// What version 2 writes. Every later release has to read these, and the files of version 1.
const SCORE = '{"version":2,"category":"jawbreaker 2x4 5","score":11,"id":"a",' +
  '"date":"2027-01-04","seed":7}\n';
const GAME = '{"version":2,"id":"a","rules":"jawbreaker","seed":7,"rows":2,"columns":4,' +
  '"colors":5,"clearable":false,"steps":["1 2","1 3","sweep"],"done":1,"assisted":true}';
const CATEGORY = "jawbreaker 2x4 5";

/** Returns the dealt match after the first `count` steps of a game that scores 3, 11 and 11. */
function after(count: number): Match {
  const match = dealt();
  const steps = [{ row: 1, column: 2 }, { row: 1, column: 3 }, "singles"] as const;
  for (const step of steps.slice(0, count)) match.take(step);
  return match;
}

/** Resumes and discards every game in `files`, and returns them. */
function drain(files: Record<string, string>): Match[] {
  const store = new Store(memoryDirectory(files));
  const matches = [];
  for (let match = store.resume(); match instanceof Match; match = store.resume()) {
    matches.push(match);
    store.discard(match);
  }
  return matches;
}

Deno.test("the stored forms stay as they are", () => {
  const files = { "scores.jsonl": "", "games.jsonl": "" };
  const store = new Store(memoryDirectory(files));
  const match = Object.assign(after(3), { id: "a" });
  store.record(match);
  match.goTo(1);
  match.assisted = true;
  store.save(match);
  const today = new Date().toLocaleDateString("sv");
  assert.equal(files["scores.jsonl"], SCORE.replace("2027-01-04", today));
  assert.equal(files["games.jsonl"], `${GAME}\n`);
  const resumed = decodeMatch(GAME);
  assert.deepEqual([resumed.game.score, resumed.assisted, resumed.id], [3, true, "a"]);
  resumed.goTo(3);
  assert.equal(resumed.game.score, 11);
});

Deno.test("files written by version 1 open whole, and keep their lines beside new ones", () => {
  const files = { "scores.jsonl": oldScores, "games.jsonl": oldGames };
  const store = new Store(memoryDirectory(files));
  const { scores } = store;
  assert.deepEqual(
    scores.categories.map((category) => [category, scores.ranking(category)[0].score]),
    [[CATEGORY, 11], ["pocket-pc 1x2 2", 2], ["samegame 2x4 5", 0]],
  );
  assert.equal(store.record(after(3)), false);
  assert.equal(store.save(after(2)), "behind");
  assert.ok(files["scores.jsonl"].startsWith(oldScores));
  assert.ok(files["games.jsonl"].startsWith(oldGames));
  const matches = drain(files);
  assert.deepEqual(
    matches.map((m) => [m.game.rules.name, m.done, m.steps.length, m.game.score, m.assisted]),
    [
      ["jawbreaker", 1, 3, 3, false],
      ["samegame", 2, 2, 0, true],
      ["pocket-pc", 1, 1, 12, false],
      ["jawbreaker", 2, 2, 11, false],
    ],
  );
  assert.equal(formatBoard(matches[2].game.board), "..B\n..B\n.CB");
  assert.deepEqual([...store.problems], []);
});

Deno.test("a game comes back with its board, its rules and its new columns", () => {
  for (
    const setup of [
      { ...loaded("a.B/aaB", "megashift").setup, seed: 9 },
      dealSetup({ seed: 3, rows: 1, columns: 2 }, RULES.shifter, true),
    ]
  ) {
    const match = new Match(setup);
    match.take({ row: 1, column: 1 });
    const resumed = decodeMatch(encodeMatch(match));
    assert.deepEqual([resumed.setup, resumed.game.board], [setup, match.game.board]);
  }
});

Deno.test("each size, colour count, rule set and way of dealing is a category", () => {
  const deal = { rows: 2, columns: 4 };
  assert.equal(categoryOf(dealSetup(deal, RULES.jawbreaker)), CATEGORY);
  assert.equal(
    categoryOf(dealSetup({ ...deal, colors: 3 }, RULES.samegame, true)),
    "samegame 2x4 3 clearable",
  );
});

Deno.test("the table has the ten best, and totals in which each match counts once", () => {
  const table = new ScoreTable();
  const category = "samegame 5x6 3 clearable";
  const add = (id: number, score: number) =>
    table.add({ category, score, id: `${id}`, date: "2027-01-04", seed: id });
  for (let id = 1; id <= 11; id++) add(id, 100 * id);
  assert.deepEqual([add(2, 200), add(2, 5), add(1, 1202)], [false, false, true]);
  const lines = table.format(category);
  assert.deepEqual([...lines.slice(0, 4), ...lines.slice(12)], [
    "samegame, 5x6, 3 colours, clearable",
    "11 games, total 7,702, average 700",
    "       Score  Date             Seed",
    " 1     1,202  2027-01-04          1",
    "10       300  2027-01-04          3",
  ]);
});

Deno.test("finishing a match again adds no line unless it scores more", () => {
  const files = { "scores.jsonl": "" };
  const store = new Store(memoryDirectory(files));
  const match = after(3);
  assert.deepEqual([store.record(match), store.record(match)], [true, false]);
  assert.equal(files["scores.jsonl"].split("\n").length, 2);
});

Deno.test("a score that another game has beaten meanwhile is no new best", () => {
  const files = { "scores.jsonl": "" };
  const store = new Store(memoryDirectory(files));
  files["scores.jsonl"] = SCORE.replace("11", "12");
  assert.equal(store.record(after(3)), false);
  assert.deepEqual(store.scores.ranking(CATEGORY).map(({ score }) => score), [12, 11]);
});

Deno.test("damaged scores are reported and left in place, and new ones still count", () => {
  const before = `{"version":3}\n${SCORE.replace("11", "5")}${SCORE.replace("7}", '"x"}')}{"ver`;
  const files = { "scores.jsonl": before };
  const store = new Store(memoryDirectory(files));
  assert.ok(store.record(after(3)));
  assert.ok(files["scores.jsonl"].startsWith(`${before}\n{`));
  assert.deepEqual(store.scores.ranking(CATEGORY).map(({ score }) => score), [11, 5]);
  assert.match([...store.problems].join("\n"), /newer release.*\n.*damaged.*data\/scores.jsonl$/);
});

Deno.test("a damaged game is reported and left in place, and hides no other", () => {
  const damaged = `${GAME.slice(0, 40)}\n${GAME.replace('"done":1', '"done":-1')}\n`;
  const files = { "games.jsonl": damaged };
  const store = new Store(memoryDirectory(files));
  assert.equal(store.resume(), "unreadable");
  assert.match([...store.problems][0], /a saved game is damaged.*data\/games.jsonl/);
  assert.equal(store.save(after(1)), "first");
  assert.deepEqual([drain(files).length, files["games.jsonl"]], [1, damaged]);
});

Deno.test("a resumed game replaces itself, but not what another has saved since", () => {
  const files = { "games.jsonl": GAME };
  const stores = [1, 2, 3].map(() => new Store(memoryDirectory(files)));
  const [a, b, c] = stores.map((store) => store.resume() as Match);
  assert.equal(stores[0].gameAheadOf(a), undefined);
  assert.equal(stores[0].gameAheadOf(dealt())?.match.done, 1);
  a.goTo(2);
  b.goTo(0);
  assert.equal(stores[0].save(a), "first");
  assert.equal(stores[1].gameAheadOf(b)?.match.done, 2);
  assert.equal(stores[1].save(b), "behind");
  stores[2].discard(c);
  assert.deepEqual(drain(files).map(({ done }) => done), [2, 0]);
});

Deno.test("only the game that the player agreed to replace is replaced", () => {
  const files = { "games.jsonl": GAME };
  const store = new Store(memoryDirectory(files));
  const shown = store.gameAheadOf(dealt());
  files["games.jsonl"] = GAME.replace('"done":1', '"done":0');
  assert.equal(store.save(after(2), shown), "behind");
  assert.deepEqual(drain(files).map(({ done }) => done), [0, 2]);
});

Deno.test("a game with no moves gives way to any other", () => {
  const files = {};
  const store = new Store(memoryDirectory(files));
  assert.equal(store.save(dealt()), "first");
  assert.equal(store.gameAheadOf(after(1)), undefined);
  assert.deepEqual([store.save(after(1)), store.save(dealt())], ["first", undefined]);
  assert.deepEqual(drain(files).map(({ done }) => done), [1]);
});

Deno.test("files that an editor has saved with a byte-order mark and CRLF are read", () => {
  const files = { "scores.jsonl": `\ufeff${oldScores}${oldScores}\n`.replaceAll("\n", "\r\n") };
  const { scores, problems } = new Store(memoryDirectory(files));
  assert.deepEqual([scores.ranking(CATEGORY).length, problems.size], [2, 0]);
});

Deno.test("scores that cannot be written still count until the program ends", () => {
  const store = new Store({ ...memoryDirectory(), append: () => assert.fail("full") });
  assert.deepEqual([store.record(after(2)), store.record(after(1))], [true, false]);
});

Deno.test("a game whose new columns have no seed, or that is past its steps, is damaged", () => {
  const line = encodeMatch(loaded("11", "continuous"));
  assert.throws(() => decodeMatch(line.replace('"seed":0,', "")), /is damaged/);
  assert.throws(() => decodeMatch(line.replace('"done":0', '"done":1')), /is damaged/);
});

fuzzTest("a stored game is read back whole, or called unreadable", 500, (random) => {
  let match;
  try {
    match = decodeMatch(String(mutate(random, random.pick([GAME, encodeMatch(loaded("1./12"))]))));
  } catch (error) {
    return assert.ok(error instanceof InputError);
  }
  const copy = decodeMatch(encodeMatch(match));
  assert.deepEqual([copy.game.board, copy.steps], [match.game.board, match.steps]);
});

systemTest("processes that save at once lose no score and no game", async (scratch) => {
  const lib = new URL("../../lib/jawbreaker/", import.meta.url);
  Deno.writeTextFileSync(
    `${scratch}/save.js`,
    `import { DATA_DIRECTORY } from "${lib}store/directory.ts";
    import { Store } from "${lib}store/store.ts";
    import { decodeMatch } from "${lib}store/serialization.ts";
    const store = new Store(DATA_DIRECTORY);
    for (let i = 0; i < 50; i++) {
      const match = Object.assign(decodeMatch('${GAME}'), { id: Deno.args[0] + i, assisted: false });
      store.save(match);
      store.record(match);
    }`,
  );
  await shell(
    "for n in a b c d; do XDG_DATA_HOME=$PWD deno run -A save.js $n & done; wait",
    scratch,
  );
  for (const name of ["games", "scores"]) {
    const text = Deno.readTextFileSync(`${scratch}/jawbreaker/${name}.jsonl`);
    assert.equal(new Set(text.match(/"id":"\w+"/g)).size, 200);
  }
});

systemTest("--scores prints the table, or says why it cannot", async (scratch) => {
  const scores = `XDG_DATA_HOME=$PWD deno run -A ${ROOT}jawbreaker.ts --scores`;
  const empty = await shell(`${scores}; ls`, scratch);
  assert.deepEqual([empty.stdout, empty.stderr], [
    "",
    "jawbreaker: no game has been finished yet\n",
  ]);
  Deno.mkdirSync(`${scratch}/jawbreaker`);
  Deno.writeTextFileSync(`${scratch}/jawbreaker/scores.jsonl`, oldScores + SCORE);
  const { stdout } = await shell(scores, scratch);
  assert.match(
    stdout,
    /^jawbreaker, 2x4, 5 colours\n2 games.*\n.*\n 1 +11 +- +-\n 2 .* 7\n\npocket/,
  );
  assertRefused(await shell("deno run jawbreaker.ts --scores"), /cannot read the scores: no perm/);
});
