/**
 * How threads share a sweep. A slice is the positions with one length of the first line. It needs
 * the slices before it only at its own place in `first`, or earlier. So each thread takes the next
 * slice and follows the thread ahead through `first`, a block behind.
 */

import type { Job } from "./job.ts";
import type { Layout } from "./layout.ts";

/** Hears what share of a sweep is done, from 0 to 1, and how many seconds that has taken. */
export type OnProgress = (fraction: number, seconds: number) => void;

/** What `Job.reached` holds for a slice that is finished. */
export const FINISHED = 2 ** 31 - 1;

/** The checks that a waiting thread makes before it starts to sleep between them. */
export const SPINS = 300;

/** The milliseconds between reports of progress. */
export const REPORT_MS = 100;

/** The blocks between looks at the clock, which takes as long as a small block does. */
export const PASSES_PER_CLOCK = 16;

/** One thread's part in handing out slices and keeping them in order. */
export class Relay {
  readonly #reached: Int32Array;
  readonly #layout: Layout;
  readonly #onProgress?: OnProgress;
  readonly #start = performance.now();
  #passes = 0;
  #nextReport = this.#start + REPORT_MS;

  /** Joins `job`, which has the given `layout`. `onProgress` hears how much of it is done. */
  constructor(job: Job, layout: Layout, onProgress?: OnProgress) {
    this.#reached = job.reached;
    this.#layout = layout;
    this.#onProgress = onProgress;
  }

  /** Returns a slice, from 1, that no other thread has. It may be past the last. */
  take(): number {
    return Atomics.add(this.#reached, 0, 1) + 1;
  }

  /** Tells the other threads that `slice` has done with the words of `first` before `word`. */
  pass(slice: number, word: number): void {
    Atomics.store(this.#reached, slice, word);
    if (++this.#passes % PASSES_PER_CLOCK === 0) this.#report();
  }

  /** Waits until `slice`, or none if it is 0, has passed `word`. Returns where it has got to. */
  follow(slice: number, word: number): number {
    if (slice === 0) return FINISHED;
    for (let checks = 0;; checks++) {
      const reached = Atomics.load(this.#reached, slice);
      if (reached >= word) return reached;
      // Most waits are microseconds long. The others sleep for longer and longer, up to 2 ms.
      if (checks < SPINS) continue;
      Atomics.wait(this.#reached, slice, reached, Math.min((checks - SPINS) / 200, 2));
      this.#report();
    }
  }

  /** Reports the share of all the slices' words that is done, if a report is due. */
  #report(): void {
    if (!this.#onProgress || performance.now() < this.#nextReport) return;
    let done = 0;
    let all = 0;
    for (let slice = 1; slice < this.#reached.length; slice++) {
      const words = this.#layout.words(1, slice);
      done += Math.min(this.#reached[slice], words);
      all += words;
    }
    this.#onProgress(done / all, (performance.now() - this.#start) / 1000);
    this.#nextReport = performance.now() + REPORT_MS;
  }
}
