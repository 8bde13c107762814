/** What a position is likely to be worth, from the weights of its patterns. */

import { mix32 } from "../../common/random.ts";
import { NO_ITEMS } from "./columns.ts";
import { countPattern, Patterns, SAVED, SAVING } from "./patterns.ts";
import type { Position } from "./position.ts";

/** Judges the positions of one phase of one search. */
export class Judge {
  readonly #position: Position;
  readonly #phase: number;
  readonly #weights: Float32Array;
  readonly #patterns: Patterns;
  /** Columns judged lately, four words each: the three ids and, in `#worths`, the result. */
  readonly #memo: Int32Array;
  readonly #worths: Float32Array;

  /** Judges `position`, as it changes, by the `weights` of `phase`, remembering `memo` columns. */
  constructor(position: Position, phase: number, weights: Float32Array, memo: number) {
    this.#position = position;
    this.#phase = phase;
    this.#weights = weights;
    this.#patterns = new Patterns(position.columns);
    this.#memo = new Int32Array(4 << Math.ceil(Math.log2(memo)));
    this.#worths = new Float32Array(this.#memo.buffer);
  }

  /** Returns the worth of the whole position. */
  whole(): number {
    const { width, counts } = this.#position;
    let worth = this.span(1, width);
    for (let color = 0; color < counts.length; color++) worth += this.tally(color);
    return worth;
  }

  /** Returns the part of the worth that depends on the columns `first` to `last`. */
  span(first: number, last: number): number {
    const { words, width } = this.#position;
    let worth = 0;
    for (let x = Math.max(first - 1, 1), end = Math.min(last + 1, width); x <= end; x++) {
      if (words[x] !== NO_ITEMS) worth += this.#column(words[x - 1], words[x], words[x + 1]);
    }
    return worth;
  }

  /** Returns the part of the worth that depends on how many items of `color` are left. */
  tally(color: number): number {
    if (this.#phase === SAVING && color === SAVED) return 0;
    return this.#weights[countPattern(this.#position.counts[color]) * 2];
  }

  /** Returns the worth of the column `id` between `left` and `right`. */
  #column(left: number, id: number, right: number): number {
    const memo = this.#memo;
    const hash = mix32(Math.imul(Math.imul(left, 0x2c1b3c6d) ^ id, 0x297a2d39) ^ right);
    const at = (hash << 2) & (memo.length - 1);
    if (memo[at] !== left || memo[at + 1] !== id || memo[at + 2] !== right) {
      memo[at] = left;
      memo[at + 1] = id;
      memo[at + 2] = right;
      this.#worths[at + 3] = this.#weigh(this.#patterns.list(left, id, right, this.#phase));
    }
    return this.#worths[at + 3];
  }

  /** Returns the weight of the `length` patterns just listed. */
  #weigh(length: number): number {
    const { found, ripeness } = this.#patterns;
    let base = 0, slope = 0;
    for (let i = 0; i < length; i++) {
      base += this.#weights[found[i] * 2];
      slope += this.#weights[found[i] * 2 + 1];
    }
    return base + slope * ripeness;
  }
}
