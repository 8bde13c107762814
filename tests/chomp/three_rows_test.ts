import assert from "node:assert/strict";
import { Solver } from "../../lib/chomp/mod.ts";
import { transpose } from "../../lib/chomp/position.ts";
import type { Cut } from "../../lib/chomp/shape.ts";
import { type Plan, planSweep } from "../../lib/chomp/sweep/plan.ts";
import { Band } from "../../lib/chomp/three_rows/band.ts";
import { countLosers, findRoutes, winningCuts } from "../../lib/chomp/three_rows/queries.ts";
import { ThreeRowSearch, type Tuning } from "../../lib/chomp/three_rows/search.ts";
import { NONE, Pass, type Sheet } from "../../lib/chomp/three_rows/sheet.ts";
import { sweepForRoutes } from "../../lib/chomp/routes.ts";
import * as sweep from "../../lib/chomp/verdicts.ts";
import type { Random } from "../../lib/common/random.ts";
import { fuzzTest } from "../support/fuzz.ts";

const SIDE = 900; // past the sheets 120, 400 and 402, which have periods 2, 2 and 4

/** f(q, r) for every q up to `SIDE`, by the rules alone, with whole sets of used values. */
const plain: number[][] = [];
{
  const usedInSheet = Array.from({ length: SIDE + 1 }, () => new Uint8Array(3 * SIDE));
  const ended = new Set<number>();
  for (let q = 0; q <= SIDE; q++) {
    const used = new Uint8Array(3 * SIDE);
    plain.push([]);
    for (let r = 0; r <= q; r++) {
      if (r > 0 && plain[r - 1][r - 1] !== NONE) used[plain[r - 1][r - 1]] = 1;
      let p = Math.max(q, 1);
      while (!ended.has(r) && (used[p] || usedInSheet[r][p])) p++;
      plain[q].push(ended.has(r) ? NONE : p);
      if (!ended.has(r)) used[p] = usedInSheet[r][p] = 1;
      if (p === q) ended.add(r);
    }
  }
}

/** Asserts that the search of `rows` with `tuning` finds `plain`; returns the packed share. */
function assertExact(rows: number[], tuning?: Tuning): number {
  const search = new ThreeRowSearch(rows, tuning);
  let losers = 0;
  while (search.nextPass()) {
    const expected = plain[search.q].slice(0, rows[2] + 1).map((p) => p <= rows[0] ? p : NONE);
    const wrong = expected.findIndex((p, r) => search.loser(r) !== p);
    assert.equal(wrong, -1, `${rows} with ${JSON.stringify(tuning)}, in pass ${search.q}`);
    assert.equal(search.sheetAtLimit() ?? -1, expected.indexOf(rows[0]));
    assert.equal(search.losers, losers += expected.filter((p) => p !== NONE).length);
  }
  assert.equal(search.q, rows[1]);
  return search.packedLosers / losers;
}

/** Returns three row lengths of up to `side`, the first maybe of three times that. */
function randomRows(random: Random, side: number): number[] {
  const length = () => random.pick([side, 1 + random.below(side), 1 + random.below(side)]);
  const [p, q, r] = [length(), length(), length()].sort((a, b) => b - a);
  return [p * random.pick([1, 1, 1, 3]), q, r];
}

const plan = (rows: number[]) => planSweep(rows, false, { bytes: 2 ** 30, threads: 1 }) as Plan;
const sorted = (items: Iterable<Cut | readonly Cut[]>) =>
  [...new Set([...items].map((item) => JSON.stringify(item)))].sort();

Deno.test("the band does much of the work, and a wrong slope forces the plain step", () => {
  assert.ok(assertExact([3 * SIDE, SIDE, SIDE]) > 0.4);
  assert.ok(assertExact([SIDE, SIDE, SIDE]) > 0.25);
  assert.equal(assertExact([9, 1, 1]), 0);
  for (const slope of [0, 0.6, 0.8, 1]) {
    assert.ok(assertExact([SIDE, SIDE, SIDE], { slope }) < 0.02);
  }
});

