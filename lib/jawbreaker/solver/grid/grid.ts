/** A position as one byte a cell, for boards of any height and rules whose rows slide. */

import { type Board, EMPTY } from "../../board.ts";
import { X_SHIFT } from "../../playfield.ts";
import type { Rules } from "../../rules.ts";

/*
 * The columns lie end to end in one array, so that a beam can copy a position in one go. Each is
 * read upwards and has an empty cell after it, and there is an empty column on each side. The
 * neighbours of the cell at index i are therefore at i ± 1 and i ± `stride`, with no edge test.
 */

/** A position that is changed in place, and a set that is selected in it. */
export class Grid {
  readonly width: number;
  readonly stride: number;
  /** The whole position: `counts`, `heights` and then `cells`. */
  readonly words: Int32Array;
  /** How many items of each colour are left: colour c is at index c - 1. */
  readonly counts: Int32Array;
  /** How many items each column x, from 1, holds. */
  readonly heights: Int32Array;
  /** The colour y above the floor of column x is at x * `stride` + y. */
  readonly cells: Uint8Array;
  /** The indexes of the selected set's cells. */
  readonly set: Int32Array;
  readonly #rules: Rules;

  /** Copies `board` for a game under `rules`. */
  constructor({ rows, columns, symbols, cells }: Board, rules: Rules) {
    this.width = columns;
    this.stride = rows + 1;
    const header = symbols.length + columns + 1, size = (columns + 2) * this.stride;
    this.words = new Int32Array(header + Math.ceil(size / 4));
    this.counts = this.words.subarray(0, symbols.length);
    this.heights = this.words.subarray(symbols.length, header);
    this.cells = new Uint8Array(this.words.buffer, header * 4);
    this.set = new Int32Array(cells.length);
    this.#rules = rules;
    cells.forEach((color, i) => {
      if (color === EMPTY) return;
      const x = i % columns + 1;
      this.cells[x * this.stride + rows - 1 - Math.floor(i / columns)] = color;
      this.counts[color - 1]++;
      this.heights[x]++;
    });
  }

  /** Returns the move that removes the set at the cell `index`, as a place of the board. */
  moveAt(index: number): number {
    return Math.floor(index / this.stride) << X_SHIFT | index % this.stride + 1;
  }

  /**
   * Selects the set at `index` in `cells`, which is this position's array or a copy of it, and
   * empties its cells there. Returns its size.
   */
  lift(cells: Uint8Array, index: number): number {
    const { set, stride } = this, color = cells[index];
    let size = 1;
    cells[set[0] = index] = EMPTY;
    for (let i = 0; i < size; i++) {
      const at = set[i];
      if (cells[at + 1] === color) cells[set[size++] = at + 1] = EMPTY;
      if (cells[at - 1] === color) cells[set[size++] = at - 1] = EMPTY;
      if (cells[at + stride] === color) cells[set[size++] = at + stride] = EMPTY;
      if (cells[at - stride] === color) cells[set[size++] = at - stride] = EMPTY;
    }
    return size;
  }

  /** Removes the set at `index`, moves the other items as the rules say, and returns its size. */
  play(index: number): number {
    const { cells, set, stride } = this, color = cells[index], size = this.lift(cells, index);
    let low = index, high = index;
    for (let i = 1; i < size; i++) {
      low = Math.min(low, set[i]);
      high = Math.max(high, set[i]);
    }
    for (let x = Math.floor(low / stride); x * stride <= high; x++) this.#fall(x);
    if (this.#rules.slideRows) this.#slideRows();
    else if (this.#rules.closeColumns !== "never") this.#closeColumns();
    this.counts[color - 1] -= size;
    return size;
  }

  /** Closes the holes in column `x`. */
  #fall(x: number): void {
    const cells = this.cells, floor = x * this.stride, end = floor + this.heights[x];
    let to = floor;
    for (let from = floor; from < end; from++) if (cells[from] !== EMPTY) cells[to++] = cells[from];
    this.heights[x] = to - floor;
    while (to < end) cells[to++] = EMPTY;
  }

  /** Slides each row right, which sorts the columns by height while moving only their tops. */
  #slideRows(): void {
    const { cells, heights, stride } = this;
    for (let next = 2; next <= this.width; next++) {
      for (let x = next; heights[x - 1] > heights[x]; x--) {
        const low = heights[x], high = heights[x - 1];
        for (let at = x * stride + low; at < x * stride + high; at++) {
          cells[at] = cells[at - stride];
          cells[at - stride] = EMPTY;
        }
        heights[x] = high;
        heights[x - 1] = low;
      }
    }
  }

  /** Moves the columns that have items to the side that the rules name. */
  #closeColumns(): void {
    const { cells, heights, stride, width } = this;
    const step = this.#rules.closeColumns === "left" ? 1 : -1;
    for (let from = step > 0 ? 1 : width, to = from; from >= 1 && from <= width; from += step) {
      if (heights[from] === 0) continue;
      if (to !== from) {
        cells.copyWithin(to * stride, from * stride, (from + 1) * stride);
        cells.fill(EMPTY, from * stride, (from + 1) * stride);
        heights[to] = heights[from];
        heights[from] = 0;
      }
      to += step;
    }
  }
}
