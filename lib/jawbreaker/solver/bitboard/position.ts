/** A position as bitboards, for boards whose columns hold at most `MAX_HEIGHT` items. */

import { highestBitIndex, lowestBit, popcount } from "../../../common/bits.ts";
import { type Board, EMPTY } from "../../board.ts";
import { X_SHIFT } from "../../playfield.ts";
import type { Rules } from "../../rules.ts";
import { type Columns, NO_ITEMS } from "./columns.ts";
import { runsAt } from "./masks.ts";

/** How a search looks at a board. */
export interface View {
  /** Every colour on the board. The search knows each by its index here. */
  readonly order: readonly number[];
  /** Whether the search's column 1 is the rightmost. */
  readonly mirrored?: boolean;
}

/** A position that is changed in place, and a set that is selected in it. */
export class Position {
  readonly columns: Columns;
  readonly width: number;
  /**
   * The ids of the columns 1 to `width`, with an empty one on each side, then `counts`, and last a
   * word for the search's own use.
   */
  readonly words: Int32Array;
  /** How many items of each colour are left. */
  readonly counts: Int32Array;
  /** The selected set's mask in each column. It lies in the columns `first` to `last`. */
  readonly set: Int32Array;
  first = 1;
  last = 0;
  /** The items in each column that have been selected since the last call of `forget`. */
  readonly seen: Int32Array;
  readonly #mirrored: boolean;
  /** 1 if empty columns close towards column 1, -1 if away from it, 0 if they stay. */
  readonly #closing: number;

  /** Packs `board` for a game under `rules`, into `columns` that have the colours of `view`. */
  constructor(board: Board, rules: Rules, view: View, columns: Columns) {
    const { rows, columns: width, cells } = board, { order, mirrored = false } = view;
    this.columns = columns;
    this.width = width;
    this.words = new Int32Array(width + 3 + order.length);
    this.counts = this.words.subarray(width + 2, -1);
    this.set = new Int32Array(width + 2);
    this.seen = new Int32Array(width + 2);
    this.#mirrored = mirrored;
    this.#closing = { never: 0, left: 1, right: -1 }[rules.closeColumns] * (mirrored ? -1 : 1) | 0;
    for (let x = 1; x <= width; x++) {
      const items: number[] = [];
      let i = (rows - 1) * width + this.#columnOf(x) - 1;
      for (; i >= 0 && cells[i] !== EMPTY; i -= width) items.push(order.indexOf(cells[i]));
      for (const color of items) this.counts[color]++;
      this.words[x] = this.columns.add(items);
    }
  }

  /** The work of expanding it. Copying and hashing take longer on a wide board. */
  get work(): number {
    return 1 + (this.width >> 7);
  }

  /** The move that removes the selected set, as a place of the original board. */
  get move(): number {
    return this.#columnOf(this.first) << X_SHIFT | highestBitIndex(this.set[this.first]) + 1;
  }

  /** Returns the mask of `color` in column `x`. */
  mask(x: number, color: number): number {
    return this.columns.masks[this.words[x] + color];
  }

  /** Selects the set that holds the item of `color` at `bit` in column `x`; returns its size. */
  select(x: number, color: number, bit: number): number {
    const set = this.set;
    for (let i = this.first; i <= this.last; i++) set[i] = 0;
    let first = x, last = x, size = 0;
    // Walk from column to column. All the columns before x have spread as far as they can.
    for (let seeds = bit; x <= last;) {
      const runs = runsAt(seeds, this.mask(x, color));
      size += popcount(runs);
      this.seen[x] |= runs;
      const here = set[x] |= runs;
      seeds = here & this.mask(x - 1, color) & ~set[x - 1];
      if (seeds !== 0) {
        if (--x < first) first = x;
      } else {
        seeds = here & this.mask(++x, color) & ~set[x];
        if (seeds !== 0 && x > last) last = x;
      }
    }
    this.first = first;
    this.last = last;
    return size;
  }

  /** Selects the largest set of `color` and returns its size: 0 if there is no such item. */
  selectLargest(color: number): number {
    let largest = 0, first = 0, bit = 0, unseen = this.counts[color];
    this.forget();
    for (let x = 1; unseen > largest; x++) {
      for (let seeds; (seeds = this.mask(x, color) & ~this.seen[x]) !== 0;) {
        const size = this.select(x, color, lowestBit(seeds));
        unseen -= size;
        if (size <= largest) continue;
        if (size >= unseen) return size;
        largest = size;
        first = x;
        bit = lowestBit(seeds);
      }
    }
    return largest === 0 ? 0 : this.select(first, color, bit);
  }

  /** Empties `seen`. */
  forget(): void {
    for (let x = 1; x <= this.width; x++) this.seen[x] = 0;
  }

  /** Removes the selected set, of `size` items of `color`. Tells whether a column emptied. */
  remove(color: number, size: number): boolean {
    const { words, set } = this;
    let emptied = false;
    for (let x = this.first; x <= this.last; x++) {
      words[x] = this.columns.without(words[x], set[x]);
      if (words[x] === NO_ITEMS) emptied = true;
    }
    this.counts[color] -= size;
    return emptied;
  }

  /** Closes the empty columns, if the rules say so. */
  close(): void {
    const { words, width } = this;
    const step = this.#closing;
    if (step === 0) return;
    for (let from = step > 0 ? 1 : width, to = from; from >= 1 && from <= width; from += step) {
      const id = words[from];
      if (id === NO_ITEMS) continue;
      words[from] = NO_ITEMS;
      words[to] = id;
      to += step;
    }
  }

  /** Returns the original board's number for column `x`. */
  #columnOf(x: number): number {
    return this.#mirrored ? this.width + 1 - x : x;
  }
}
