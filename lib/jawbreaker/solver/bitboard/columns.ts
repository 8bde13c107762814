/** The columns that searches have met, each stored once, so that a position is a few numbers. */

import { resized } from "../../../common/memory.ts";
import { HashChains, hashWords, NO_ENTRY, SALTS } from "../hash_chains.ts";
import { squeeze } from "./masks.ts";

/*
 * A column is one mask for each colour: bit y says that the cell y above the floor has that
 * colour. Its id is where its row starts in `masks`.
 *
 *     b
 *     a      colour a   colour b   all items
 *     b         010        101        111
 */

/** The most items that a column can hold. */
export const MAX_HEIGHT = 31;

/** The id of the empty column. */
export const NO_ITEMS = 0;

/** The cache of `Columns.without` has 2 to this power entries. */
export const REMOVAL_CACHE_BITS = 13;

/** A set of columns that only grows. Equal columns have equal ids. */
export class Columns {
  readonly colors: number;
  /** `masks[id + color]`, and at `id + colors` the mask of all the items. Adding may replace it. */
  masks: Int32Array;
  /** How many columns there are. */
  size = 0;
  readonly #chains = new HashChains();
  /** Recent calls of `without`, three words each: the two arguments and the result. */
  readonly #removals = new Int32Array(3 << REMOVAL_CACHE_BITS);

  /** Starts with only the empty column, for colours from 0 to `colors` - 1. */
  constructor(colors: number) {
    this.colors = colors;
    this.masks = new Int32Array((colors + 1) << 8);
    this.add([]);
  }

  /** Returns the id of the column of `items`: at most `MAX_HEIGHT` colours, from the floor up. */
  add(items: readonly number[]): number {
    const fresh = this.size * (this.colors + 1);
    this.masks.fill(0, fresh, fresh + this.colors);
    items.forEach((color, y) => this.masks[fresh + color] |= 1 << y);
    return this.#intern(fresh);
  }

  /** Returns the id of the column `id` after the items at `holes` go and the rest have fallen. */
  without(id: number, holes: number): number {
    const cache = this.#removals;
    const hash = Math.imul(id ^ Math.imul(holes, 0x2c1b3c6d), 0x297a2d39);
    const at = (hash >>> (32 - REMOVAL_CACHE_BITS)) * 3;
    if (cache[at] !== id || cache[at + 1] !== holes) {
      const { masks, colors } = this, fresh = this.size * (colors + 1);
      for (let i = 0; i < colors; i++) masks[fresh + i] = squeeze(masks[id + i], holes);
      cache[at] = id;
      cache[at + 1] = holes;
      cache[at + 2] = this.#intern(fresh);
    }
    return cache[at + 2];
  }

  /** Returns the id of the column just written at `fresh`, after the last row. Keeps it if new. */
  #intern(fresh: number): number {
    const { masks, colors } = this, chains = this.#chains;
    const hash = hashWords(masks, fresh, fresh + colors, SALTS[0]);
    for (let row = chains.first(hash); row !== NO_ENTRY; row = chains.next(row)) {
      const id = row * (colors + 1);
      let color = 0;
      while (color < colors && masks[id + color] === masks[fresh + color]) color++;
      if (color === colors) return id;
    }
    let items = 0;
    for (let color = 0; color < colors; color++) items |= masks[fresh + color];
    masks[fresh + colors] = items;
    chains.add(this.size++, hash);
    if (fresh + colors + 1 === masks.length) this.masks = resized(masks, masks.length * 2);
    return fresh;
  }
}
