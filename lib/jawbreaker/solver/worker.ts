/** What a thread of the solver runs. */

import { type Attempt, makeAttempt, type Outcome } from "./attempt.ts";

export * from "../../common/bits.ts";
export * from "../../common/input_error.ts";
export * from "../../common/memory.ts";
export * from "../../common/random.ts";
export * from "../board.ts";
export * from "../game.ts";
export * from "../playfield.ts";
export * from "../rules.ts";
export * from "./attempt.ts";
export * from "./beam.ts";
export * from "./beam_layer.ts";
export * from "./bitboard/columns.ts";
export * from "./bitboard/frontier.ts";
export * from "./bitboard/join_search.ts";
export * from "./bitboard/masks.ts";
export * from "./bitboard/position.ts";
export * from "./budget.ts";
export * from "./completion.ts";
export * from "./grid/grid.ts";
export * from "./grid/grid_search.ts";
export * from "./hash_chains.ts";
export * from "./neighborhood.ts";
export * from "./parameters.ts";
export * from "./patterns/evaluator.ts";
export * from "./patterns/features.ts";
export * from "./patterns/learned.ts";
export * from "./patterns/pattern_search.ts";
export * from "./patterns/patterns.ts";
export * from "./playout.ts";
export * from "./trail.ts";

/** Makes `attempt`. */
export function workerMain(attempt: Attempt): Outcome {
  return makeAttempt(attempt);
}
