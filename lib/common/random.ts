// Exported for the threads that are built from the text of `Random`.
export const GOLDEN_STEP = 0x9e3779b9;
export const WORD_VALUES = 2 ** 32;

/** Scrambles a 32-bit integer one-to-one, so that each input bit affects every output bit. */
export function mix32(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  value = Math.imul(value ^ (value >>> 15), 0x735a2d97);
  return value ^ (value >>> 15);
}

/** Returns an unpredictable integer from 0 to 2^32 - 1. */
export function freshSeed(): number {
  return Math.floor(Math.random() * WORD_VALUES);
}

/**
 * A repeatable stream of random numbers: a counter passed through `mix32`. Seeded Jawbreaker
 * boards are drawn from it, so the stream of a given seed must never change.
 */
export class Random {
  #counter: number;

  /** Starts the stream named by `seed`, an integer from 0 to 2^32 - 1. */
  constructor(seed: number) {
    this.#counter = mix32(seed);
  }

  /** Returns the next number, at least 0 and less than 1. */
  fraction(): number {
    this.#counter = (this.#counter + GOLDEN_STEP) | 0;
    return (mix32(this.#counter) >>> 0) / WORD_VALUES;
  }

  /** Returns the next integer from 0 to `bound` - 1, for a `bound` from 1 to 2^32. */
  below(bound: number): number {
    return Math.floor(this.fraction() * bound);
  }

  /** Returns one of `items`, which must not be empty. */
  pick<T>(items: ArrayLike<T>): T {
    return items[this.below(items.length)];
  }
}