fuzzTest(
  "sheets that leave their windows or stop repeating give the plain results",
  40,
  (random) => {
    const drift = random.pick([0, 0.005, 0.02, 0.1]) * (2 * random.fraction() - 1);
    assertExact(randomRows(random, SIDE), {
      slope: Math.SQRT1_2 + drift,
      repeats: random.below(4),
    });
  },
);

fuzzTest("the band steps any sheets that it accepts as the plain step does", 4000, (random) => {
  // In pass 200, sheet 162 has its windows on p = 204, 206 ... 216, and on p = 283 ... 307.
  const limit = random.pick([399, 399, 275 + random.below(40)]);
  const [packed, unpacked] = [new Pass(limit, 500), new Pass(limit, 500)];
  for (const pass of [packed, unpacked]) {
    for (let p = 1; p < 270; p += 2) pass.diagonal[p] = 0;
    pass.q = 200;
  }
  const band = new Band(packed, 170, Math.SQRT1_2);
  const sheets = [162, 163, 164].map((r): Sheet => {
    const low = 2 * (r - 62 + random.below(10));
    const high = Math.min(r + 118 + random.below(32), limit + 1);
    const near = Array.from({ length: 8 }, (_, i) => [low + 2 * i, high - 1 - i]).flat();
    const holes = near.filter((p) => p > low && random.below(8) === 0).sort((a, b) => a - b);
    band.admit(r, NONE);
    return { r, low, holes, high, repeats: 0 };
  });
  const rest = new Map(structuredClone(sheets).filter((s) => !band.pack(s)).map((s) => [s.r, s]));
  const results = new Int32Array(170);
  for (let q = 201; q < 204; q++) {
    const first = 204 + random.below(16);
    const last = 280 + random.below(32);
    const taken = packed.taken.map((_, p) => +(p < first || p <= last && random.below(8) > 0));
    for (const pass of [packed, unpacked]) Object.assign(pass, { q, first, last }).taken.set(taken);
    let stepped = 162;
    for (const sheet of sheets) {
      const { r } = sheet;
      if (r >= stepped) stepped = band.slide(r, results);
      if (r >= stepped && !rest.has(r)) rest.set(r, band.unpack(r));
      const p = r < stepped ? band.decode(r, results[r]) : packed.step(rest.get(r)!);
      assert.equal(p, unpacked.step(sheet));
    }
  }
});

fuzzTest("counts, moves and replies on three rows are those of the sweep", 12, (random) => {
  const boards = Array.from({ length: 4 }, () => randomRows(random, random.pick([5, 60, 400])));
  const together = winningCuts(boards);
  boards.forEach((rows, i) => {
    const expected = sorted(sweep.sweepForCuts(plan(rows)));
    assert.deepEqual(sorted(together[i]), expected, `${rows}`);
    assert.equal(together[i].length, expected.length);
    assert.deepEqual(sorted(winningCuts([rows])[0]), expected);
    assert.equal(countLosers(rows), sweep.countLosers(plan(rows)));
    assert.deepEqual(sorted(findRoutes(rows)), sorted(sweepForRoutes(plan(rows))));
  });
});

Deno.test("3x20000 has the published bite, as rows or as columns, in a megabyte", () => {
  const fractions: number[] = [];
  const solver = new Solver({
    maxMemory: 1.1 * 2 ** 20,
    onProgress: (done) => fractions.push(done),
  });
  const columns = [20_000, 20_000, 20_000];
  const answers = [...solver.solveAll([transpose(columns), columns])];
  assert.deepEqual(answers.map(({ moves }) => moves.map(({ square }) => square)), [
    [{ row: 1, column: 11_715 }],
    [{ row: 11_715, column: 1 }],
  ]);
  assert.ok(fractions.every((done, i) => done > (fractions[i - 1] ?? 0) && done <= 1));
  assert.throws(() => solver.countLosing([1e5, 1e5, 1e5]), /takes 5 MiB.*allows 1.1 MiB/);
});
