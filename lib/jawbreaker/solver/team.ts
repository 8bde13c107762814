/** The solver on every core, with this thread left free for the screen and for signals. */

import { resized } from "../../common/memory.ts";
import * as random from "../../common/random.ts";
import { ask, hasRoomForThread, startThread } from "../../common/threads.ts";
import { type Board, EMPTY } from "../board.ts";
import * as game from "../game.ts";
import { endScore, evaluate, type Rules } from "../rules.ts";
import * as attempt from "./attempt.ts";
import { type Attempt, makeAttempt, type Outcome } from "./attempt.ts";
import * as beam from "./beam.ts";
import * as bits from "./bits.ts";
import * as budget from "./budget.ts";
import * as columns from "./columns.ts";
import * as frontier from "./frontier.ts";
import * as judge from "./judge.ts";
import * as learned from "./learned.ts";
import * as patterns from "./patterns.ts";
import { type Limit, Planner, type Solution } from "./planner.ts";
import * as playout from "./playout.ts";
import * as pool from "./pool.ts";
import * as position from "./position.ts";
import * as style from "./style.ts";
import * as sweep from "./sweep.ts";
import * as trail from "./trail.ts";
import * as weights from "./weights.ts";

/** Every name that `makeAttempt` can reach, which is why these modules export all of theirs. */
const SCOPE = Object.assign(
  { EMPTY, endScore, evaluate, resized },
  ...[random, game, attempt, beam, bits, budget, columns, frontier, judge, learned],
  ...[patterns, playout, pool, position, style, sweep, trail, weights],
);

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
  readonly #threads: Worker[] = [];
  /** Settles when the searches asked for so far have ended. */
  #idle: Promise<unknown> = Promise.resolve();

  /** Starts a thread for each core, up to `most`, as far as a cap on memory allows. */
  constructor(most: number) {
    const wanted = Math.min(navigator.hardwareConcurrency, most);
    while (this.#threads.length < wanted && hasRoomForThread()) {
      this.#threads.push(startThread((next?: Attempt) => next && makeAttempt(next), SCOPE));
    }
  }

  /** Resolves once every thread has started. Call it before the first search, if at all. */
  async ready(): Promise<void> {
    await Promise.all(this.#threads.map((thread) => ask(thread, undefined)));
  }

  /** Resolves to the best game on `board` under `rules` that is found within `limit`. */
  solve(board: Board, rules: Rules, limit: Limit, audience: Audience): Promise<Solution> {
    const planner = new Planner(board, rules, limit, Math.max(1, this.#threads.length));
    const solution = this.#idle.then(() => this.#follow(planner, audience));
    this.#idle = Promise.allSettled([solution]);
    return solution;
  }

  /** Stops the threads. */
  close(): void {
    for (const thread of this.#threads) thread.terminate();
  }

  /** Makes the attempts that `planner` asks for, and resolves to its solution. */
  async #follow(planner: Planner, { signal, report }: Audience): Promise<Solution> {
    const halt = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    signal.addEventListener("abort", () => Atomics.store(halt, 0, 1));
    const work = async (thread?: Worker): Promise<void> => {
      for (let next; !signal.aborted && (next = planner.next());) {
        const outcome = thread ? ask<Outcome>(thread, { ...next, halt }) : attemptHere(next);
        planner.record(next, await outcome);
        if (planner.isOptimal) Atomics.store(halt, 0, 1);
      }
    };
    const reports = setInterval(() => report?.(planner.score, planner.progress), REPORT_MS);
    try {
      await Promise.all(this.#threads.length > 0 ? this.#threads.map(work) : [work()]);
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
