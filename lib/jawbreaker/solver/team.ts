/** The solver on every core, with this thread left free for the screen and for signals. */

import { WorkerPool } from "../../common/threads.ts";
import type { Board } from "../board.ts";
import type { Rules } from "../rules.ts";
import { type Attempt, makeAttempt, type Outcome } from "./attempt.ts";
import { type Limit, Planner, type Solution } from "./planner.ts";
import * as worker from "./worker.ts";

const REPORT_MS = 200;

/** Who is waiting for a search. */
export interface Audience {
  /** Ends the search early, with the best game so far. */
  readonly signal: AbortSignal;
  /** Is told now and then the best `score` so far and the `progress`, from 0 to 1. */
  readonly report?: (score: number, progress: number) => void;
}

/** Threads that make attempts for one search after another, until the team is closed. */
export class Team {
  readonly #threads: WorkerPool<Attempt, Outcome>;
  /** Settles when the searches asked for so far have ended. */
  #idle: Promise<unknown> = Promise.resolve();

  /** Starts a thread for each core, up to `most`, as far as a cap on memory allows. */
  constructor(most: number) {
    this.#threads = new WorkerPool(worker, Math.min(navigator.hardwareConcurrency, most));
  }

  /** Resolves once every thread has started. Call it before the first search, if at all. */
  async ready(): Promise<void> {
    await this.#threads.ready();
  }

  /** Resolves to the best game on `board` under `rules` that is found within `limit`. */
  solve(board: Board, rules: Rules, limit: Limit, audience: Audience): Promise<Solution> {
    const planner = new Planner(board, rules, limit, Math.max(1, this.#threads.size));
    const solution = this.#idle.then(() => this.#follow(planner, audience));
    this.#idle = Promise.allSettled([solution]);
    return solution;
  }

  /** Stops the threads. */
  close(): void {
    this.#threads.close();
  }

  /** Makes the attempts that `planner` asks for, and resolves to its solution. */
  async #follow(planner: Planner, { signal, report }: Audience): Promise<Solution> {
    const halt = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    signal.addEventListener("abort", () => Atomics.store(halt, 0, 1));
    const { size } = this.#threads;
    const work = async (thread: number): Promise<void> => {
      for (let next; !signal.aborted && (next = planner.next());) {
        const outcome = size > 0 ? this.#threads.run({ ...next, halt }, thread) : attemptHere(next);
        planner.record(next, await outcome);
        if (planner.isOptimal) Atomics.store(halt, 0, 1);
      }
    };
    const reports = setInterval(() => report?.(planner.score, planner.progress), REPORT_MS);
    try {
      await Promise.all(Array.from({ length: Math.max(1, size) }, (_, thread) => work(thread)));
      return planner.solution;
    } finally {
      clearInterval(reports);
    }
  }
}

/** Makes the attempt `next` on this thread, once the events that are waiting have had their turn. */
async function attemptHere(next: Attempt): Promise<Outcome> {
  await new Promise((resolve) => setTimeout(resolve));
  return makeAttempt(next);
}
