/** The heuristic value of a position: the sum of the weights of its patterns. */

import { Columns, NO_ITEMS } from "../bitboard/columns.ts";
import type { Position } from "../bitboard/position.ts";
import { LEARNED } from "./learned.ts";
import { PatternFinder } from "./patterns.ts";

/** For each phase, two weights a pattern: a constant, and a slope that the progress multiplies. */
export type Weights = readonly (Int8Array | Float32Array)[];

/** A thread's evaluator caches 2 to this power values, and is replaced once it has `columns`. */
export const CACHE = { bits: 18, columns: 1 << 17 } as const;

/** Returns the sum of the `weights` of one phase for the patterns that `finder` last listed. */
export function weigh(weights: Weights[number], finder: PatternFinder): number {
  const { found, length } = finder;
  let constant = 0, slope = 0;
  for (let i = 0; i < length; i++) {
    constant += weights[found[i] * 2];
    slope += weights[found[i] * 2 + 1];
  }
  return constant + slope * finder.progress;
}

/** Evaluates the positions that are made of its `columns`. Values are whole numbers of points. */
export class Evaluator {
  static #learned?: Weights;
  static #shared?: Evaluator;
  readonly columns: Columns;
  readonly #weights: Weights;
  readonly #finder: PatternFinder;
  /** Columns evaluated lately, four words each: three ids, one with the phase, and the value. */
  readonly #cache: Int32Array;
  readonly #shift: number;

  /** Evaluates columns of that many `colors` by `weights`, with a cache of 2^`cacheBits` values. */
  constructor(colors: number, weights: Weights, cacheBits: number) {
    this.columns = new Columns(colors);
    this.#weights = weights;
    this.#finder = new PatternFinder(this.columns);
    this.#cache = new Int32Array(4 << cacheBits);
    this.#shift = 32 - cacheBits;
  }

  /** The weights that training found, decoded once. */
  static get learned(): Weights {
    return this.#learned ??= LEARNED.weights.map((base64) => {
      const bytes = atob(base64), table = new Int8Array(bytes.length);
      for (let i = 0; i < table.length; i++) table[i] = bytes.charCodeAt(i);
      return table;
    });
  }

  /**
   * Returns this thread's evaluator for that many `colors`, with the learned weights. One search
   * meets much the same columns as the one before, so sharing the cache doubles the speed.
   */
  static shared(colors: number): Evaluator {
    const columns = this.#shared?.columns;
    if (columns?.colors === colors && columns.size < CACHE.columns) return this.#shared!;
    return this.#shared = new Evaluator(colors, this.learned, CACHE.bits);
  }

  /** Returns the part of `position`'s value in `phase` that columns `first` to `last` affect. */
  span({ words, width }: Position, phase: number, first: number, last: number): number {
    const cache = this.#cache;
    let value = 0;
    for (let x = Math.max(first - 1, 1), end = Math.min(last + 1, width); x <= end; x++) {
      if (words[x] === NO_ITEMS) continue;
      const left = words[x - 1], own = words[x] * 2 + phase, right = words[x + 1];
      const hash = Math.imul(left, 0x2c1b3c6d) + Math.imul(own, 0x297a2d39) +
        Math.imul(right, 0x61c88647);
      const at = hash >>> this.#shift << 2;
      if (cache[at] !== left || cache[at + 1] !== own || cache[at + 2] !== right) {
        this.#fill(at, left, own, right);
      }
      value += cache[at + 3];
    }
    return value;
  }

  /** Returns the part of the value of `position` in `phase` that the counts of its colours give. */
  tally({ counts }: Position, phase: number): number {
    this.#finder.listCounts(counts, phase);
    return Math.round(weigh(this.#weights[phase], this.#finder));
  }

  /** Writes the cache entry `at` for the key `left`, `own` and `right`. */
  #fill(at: number, left: number, own: number, right: number): void {
    const cache = this.#cache, phase = own & 1;
    this.#finder.listColumn(left, own >> 1, right, phase);
    cache[at] = left;
    cache[at + 1] = own;
    cache[at + 2] = right;
    cache[at + 3] = Math.round(weigh(this.#weights[phase], this.#finder));
  }
}
