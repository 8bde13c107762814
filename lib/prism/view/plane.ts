/** A sparse array flattened onto two of its axes. */

import { type Box, isInside } from "../array/box.ts";
import { allocate } from "../array/memory.ts";
import type { SparseArray } from "../array/sparse_array.ts";

/** The coordinates from `low` to `high` on one axis, cut into `count` bins of `step` each. */
export interface Ruler {
  /** The axis, or nothing for the single row of a one-dimensional view. */
  readonly axis: number | undefined;
  readonly low: number;
  readonly high: number;
  readonly step: number;
  readonly count: number;
}

/** A grid of values, row by row. A cell that no stored point falls in is `EMPTY`. */
export interface Plane {
  readonly across: Ruler;
  readonly up: Ruler;
  readonly cells: Float64Array;
}

/** Less than any stored value. */
export const EMPTY = -Infinity;

/** Returns the ruler for `axis` of `bounds` with the least step that gives at most `most` bins. */
export function rulerOf(bounds: Box, axis: number | undefined, most: number): Ruler {
  const [low, high] = axis === undefined ? [0, 0] : [bounds.low[axis], bounds.high[axis]];
  const step = Math.floor((high - low) / most) + 1;
  return { axis, low, high, step, count: Math.floor((high - low) / step) + 1 };
}

/** Returns the first coordinate in bin number `bin` of `ruler`, and the last. */
export function binRange({ low, high, step }: Ruler, bin: number): [number, number] {
  return [low + bin * step, Math.min(low + bin * step + (step - 1), high)];
}

/** Returns the largest value of `array` inside `box` in each bin of `across` and `up`. */
export function flatten(array: SparseArray, box: Box, across: Ruler, up: Ruler): Plane {
  const plane = { across, up, cells: allocate(Float64Array, across.count * up.count).fill(EMPTY) };
  for (const rows of array.rows({ sorted: false })) raise(plane, box, rows);
  return plane;
}

/**
 * Raises each cell of `plane` to the largest value in it among the `rows` inside `box`, and spoils
 * the rows. The cells have a short loop to themselves, which lets their cache misses overlap.
 */
function raise({ across, up, cells }: Plane, box: Box, rows: Float64Array): void {
  const dimensions = box.low.length;
  let end = 0; // of the pairs of a cell and a value that replace the rows
  for (let at = 0; at < rows.length; at += dimensions + 1) {
    if (!isInside(box, rows, at)) continue;
    rows[end++] = binOf(up, rows, at) * across.count + binOf(across, rows, at);
    rows[end++] = rows[at + dimensions];
  }
  for (let at = 0; at < end; at += 2) cells[rows[at]] = Math.max(cells[rows[at]], rows[at + 1]);
}

/** Returns the bin of `ruler` that the point at `points[at]` falls in. */
function binOf({ axis, low, step }: Ruler, points: Float64Array, at: number): number {
  return axis === undefined ? 0 : Math.floor((points[at + axis] - low) / step);
}
