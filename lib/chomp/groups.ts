/** Choosing which boards of a batch share a sweep. */

import { InputError } from "../common/input_error.ts";
import { envelope, type Lines } from "./shape.ts";
import { countPositions, type Plan } from "./sweep/plan.ts";

/** Some neighbours in a list of boards. */
export interface Group {
  readonly count: number;
  /** The sweep that they share. A board on its own has none. */
  readonly plan?: Plan;
}

const SETUP_COST = 100_000; // of any sweep, as the number of positions that take as long

/** Compares boards `a` and `b`, so that those of similar shape sort together. */
export function bySimilarity(a: Lines, b: Lines): number {
  return a.length - b.length || a[0] - b[0];
}

/**
 * Yields groups that cover `boards`, which are sorted `bySimilarity`, in order. They are one group
 * if a sweep of their envelope pays and `planFor` can plan it; otherwise each half is tried.
 */
export function* groupBoards(
  boards: readonly Lines[],
  planFor: (outer: Lines) => Plan | InputError,
): Generator<Group, void> {
  if (boards.length === 1) yield { count: 1 };
  if (boards.length <= 1) return;
  const outer = envelope(boards);
  let excess = countPositions(outer); // over the cost of sweeping them one by one
  const pays = boards.some((lines) => (excess -= countPositions(lines) + SETUP_COST) < 0);
  const plan = pays ? planFor(outer) : undefined;
  if (plan && !(plan instanceof InputError)) return yield { count: boards.length, plan };
  yield* groupBoards(boards.slice(0, boards.length >> 1), planFor);
  yield* groupBoards(boards.slice(boards.length >> 1), planFor);
}
