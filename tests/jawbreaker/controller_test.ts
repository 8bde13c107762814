import assert from "node:assert/strict";
import { Match } from "../../lib/jawbreaker/match.ts";
import { GameController } from "../../lib/jawbreaker/play/controller.ts";
import { Hints, type Search } from "../../lib/jawbreaker/play/hints.ts";
import { Store } from "../../lib/jawbreaker/store/store.ts";
import { loaded, memoryDirectory, searchBy } from "./harness.ts";

const FIRST_MOVES = searchBy(([first]) => first);
const NEVER = new AbortController().signal;
const at = (row: number, column: number) => ({ row, column });
const settled = () => new Promise((resolve) => setTimeout(resolve));

/** Returns a controller of `match`, and a `tick` that fires the timers that it has set. */
function control(match: Match, search = FIRST_MOVES, files = {}) {
  const timers = new Set<() => void>();
  const host = {
    quit() {},
    after: (_: number, action: () => void) => (timers.add(action), () => timers.delete(action)),
    when: <T>(promise: Promise<T>, action: (value: T) => void) => void promise.then(action),
  };
  const store = new Store(memoryDirectory(files));
  const controller = new GameController(match, new Hints(match.setup, search), host, store);
  const tick = () => [...timers].forEach((action) => timers.delete(action) && action());
  return { controller, tick };
}

Deno.test("an undo ends the animation for good", () => {
  const { controller, tick } = control(loaded("23/14"));
  controller.pick();
  assert.ok(controller.view.scene.animation);
  controller.undo(1);
  assert.equal(controller.view.scene.animation, undefined);
  tick();
  assert.equal(controller.view.scene.animation, undefined);
});

Deno.test("an undo or a redo takes a hint away", async () => {
  const { controller } = control(loaded("112233"));
  controller.pick();
  for (const step of [() => controller.undo(1), () => controller.redo()]) {
    controller.hint();
    await settled();
    assert.equal(controller.view.scene.hinted.length, 2);
    step();
    assert.deepEqual([controller.view.scene.hinted, controller.view.status], [[], undefined]);
  }
});

Deno.test("a replay lights its next move, and nothing else can be watched", () => {
  const { controller } = control(Match.replay(loaded("1122").setup, [at(1, 3), at(1, 1)]));
  assert.deepEqual(controller.view.scene.hinted, [at(1, 3), at(1, 4)]);
  controller.pick();
  controller.undo(1);
  controller.watch();
  assert.equal(controller.isPlayingBack, false);
});

Deno.test("autoplay keeps lone items that its plan will join", async () => {
  const match = loaded("121/212");
  const { controller, tick } = control(match, searchBy((moves) => moves.at(-2) ?? moves[0]));
  controller.autoplay();
  await settled();
  while (controller.isPlayingBack) tick();
  assert.equal(match.game.score, 8);
});

Deno.test("a loaded board shows no best score of the dealt ones", () => {
  const files = { "scores.jsonl": '{"version":1,"category":"jawbreaker 1x2 2","score":3}' };
  assert.equal(control(loaded("12"), FIRST_MOVES, files).controller.view.best, "none");
});

Deno.test("the solver's whole game is searched for once, and a stopped search is not used", async () => {
  let searches = 0;
  const search: Search = (setup, opening, seconds, options) => {
    searches++;
    return options.signal.aborted
      ? Promise.resolve([at(1, 1)])
      : FIRST_MOVES(setup, opening, seconds, options);
  };
  const hints = new Hints(loaded("12").setup, search);
  await hints.advise([], 1, AbortSignal.abort());
  await hints.solve(1, AbortSignal.abort());
  assert.equal((await hints.solve(1, NEVER)).moves.length, 2);
  await hints.solve(1, NEVER);
  assert.equal(searches, 3);
});

Deno.test("a hint from an earlier search is found again whichever item of a set is played", async () => {
  const match = loaded("11223");
  const scripts = [[at(1, 2), at(1, 3), at(1, 5)], [at(1, 5), at(1, 3)]];
  const hints = new Hints(match.setup, () => Promise.resolve(scripts.shift()!));
  await hints.advise([], 1, NEVER);
  match.take(at(1, 1));
  assert.deepEqual((await hints.advise(match.moves, 1, NEVER)).moves, [at(1, 3), at(1, 5)]);
});
