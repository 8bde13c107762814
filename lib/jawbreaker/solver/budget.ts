/** How much searching is allowed, in time and in work. */

/** How much work is done between two looks at the clock. */
export const WORK_PER_LOOK = 64;

/** Returns the milliseconds since 1970, on which all threads agree. */
export function now(): number {
  return performance.timeOrigin + performance.now();
}

/** The terms of a `Budget`, as data that can be sent to a thread. Either limit may be infinite. */
export interface Allowance {
  /** A unit of work is one position examined on a small board. */
  readonly work: number;
  /** A time like `now`'s. */
  readonly deadline: number;
  /** Another thread can end the allowance by setting this one word. */
  readonly halt?: Int32Array;
}

/** An allowance that is being spent. */
export class Budget {
  readonly start = now();
  readonly allowance: Allowance;
  /** The work done so far. */
  work = 0;
  #nextLook = 0;

  /** Starts to spend `allowance`. */
  constructor(allowance: Allowance) {
    this.allowance = allowance;
  }

  /** Whether the work is done, the deadline has passed or another thread has called a halt. */
  get isSpent(): boolean {
    const { work, deadline, halt } = this.allowance;
    return this.work > work || now() > deadline || (!!halt && Atomics.load(halt, 0) !== 0);
  }

  /** The share of the allowance that is used up, from 0 to 1. */
  get progress(): number {
    return Math.min(1, this.shareOf(this.work, now() - this.start));
  }

  /** Returns the share of the allowance that so much `work`, done in `milliseconds`, takes. */
  shareOf(work: number, milliseconds: number): number {
    const duration = Math.max(this.allowance.deadline - this.start, Number.MIN_VALUE);
    return Math.max(work / this.allowance.work, milliseconds / duration);
  }

  /** Returns an allowance, from now on, that is a `share` above 0 of this whole one. */
  part(share: number): Allowance {
    const { work, deadline } = this.allowance;
    return { work: work * share, deadline: now() + (deadline - this.start) * share };
  }

  /** Counts more `work` as done, and tells whether the search must stop. */
  spend(work: number): boolean {
    if ((this.work += work) < this.#nextLook) return false;
    if (this.isSpent) return true;
    this.#nextLook = this.work + WORK_PER_LOOK;
    return false;
  }
}
