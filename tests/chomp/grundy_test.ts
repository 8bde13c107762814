import assert from "node:assert/strict";
import { grundyValues } from "../../lib/chomp/grundy.ts";
import { shapeOf } from "../../lib/chomp/shape.ts";
import { createJob, launch } from "../../lib/chomp/sweep/launch.ts";
import { type Plan, planFor, type Tuning } from "../../lib/chomp/sweep/plan.ts";
import { sweep } from "../../lib/chomp/sweep/sweep.ts";
import * as worker from "../../lib/chomp/sweep/worker.ts";
import { InputError } from "../../lib/common/input_error.ts";
import { WorkerPool } from "../../lib/common/threads.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { positionsInside, randomPosition } from "./reference.ts";

const BUDGET = { bytes: 2 ** 30, threads: 1 };
const known = new Map<string, number>();

const box = (lines: number, length: number): number[] => new Array(lines).fill(length);
const linesOf = (position: number[]) => shapeOf(position).lines;

/** The least value that no move reaches, other than taking the poison. */
function referenceValue(position: readonly number[]): number {
  const heights = position.filter(Boolean);
  if (!known.has(heights.join())) {
    const reached = new Set<number>();
    heights.forEach((height, column) => {
      for (let row = column === 0 ? 1 : 0; row < height; row++) {
        reached.add(referenceValue(heights.map((h, c) => c < column ? h : Math.min(h, row))));
      }
    });
    let value = 0;
    while (reached.has(value)) value++;
    known.set(heights.join(), value);
  }
  return known.get(heights.join())!;
}

/** Returns a plan for `bounds`, and the ranks of all the positions inside. */
function planAll(bounds: number[], tuning: Tuning): [Plan, Float64Array] {
  const plan = planFor("grundy", bounds, BUDGET, tuning) as Plan;
  return [plan, Float64Array.from(positionsInside(bounds), (lines) => plan.layout.rank(lines))];
}

fuzzTest("any sizes of leaf and block find the reference's Grundy values", 60, (random) => {
  const [longest, lines] = random.pick([[6, 7], [36, 3], [12, 4], [8, 5], [2, 30], [3, 12]]);
  const bounds = randomPosition(random, longest, lines);
  while (bounds.length < 3) bounds.push(1);
  bounds.fill(bounds[0], 0, random.below(bounds.length + 1));
  const tuning = { leafBits: random.pick([2, 9, 32, 100]), smallWords: random.pick([1, 4, 999]) };
  const { values } = launch(...planAll(bounds, tuning));
  const expected = positionsInside(bounds).map(referenceValue);
  assert.deepEqual([...values.subarray(0, -1)], expected, `${bounds} ${JSON.stringify(tuning)}`);
});

Deno.test("the formulas for an L and for two lines give the reference's values", () => {
  const positions = [box(2, 40), [12, ...box(11, 1)]].flatMap(positionsInside);
  assert.deepEqual(grundyValues(positions.map(linesOf), BUDGET), positions.map(referenceValue));
  assert.deepEqual(grundyValues([box(2, 1_000_000)], { bytes: 1, threads: 1 }), [1_499_999]);
});

fuzzTest("a batch of unlike shapes, with repeats, keeps its order", 5, (random) => {
  const shapes = [[30, 3], [6, 6], [2, 9], [9, 4]];
  const some = Array.from({ length: 30 }, () => {
    const [rows, columns] = random.pick(shapes);
    return randomPosition(random, rows, columns);
  });
  const positions = [...some, ...some];
  assert.deepEqual(grundyValues(positions.map(linesOf), BUDGET), positions.map(referenceValue));
});

Deno.test("squares and three rows have the values of OEIS A225366 and A069001", () => {
  const squares = Array.from({ length: 11 }, (_, i) => box(i + 1, i + 1));
  assert.deepEqual(grundyValues(squares, BUDGET), [0, 2, 5, 6, 6, 13, 20, 13, 20, 19, 23]);
  assert.deepEqual(grundyValues([43, 44, 45].map((n) => box(3, n)), BUDGET), [93, 94, 96]);
});

Deno.test("hints on long rows start afresh for each value", () => {
  const values = (leafBits: number) => launch(...planAll([44, 42, 40, 36], { leafBits })).values;
  assert.deepEqual(values(32), values(900)); // whose last two lines are all leaf
});

Deno.test("the passes stop at the greatest wanted value", () => {
  const plan = planFor("grundy", box(8, 8), BUDGET) as Plan;
  const { counts } = launch(plan, Float64Array.of(plan.layout.rank(plan.bounds)));
  assert.equal(counts.findLastIndex((count) => count > 0) - 1, 13);
});

Deno.test("threads that follow each other's passes find the same values as one", async () => {
  const helpers = new WorkerPool(worker, 2);
  for (const bounds of [box(3, 70), box(4, 30), box(8, 10), [20, 12, 12, 9, 5, 5, 1]]) {
    const tuning = { leafBits: 64, smallWords: 16 };
    const job = createJob(...planAll(bounds, { ...tuning, threads: 3 }));
    const helping = Promise.all([0, 1].map((thread) => helpers.run(worker.toMessage(job), thread)));
    while (Atomics.load(job.joined, 0) === 0) await new Promise((next) => setTimeout(next));
    sweep(job).next();
    await helping;
    assert.deepEqual([...job.values], [...launch(...planAll(bounds, tuning)).values]);
  }
  helpers.close();
});

Deno.test("a board past the budget is refused before any other is swept", () => {
  const boards = [box(12, 12), box(16, 16)];
  const values = () => grundyValues(boards, { bytes: 2 ** 24, threads: 1 }, () => assert.fail());
  assert.throws(values, InputError);
  assert.throws(values, /601,080,389 positions .* --max-memory allows 16 MiB/);
});
