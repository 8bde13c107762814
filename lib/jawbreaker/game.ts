/**
 * The board engine: one game in progress, under any rule set. Every name here is exported because
 * the solver builds its threads from the text of this module's exports.
 */

import { InputError } from "../common/input_error.ts";
import { type Board, type Cell, EMPTY } from "./board.ts";
import { endScore, evaluate, RULES, type Rules } from "./rules.ts";

/*
 * Each column is an array of its own, read upwards, so a fall is one block copy and closing a
 * column moves no item. A border of empty cells spares the search every edge test. A board and
 * its `#columns`:
 *
 *                y = 3   . . . . .
 *     2 . .          2   . 2 . . .
 *     1 1 3          1   . 1 1 3 .
 *                    0   . . . . .
 *                    x = 0 1 2 3 4
 *
 * A "place" is x and y in one number: x << X_SHIFT | y.
 */
export const X_SHIFT = 10;
export const Y_MASK = (1 << X_SHIFT) - 1;

/**
 * A game in progress. A move takes time in proportion to the columns that it touches.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { formatBoard, Game, parseBoard } from "./mod.ts";
 *
 * const game = new Game(parseBoard("122\n112"));
 * game.play({ row: 2, column: 1 });
 * assert.equal(formatBoard(game.board), "..2\n.22");
 * assert.equal(game.score, 8);
 * ```
 */
export class Game {
  /** The rules that it is played by. */
  readonly rules: Rules;
  readonly #start: Board;
  readonly #columns: Uint8Array[];
  readonly #counts: number[];
  /** The places of the set that `#lift` last took off the board. */
  readonly #lifted: Int32Array;
  #points = 0;
  /** Whether a column may have to close. A board can start that way; its first move closes them. */
  #hasGaps = true;

  /** Starts a game on `board`, which is left as it is, under `rules`. */
  constructor(board: Board, rules: Rules = RULES.jawbreaker) {
    const { rows, columns, symbols, cells } = board;
    this.rules = rules;
    this.#start = board;
    this.#columns = Array.from({ length: columns + 2 }, () => new Uint8Array(rows + 2));
    this.#counts = Array.from(symbols, () => 0);
    this.#lifted = new Int32Array(cells.length);
    for (let y = rows, i = 0; y >= 1; y--) {
      for (let x = 1; x <= columns; x++, i++) {
        this.#columns[x][y] = cells[i];
        if (cells[i] !== EMPTY) this.#counts[cells[i] - 1]++;
      }
    }
  }

  /** A copy of the board as it is now. */
  get board(): Board {
    const { rows, columns } = this.#start;
    const cells = new Uint8Array(rows * columns);
    for (let y = rows, i = 0; y >= 1; y--) {
      for (let x = 1; x <= columns; x++) cells[i++] = this.#columns[x][y];
    }
    return { ...this.#start, cells };
  }

  /** How many items of each colour are left: colour c is at index c - 1. */
  get counts(): readonly number[] {
    return [...this.#counts];
  }

  /** The points so far, with the end bonus or penalty once the game is over. */
  get score(): number {
    return this.#points + (this.isOver ? endScore(this.rules, this.#counts) : 0);
  }

  /** Whether no move is left. */
  get isOver(): boolean {
    return this.rules.smallestSet === 1 ? this.#counts.every((n) => n === 0) : !this.hasPair;
  }

  /** Whether some set has two items or more. It can take a look at every item. */
  get hasPair(): boolean {
    for (let x = 1; x <= this.#start.columns; x++) {
      const column = this.#columns[x];
      const right = this.#columns[x + 1];
      for (let y = 1; column[y] !== EMPTY; y++) {
        if (column[y] === column[y + 1] || column[y] === right[y]) return true;
      }
    }
    return false;
  }

  /** Returns the colour at `cell`, or 0 if it is empty or off the board. */
  colorAt(cell: Cell): number {
    return this.#columns[cell.column]?.[this.#start.rows + 1 - cell.row] ?? EMPTY;
  }

  /** Returns the cells of the set at `cell`, however small: none if there is no item there. */
  setAt(cell: Cell): Cell[] {
    const color = this.colorAt(cell);
    if (color === EMPTY) return [];
    const size = this.#lift(cell, color);
    this.#putBack(size, color);
    return Array.from(this.#lifted.subarray(0, size), (place) => ({
      row: this.#start.rows + 1 - (place & Y_MASK),
      column: place >> X_SHIFT,
    }));
  }

