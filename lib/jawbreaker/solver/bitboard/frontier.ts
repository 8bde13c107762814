/** Following the sets of one colour across a board, column by column. */

import { popcount } from "../../../common/bits.ts";
import { mix32 } from "../../../common/random.ts";
import { lowestRun, runsAt } from "./masks.ts";

/** The most sets of one colour that can reach into one column of a `Position`. */
export const MAX_OPEN_SETS = 16;

/** The sets of one colour in the columns seen so far. A set is open if it reaches the last one. */
export class Frontier {
  /** The sum of the squares of the sizes of the closed sets. */
  closed = 0;
  #count = 0;
  /** Each open set's items in the last column, and its size. */
  readonly #masks = new Int32Array(MAX_OPEN_SETS);
  readonly #sizes = new Int32Array(MAX_OPEN_SETS);

  /** Forgets every column. */
  reset(): void {
    this.#count = this.closed = 0;
  }

  /** Becomes the frontier `before` with one more column, which has the colour at `mask`. */
  extend(before: Frontier, mask: number): void {
    this.reset();
    this.closed = before.closed;
    let reached = 0;
    for (let i = 0; i < before.#count; i++) {
      const size = before.#sizes[i];
      const runs = runsAt(before.#masks[i] & mask, mask);
      if (runs === 0) this.closed += size * size;
      else this.#join(runs, size + popcount(runs & ~reached));
      reached |= runs;
    }
    for (let rest = mask & ~reached, run; rest !== 0; rest ^= run) {
      run = lowestRun(rest);
      this.#masks[this.#count] = run;
      this.#sizes[this.#count++] = popcount(run);
    }
  }

  /** Returns the size of the largest open set plus the `share` of the others that may join it. */
  reach(share: number): number {
    let largest = 0, total = 0;
    for (let i = 0; i < this.#count; i++) {
      largest = Math.max(largest, this.#sizes[i]);
      total += this.#sizes[i];
    }
    return largest + share * (total - largest);
  }

  /** Returns a hash of where the open sets meet the last column, whatever their sizes. */
  hash(): number {
    let hash = 0;
    for (let i = 0; i < this.#count; i++) hash = (hash + mix32(this.#masks[i])) | 0;
    return hash;
  }

  /** Opens a set of `size` items at `mask`, merged with any open ones that share an item there. */
  #join(mask: number, size: number): void {
    let kept = 0;
    for (let i = 0; i < this.#count; i++) {
      if ((this.#masks[i] & mask) !== 0) {
        mask |= this.#masks[i];
        size += this.#sizes[i];
      } else {
        this.#masks[kept] = this.#masks[i];
        this.#sizes[kept++] = this.#sizes[i];
      }
    }
    this.#masks[kept] = mask;
    this.#sizes[kept] = size;
    this.#count = kept + 1;
  }
}
