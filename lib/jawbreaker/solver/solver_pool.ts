/** The solver on several cores, with this thread left free for the screen and for signals. */

import { WorkerPool } from "../../common/threads.ts";
import type { Board } from "../board.ts";
import type { Rules } from "../rules.ts";
import { type Attempt, makeAttempt, type Outcome } from "./attempt.ts";
import type { Planner } from "./planner.ts";
import { type Limit, Player, type SearchOptions, type Solution } from "./player.ts";
import * as worker from "./worker.ts";

const REPORT_MS = 200;

/** What a search on threads can be told. */
export interface PoolOptions extends SearchOptions {
  /** Ends the search early, with the best game so far. */
  readonly signal: AbortSignal;
  /** Whether only the moves up to the first that brings a new column are wanted. */
  readonly untilReveal?: boolean;
  /** Is told now and then how much of the limit is used, from 0 to 1. */
  readonly onProgress?: (progress: number) => void;
}

/** Threads that make attempts for one search after another, until the pool is closed. */
export class SolverPool {
  readonly #threads: WorkerPool<Attempt, Outcome>;
  /** Settles when the searches asked for so far have ended. */
  #idle: Promise<unknown> = Promise.resolve();

  /** Starts `count` threads, as far as a cap on memory allows. With none, it works on this one. */
  constructor(count: number) {
    this.#threads = new WorkerPool(worker, count);
  }

  /** Resolves once every thread has started. */
  ready(): Promise<void> {
    return this.#threads.ready();
  }

  /** Resolves to the best game on `board` under `rules` that is found within `limit`. */
  solve(board: Board, rules: Rules, limit: Limit, options: PoolOptions): Promise<Solution> {
    const solution = this.#idle.then(() => this.#play(board, rules, limit, options));
    this.#idle = Promise.allSettled([solution]);
    return solution;
  }

  /** Stops the threads. */
  close(): void {
    this.#threads.close();
  }

  /** Does what `solve` says, now that the threads are free. */
  async #play(board: Board, rules: Rules, limit: Limit, options: PoolOptions): Promise<Solution> {
    const { signal, untilReveal, onProgress } = options;
    // Equal work must give the same game, which attempts that race each other would not.
    const threads = "work" in limit ? 1 : Math.max(1, this.#threads.size);
    const player = new Player(board, rules, limit, options, threads);
    const reports = setInterval(() => onProgress?.(player.budget.progress), REPORT_MS);
    try {
      for (const planner of player.play(untilReveal, signal)) {
        await this.#follow(planner, threads, signal);
      }
      return player.solution;
    } finally {
      clearInterval(reports);
    }
  }

  /** Makes the attempts that `planner` asks for, on that many `threads`, until `signal` aborts. */
  async #follow(planner: Planner, threads: number, signal: AbortSignal): Promise<void> {
    const halt = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const stop = (): void => void Atomics.store(halt, 0, 1);
    const work = async (thread: number): Promise<void> => {
      for (let next; !signal.aborted && (next = planner.next());) {
        const attempt = { ...next, allowance: { ...next.allowance, halt } };
        planner.record(next, await this.#make(attempt, thread));
        if (planner.isOptimal) stop();
      }
    };
    signal.addEventListener("abort", stop);
    await Promise.all(Array.from({ length: threads }, (_, thread) => work(thread)));
    signal.removeEventListener("abort", stop);
  }

  /** Makes `attempt` on that `thread` or, with none, here after any events that are waiting. */
  async #make(attempt: Attempt, thread: number): Promise<Outcome> {
    if (this.#threads.size > 0) return this.#threads.run(attempt, thread);
    await new Promise((resolve) => setTimeout(resolve));
    return makeAttempt(attempt);
  }
}
