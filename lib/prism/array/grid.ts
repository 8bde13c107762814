/** Between the coordinates of one axis and the whole-number indexes of its cells. */

import { InputError } from "../../common/input_error.ts";

/** The farthest index from 0 with a cell size. Up to it, no two corners are the same double. */
export const MAX_CELL_INDEX = 1e15;

/** A quotient of doubles is off by less than this share of itself. */
const QUOTIENT_ERROR = 2 ** -50;
/** The largest power of ten that a double holds exactly. */
const EXACT_POWER = 22;

/**
 * Without a cell size, a whole coordinate is its own index. With one, cell `i` runs from its corner
 * `i * size` up to the next. The product is taken in decimal: with a size of 0.1, corner 3 is 0.3
 * and not 0.30000000000000004, so a reading at 0.3 lies in cell 3.
 */
export class Grid {
  /** The cell size, if there is one. */
  readonly size: number | undefined;
  /** The size is exactly `digits * 10^exponent`. */
  readonly #digits: bigint;
  readonly #exponent: number;
  /** The same as a fraction, for the corners whose numerator is exact in a double. */
  readonly #numerator: number;
  readonly #denominator: number;

  /** Lays out cells of the positive `size`, or else whole coordinates. */
  constructor(size?: number) {
    if (size !== undefined && !(Number.isFinite(size) && size > 0)) {
      throw new InputError(`a cell size must be a positive number, not ${size}`);
    }
    this.size = size;
    const [mantissa, power] = (size ?? 1).toExponential().split("e");
    const digits = mantissa.replace(".", "");
    this.#digits = BigInt(digits);
    this.#exponent = Number(power) - (digits.length - 1);
    const places = Math.max(-this.#exponent, 0);
    this.#numerator = Number(`${digits}e${this.#exponent + places}`);
    this.#denominator = places <= EXACT_POWER ? Number(`1e${places}`) : NaN;
  }

  /** Returns the index of the cell that holds `coordinate`; NaN if it is past the last cell. */
  index(coordinate: number): number {
    if (this.size === undefined) return coordinate;
    const quotient = coordinate / this.size, nearest = Math.floor(quotient + 0.5);
    if (!(Math.abs(nearest) < MAX_CELL_INDEX)) return NaN;
    const isClear = Math.abs(quotient - nearest) > Math.abs(nearest) * QUOTIENT_ERROR;
    if (isClear) return Math.floor(quotient);
    return this.corner(nearest) > coordinate ? nearest - 1 : nearest;
  }

  /** Turns the coordinates in `column` of `rows`, which are `width` long, into indexes. */
  toIndexes(rows: Float64Array, column: number, width: number): void {
    const inverse = 1 / this.size!, { length } = rows;
    for (let at = column; at < length; at += width) {
      const quotient = rows[at] * inverse, index = Math.floor(quotient), rest = quotient - index;
      const isClear = rest * (1 - rest) > Math.abs(quotient) * 4 * QUOTIENT_ERROR;
      rows[at] = isClear ? index : this.index(rows[at]);
    }
  }

  /** Returns the low corner of the cell `index`, which is the coordinate that names it. */
  corner(index: number): number {
    const numerator = index * this.#numerator, corner = numerator / this.#denominator;
    if (Math.abs(numerator) <= Number.MAX_SAFE_INTEGER && !Number.isNaN(corner)) return corner;
    return Number(`${BigInt(index) * this.#digits}e${this.#exponent}`);
  }
}

/** Returns the grid of each axis of an array with `dimensions` and any `cell` sizes. */
export function gridsOf(
  { dimensions, cell }: { readonly dimensions: number; readonly cell?: readonly number[] },
): Grid[] {
  return Array.from({ length: dimensions }, (_, axis) => new Grid(cell?.[axis]));
}
