/** The items of a board in play, and how they move: falling, sliding and closing columns. */

import { type Board, EMPTY } from "./board.ts";
import type { Rules } from "./rules.ts";

/*
 * Each column is an array of its own, read upwards, so a fall is one block copy and closing a
 * column moves no item. A border of empty cells spares a flood fill every edge test. A board and
 * its `columns`:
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

/** A non-zero number for each item: its colour, or a serial number to follow it by. */
export type Items = Uint8Array | Int32Array;

/** Items that move as a rule set says. It knows nothing of colours, sets or scores. */
export class Playfield<T extends Items> {
  /** The item at x, y is `columns[x][y]`. */
  columns: T[];
  readonly height: number;
  readonly width: number;
  readonly #rules: Rules;
  /** Whether a move has been made. Before that, any row or column may have gaps to close. */
  #isPacked = false;

  /** Sets out `cells`, in the order and the size of a `Board`'s, to move under `rules`. */
  constructor({ rows, columns }: Pick<Board, "rows" | "columns">, cells: T, rules: Rules) {
    const Column = cells.constructor as new (length: number) => T;
    this.columns = Array.from({ length: columns + 2 }, () => new Column(rows + 2));
    this.height = rows;
    this.width = columns;
    this.#rules = rules;
    for (let y = rows, i = 0; y >= 1; y--) {
      for (let x = 1; x <= columns; x++) this.columns[x][y] = cells[i++];
    }
  }

  /** Writes the items into `cells`, in the order of a `Board`'s, and returns it. */
  copyTo(cells: T): T {
    const { columns, width } = this;
    for (let y = this.height, i = 0; y >= 1; y--) {
      for (let x = 1; x <= width; x++) cells[i++] = columns[x][y];
    }
    return cells;
  }

  /**
   * Moves items into the holes at the first `count` of `places`, which have been emptied. Tells
   * whether that may have left a column newly empty.
   */
  collapse(places: ArrayLike<number>, count: number): boolean {
    let left = this.width, right = 1, low = this.height, high = 1;
    for (let i = 0; i < count; i++) {
      const x = places[i] >> X_SHIFT;
      const y = places[i] & Y_MASK;
      left = Math.min(left, x);
      right = Math.max(right, x);
      low = Math.min(low, y);
      high = Math.max(high, y);
    }
    let hasEmptyColumn = !this.#isPacked;
    for (let x = left; x <= right; x++) {
      this.#fall(this.columns[x], low, high);
      hasEmptyColumn ||= this.columns[x][1] === EMPTY;
    }
    if (this.#rules.slideRows) {
      if (this.#isPacked) this.#slideRows(left, right, low);
      else this.#slideRows(1, this.width, 1);
    } else if (hasEmptyColumn) this.#closeColumns();
    this.#isPacked = true;
    return hasEmptyColumn;
  }

  /** Puts `items`, bottom first, in the empty column `x`, whence they slide if the rules say so. */
  fillColumn(x: number, items: readonly number[]): void {
    items.forEach((item, i) => {
      while (this.#rules.slideRows && x < this.width && this.columns[x + 1][i + 1] === EMPTY) x++;
      this.columns[x][i + 1] = item;
    });
  }

  /**
   * Returns a function that puts back everything that removing a set from the columns `xs`, and
   * refilling, can change. It copies only those columns, unless the move can reach the others.
   */
  save(xs: Iterable<number>): () => void {
    const { columns } = this;
    const wasPacked = this.#isPacked;
    const reached = wasPacked && !this.#rules.slideRows ? xs : columns.keys();
    const copies = Array.from(reached, (x) => ({ x, items: columns[x].slice() }));
    return () => {
      for (const { x, items } of copies) columns[x].set(items);
      this.columns = columns;
      this.#isPacked = wasPacked;
    };
  }

  /** Closes the holes in `column`, all of which lie from `low` to `high`. */
  #fall(column: T, low: number, high: number): void {
    let top = low;
    for (let y = low; y <= high; y++) {
      if (column[y] !== EMPTY) column[top++] = column[y];
    }
    column.copyWithin(top, high + 1).fill(EMPTY, column.length - (high + 1 - top));
  }

  /** Moves the empty columns to the side that the rules close away from, if there is one. */
  #closeColumns(): void {
    const side = this.#rules.closeColumns;
    if (side === "never") return;
    const columns = this.columns = this.columns.slice(); // a copy, since `save` keeps the old list
    const [first, step] = side === "left" ? [1, 1] : [this.width, -1];
    for (let from = first, to = first; from >= 1 && from <= this.width; from += step) {
      if (columns[from][1] === EMPTY) continue;
      [columns[to], columns[from]] = [columns[from], columns[to]];
      to += step;
    }
  }

  /** Slides items right into the holes, which lie from `left` to `right`, at `low` or above. */
  #slideRows(left: number, right: number, low: number): void {
    const { columns } = this;
    for (let y = low; y <= this.height; y++) {
      let to = right;
      for (let from = right; from >= left || (to > from && columns[from][y] !== EMPTY); from--) {
        const item = columns[from][y];
        if (item === EMPTY) continue;
        columns[from][y] = EMPTY;
        columns[to--][y] = item;
      }
    }
  }
}
