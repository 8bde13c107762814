/** The losing positions that the search of one block has found, in order of rank. */

import { highestBitIndex } from "../../common/bits.ts";

/** A list of losers. A search appends to it directly. */
export class Losers {
  count = 0;
  /** For each loser, its word of the block. */
  declare readonly words: Int32Array;
  /** For each loser, that word with only its own bit set. */
  declare readonly bits: Int32Array;

  /** Makes an empty list with room for `capacity` losers. */
  constructor(capacity: number) {
    this.words = new Int32Array(capacity);
    this.bits = new Int32Array(capacity);
  }

  /** Returns the rank of loser number `index`, in a block that starts at the word `start`. */
  rank(index: number, start: number): number {
    return (start + this.words[index]) * 32 + highestBitIndex(this.bits[index]);
  }

  /** Sets the bits of the losers from number `from` on, in the block at `start` of `bitset`. */
  mark(bitset: Int32Array, start: number, from: number): void {
    const { words, bits, count } = this;
    for (let i = from; i < count; i++) bitset[start + words[i]] |= bits[i];
  }
}
