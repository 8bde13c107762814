/** The losing positions that the search of one block has found, in order of rank. */

import { highestBitIndex } from "../../common/bits.ts";
import { WORD_BITS } from "./bits.ts";

/** A list of losers, each a word of the block and a bit of that word. */
export class Losers {
  count = 0;
  readonly #words: Int32Array;
  readonly #bits: Int32Array;

  /** Makes an empty list with room for `capacity` losers. */
  constructor(capacity: number) {
    this.#words = new Int32Array(capacity);
    this.#bits = new Int32Array(capacity);
  }

  /** Appends the loser in `word` of the block, where it is the one bit that is set in `bit`. */
  add(word: number, bit: number): void {
    this.#words[this.count] = word;
    this.#bits[this.count++] = bit;
  }

  /** Returns the rank of loser number `index`, in a block that starts at the word `start`. */
  rank(index: number, start: number): number {
    return (start + this.#words[index]) * WORD_BITS + highestBitIndex(this.#bits[index]);
  }

  /** Sets the bits of the losers from number `from` on, in the copy of the block at `start`. */
  mark(words: Int32Array, start: number, from: number): void {
    for (let i = from; i < this.count; i++) words[start + this.#words[i]] |= this.#bits[i];
  }
}
