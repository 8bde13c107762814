/**
 * An exact solver for Chomp. A position is its column heights from left to right.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { formatPosition, parsePosition, Solver } from "./mod.ts";
 *
 * const { moves } = new Solver().solve(parsePosition("3x5").position);
 * assert.equal(formatPosition(moves[0].position), "33322");
 * ```
 *
 * @module
 */

export { InputError } from "../common/input_error.ts";
export { formatPosition, type Notation, parsePosition, type WrittenPosition } from "./notation.ts";
export type { Position, Square } from "./position.ts";
export {
  type Explanation,
  type Move,
  type Opening,
  type Reply,
  type Solution,
  Solver,
  type SolverOptions,
} from "./solver.ts";
