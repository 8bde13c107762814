/** Quick play with no search, for boards of any size. */

import type { Random } from "../../common/random.ts";
import { type Board, type Cell, EMPTY } from "../board.ts";
import { Game } from "../game.ts";
import { X_SHIFT, Y_MASK } from "../playfield.ts";
import type { Rules } from "../rules.ts";
import type { Budget } from "./budget.ts";
import { TALLEST } from "./columns.ts";

/** Returns the cell that a `move` of `Playout.moves` stands for. */
export function unpackMove(move: number): Cell {
  return { row: move & Y_MASK, column: move >> X_SHIFT };
}

/** A game, and the moves played in it. */
export class Playout {
  readonly game: Game;
  /** Each move as one number, which passes between threads far faster than a `Cell`. */
  readonly moves: number[] = [];
  readonly #rows: number;
  readonly #columns: number;

  /** Starts a game on `board` under `rules`. */
  constructor(board: Board, rules: Rules) {
    this.game = new Game(board, rules);
    this.#rows = board.rows;
    this.#columns = board.columns;
  }

  /** Plays the move at `cell`, which must be legal. */
  play(cell: Cell): void {
    this.game.play(cell);
    this.moves.push(cell.column << X_SHIFT | cell.row);
  }

  /**
   * Removes sets of any colour but `saved`, from a `random` side, until no column is too tall
   * for a search. Tells whether that succeeded before `budget` ran out of time.
   */
  lower(saved: number, random: Random, budget: Budget): boolean {
    const all = this.#allColumns();
    for (;;) {
      const tall = all.filter((column) => this.#isTaller(column, TALLEST));
      if (tall.length === 0) return true;
      if (random.below(2) === 0) tall.reverse();
      let hasMoved = false;
      for (const column of tall) {
        if (budget.isLate) return false;
        if (this.#pass([column], saved, TALLEST)) hasMoved = true;
      }
      if (!hasMoved && !this.#pass(all, saved)) return false;
    }
  }

  /** Ends the game: removes what it can around the colour `saved`, its largest set, and the rest. */
  finish(saved: number): void {
    const all = this.#allColumns();
    while (this.#pass(all, saved));
    const largest = this.#largestSet(saved);
    if (largest.length >= this.game.rules.smallestSet) this.play(largest[0]);
    while (this.#pass(all, EMPTY));
  }

  /** Returns the numbers of all the columns. */
  #allColumns(): number[] {
    return Array.from({ length: this.#columns }, (_, i) => i + 1);
  }

  /** Tells whether `column` holds more than `height` items. */
  #isTaller(column: number, height: number): boolean {
    return this.game.colorAt({ row: this.#rows - height, column }) !== EMPTY;
  }

  /**
   * Goes up each of `columns` while it is taller than `height`, removing every set but those of
   * the colour `spared`. Tells whether there was one.
   */
  #pass(columns: readonly number[], spared: number, height = 0): boolean {
    const before = this.moves.length;
    for (const column of columns) {
      for (let row = this.#rows; this.#isTaller(column, height);) {
        const color = this.game.colorAt({ row, column });
        if (color === EMPTY) break;
        if (color !== spared && this.#isRemovable(row, column, color)) this.play({ row, column });
        else row--;
      }
    }
    return this.moves.length > before;
  }

  /** Tells whether the item of `color` at `row` and `column` is in a large enough set. */
  #isRemovable(row: number, column: number, color: number): boolean {
    const game = this.game;
    return game.rules.smallestSet === 1 || game.colorAt({ row: row - 1, column }) === color ||
      game.colorAt({ row, column: column + 1 }) === color;
  }

  /** Returns the cells of the largest set of `color`: none if there is no such item. */
  #largestSet(color: number): Cell[] {
    const { cells } = this.game.board;
    let largest: Cell[] = [];
    for (let i = cells.indexOf(color); i >= 0; i = cells.indexOf(color, i)) {
      const row = Math.floor(i / this.#columns) + 1;
      const set = this.game.setAt({ row, column: i % this.#columns + 1 });
      for (const { row, column } of set) cells[(row - 1) * this.#columns + column - 1] = EMPTY;
      if (set.length > largest.length) largest = set;
    }
    return largest;
  }
}
