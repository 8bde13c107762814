import assert from "node:assert/strict";
import { ask, startThread } from "../../lib/common/threads.ts";

const FACTOR = 3;

/** Multiplies by the constant above. */
function scale(value: number) {
  return value * FACTOR;
}

Deno.test("a thread runs a function with the helpers and constants of its scope", async () => {
  const thread = startThread((value: number) => scale(value) + 1, { scale, FACTOR });
  assert.deepEqual([await ask(thread, 4), await ask(thread, 5)], [13, 16]);
  thread.terminate();
});

Deno.test("a thread works while its parent waits on shared memory", async () => {
  const cell = new Int32Array(new SharedArrayBuffer(4));
  const thread = startThread((cell: Int32Array) => (cell[0] = 7, Atomics.notify(cell, 0)));
  const done = ask(thread, cell);
  Atomics.wait(cell, 0, 0, 20_000);
  assert.equal(cell[0], 7);
  await done;
  thread.terminate();
});

Deno.test("a failure in a thread rejects the question", async () => {
  const thread = startThread((value: number) => scale(value));
  await assert.rejects(ask(thread, 1), /scale is not defined/);
  thread.terminate();
});
