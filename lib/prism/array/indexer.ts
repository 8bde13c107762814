/** Between the points that callers know and the indexes of cells, which an array stores. */

import { countOf } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import type { Box } from "./box.ts";
import { type Grid, gridsOf } from "./grid.ts";

/** Converts the points of one array. A typed array that it returns is valid until the next call. */
export class Indexer {
  readonly grids: readonly Grid[];
  readonly #hasCells: boolean;
  readonly #base: number;
  readonly #point: Float64Array;
  #rows = new Float64Array(0);

  /** Serves an `array` with any cell sizes, or else with whole coordinates from its base up. */
  constructor(array: { dimensions: number; cell?: readonly number[]; base: number }) {
    this.grids = gridsOf(array);
    this.#hasCells = array.cell !== undefined;
    this.#base = array.base;
    this.#point = new Float64Array(array.dimensions);
  }

  /** Returns the indexes of `point`, or refuses it. */
  indexes(point: ArrayLike<number>): Float64Array {
    if (point.length === this.grids.length) return this.indexesAt(point, 0);
    const needed = countOf(this.grids.length, "coordinate");
    throw new InputError(`a point of this array has ${needed}, not ${point.length}`);
  }

  /** Returns the indexes of the point at `points[at]`, or refuses it. */
  indexesAt(points: ArrayLike<number>, at: number): Float64Array {
    const indexes = this.#point, hasCells = this.#hasCells, base = this.#base;
    for (let axis = 0; axis < indexes.length; axis++) {
      const coordinate = points[at + axis];
      const index = hasCells ? this.grids[axis].index(coordinate) : coordinate;
      if (!Number.isSafeInteger(index) || (!hasCells && index < base)) {
        const rule = hasCells
          ? "within 10^15 cells of 0"
          : `a whole number from ${base} to 2^53 - 1`;
        throw new InputError(`a coordinate must be ${rule}, not ${coordinate}`);
      }
      indexes[axis] = index;
    }
    return indexes;
  }

  /** Returns `rows`, or a copy, with indexes for coordinates. It checks nothing. */
  indexRows(rows: Float64Array): Float64Array {
    if (!this.#hasCells) return rows;
    if (this.#rows.length < rows.length) this.#rows = new Float64Array(rows.length);
    const copy = this.#rows.subarray(0, rows.length);
    copy.set(rows);
    this.grids.forEach((grid, axis) => grid.toIndexes(copy, axis, this.grids.length + 1));
    return copy;
  }

  /** Turns the indexes in `rows` into the coordinates of their cells, and returns `rows`. */
  toCorners(rows: Float64Array): Float64Array {
    const width = this.grids.length + 1;
    for (const [axis, grid] of this.#hasCells ? this.grids.entries() : []) {
      for (let at = axis; at < rows.length; at += width) rows[at] = grid.corner(rows[at]);
    }
    return rows;
  }

  /** Returns the coordinates of the cell with `indexes`. */
  pointOf(indexes: ArrayLike<number>): number[] {
    return this.grids.map((grid, axis) => grid.corner(indexes[axis]));
  }

  /** Returns the box of coordinates from the cell with the indexes `low` to that with `high`. */
  boxOf(low: ArrayLike<number>, high: ArrayLike<number>): Box {
    return { low: this.pointOf(low), high: this.pointOf(high) };
  }
}

/** Returns a copy of `items`, having checked that there is one such `noun` for each axis. */
export function onePerAxis<T>(items: readonly T[], dimensions: number, noun: string): T[] {
  if (items.length === dimensions) return [...items];
  const axes = countOf(dimensions, "axis", "axes");
  throw new InputError(`${countOf(items.length, noun)} cannot serve ${axes}`);
}
