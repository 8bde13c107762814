/** What the terminal's map and the figure share: the scale of colours, and round ticks. */

import { Grid } from "../array/grid.ts";
import { formatValue } from "../number_text.ts";
import type { Bins } from "./raster.ts";

/** A label, and its distance from the start of an axis. */
export interface Tick {
  readonly label: string;
  readonly position: number;
}

/** The level of an empty bin, and that of a value which a logarithmic scale has no place for. */
export const EMPTY = -1, NOT_POSITIVE = -2;

/** Steps from the least value of a picture to the greatest, equal in difference or in ratio. */
export class ColorScale {
  /** The ends. They are infinite if no value has a place on the scale. */
  readonly min: number = Infinity;
  readonly max: number = -Infinity;
  readonly isLog: boolean;
  /** Whether some value is `NOT_POSITIVE`. */
  readonly hasNotPositive: boolean = false;
  readonly #levels: number;

  /** Spans `values`, in which NaN is no value, with `levels` steps. */
  constructor(values: Float64Array, levels: number, isLog: boolean) {
    this.isLog = isLog;
    this.#levels = levels;
    for (const value of values) {
      if (isLog && value <= 0) {
        this.hasNotPositive = true;
        continue;
      }
      if (value < this.min) this.min = value;
      if (value > this.max) this.max = value;
    }
  }

  /** Returns how far `value` is along the scale, from 0 to 1; or 1 if the ends are equal. */
  share(value: number): number {
    // Halves cannot overflow when they are subtracted.
    const place = this.isLog ? Math.log2 : (number: number): number => number / 2;
    const span = place(this.max) - place(this.min);
    return span > 0 ? (place(value) - place(this.min)) / span : 1;
  }

  /** Returns the step of `value` from 0, or `EMPTY` for NaN, or `NOT_POSITIVE`. */
  level(value: number): number {
    if (Number.isNaN(value)) return EMPTY;
    if (this.isLog && value <= 0) return NOT_POSITIVE;
    return Math.min(Math.floor(this.share(value) * this.#levels), this.#levels - 1);
  }

  /** Returns at most about `count` round values on the scale. */
  roundValues(count: number): number[] {
    const { min, max } = this, [first, last] = [min, max].map(Math.log10);
    if (!this.isLog || last - first < 1) return multiples(min, max, max / count - min / count);
    const exponents = multiples(Math.floor(first), last, Math.max((last - first) / count, 1));
    const digits = 3 * (last - first) <= count ? [1, 2, 5] : [1];
    return exponents.flatMap((exponent) => digits.map((digit) => Number(`${digit}e${exponent}`)))
      .filter((value) => value >= min && value <= max);
  }
}

/**
 * Returns ticks at round coordinates of `bins`, each of which is `binLength` long. A label of some
 * length needs the distance that `room` gives for it.
 */
export function axisTicks(bins: Bins, binLength: number, room: (length: number) => number): Tick[] {
  const { grid, low, high, step } = bins, size = grid.size ?? 1;
  const first = grid.corner(low), last = grid.corner(grid.size ? high + 1 : high);
  for (let length = 1;; length++) {
    const values = multiples(first, last, Math.max(room(length) / binLength * step, 1) * size);
    const ticks = (values.length > 0 ? values : [first]).map((value) => {
      const index = grid.index(value), cells = index - low + (value - grid.corner(index)) / size;
      return { label: formatValue(value), position: cells / step * binLength };
    });
    if (ticks.every(({ label }) => label.length <= length)) return ticks;
  }
}

/** Returns the multiples from `low` to `high` of the first round number from `minStep` up. */
function multiples(low: number, high: number, minStep: number): number[] {
  const exponent = Math.floor(Math.log10(minStep));
  const step = [1, 2, 5, 10].map((digit) => Number(`${digit}e${exponent}`))
    .find((round) => round >= minStep && Number.isFinite(round));
  if (!step) return [];
  const grid = new Grid(step), values = [];
  let index = Math.floor(low / step);
  for (; Number.isSafeInteger(index) && grid.corner(index) <= high; index++) {
    if (grid.corner(index) >= low) values.push(grid.corner(index) + 0);
  }
  return values;
}
