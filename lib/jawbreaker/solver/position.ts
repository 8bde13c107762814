/** The position that the searches work on. */

import { type Board, type Cell, EMPTY } from "../board.ts";
import type { Rules } from "../rules.ts";
import { countBits, highestPlace, lowestBit, runsAt } from "./bits.ts";
import { Columns, NO_ITEMS } from "./columns.ts";

/** A move is x << Y_BITS | y, for the cell y above the floor of column x. */
export const Y_BITS = 5;

/** Two odd numbers for `Position.hash`, which together give 64 bits. */
export const SALTS = [0x2c1b3c6d, 0x297a2d39] as const;

/** How a search looks at a board. */
export interface View {
  /** Every colour on the board. The search knows each by its index here. */
  readonly order: readonly number[];
  /** Whether the search's column 1 is the rightmost. */
  readonly mirrored: boolean;
}

/** A position that is changed in place, and a set that is selected in it. */
export class Position {
  readonly columns: Columns;
  readonly width: number;
  /** The ids of the columns 1 to `width`, with an empty one on each side, and then `counts`. */
  readonly words: Int32Array;
  /** How many items of each colour are left. */
  readonly counts: Int32Array;
  /** The selected set's mask in each column. It lies in the columns `first` to `last`. */
  readonly set: Int32Array;
  first = 1;
  last = 0;
  /** The items in each column that have been selected since the last call of `forget`. */
  readonly seen: Int32Array;
  readonly #rows: number;
  readonly #mirrored: boolean;
  /** 1 if empty columns close towards column 1, -1 if away from it, 0 if they stay. */
  readonly #closing: number;

  /** Packs `board`, whose columns hold at most `TALLEST` items, for a game under `rules`. */
  constructor({ rows, columns: width, cells }: Board, rules: Rules, { order, mirrored }: View) {
    this.columns = new Columns(order.length);
    this.width = width;
    this.words = new Int32Array(width + 2 + order.length);
    this.counts = this.words.subarray(width + 2);
    this.set = new Int32Array(width + 2);
    this.seen = new Int32Array(width + 2);
    this.#rows = rows;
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

  /** The move that removes the selected set. */
  get move(): number {
    return this.first << Y_BITS | highestPlace(this.set[this.first]);
  }

  /** Returns the cell of the original board that `move` stands for. */
  cellOf(move: number): Cell {
    return { row: this.#rows - move % (1 << Y_BITS), column: this.#columnOf(move >> Y_BITS) };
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
      size += countBits(runs);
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

  /** Selects each set of `color` in turn, however small, and yields its size. */
  *sets(color: number): Generator<number, void> {
    this.forget();
    for (let x = 1; x <= this.width; x++) {
      for (let seeds; (seeds = this.mask(x, color) & ~this.seen[x]) !== 0;) {
        yield this.select(x, color, lowestBit(seeds));
      }
    }
  }

  /** Selects the largest set of `color` and returns its size: 0 if there is no such item. */
  selectLargest(color: number): number {
    let largest = 0, x = 0, items = 0;
    for (const size of this.sets(color)) {
      if (size > largest) [largest, x, items] = [size, this.first, this.set[this.first]];
    }
    return largest === 0 ? 0 : this.select(x, color, lowestBit(items));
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

  /** Becomes the position in `slot` of `store`, which holds one's `words` after another's. */
  load(store: Int32Array, slot: number): void {
    const words = this.words;
    for (let i = 0, from = slot * words.length; i < words.length; i++) words[i] = store[from++];
  }

  /** Returns a hash of the columns that depends on the odd number `salt`. */
  hash(salt: number): number {
    let hash = salt;
    for (let x = 1; x <= this.width; x++) {
      hash = Math.imul(hash ^ (hash >>> 15) ^ this.words[x], salt);
    }
    return hash ^ (hash >>> 16);
  }

  /** Returns the original board's number for column `x`. */
  #columnOf(x: number): number {
    return this.#mirrored ? this.width + 1 - x : x;
  }
}
