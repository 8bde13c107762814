import assert from "node:assert/strict";
import { Solver } from "../../lib/chomp/mod.ts";
import { transpose } from "../../lib/chomp/position.ts";
import type { Cut } from "../../lib/chomp/shape.ts";
import { type Plan, planSweep } from "../../lib/chomp/sweep/plan.ts";
import { countLosers, findRoutes, winningCuts } from "../../lib/chomp/three_rows/queries.ts";
import { ThreeRowSearch } from "../../lib/chomp/three_rows/search.ts";
import { NONE } from "../../lib/chomp/three_rows/sheet.ts";
import { sweepForRoutes } from "../../lib/chomp/routes.ts";
import * as sweep from "../../lib/chomp/verdicts.ts";
import type { Random } from "../../lib/common/random.ts";
import { fuzzTest } from "../support/fuzz.ts";

const SIDE = 900; // past the sheets 120, 400 and 402, which have periods 2, 2 and 4

/** f(q, r) for every q up to `SIDE`, by the rules alone, with a set of used values for each rule. */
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

/** Asserts that the search of `rows` with `slope` finds `plain`; returns the share found packed. */
function assertExact(rows: number[], slope?: number): number {
  const search = new ThreeRowSearch(rows, slope);
  let losers = 0;
  while (search.nextPass()) {
    const expected = plain[search.q].slice(0, rows[2] + 1).map((p) => p <= rows[0] ? p : NONE);
    const wrong = expected.findIndex((p, r) => search.loser(r) !== p);
    assert.equal(wrong, -1, `${rows} with slope ${slope}, in pass ${search.q}`);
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
  for (const slope of [0, 0.6, 0.8, 1]) assert.ok(assertExact([SIDE, SIDE, SIDE], slope) < 0.02);
});

fuzzTest("sheets that drift out of their windows still give the plain results", 40, (random) => {
  const drift = random.pick([0, 0.005, 0.02, 0.1]) * (2 * random.fraction() - 1);
  assertExact(randomRows(random, SIDE), Math.SQRT1_2 + drift);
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
