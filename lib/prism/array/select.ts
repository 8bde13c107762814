/** Value ranges, slices and projections: one pass that makes an array of an array. */

import { InputError } from "../../common/input_error.ts";
import type { Box } from "./box.ts";
import { gridsOf } from "./grid.ts";
import { findAxis } from "./names.ts";
import { SparseArray } from "./sparse_array.ts";

/** The ways to combine points. */
export const REDUCTIONS: readonly Reduction[] = ["sum", "mean", "min", "max", "count"];

/** How several points become one. Cells with no point take no part. */
export type Reduction = "sum" | "mean" | "min" | "max" | "count";

/** A part of an array. The steps apply in this order. */
export interface Selection {
  /** Keeps the points whose value is from the first number to the second, both included. */
  readonly range?: readonly [low: number, high: number];
  /** Keeps the points at a coordinate of each named axis, and drops the axis: `{ z: 5 }`. */
  readonly slice?: Readonly<Record<string, number>>;
  /** Drops the named axes, and combines the points that then coincide. */
  readonly project?: readonly string[];
  /** How points are combined. By default the largest stays. */
  readonly reduce?: Reduction;
}

/** A selection, with its axes found in one array. */
export interface Plan {
  readonly range: readonly [low: number, high: number];
  /** Each sliced axis, and the corner of its cell. */
  readonly slices: readonly { readonly axis: number; readonly at: number }[];
  readonly projected: readonly number[];
  /** The axes that are left. */
  readonly kept: readonly number[];
  readonly reduce: Reduction;
}

/**
 * Returns the part of `array` that `selection` describes, as a new array. On the axes that are left
 * it has the shape and origin of `array`, so that slices line up. It takes linear time.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readPoints, select } from "../mod.ts";
 *
 * const { array } = readPoints("day,x,rain\n1,0,4\n2,0,6\n2,1,0\n");
 * assert.deepEqual([...select(array, { slice: { day: 2 } })], [[[0], 6], [[1], 0]]);
 * assert.deepEqual([...select(array, { project: ["x"], reduce: "mean" })], [[[1], 4], [[2], 3]]);
 * ```
 */
export function select(array: SparseArray, selection: Selection): SparseArray {
  const plan = planOf(array, selection), { kept } = plan;
  const reduce = plan.projected.length > 0 ? plan.reduce : "max";
  const { cell, extent } = array;
  const part = new SparseArray(kept.length, {
    axes: kept.map((axis) => array.axes[axis]),
    valueName: reduce === "count" ? "count" : array.valueName,
    repeat: reduce === "count" ? "sum" : reduce,
    cell: cell && kept.map((axis) => cell[axis]),
    base: array.base,
    extent: extent && onAxes(extent, kept),
  });
  for (const rows of selectedRows(array, { ...plan, reduce })) part.setRows(rows);
  return part;
}

/** Finds the axes of `selection` in `array`, or throws an `InputError`. */
export function planOf(array: SparseArray, selection: Selection): Plan {
  const { range = [-Infinity, Infinity], slice = {}, project = [], reduce = "max" } = selection;
  if (!REDUCTIONS.includes(reduce)) {
    throw new InputError(`reduce must be one of ${REDUCTIONS.join(", ")}, not ${reduce}`);
  }
  if (!(range[0] <= range[1])) throw new InputError(`the range ${range.join(":")} holds no number`);
  const grids = gridsOf(array);
  const slices = Object.entries(slice).map(([name, coordinate]) => {
    const axis = findAxis(name, array);
    array.get(array.origin.with(axis, coordinate)); // refuses what is no coordinate
    return { axis, at: grids[axis].corner(grids[axis].index(coordinate)) };
  });
  const projected = project.map((name) => findAxis(name, array));
  const dropped = [...slices.map(({ axis }) => axis), ...projected];
  if (new Set(dropped).size < dropped.length) {
    throw new InputError("an axis can be sliced or projected only once");
  }
  const kept = [...array.axes.keys()].filter((axis) => !dropped.includes(axis));
  return { range, slices, projected, kept, reduce };
}

/** Throws an `InputError` unless `plan` leaves one or two axes of `array`, as a map needs. */
export function checkFlat(array: SparseArray, { kept }: Plan): void {
  if (kept.length === 1 || kept.length === 2) return;
  if (kept.length === 0) throw new InputError("no axis is left to show");
  const left = kept.map((axis) => array.axes[axis]).join(", ");
  throw new InputError(
    `a map shows two axes, but ${left} are left; --slice or --project the others`,
  );
}

/**
 * Yields the points of `array` that `plan` keeps, not yet combined, as blocks of rows: the kept
 * coordinates, and the value or, for counting, 1. Each block is valid until the next.
 */
export function* selectedRows(array: SparseArray, plan: Plan): Generator<Float64Array> {
  // Rounding makes a sum depend on the order of its terms, and that of the hash table is random.
  const sorted = plan.reduce === "sum" || plan.reduce === "mean";
  for (const rows of array.rows({ sorted })) yield filterRows(rows, array.dimensions, plan);
}

/** Returns `box` on the given `axes` alone. */
export function onAxes({ low, high }: Box, axes: readonly number[]): Box {
  return { low: axes.map((axis) => low[axis]), high: axes.map((axis) => high[axis]) };
}

/** Rewrites `rows`, which have `dimensions`, as `selectedRows` yields them; returns that part. */
function filterRows(rows: Float64Array, dimensions: number, plan: Plan): Float64Array {
  const { range: [low, high], slices, kept } = plan, isCount = plan.reduce === "count";
  let end = 0;
  nextRow: for (let at = 0; at < rows.length; at += dimensions + 1) {
    for (let i = 0; i < slices.length; i++) {
      if (rows[at + slices[i].axis] !== slices[i].at) continue nextRow;
    }
    const value = rows[at + dimensions];
    if (value < low || value > high) continue;
    for (let i = 0; i < kept.length; i++) rows[end++] = rows[at + kept[i]];
    rows[end++] = isCount ? 1 : value;
  }
  return rows.subarray(0, end);
}
