import assert from "node:assert/strict";
import { createJob, launch } from "../../lib/chomp/sweep/launch.ts";
import { listLosers } from "../../lib/chomp/sweep/list.ts";
import { Placement } from "../../lib/chomp/sweep/placement.ts";
import {
  countPositions,
  type Goal,
  type Plan,
  planFor,
  type Tuning,
} from "../../lib/chomp/sweep/plan.ts";
import { createSliceSearch } from "../../lib/chomp/sweep/slices.ts";
import { sweep } from "../../lib/chomp/sweep/sweep.ts";
import { FINISHED, Wavefront } from "../../lib/chomp/sweep/wavefront.ts";
import * as worker from "../../lib/chomp/sweep/worker.ts";
import { InputError } from "../../lib/common/input_error.ts";
import { checkRoom } from "../../lib/common/memory.ts";
import type { Random } from "../../lib/common/random.ts";
import { WorkerPool } from "../../lib/common/threads.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { positionsInside, randomPosition, referenceLoses } from "./reference.ts";

const NOTHING = new Float64Array();
const GIB = 2 ** 30;

const box = (lines: number, length: number): number[] => new Array(lines).fill(length);
const total = (counts: Float64Array) => counts.reduce((sum, count) => sum + count);

function planWith(goal: Goal, bounds: number[], tuning: Tuning = {}): Plan {
  return planFor(goal, bounds, { bytes: GIB, threads: 1 }, tuning) as Plan;
}

