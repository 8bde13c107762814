/** The rules engine: one game in progress, under any rule set. */

import { InputError } from "../common/input_error.ts";
import { type Board, type Cell, type Column, EMPTY, newColumn } from "./board.ts";
import { Playfield, X_SHIFT, Y_MASK } from "./playfield.ts";
import { endScore, evaluate, RULES, type Rules } from "./rules.ts";

/**
 * A game in progress. A move takes time in proportion to the columns and rows that it moves.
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
  readonly #supply: number | readonly Column[];
  readonly #field: Playfield<Uint8Array>;
  /** The places of the set that `#lift` last took off the board. */
  readonly #lifted: Int32Array;
  #counts: number[];
  #points = 0;
  #columnsAdded = 0;

  /**
   * Starts a game on `board`, which is left as it is, under `rules`. If they refill, `supply` is
   * the seed of the new columns, or else a list of all that will come.
   */
  constructor(
    board: Board,
    rules: Rules = RULES.jawbreaker,
    supply: number | readonly Column[] = 0,
  ) {
    const { cells } = board;
    this.rules = rules;
    this.#start = board;
    this.#supply = supply;
    this.#field = new Playfield(board, cells, rules);
    this.#lifted = new Int32Array(cells.length);
    this.#counts = Array.from(board.symbols, () => 0);
    for (let i = 0; i < cells.length; i++) if (cells[i] !== EMPTY) this.#counts[cells[i] - 1]++;
  }

  /** A copy of the board as it is now. */
  get board(): Board {
    return { ...this.#start, cells: this.#field.copyTo(new Uint8Array(this.#start.cells.length)) };
  }

  /** How many items of each colour are left: colour c is at index c - 1. */
  get counts(): readonly number[] {
    return [...this.#counts];
  }

  /** What the sets removed so far have scored. */
  get points(): number {
    return this.#points;
  }

  /** The points so far, with the end bonus or penalty once the game is over. */
  get score(): number {
    return this.#points + (this.isOver ? endScore(this.rules, this.#counts) : 0);
  }

  /** Whether no move is left. */
  get isOver(): boolean {
    return this.rules.smallestSet === 1 ? this.#counts.every((n) => n === 0) : !this.hasPair;
  }

  /** Whether some set has two items or more. It may have to look at every item. */
  get hasPair(): boolean {
    const { columns, width } = this.#field;
    for (let x = 1; x <= width; x++) {
      const column = columns[x];
      const right = columns[x + 1];
      for (let y = 1; column[y] !== EMPTY; y++) {
        if (column[y] === column[y + 1] || column[y] === right[y]) return true;
      }
    }
    return false;
  }

  /** The column that will replace the next one to be emptied. It has no items if none will. */
  get nextColumn(): Column {
    if (!this.rules.refill) return [];
    return typeof this.#supply === "number"
      ? newColumn(this.#start, this.#supply, this.#columnsAdded)
      : this.#supply[this.#columnsAdded] ?? [];
  }

  /** How many new columns have come in. */
  get columnsAdded(): number {
    return this.#columnsAdded;
  }

  /** Returns the colour at `cell`, or 0 if it is empty or off the board. */
  colorAt(cell: Cell): number {
    return this.#field.columns[cell.column]?.[this.#start.rows + 1 - cell.row] ?? EMPTY;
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
      throw new InputError(`the item at ${this.#describe(cell)} is alone; ${needed}`);
    }
    if (this.#field.collapse(this.#lifted, size)) this.#refill();
    const points = evaluate(this.rules.setScore, size);
    this.#counts[color - 1] -= size;
    this.#points += points;
    return points;
  }

  /**
   * Plays as `play` does, and returns a function that takes the move back, at about the same cost.
   * Call it only once every later move has been taken back.
   */
  playWithUndo(cell: Cell): () => void {
    const restoreField = this.#field.save(new Set(this.setAt(cell).map(({ column }) => column)));
    const before = [this.#counts.slice(), this.#points, this.#columnsAdded] as const;
    this.play(cell);
    return () => {
      restoreField();
      [this.#counts, this.#points, this.#columnsAdded] = before;
    };
  }

  /** Empties the set at `cell`, whose colour is `color`, into `#lifted`, and returns its size. */
  #lift(cell: Cell, color: number): number {
    let size = this.#liftItem(cell.column, this.#start.rows + 1 - cell.row, color, 0);
    for (let i = 0; i < size; i++) {
      const x = this.#lifted[i] >> X_SHIFT;
      const y = this.#lifted[i] & Y_MASK;
      size = this.#liftItem(x, y - 1, color, size);
      size = this.#liftItem(x, y + 1, color, size);
      size = this.#liftItem(x - 1, y, color, size);
      size = this.#liftItem(x + 1, y, color, size);
    }
    return size;
  }

  /** Adds the item at `x`, `y` to the `size` lifted ones if it has `color`. Returns the size. */
  #liftItem(x: number, y: number, color: number, size: number): number {
    const column = this.#field.columns[x];
    if (column[y] !== color) return size;
    column[y] = EMPTY;
    this.#lifted[size] = x << X_SHIFT | y;
    return size + 1;
  }

  /** Returns the `size` lifted items, of `color`, to their places. */
  #putBack(size: number, color: number): void {
    for (const place of this.#lifted.subarray(0, size)) {
      this.#field.columns[place >> X_SHIFT][place & Y_MASK] = color;
    }
  }

  /** Replaces each empty column, the rightmost first, for as long as new ones come. */
  #refill(): void {
    for (let x = this.#field.width; x >= 1; x--) {
      if (this.#field.columns[x][1] !== EMPTY) continue;
      const column = this.nextColumn;
      if (column.length === 0) return;
      this.#field.fillColumn(x, column);
      for (const color of column) this.#counts[color - 1]++;
      this.#columnsAdded++;
    }
  }

  /** Explains why there is no item at `cell`. */
  #noItemError(cell: Cell): InputError {
    const { rows, columns } = this.#start;
    const isInside = cell.row >= 1 && cell.row <= rows && cell.column >= 1 &&
      cell.column <= columns && Number.isInteger(cell.row) && Number.isInteger(cell.column);
    const fault = isInside ? "is empty" : `is off the ${rows}x${columns} board`;
    return new InputError(`${this.#describe(cell)} ${fault}`);
  }

  /** Names `cell` in a message. */
  #describe(cell: Cell): string {
    return `row ${cell.row}, column ${cell.column}`;
  }
}
