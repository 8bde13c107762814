/** The summary of a loaded input, for a person and as JSON. */

import { formatCount, printable } from "../common/format.ts";
import type { Box } from "./array/box.ts";
import type { SparseArray } from "./array/sparse_array.ts";
import type { Entry } from "./array/statistics.ts";
import { formatValue } from "./number_text.ts";

/** What a summary is made from. */
export interface Facts {
  readonly array: SparseArray;
  readonly badLines: number;
  /** What the readings were restricted to. */
  readonly box: Box | undefined;
}

/** A whole number with more digits than this is shown to a person with an exponent. */
const MAX_DIGITS = 40;
const SHOWN_FIGURES = 3;
/** As many figures as a double can tell apart. */
const ALL_FIGURES = 17;

/** Returns the summary of an array as lines for a person. */
export function summaryLines({ array, badLines, box }: Facts): string[] {
  const statistics = array.statistics(); // before `size`, which then has no repeats to resolve
  const { axes, shape, bounds, readings, size } = array;
  const cells = cellCount(array, box);
  const place = ([point, value]: Entry): string => `${formatValue(value)} at ${point}`;
  const facts = {
    shape: array.extent ? shape.join(" x ") : "empty",
    cell: array.cell?.join(" x "),
    bounds: bounds &&
      axes.map((name, i) => `${name} ${bounds.low[i]}:${bounds.high[i]}`).join(", "),
    value: array.valueName === "value" ? undefined : array.valueName,
    readings: formatCount(readings),
    points: formatCount(size),
    repeats: formatCount(readings - size),
    "bad lines": badLines > 0 ? formatCount(badLines) : undefined,
    density: cells > 0 &&
      `${ratio(100 * size, cells, SHOWN_FIGURES)}% of ${shorten(cells, formatCount)} cells`,
    min: statistics && place(statistics.min),
    max: statistics && place(statistics.max),
    sum: statistics && formatSum(statistics.sum, (sum) => shorten(sum, String)),
    mean: statistics && formatValue(statistics.mean),
  };
  return Object.entries(facts).filter(([, text]) => text).map(([name, text]) =>
    printable(name.padEnd(11) + text)
  );
}

/** Returns the summary of an array as one line of JSON. */
export function summaryJson({ array, badLines, box }: Facts): string {
  const statistics = array.statistics();
  const { dimensions, shape, bounds, readings, size } = array;
  const cells = cellCount(array, box);
  // Numbers are written here because `JSON.stringify` takes no bigint and would round one.
  const fields = {
    dimensions,
    readings,
    points: size,
    repeats: readings - size,
    badLines,
    shape: JSON.stringify(shape),
    ...array.cell && { cell: JSON.stringify(array.cell), origin: JSON.stringify(array.origin) },
    bounds: JSON.stringify(bounds),
    cells,
    density: cells > 0 ? ratio(size, cells, ALL_FIGURES) : null,
    min: statistics && formatValue(statistics.min[1]),
    minAt: JSON.stringify(statistics?.min[0]),
    max: statistics && formatValue(statistics.max[1]),
    maxAt: JSON.stringify(statistics?.max[0]),
    sum: formatSum(statistics?.sum ?? 0, String),
    mean: statistics && formatValue(statistics.mean),
  };
  return `{${Object.entries(fields).map(([name, text]) => `"${name}":${text ?? null}`)}}`;
}

/** Returns the number of cells in the shape of `array`, leaving out those below any `box`. */
function cellCount({ shape, extent, cell, base }: SparseArray, box: Box | undefined): bigint {
  if (!extent) return 0n;
  const below = (axis: number): number => box && !cell ? Math.max(box.low[axis] - base, 0) : 0;
  return shape.reduce((cells, side, axis) => cells * BigInt(Math.max(side - below(axis), 0)), 1n);
}

/** Writes `sum`, using `formatWhole` if it is a bigint. */
function formatSum(sum: number | bigint, formatWhole: (sum: bigint) => string): string {
  return typeof sum === "bigint" ? formatWhole(sum) : formatValue(sum);
}

/** Writes `whole` with `format`, or with an exponent if it is too long to read. */
function shorten(whole: bigint, format: (whole: bigint) => string): string {
  const text = String(whole), digits = text.replace("-", "").length;
  if (digits <= MAX_DIGITS) return format(whole);
  return `about ${Number(`${text}e-${digits - 1}`)}e+${digits - 1}`;
}

/** Writes `part / whole` to `figures` significant figures, for a positive `whole` of any size. */
function ratio(part: number, whole: bigint, figures: number): string {
  const digits = String(whole);
  const rounded = (value: number): number => Number(value.toPrecision(figures));
  if (Number.isFinite(Number(whole))) return String(rounded(part / Number(whole)));
  const [mantissa, power] = rounded(part / Number(`0.${digits}`)).toExponential().split("e");
  return `${mantissa}e${Number(power) - digits.length}`;
}
