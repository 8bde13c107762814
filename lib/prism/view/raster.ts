/** A selection of a sparse array as a dense picture, in bins of one or more cells. */

import { InputError } from "../../common/input_error.ts";
import { allocate } from "../array/allocate.ts";
import { Grid } from "../array/grid.ts";
import { checkFlat, type Plan, type Reduction, selectedRows } from "../array/select.ts";
import type { SparseArray } from "../array/sparse_array.ts";
import { formatValue } from "../number_text.ts";

/** The cells of one axis, from the index `low` to `high`, in `count` bins of `step` cells. */
export interface Bins {
  /** The name of the axis, or nothing for the single row of a one-dimensional picture. */
  readonly name: string | undefined;
  readonly grid: Grid;
  readonly low: number;
  readonly high: number;
  readonly step: number;
  readonly count: number;
}

/** A value for each bin of two axes. */
export interface Raster {
  readonly across: Bins;
  readonly up: Bins;
  /** Row by row from the bottom. A bin with no point is NaN. */
  readonly values: Float64Array;
  /** What the values are, such as `maximum temp along z`. */
  readonly title: string;
  /** If a bin can hold several points: how they were combined, and the range that they have. */
  readonly notes: readonly string[];
}

/** The names of the reductions in a sentence. */
export const NOUNS: Readonly<Record<Reduction, string>> = {
  sum: "sum",
  mean: "mean",
  min: "minimum",
  max: "maximum",
  count: "count",
};
/** A bin is square unless that would leave its short side fewer bins than this. */
const MIN_SQUARE_BINS = 4;
const BRIEF_LENGTH = 12, BRIEF_FIGURES = 6;

/**
 * Returns the two axes that `plan` leaves of `array`, which is not empty, with a bin for each cell.
 * They span the whole array, so that slices line up.
 */
export function axesOf(array: SparseArray, plan: Plan): [across: Bins, up: Bins] {
  checkFlat(array, plan);
  const extent = array.extent!;
  const [across, up] = plan.kept.map((axis): Bins => {
    const grid = new Grid(array.cell?.[axis]);
    const low = grid.index(extent.low[axis]), high = grid.index(extent.high[axis]);
    return { name: array.axes[axis], grid, low, high, step: 1, count: high - low + 1 };
  });
  return [across, up ?? { name: undefined, grid: new Grid(), low: 0, high: 0, step: 1, count: 1 }];
}

/** Returns `axes` in at most `limits` bins each, which are square if they can be and `isSquare`. */
export function shrink(
  axes: readonly Bins[],
  limits: readonly number[],
  isSquare: boolean,
): Bins[] {
  const steps = axes.map(({ low, high }, i) => Math.floor((high - low) / limits[i]) + 1);
  const common = Math.max(...steps);
  return axes.map((bins, i) => {
    const span = bins.high - bins.low;
    const step = isSquare && span / common >= MIN_SQUARE_BINS - 1 ? common : steps[i];
    return { ...bins, step, count: Math.floor(span / step) + 1 };
  });
}

/** Combines the points of `array` that `plan` keeps in the bins of `across` and `up`. */
export function rasterize(array: SparseArray, plan: Plan, [across, up]: readonly Bins[]): Raster {
  const { reduce } = plan, isExtreme = reduce === "min" || reduce === "max";
  const values = allocate(Float64Array, across.count * up.count);
  const counts = allocate(Float64Array, isExtreme ? 0 : values.length);
  if (isExtreme) values.fill(reduce === "min" ? Infinity : -Infinity);
  const range = Float64Array.of(Infinity, -Infinity);
  for (const rows of selectedRows(array, plan)) {
    combine(toPairs(rows, across, up, range), reduce, values, counts);
  }
  for (let bin = 0; bin < values.length; bin++) {
    const isFinite = Number.isFinite(values[bin]);
    if (isExtreme ? !isFinite : counts[bin] === 0) values[bin] = NaN;
    else if (!isFinite) throw new InputError("a sum is beyond the largest number");
    else if (reduce === "mean") values[bin] /= counts[bin];
  }

  const named = (axes: readonly number[]): string => axes.map((i) => array.axes[i]).join(" and ");
  const what = reduce === "count" ? "count of points" : NOUNS[reduce];
  const name = array.valueName === "value" || reduce === "count" ? "" : ` ${array.valueName}`;
  const along = plan.projected.length > 0 ? ` along ${named(plan.projected)}` : "";
  const slices = plan.slices.map(({ axis, at }) => `${array.axes[axis]} = ${at}`).join(", ");
  const subject = along || reduce === "count" ? what + name + along : name.trim();
  const title = along || slices
    ? [subject, slices].filter((part) => part !== "").join(" at ")
    : `${subject || "values"} by ${named(plan.kept)}`;
  const cells = across.step * up.step > 1 ? ` in ${across.step} x ${up.step} cells` : "";
  const notes = !cells && !along ? [] : [
    `each square shows the ${what}${cells || along}`,
    ...reduce === "count" ? [] : [`the data run from ${brief(range[0])} to ${brief(range[1])}`],
  ];
  return { across, up, values, title, notes };
}

/** Writes `value` for a label: exactly, unless that is long. */
export function brief(value: number): string {
  const text = formatValue(value);
  if (text.length <= BRIEF_LENGTH || Number.isSafeInteger(value)) return text;
  return formatValue(Number(value.toPrecision(BRIEF_FIGURES)));
}

/** Rewrites selected `rows` as pairs of a bin and a value, and stretches `range` to them. */
function toPairs(rows: Float64Array, across: Bins, up: Bins, range: Float64Array): Float64Array {
  const hasRows = up.name !== undefined, width = hasRows ? 3 : 2;
  let end = 0;
  for (let at = 0; at < rows.length; at += width) {
    const value = rows[at + width - 1], row = hasRows ? binOf(up, rows[at + 1]) : 0;
    if (value < range[0]) range[0] = value;
    if (value > range[1]) range[1] = value;
    rows[end++] = row * across.count + binOf(across, rows[at]);
    rows[end++] = value;
  }
  return rows.subarray(0, end);
}

/** Adds `pairs` to the `values` and `counts` of their bins, whose cache misses then overlap. */
function combine(
  pairs: Float64Array,
  reduce: Reduction,
  values: Float64Array,
  counts: Float64Array,
): void {
  const isMax = reduce === "max", isMin = reduce === "min";
  for (let at = 0; at < pairs.length; at += 2) {
    const bin = pairs[at] | 0, value = pairs[at + 1];
    if (isMax) values[bin] = Math.max(values[bin], value);
    else if (isMin) values[bin] = Math.min(values[bin], value);
    else {
      values[bin] += value;
      counts[bin]++;
    }
  }
}

/** Returns the number of the one of `bins` that holds `coordinate`. */
function binOf({ grid, low, step }: Bins, coordinate: number): number {
  return Math.floor((grid.index(coordinate) - low) / step);
}
