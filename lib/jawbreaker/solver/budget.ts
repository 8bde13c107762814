/** How much searching is allowed, in time and in work. */

/** How many positions are examined between two looks at the clock. */
export const POSITIONS_PER_LOOK = 64;

/** Returns the milliseconds since 1970, on which all threads agree. */
export function now(): number {
  return performance.timeOrigin + performance.now();
}

/** An allowance that a search draws on. */
export class Budget {
  /** How many positions have been examined. */
  positions = 0;
  readonly #most: number;
  readonly #deadline: number;
  readonly #halt: Int32Array;

  /**
   * Allows `most` positions before the `deadline`, a time like `now`'s. Either may be infinite.
   * Another thread can end the allowance by setting the one word of `halt`.
   */
  constructor(most: number, deadline: number, halt: Int32Array = new Int32Array(1)) {
    this.#most = most;
    this.#deadline = deadline;
    this.#halt = halt;
  }

  /** Whether the deadline has passed, or another thread has called a halt. */
  get isLate(): boolean {
    return now() > this.#deadline || Atomics.load(this.#halt, 0) !== 0;
  }

  /** Counts one more position as examined, and tells whether the search must stop. */
  spend(): boolean {
    if (++this.positions > this.#most) return true;
    return this.positions % POSITIONS_PER_LOOK === 0 && this.isLate;
  }
}
