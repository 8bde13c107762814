/** Grundy values (nim-values), with the lone poisoned square as 0. */

import { InputError } from "../common/input_error.ts";
import { envelope, shallower } from "./shape.ts";
import { launch } from "./sweep/launch.ts";
import { type Budget, countPositions, type Plan, planFor } from "./sweep/plan.ts";
import type { OnProgress } from "./sweep/wavefront.ts";

/** The lines of a `Shape`. */
type Lines = readonly number[];

const SETUP_COST = 100_000; // of any sweep, as the number of positions that take as long

/**
 * Returns the Grundy value of each of `boards`. Those of similar shape share a sweep. Throws an
 * `InputError`, before any sweep, if one of them is too large for `budget`. The share done that
 * `onProgress` hears is a lower bound: it supposes the greatest value that the board could have.
 */
export function grundyValues(
  boards: readonly Lines[],
  budget: Budget,
  onProgress?: OnProgress,
): number[] {
  const values = boards.map(provenValue);
  const pending = boards.flatMap((lines, index) =>
    values[index] === undefined
      ? [{ index, lines: shallower({ lines, linesAreRows: false }).lines }]
      : []
  );
  pending.sort((a, b) => a.lines.length - b.lines.length || a.lines[0] - b.lines[0]);
  let start = 0;
  for (const { plan, count } of planGroups(pending.map(({ lines }) => lines), budget)) {
    const group = pending.slice(start, start += count)
      .map(({ index, lines }) => ({ index, rank: plan.layout.rank(lines) }))
      .sort((a, b) => a.rank - b.rank);
    const job = launch(plan, Float64Array.from(group, ({ rank }) => rank), onProgress);
    group.forEach(({ index }, i) => values[index] = job.values[i]);
  }
  return values as number[];
}

/** Returns the value of `lines` if they are an L or just two, which have formulas. */
function provenValue(lines: Lines): number | undefined {
  const [first, second = 0] = lines;
  if (second <= 1) return (first - 1) ^ (lines.length - 1); // Nim on the two arms
  if (lines.length > 2) return undefined;
  // Xinyu Sun, "The Sprague-Grundy Function for Chomp".
  const half = Math.ceil(second / 2);
  const gap = first - second;
  return gap % 2 === 0 ? first - 1 + half : Math.min(first - 1 - half, 3 * (gap - 1) / 2);
}

/**
 * Plans sweeps that each hold the next `count` of `boards`: one for all if that pays and fits in
 * `budget`, or else those for each half.
 */
function planGroups(boards: readonly Lines[], budget: Budget): { plan: Plan; count: number }[] {
  if (boards.length === 0) return [];
  const outer = envelope(boards);
  let excess = countPositions(outer); // over the cost of sweeping them one by one
  const pays = boards.some((lines) => (excess -= countPositions(lines) + SETUP_COST) < 0);
  if (pays || boards.length === 1) {
    const plan = planFor("grundy", outer, budget);
    if (!(plan instanceof InputError)) return [{ plan, count: boards.length }];
    if (boards.length === 1) throw plan;
  }
  const half = boards.length >> 1;
  return [boards.slice(0, half), boards.slice(half)].flatMap((part) => planGroups(part, budget));
}
