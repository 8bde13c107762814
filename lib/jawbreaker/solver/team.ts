/** The solver on every core, with this thread left free for the screen and for signals. */

import * as random from "../../common/random.ts";
import { ask, hasRoomForThread, startThread } from "../../common/threads.ts";
import { type Board, EMPTY } from "../board.ts";
import * as game from "../game.ts";
import { endScore, evaluate, type Rules } from "../rules.ts";
import * as attempt from "./attempt.ts";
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
import * as sweep from "./sweep.ts";
import * as weights from "./weights.ts";

/** Every name that `makeAttempt` can reach, which is why these modules export all of theirs. */
const SCOPE = Object.assign(
  { EMPTY, endScore, evaluate },
  ...[random, game, attempt, beam, bits, budget, columns, frontier, judge, learned],
  ...[patterns, playout, pool, position, sweep, weights],
);

/** More threads than this would not fit in the solver's gibibyte. */
const MOST_THREADS = 16;
const REPORT_MS = 200;

/** Who is waiting for a search. */
export interface Audience {
  /** Ends the search at once, with the best game so far. */
  readonly signal: AbortSignal;
  /** Is told now and then the best `score` so far and the `progress`, from 0 to 1. */
  readonly report?: (score: number, progress: number) => void;
}

/**
 * Resolves to the best game on `board` under `rules` that is found within `limit`. A fixed amount
 * of work is done on one thread, so that its result does not depend on timing.
 */
export async function solveOnThreads(
  board: Board,
  rules: Rules,
  limit: Limit,
  { signal, report }: Audience,
): Promise<Solution> {
  const wanted = "work" in limit ? 1 : Math.min(navigator.hardwareConcurrency, MOST_THREADS);
  const threads: Worker[] = [];
  while (threads.length < wanted && hasRoomForThread()) {
    threads.push(startThread(attempt.makeAttempt, SCOPE));
  }
  const planner = new Planner(board, rules, limit, Math.max(1, threads.length));
  const ended = Promise.withResolvers<void>();
  let isEnded = false;

  /** Makes attempts on `thread`, or on this one if there is none, until the search is over. */
  async function work(thread?: Worker): Promise<void> {
    for (let next; !isEnded && !signal.aborted && (next = planner.next());) {
      planner.record(next, await (thread ? ask<attempt.Outcome>(thread, next) : attemptHere(next)));
      if (planner.isOptimal) ended.resolve();
    }
  }

  signal.addEventListener("abort", () => ended.resolve());
  const reports = setInterval(() => report?.(planner.score, planner.progress), REPORT_MS);
  try {
    const workers = threads.length > 0 ? threads.map(work) : [work()];
    await Promise.race([Promise.all(workers), ended.promise]);
    return planner.solution;
  } finally {
    isEnded = true;
    clearInterval(reports);
    for (const thread of threads) thread.terminate();
  }
}

/** Makes the attempt `next` on this thread, once the events that are waiting have had their turn. */
async function attemptHere(next: attempt.Attempt): Promise<attempt.Outcome> {
  await new Promise((resolve) => setTimeout(resolve));
  return attempt.makeAttempt(next);
}
