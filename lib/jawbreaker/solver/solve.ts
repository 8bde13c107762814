/** The solver as a plain function. */

import { InputError } from "../../common/input_error.ts";
import type { Board } from "../board.ts";
import { RULES, type Rules } from "../rules.ts";
import { makeAttempt } from "./attempt.ts";
import { type Limit, Player, type SearchOptions, type Solution } from "./player.ts";

/**
 * Searches on this thread, up to `limit`, for the best game on `board` under `rules`, one of
 * `RULES`. It returns early once a game is proved optimal. Throws an `InputError` for other rules,
 * a limit that is not a positive number, or an opening in `options` that is not legal.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { parseBoard, RULES, solve } from "../mod.ts";
 *
 * const { score, isOptimal } = solve(parseBoard("121\n212"), RULES.jawbreaker, { seconds: 1 });
 * assert.deepEqual({ score, isOptimal }, { score: 8, isOptimal: true });
 * ```
 */
export function solve(
  board: Board,
  rules: Rules = RULES.jawbreaker,
  limit: Limit = { seconds: 1 },
  options: SearchOptions = {},
): Solution {
  if (!Object.values(RULES).includes(rules)) {
    throw new InputError("the solver knows only the rule sets in RULES");
  }
  const amount = "work" in limit ? limit.work : limit.seconds;
  if (!(amount > 0 && Number.isFinite(amount))) {
    throw new InputError(`the solver's limit must be a number above 0, not ${amount}`);
  }
  const player = new Player(board, rules, limit, options, 1);
  for (const planner of player.play()) {
    for (let attempt; (attempt = planner.next());) planner.record(attempt, makeAttempt(attempt));
  }
  return player.solution;
}
