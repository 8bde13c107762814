/** Positions and moves, apart from how they are written or solved. */

import { formatCount } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";

/** Column heights from left to right. They never increase, and the first is at least 1. */
export type Position = readonly number[];

/** A square, counted from 0 at the poisoned one. */
export interface Square {
  /** Upward from the bottom row. */
  readonly row: number;
  /** Rightward from the leftmost column. */
  readonly column: number;
}

/** The most rows, and the most columns, in a position. */
export const MAX_SIDE = 1_000_000;

/** Throws an `InputError` that names the first faulty column, unless `position` is valid. */
export function checkPosition(position: Position): void {
  if (position.length === 0) throw new InputError("the position is empty");
  if (position[0] === 0) throw new InputError("column 1 has height 0, but it holds the poison");
  checkSide(position[0], "rows");
  checkSide(position.length, "columns");
  for (let column = 0; column < position.length; column++) {
    const height = position[column];
    if (!Number.isInteger(height) || height < 0) {
      throw new InputError(`column ${column + 1} has height ${height}; use whole numbers from 0`);
    }
    if (column > 0 && height > position[column - 1]) {
      const rise = `from ${position[column - 1]} to ${height} at column ${column + 1}`;
      throw new InputError(`heights must never increase, but they go ${rise}`);
    }
  }
}

/** Throws an `InputError` if `length`, a count of `unit`, is past the limit. */
export function checkSide(length: number, unit: "rows" | "columns"): void {
  if (length > MAX_SIDE) {
    throw new InputError(`a position may have at most ${formatCount(MAX_SIDE)} ${unit}`);
  }
}

/** Tells whether `square` is the poisoned one. */
export function isPoison({ row, column }: Square): boolean {
  return row === 0 && column === 0;
}

/** Tells whether a bite at `bitten` takes `square` with it. */
export function covers(bitten: Square, square: Square): boolean {
  return square.row >= bitten.row && square.column >= bitten.column;
}

/** Returns `position` without `square` and all that is above it and to its right. */
export function bite(position: Position, { row, column }: Square): Position {
  return position.map((height, index) => index < column ? height : Math.min(height, row));
}

/** Returns how many squares `position` has. */
export function countSquares(position: Position): number {
  return position.reduce((sum, height) => sum + height);
}

/** Returns the lengths of the rows, bottom first, for the column `heights`, and the reverse. */
export function transpose(heights: Position): number[] {
  const lengths = new Array<number>(heights[0]);
  for (let column = heights.length - 1, row = 0; column >= 0; column--) {
    while (row < heights[column]) lengths[row++] = column + 1;
  }
  return lengths;
}
