/** The columns that a search has met, each stored once, so that a position is a few numbers. */

import { resized } from "../../common/memory.ts";
import { mix32 } from "../../common/random.ts";
import { squeeze } from "./bits.ts";

/*
 * A column is one mask for each colour: bit y says that the cell y above the floor has that
 * colour. Its id is where its row starts in `masks`.
 *
 *     b
 *     a      colour a   colour b   all items   next in its hash chain
 *     b         010        101        111
 */

/** The most items that a column can hold. */
export const TALLEST = 31;

/** The id of the empty column. */
export const NO_ITEMS = 0;

/** A set of columns that only grows. Equal columns have equal ids. */
export class Columns {
  readonly colors: number;
  /** `masks[id + color]`, and at `id + colors` the mask of all the items. Adding may replace it. */
  masks: Int32Array;
  /** Where the next row goes. */
  #end: number;
  #chains = new Int32Array(1 << 8);

  /** Starts with only the empty column, for colours from 0 to `colors` - 1. */
  constructor(colors: number) {
    this.colors = colors;
    this.#end = colors + 2;
    this.masks = new Int32Array(this.#chains.length * (colors + 2));
  }

  /** Returns the id of the column of `items`: at most `TALLEST` colours, from the floor up. */
  add(items: readonly number[]): number {
    this.masks.fill(0, this.#end, this.#end + this.colors);
    items.forEach((color, y) => this.masks[this.#end + color] |= 1 << y);
    return this.#keep();
  }

  /** Returns the id of the column `id` after the items at `holes` go and the rest have fallen. */
  without(id: number, holes: number): number {
    const { masks, colors } = this;
    for (let color = 0; color < colors; color++) {
      masks[this.#end + color] = squeeze(masks[id + color], holes);
    }
    return this.#keep();
  }

  /** Returns the id of the column just written after the last row, keeping it if it is new. */
  #keep(): number {
    const { masks, colors } = this;
    const fresh = this.#end;
    const chain = this.#chainOf(fresh);
    for (let id = this.#chains[chain]; id !== NO_ITEMS; id = masks[id + colors + 1]) {
      let color = 0;
      while (color < colors && masks[id + color] === masks[fresh + color]) color++;
      if (color === colors) return id;
    }
    let items = 0;
    for (let color = 0; color < colors; color++) items |= masks[fresh + color];
    if (items === 0) return NO_ITEMS;
    masks[fresh + colors] = items;
    this.#link(fresh, chain);
    if ((this.#end += colors + 2) === masks.length) this.#grow();
    return fresh;
  }

  /** Returns the hash chain for the row at `id`. */
  #chainOf(id: number): number {
    let hash = 0;
    for (let i = id; i < id + this.colors; i++) hash = Math.imul(hash, 0x2c1b3c6d) ^ this.masks[i];
    return mix32(hash) & (this.#chains.length - 1);
  }

  /** Puts the row at `id` first in `chain`. */
  #link(id: number, chain: number): void {
    this.masks[id + this.colors + 1] = this.#chains[chain];
    this.#chains[chain] = id;
  }

  /** Doubles the room for rows and the number of chains. */
  #grow(): void {
    this.masks = resized(this.masks, this.masks.length * 2);
    this.#chains = new Int32Array(this.#chains.length * 2);
    const row = this.colors + 2;
    for (let id = row; id < this.#end; id += row) this.#link(id, this.#chainOf(id));
  }
}
