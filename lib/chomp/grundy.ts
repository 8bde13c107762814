/** Grundy values (nim-values), with the lone poisoned square as 0. */

import { InputError } from "../common/input_error.ts";
import { bySimilarity, groupBoards } from "./groups.ts";
import { type Lines, shallower } from "./shape.ts";
import { launch } from "./sweep/launch.ts";
import { type Budget, type Plan, planFor } from "./sweep/plan.ts";
import type { OnProgress } from "./sweep/wavefront.ts";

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
  pending.sort((a, b) => bySimilarity(a.lines, b.lines));
  const planBoard = (lines: Lines): Plan | InputError => planFor("grundy", lines, budget);
  const sweeps = [];
  let start = 0;
  for (const group of groupBoards(pending.map(({ lines }) => lines), planBoard)) {
    const plan = group.plan ?? planBoard(pending[start].lines);
    if (plan instanceof InputError) throw plan;
    sweeps.push({ plan, members: pending.slice(start, start += group.count) });
  }
  for (const { plan, members } of sweeps) {
    const group = members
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