function hasRoom(bytes: number): boolean {
  try {
    checkRoom(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Returns a small board of any shape, and sizes that put it on the paths of a large one. */
function randomCase(random: Random): [number[], Tuning] {
  const [longest, lines] = random.pick([[7, 8], [40, 3], [14, 4], [9, 5], [2, 40], [3, 14]]);
  const bounds = randomPosition(random, longest, lines);
  while (bounds.length < 3) bounds.push(1);
  bounds.fill(bounds[0], 0, random.below(bounds.length + 1)); // equal lines defer their shadows
  return [bounds, { leafBits: random.pick([2, 9, 32, 100]), smallWords: random.pick([1, 4, 999]) }];
}

/** Asserts that every kind of sweep of `bounds` finds exactly the reference's losers. */
function assertMatchesReference(bounds: number[], tuning: Tuning) {
  const label = `${bounds} with ${JSON.stringify(tuning)}`;
  const plan = planWith("table", bounds, tuning);
  const positions = positionsInside(bounds);
  const losers = positions.filter(referenceLoses);
  const asked = positions.flatMap((position, i) => new Array(i % 3).fill(position));
  const job = launch(plan, Float64Array.from(asked, (lines) => plan.layout.rank(lines)));
  const expected = new Int32Array(job.table.length);
  for (const rank of losers.map((lines) => plan.layout.rank(lines))) {
    expected[rank >> 5] |= 1 << rank;
  }
  assert.deepEqual(job.table, expected, label);
  assert.deepEqual(job.loses, Uint8Array.from(asked, (lines) => +referenceLoses(lines)), label);
  assert.equal(total(job.counts), losers.length, label);
  const listed = [];
  for (const batch of listLosers(planWith("verdicts", bounds, tuning))) listed.push(...batch);
  assert.deepEqual(listed, losers.flat(), label);
}

fuzzTest("any sizes of leaf and block find the reference's losers", 150, (random) => {
  assertMatchesReference(...randomCase(random));
});

Deno.test("rows and chains of several words find the reference's losers", () => {
  const boards = [[42, 41, 40], [40, 40, 2, 1], [36, 3, ...box(34, 1)], [3, 3, ...box(34, 2)]];
  for (const bounds of boards) {
    for (const leafBits of [32, 768]) assertMatchesReference(bounds, { leafBits, smallWords: 2 });
  }
});

Deno.test("blocks under many shadows agree with one small block", () => {
  const count = (tuning: Tuning) =>
    launch(planWith("verdicts", box(11, 12), tuning), NOTHING).counts;
  assert.deepEqual(count({ leafBits: 32, smallWords: 1 }), count({ smallWords: 1e6 }));
});

Deno.test("long boards have their published numbers of losers", () => {
  assert.equal(total(launch(planWith("verdicts", box(4, 500)), NOTHING).counts), 4_316_097);
});

Deno.test("rows that the third line cuts short agree with a search by leaves", () => {
  const count = (leafBits: number) =>
    launch(planWith("verdicts", [150, 140, 70, 66], { leafBits }), NOTHING).counts;
  assert.deepEqual(count(32), count(4096));
});

fuzzTest("any thread keeps within the arena that the plan gives it", 200, (random) => {
  const [bounds, tuning] = randomCase(random);
  const threads = Math.min(bounds[0], 1 + random.below(2));
  const plan = planWith("verdicts", bounds, { ...tuning, threads });
  const arena = new Int32Array(plan.arenaWords + 1000);
  const job = { ...createJob(plan, NOTHING), arena, joined: Int32Array.of(threads - 1) };
  sweep(job).next();
  assert.ok(arena.subarray(plan.arenaWords).every((word) => word === 0), `${bounds}`);
  assert.deepEqual([...job.counts], [...launch(planWith("verdicts", bounds), NOTHING).counts]);
});

fuzzTest("a slice is right when those before it do no more than it claims", 100, (random) => {
  const [bounds, tuning] = randomCase(random);
  const slices = bounds[0];
  const plan = planWith("verdicts", bounds, { ...tuning, threads: slices });
  const { layout, orders: { smallWords, stackAt } } = plan;
  const placement = new Placement(layout, smallWords);
  const arena = new Int32Array(plan.arenaWords);
  const counts = new Array(slices + 1).fill(0);
  /** Returns what runs `slice` until it has passed a word, and says how far it has got. */
  function runner(slice: number): (word: number) => number {
    if (slice === 0) return () => Infinity;
    const runEarlier = runner(slice - 1);
    let ready = 0, passed = 0;
    const search = createSliceSearch(layout, placement, arena, slice - 1, {
      claim: (from, to) => [passed, ready] = [Math.min(from, ready), runEarlier(to)],
      report: ({ count }) => (counts[slice] += count) >= 0,
    })(slice, stackAt[0] - placement.firstWords, stackAt[slices - slice]);
    return (word) => {
      while (passed < word) if (search.next().done) passed = runEarlier(Infinity);
      return passed;
    };
  }
  runner(slices)(Infinity);
  assert.deepEqual(counts, [...launch(planWith("verdicts", bounds), NOTHING).counts], `${bounds}`);
});

Deno.test("a sweep reuses the shared arena of the one before, cleared", () => {
  const expected = launch(planWith("verdicts", box(4, 90)), NOTHING);
  const [first, second] = [100, 90]
    .map((length) => launch(planWith("verdicts", box(4, length), { threads: 2 }), NOTHING));
  assert.equal(second.arena.buffer, first.arena.buffer);
  const third = launch(planWith("verdicts", box(4, 90), { threads: 2 }), NOTHING);
  for (const { counts } of [second, third]) assert.deepEqual([...counts], [...expected.counts]);
});

Deno.test("memory that the caller holds counts against the budget", () => {
  const plan = (reserved: number) =>
    planFor("verdicts", box(18, 19), { bytes: GIB, threads: 1, reserved });
  assert.ok(!(plan(0) instanceof InputError));
  assert.match((plan(GIB / 2) as InputError).message, /at least 1.4 GiB/);
});

Deno.test("18x19 is planned in 1.2 GiB on two threads, and 20x21 in 20 GiB", () => {
  const threads = (bounds: number[], bytes: number) =>
    (planFor("verdicts", bounds, { bytes, threads: 2 }) as Plan).orders.threads;
  assert.equal(threads(box(18, 19), 1.2 * GIB), 2);
  assert.equal(threads(box(18, 19), GIB), 1);
  assert.equal(threads(box(20, 21), 20 * GIB), 2);
});

Deno.test("rows beyond the reach of a 32-bit index are refused in any budget", () => {
  const refusal = planFor("verdicts", box(4, 8000), { bytes: Infinity, threads: 1 });
  assert.ok(refusal instanceof InputError);
  assert.match(refusal.message, /more than the solver can address/);
});

Deno.test("a list comes in batches, of which the first is ready at once", () => {
  const [first] = listLosers(planWith("verdicts", box(4, 2000))); // the whole takes seconds
  assert.deepEqual([...first.subarray(0, 8)], [1, 0, 0, 0, 2, 1, 0, 0]);
  const plan = planWith("table", box(9, 16));
  const { table, counts } = launch(plan, NOTHING);
  const ranks = [];
  for (const batch of listLosers(planWith("verdicts", plan.bounds as number[]))) {
    for (let at = 0; at < batch.length; at += 9) {
      ranks.push(plan.layout.rank([...batch.subarray(at, at + 9)]));
    }
  }
  assert.equal(ranks.length, total(counts));
  assert.ok(ranks.every((rank, i, all) => table[rank >> 5] >>> rank & 1 && !(all[i - 1] >= rank)));
});

Deno.test("threads that are all at work fill the same table as one", async () => {
  const helpers = new WorkerPool(worker, 2);
  const boards = [[150, 150, 140, 90], [60, 50, 50, 40, 30], [90, 12, 12, 9, 9, 9, 5, 5, 1, 1]];
  for (const bounds of [...boards, [300, 300, 300], box(12, 13)]) {
    const tuning = { leafBits: 256, smallWords: 64 };
    const expected = launch(planWith("table", bounds, tuning), NOTHING);
    const job = createJob(planWith("table", bounds, { ...tuning, threads: 3 }), NOTHING);
    const helping = Promise.all([0, 1].map((thread) => helpers.run(worker.toMessage(job), thread)));
    while (Atomics.load(job.joined, 0) === 0) await new Promise((next) => setTimeout(next));
    sweep(job).next();
    await helping;
    assert.deepEqual(job.counts, expected.counts);
    assert.ok(job.table.every((word, i) => word === expected.table[i]));
  }
  helpers.close();
});

Deno.test("a launch gives its job to every helper", () => {
  // How soon a helper starts is up to the system, so try longer and longer searches.
  const joined = (length: number) =>
    launch(planWith("verdicts", box(9, length), { threads: 3 }), NOTHING).joined[0];
  assert.ok([30, 35, 40, 45].some((length) => joined(length) === 3));
});

Deno.test("a helper that dies ends the launch with its cause", () => {
  const plan = planWith("verdicts", box(9, 45), { threads: 2 });
  // The copy that a helper is sent cannot be compared, so it fails in the middle of a task.
  const rank = Object.create({ [Symbol.toPrimitive]: () => Infinity });
  const wanted = [
    Object.assign(rank, { valueOf: null, toString: null }),
  ] as unknown as Float64Array;
  assert.throws(() => launch(plan, wanted), /a thread failed: TypeError: Cannot convert/);
});

Deno.test("a task passes no word, and does not finish, before the task ahead has", () => {
  const reached = new Int32Array(new SharedArrayBuffer(12));
  reached.set([1, 10]);
  const wavefront = new Wavefront(reached, () => 100, () => {
    assert.equal(reached[2], 10);
    reached[1] = FINISHED;
  });
  const tasks = wavefront.tasks();
  assert.equal(tasks.next().value, 2);
  wavefront.claim(0, 5);
  reached[1] = 90;
  wavefront.claim(50, 60);
  assert.ok(tasks.next().done);
  assert.deepEqual([...reached.subarray(1)], [FINISHED, FINISHED]);
});

Deno.test("a task of more than 2^31 words counts them in steps", () => {
  const reached = new Int32Array(2);
  const wavefront = new Wavefront(reached, () => 2 ** 33);
  wavefront.tasks().next();
  for (const from of [0, 2 ** 32]) wavefront.claim(from, from + 1);
  assert.equal(reached[1], 2 ** 29);
});

Deno.test(
  "bitsets past word 2^31 are searched like any others",
  { ignore: !hasRoom(9 * GIB) },
  () => {
    const plan = planWith("verdicts", box(9, 10), { leafBits: 32, smallWords: 8 });
    const far = 2 ** 31; // words that are never touched, and so take no memory
    const stackAt = [plan.orders.stackAt[0] + far];
    const job = {
      ...createJob(plan, NOTHING),
      stackAt,
      arena: new Int32Array(plan.arenaWords + far),
    };
    sweep(job).next();
    assert.deepEqual([...job.counts], [...launch(plan, NOTHING).counts]);
  },
);

Deno.test("ranks beyond 2^32 are found", () => {
  const plan = planWith("verdicts", [3000, 3000, 3000]);
  // Nothing but (n + 1, n) loses with an empty third line.
  const wanted = Float64Array.from(
    [2998, 2999, 3000],
    (second) => plan.layout.rank([3000, second]),
  );
  assert.ok(wanted[0] > 2 ** 32);
  assert.deepEqual([...launch(plan, wanted).loses], [0, 1, 0]);
});

fuzzTest("the positions inside a board are counted exactly", 30, (random) => {
  const board = randomPosition(random, 6, 6);
  assert.equal(countPositions(board), positionsInside(board).length + 1);
});
