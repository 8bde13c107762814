/**
 * How threads share a sweep. It is a list of tasks that each run through the same words in order,
 * and a task needs the one before it only at its own place, or earlier. So each thread takes the
 * next task and follows the thread ahead, a block behind:
 *
 *     task 7  ##################>      # done
 *     task 8  ############>  . . . .   . still to do
 *     task 9  ######>  . . . . . . . . . .
 */

/** Hears what share of a sweep is done, from 0 to 1, and how many seconds that has taken. */
export type OnProgress = (fraction: number, seconds: number) => void;

/** How far a task has got when it is finished. */
export const FINISHED = 2 ** 31 - 1;

/** The checks that a waiting thread makes before it starts to sleep between them. */
export const SPINS = 300;

/** The milliseconds between reports of progress. */
export const REPORT_MS = 100;

/** The blocks between looks at the clock, which takes as long as a small block does. */
export const BLOCKS_PER_CLOCK = 16;

/** One thread's part in handing out tasks and keeping them in order. */
export class Wavefront {
  readonly #reached: Int32Array;
  readonly #wordsOf: (task: number) => number;
  /** The words in each step that `#reached` counts: 1, unless a task has too many to count. */
  readonly #stepWords: number;
  readonly #onProgress?: OnProgress;
  readonly #start = performance.now();
  #nextReport = this.#start + REPORT_MS;
  #blocks = 0;
  #task = 0;
  /** The steps that the task before this thread's is known to have passed. */
  #ready = 0;

  /**
   * Joins the threads that share `reached`: entry 0 hands out the tasks, from 1, and each of those
   * has an entry for how far it has got. By `wordsOf`, the last task has the most words.
   */
  constructor(reached: Int32Array, wordsOf: (task: number) => number, onProgress?: OnProgress) {
    this.#reached = reached;
    this.#wordsOf = wordsOf;
    this.#stepWords = Math.ceil(wordsOf(reached.length - 1) / 2 ** 30);
    this.#onProgress = onProgress;
  }

  /** Yields tasks that no other thread has, and ends when every task is finished. */
  *tasks(): Generator<number, void> {
    const last = this.#reached.length - 1;
    while ((this.#task = Atomics.add(this.#reached, 0, 1) + 1) <= last) {
      this.#ready = 0;
      yield this.#task;
      this.#follow(this.#task - 1, FINISHED);
      Atomics.store(this.#reached, this.#task, FINISHED);
    }
    this.#follow(last, FINISHED);
  }

  /** Gives up the words before `from`, and waits until earlier tasks give up those before `to`. */
  claim(from: number, to: number): void {
    // Words that this task has skipped may still be in use further ahead.
    const passed = Math.min(Math.floor(from / this.#stepWords), this.#ready);
    Atomics.store(this.#reached, this.#task, passed);
    const needed = Math.ceil(to / this.#stepWords);
    // Falling back a little spares both threads a wait at every block.
    if (needed > this.#ready) this.#ready = this.#follow(this.#task - 1, needed + (needed >> 4));
    if (++this.#blocks % BLOCKS_PER_CLOCK === 0) this.#report();
  }

  /** Waits until `task`, or none if it is 0, has passed `steps`. Returns where it has got to. */
  #follow(task: number, steps: number): number {
    if (task === 0) return FINISHED;
    for (let checks = 0;; checks++) {
      const reached = Atomics.load(this.#reached, task);
      if (reached >= steps) return reached;
      // Most waits are microseconds long. The others sleep for longer and longer, up to 2 ms.
      if (checks < SPINS) continue;
      Atomics.wait(this.#reached, task, reached, Math.min((checks - SPINS) / 200, 2));
      this.#report();
    }
  }

  /** Reports the share of all the tasks' words that is done, if a report is due. */
  #report(): void {
    if (!this.#onProgress || performance.now() < this.#nextReport) return;
    let done = 0;
    let all = 0;
    for (let task = 1; task < this.#reached.length; task++) {
      const words = this.#wordsOf(task);
      done += Math.min(this.#reached[task] * this.#stepWords, words);
      all += words;
    }
    this.#onProgress(done / all, (performance.now() - this.#start) / 1000);
    this.#nextReport = performance.now() + REPORT_MS;
  }
}
