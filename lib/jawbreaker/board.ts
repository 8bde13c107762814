/** Boards as plain data, and dealing them from a seed. */

import { formatCount } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { mix32, Random } from "../common/random.ts";

/** The value of a cell with no item. Items are numbered by colour, from 1. */
export const EMPTY = 0;

/** The least and the most that each part of a `Deal` may be. The sides bound every board. */
export const LIMITS = {
  rows: [1, 1000],
  columns: [1, 1000],
  colors: [2, 9],
  seed: [0, 2 ** 32 - 1],
} as const;

/** The size and the colour count of a board when none is asked for. */
export const DEFAULT_DEAL = { rows: 10, columns: 12, colors: 5 } as const;

const DEALT_SYMBOLS = "123456789";

/** How many new columns come in all, for each column of the board. */
export const NEW_COLUMNS_PER_COLUMN = 10;

/** A board at one moment. No item floats, and nothing changes it once it is made. */
export interface Board {
  /** Its height, from 1 to 1,000. */
  readonly rows: number;
  /** Its width, from 1 to 1,000. */
  readonly columns: number;
  /** The digit or letter that stands for each colour in text: colour c is `symbols[c - 1]`. */
  readonly symbols: string;
  /** The colour in each cell, or 0 if it is empty: row by row, top row first. */
  readonly cells: Uint8Array;
}

/** A place on a board, and so also a move. Both numbers count from 1 at the top left. */
export interface Cell {
  /** 1 is the top row. */
  readonly row: number;
  /** 1 is the leftmost column. */
  readonly column: number;
}

/** The colours of the items of a column, from the bottom up. */
export type Column = readonly number[];

/** What determines a random board. */
export interface Deal {
  /** A whole number from 0 to 2^32 - 1. */
  readonly seed: number;
  /** From 1 to 1,000; 10 if not given. */
  readonly rows?: number;
  /** From 1 to 1,000; 12 if not given. */
  readonly columns?: number;
  /** From 2 to 9; 5 if not given. */
  readonly colors?: number;
}

/**
 * Returns the full board that `deal` names, which is the same on every machine and in every
 * release. Throws an `InputError` for a number out of range.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { dealBoard, formatBoard } from "./mod.ts";
 *
 * const board = dealBoard({ seed: 7, rows: 2, columns: 4 });
 * assert.equal(formatBoard(board), "5311\n1351");
 * ```
 */
export function dealBoard(deal: Deal): Board {
  const { seed, rows = DEFAULT_DEAL.rows, columns = DEFAULT_DEAL.columns } = deal;
  const { colors = DEFAULT_DEAL.colors } = deal;
  checkLimit("seed", seed);
  checkLimit("rows", rows);
  checkLimit("columns", columns);
  checkLimit("colors", colors);
  const random = new Random(seed);
  const cells = new Uint8Array(rows * columns);
  for (let i = 0; i < cells.length; i++) cells[i] = 1 + random.below(colors);
  return { rows, columns, symbols: DEALT_SYMBOLS.slice(0, colors), cells };
}

/**
 * Returns the new column of the given `index`, from 0, that `seed` deals for `board`: the same in
 * every release. Its height is from half a limit, rounded up, to that limit, which starts at the
 * board's height and shrinks evenly to 0. The items to come are therefore finite, and games end.
 */
export function newColumn({ rows, columns, symbols }: Board, seed: number, index: number): Column {
  const limit = rows - Math.floor(rows * index / (NEW_COLUMNS_PER_COLUMN * columns));
  if (limit <= 0 || symbols === "") return [];
  const random = new Random((mix32(~seed) + index) >>> 0);
  const length = limit - random.below(1 + (limit >> 1));
  return Array.from({ length }, () => 1 + random.below(symbols.length));
}

/** Throws an `InputError` unless `value` is a whole number within the limits of `name`. */
function checkLimit(name: keyof typeof LIMITS, value: number): void {
  const [least, most] = LIMITS[name];
  if (Number.isInteger(value) && value >= least && value <= most) return;
  const range = `from ${least} to ${formatCount(most)}`;
  throw new InputError(`${name} must be a whole number ${range}, not ${value}`);
}