  /**
   * Removes the set at `cell` and returns what it scores. Throws an `InputError`, and changes
   * nothing, if the cell is off the board or empty or its set is too small.
   */
  play(cell: Cell): number {
    const color = this.colorAt(cell);
    if (color === EMPTY) throw this.#noItemError(cell);
    const size = this.#lift(cell, color);
    if (size < this.rules.smallestSet) {
      this.#putBack(size, color);
      const needed = `${this.rules.name} rules need a set of ${this.rules.smallestSet} or more`;
      throw new InputError(`the item at ${describe(cell)} is alone; ${needed}`);
    }
    this.#fall(size);
    if (this.#hasGaps) this.#closeColumns();
    const points = evaluate(this.rules.setScore, size);
    this.#counts[color - 1] -= size;
    this.#points += points;
    return points;
  }

  /** Empties the set at `cell`, whose colour is `color`, into `#lifted`, and returns its size. */
  #lift(cell: Cell, color: number): number {
    let size = this.#take(cell.column, this.#start.rows + 1 - cell.row, color, 0);
    for (let i = 0; i < size; i++) {
      const x = this.#lifted[i] >> X_SHIFT;
      const y = this.#lifted[i] & Y_MASK;
      size = this.#take(x, y - 1, color, size);
      size = this.#take(x, y + 1, color, size);
      size = this.#take(x - 1, y, color, size);
      size = this.#take(x + 1, y, color, size);
    }
    return size;
  }

  /** Adds the item at `x`, `y` to the `size` lifted ones if it has `color`; returns their number. */
  #take(x: number, y: number, color: number, size: number): number {
    if (this.#columns[x][y] !== color) return size;
    this.#columns[x][y] = EMPTY;
    this.#lifted[size] = x << X_SHIFT | y;
    return size + 1;
  }

  /** Returns the `size` lifted items, of `color`, to their places. */
  #putBack(size: number, color: number): void {
    for (const place of this.#lifted.subarray(0, size)) {
      this.#columns[place >> X_SHIFT][place & Y_MASK] = color;
    }
  }

  /** Lets items fall into the places of the `size` lifted ones. */
  #fall(size: number): void {
    let left = this.#start.columns, right = 1, low = this.#start.rows, high = 1;
    for (let i = 0; i < size; i++) {
      const x = this.#lifted[i] >> X_SHIFT;
      const y = this.#lifted[i] & Y_MASK;
      left = Math.min(left, x);
      right = Math.max(right, x);
      low = Math.min(low, y);
      high = Math.max(high, y);
    }
    for (let x = left; x <= right; x++) {
      settle(this.#columns[x], low, high);
      this.#hasGaps ||= this.#columns[x][1] === EMPTY;
    }
  }

  /** Moves the empty columns to the side that the rules close away from, if there is one. */
  #closeColumns(): void {
    this.#hasGaps = false;
    if (this.rules.closeColumns === "never") return;
    const columns = this.#columns;
    const [first, step] = this.rules.closeColumns === "left" ? [1, 1] : [this.#start.columns, -1];
    for (let from = first, to = first; from >= 0 && from < columns.length; from += step) {
      if (columns[from][1] === EMPTY) continue;
      [columns[to], columns[from]] = [columns[from], columns[to]];
      to += step;
    }
  }

  /** Explains why there is no item at `cell`. */
  #noItemError(cell: Cell): InputError {
    const { rows, columns } = this.#start;
    const isInside = cell.row >= 1 && cell.row <= rows && cell.column >= 1 &&
      cell.column <= columns && Number.isInteger(cell.row) && Number.isInteger(cell.column);
    const fault = isInside ? "is empty" : `is off the ${rows}x${columns} board`;
    return new InputError(`${describe(cell)} ${fault}`);
  }
}

/** Closes the holes in `column`, all of which lie from `low` to `high`. */
export function settle(column: Uint8Array, low: number, high: number): void {
  let top = low;
  for (let y = low; y <= high; y++) {
    if (column[y] !== EMPTY) column[top++] = column[y];
  }
  column.copyWithin(top, high + 1).fill(EMPTY, column.length - (high + 1 - top));
}

/** Names `cell` in a message. */
export function describe(cell: Cell): string {
  return `row ${cell.row}, column ${cell.column}`;
}
