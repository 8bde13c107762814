import assert from "node:assert/strict";
import { createJob, launch } from "../../lib/chomp/sweep/launch.ts";
import { Layout } from "../../lib/chomp/sweep/layout.ts";
import { countPositions, type Plan, planSweep } from "../../lib/chomp/sweep/plan.ts";
import { sweep } from "../../lib/chomp/sweep/sweep.ts";
import { VerdictTable } from "../../lib/chomp/verdicts.ts";
import * as worker from "../../lib/chomp/sweep/worker.ts";
import { WorkerPool } from "../../lib/common/threads.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { positionsInside, randomPosition, referenceLoses } from "./reference.ts";

const NOTHING = new Float64Array();

/** Plans a sweep with a table, with sizes that put small boards on the paths of large ones. */
function planWith(bounds: number[], leafBits: number, mergeWords: number, threads = 1): Plan {
  const layout = new Layout(bounds, leafBits);
  const firstWords = layout.words(1, bounds[1]) + 1;
  const tableWords = Math.ceil(layout.extent(0, bounds[0]) / 32);
  const sizes = { firstWords, hintWords: firstWords, tableWords };
  return { bounds, layout, leafBits, mergeWords, threads, ...sizes };
}

/** Asserts that sweeping as `plan` says finds exactly the reference's losers. */
function assertMatchesReference(plan: Plan) {
  const { table, counts } = launch(plan, NOTHING);
  const losers = positionsInside(plan.bounds).filter(referenceLoses);
  const expected = new Int32Array(table.length);
  for (const lengths of losers) {
    const rank = lengths.reduce((sum, length, line) => sum + plan.layout.offset(line, length), 0);
    expected[rank >> 5] |= 1 << rank;
  }
  assert.deepEqual(table, expected, `${plan.bounds} with leaves of ${plan.leafBits}`);
  assert.equal(counts.reduce((sum, count) => sum + count), losers.length);
}

fuzzTest("any sizes of leaf and merge find the reference's losers", 150, (random) => {
  const [longest, lines] = random.pick([[7, 8], [40, 3], [14, 4], [9, 5], [2, 40], [3, 14]]);
  const bounds = randomPosition(random, longest, lines);
  while (bounds.length < 3) bounds.push(1);
  assertMatchesReference(planWith(bounds, random.pick([2, 9, 32, 100]), random.pick([1, 4, 999])));
});

Deno.test("rows and chains of several words find the reference's losers", () => {
  for (const bounds of [[50, 48, 46], [70, 70, 2, 1], [45, 3, ...new Array(40).fill(1)]]) {
    for (const leafBits of [32, 768]) assertMatchesReference(planWith(bounds, leafBits, 2));
  }
});

Deno.test("threads that are all at work fill the same table as one", async () => {
  const helpers = new WorkerPool(worker, 2);
  const boards = [[150, 150, 140, 90], [60, 50, 50, 40, 30], [90, 12, 12, 9, 9, 9, 5, 5, 1, 1]];
  for (const bounds of [...boards, [300, 300, 300], new Array(12).fill(13)]) {
    const expected = launch(planWith(bounds, 256, 64), NOTHING);
    const job = createJob(planWith(bounds, 256, 64, 3), NOTHING);
    const helping = Promise.all([helpers.run(job, 0), helpers.run(job, 1)]);
    while (Atomics.load(job.reached, 0) === 0) await new Promise((next) => setTimeout(next));
    sweep(job);
    await helping;
    assert.deepEqual(job.counts, expected.counts);
    assert.ok(job.table.every((word, i) => word === expected.table[i]));
  }
  helpers.close();
});

Deno.test("ranks beyond 2^32 are looked up rightly", () => {
  const plan = planSweep([3000, 3000, 3000], true, { bytes: 2 ** 30, threads: 1 }) as Plan;
  assert.ok(plan.layout.offset(0, 3000) > 2 ** 32);
  // Nothing but (n + 1, n) loses with an empty third line.
  assert.deepEqual(new VerdictTable(plan).winningCuts([3000, 3000]), [{ line: 1, length: 2999 }]);
});

fuzzTest("the positions inside a board are counted exactly", 30, (random) => {
  const board = randomPosition(random, 6, 6);
  assert.equal(countPositions(board), positionsInside(board).length + 1);
});
