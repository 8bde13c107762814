import assert from "node:assert/strict";
import { InputError, RULES } from "../../lib/jawbreaker/mod.ts";
import type { Match } from "../../lib/jawbreaker/play/match.ts";
import { decodeMatch, encodeMatch } from "../../lib/jawbreaker/play/records.ts";
import { Store } from "../../lib/jawbreaker/play/store.ts";
import { dealSetup } from "../../lib/jawbreaker/setup.ts";
import { fuzzTest, mutate } from "../support/fuzz.ts";
import { shell, systemTest } from "../support/run.ts";
import { dealt, loaded, memoryFolder } from "./sitting.ts";

// What version 1 writes. Every later release has to read these.
const SCORE = '{"version":1,"category":"jawbreaker 2x4 5","score":11}\n';
const GAME = '{"version":1,"rules":"jawbreaker","seed":7,"rows":2,"columns":4,"colors":5,' +
  '"steps":["1 2","1 3","sweep"],"done":1,"assisted":true}';

/** Returns the dealt match, finished with a score of 11. */
function finished(): Match {
  const match = dealt();
  for (const step of [{ row: 1, column: 2 }, { row: 1, column: 3 }, "sweep"] as const) {
    match.take(step);
  }
  return match;
}

Deno.test("the stored forms stay as they are", () => {
  const files = {};
  const store = new Store(memoryFolder(files));
  const match = finished();
  store.record(match);
  match.goTo(1);
  match.assisted = true;
  store.keep(match);
  assert.deepEqual(files, { "scores.jsonl": SCORE, "games.jsonl": `${GAME}\n` });
  const resumed = decodeMatch(GAME);
  assert.deepEqual([resumed.game.score, resumed.assisted], [3, true]);
  resumed.goTo(3);
  assert.equal(resumed.game.score, 11);
});

Deno.test("a game on a loaded board is kept with its board and rules", () => {
  const match = loaded("a.B/aaB", "pocket-pc");
  match.take({ row: 1, column: 3 });
  const resumed = decodeMatch(encodeMatch(match));
  assert.deepEqual([resumed.setup, resumed.game.board], [match.setup, match.game.board]);
});

Deno.test("each size, colour count and rule set has its own best score", () => {
  const store = new Store(memoryFolder({ "scores.jsonl": SCORE }));
  const best = (change = {}, rules = RULES.jawbreaker) =>
    store.best(dealSetup({ rows: 2, columns: 4, ...change }, rules));
  assert.equal(best(), 11);
  assert.equal(best({ rows: 4, columns: 2 }), undefined);
  assert.equal(best({ colors: 4 }), undefined);
  assert.equal(best({}, RULES.samegame), undefined);
});

Deno.test("a score that another game has beaten meanwhile is no new best", () => {
  const files = { "scores.jsonl": "" };
  const store = new Store(memoryFolder(files));
  files["scores.jsonl"] = SCORE.replace("11", "12");
  assert.equal(store.record(finished()), false);
  assert.equal(store.best(dealt().setup), 12);
});

Deno.test("damaged scores are reported and left in place, and new ones still count", () => {
  const before = `{"version":2,"what":"else"}\n${SCORE.replace("11", "5")}{"version":1,"cat`;
  const files = { "scores.jsonl": before };
  const store = new Store(memoryFolder(files));
  assert.equal(store.best(dealt().setup), 5);
  assert.ok(store.record(finished()));
  assert.equal(files["scores.jsonl"], `${before}\n${SCORE}`);
  assert.match([...store.problems].join("\n"), /newer release.*\n.*damaged.*data\/scores.jsonl$/);
});

Deno.test("a damaged game is reported, and set aside before another is kept", () => {
  const files = { "games.jsonl": GAME.slice(0, 40) };
  const store = new Store(memoryFolder(files));
  assert.equal(store.resume(), "unreadable");
  assert.ok(store.keep(dealt()));
  const aside = /set aside: data\/(.*)/.exec([...store.problems][1])![1];
  assert.equal(memoryFolder(files).read(aside), GAME.slice(0, 40));
});

Deno.test("a resumed game may replace itself, but not what another has saved since", () => {
  const folder = memoryFolder({ "games.jsonl": GAME });
  const store = new Store(folder);
  const match = store.resume() as Match;
  assert.equal(store.rivalOf(match), undefined);
  assert.equal(store.rivalOf(dealt())?.done, 1);
  folder.replace("games.jsonl", GAME.replace('"done":1', '"done":2'));
  assert.equal(store.rivalOf(match)?.done, 2);
  store.discard(match);
  assert.ok(folder.read("games.jsonl"));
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

systemTest("two processes that record at once lose no score", async (scratch) => {
  const play = new URL("../../lib/jawbreaker/play/", import.meta.url);
  Deno.writeTextFileSync(
    `${scratch}/record.js`,
    `import { USER_FOLDER } from "${play}folder.ts";
    import { Store } from "${play}store.ts";
    const store = new Store(USER_FOLDER);
    for (let rows = 1; rows <= 40; rows++) {
      const board = { rows, columns: Deno.args[0], symbols: "12" };
      store.record({ setup: { board, rules: { name: "samegame" }, seed: 1 }, game: { score: 5 } });
    }`,
  );
  await shell("for n in 1 2; do XDG_DATA_HOME=$PWD deno run -A record.js $n & done; wait", scratch);
  const scores = Deno.readTextFileSync(`${scratch}/jawbreaker/scores.jsonl`);
  const store = new Store(memoryFolder({ "scores.jsonl": scores }));
  for (let i = 0; i < 80; i++) {
    const deal = { rows: 1 + i % 40, columns: i < 40 ? 1 : 2, colors: 2 };
    assert.equal(store.best(dealSetup(deal, RULES.samegame)), 5);
  }
});
