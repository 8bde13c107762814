/** What a thread of the solver runs. */

import { type Attempt, makeAttempt, type Outcome } from "./attempt.ts";

export * from "../../common/input_error.ts";
export * from "../../common/memory.ts";
export * from "../../common/random.ts";
export * from "../board.ts";
export * from "../game.ts";
export * from "../playfield.ts";
export * from "../rules.ts";
export * from "./attempt.ts";
export * from "./beam.ts";
export * from "./bits.ts";
export * from "./budget.ts";
export * from "./columns.ts";
export * from "./frontier.ts";
export * from "./judge.ts";
export * from "./learned.ts";
export * from "./patterns.ts";
export * from "./playout.ts";
export * from "./pool.ts";
export * from "./position.ts";
export * from "./style.ts";
export * from "./sweep.ts";
export * from "./trail.ts";
export * from "./weights.ts";

/** Makes `attempt`. */
export function workerMain(attempt: Attempt): Outcome {
  return makeAttempt(attempt);
}
