/** The shapes that need no search. */

import type { Cut, Lines, Route } from "./shape.ts";

/** Returns every winning cut of `lines`, or undefined if no theorem covers them. */
export function provenCuts(lines: Lines): Cut[] | undefined {
  if (isHook(lines)) return hookCuts(lines[0] - 1, lines.length - 1);
  if (lines.length === 2) return twoLineCuts(lines[0], lines[1]);
  // A square wins by leaving a hook with equal arms. Any other bite allows that same reply, or
  // leaves a rectangle, which the player to move wins by strategy stealing.
  const isSquare = lines[0] === lines.length && lines.at(-1) === lines.length;
  return isSquare ? [{ line: 1, length: 1 }] : undefined;
}

/** Returns the number of losers inside `lines`, or undefined if no theorem covers all of them. */
export function provenCount(lines: Lines): number | undefined {
  if (isHook(lines)) return Math.min(lines[0], lines.length);
  return lines.length === 2 ? Math.min(lines[0], lines[1] + 1) : undefined;
}

/** Yields each loser inside `lines`, which `provenCount` covers, smallest first, in one array. */
export function* provenLosers(lines: Lines): Generator<Int32Array, void> {
  const loser = new Int32Array(lines.length);
  for (let first = 1, count = provenCount(lines)!; first <= count; first++) {
    if (isHook(lines)) loser[first - 1] = 1;
    else loser[1] = first - 1;
    loser[0] = first;
    yield loser;
  }
}

/** Yields each move of the loser `lines`, which `provenCount` covers, with its reply, once. */
export function* provenPairs(lines: Lines): Generator<Route, void> {
  for (let length = 1; length < lines[0]; length++) {
    const reply = isHook(lines) ? { line: length, length: 0 } : { line: 1, length: length - 1 };
    yield [{ line: 0, length }, reply];
  }
}

/** Tells whether `lines` are an L: two arms, one square thick, which may be empty. */
function isHook(lines: Lines): boolean {
  return lines.length === 1 || lines[1] === 1;
}

/** An L is Nim on two heaps, its arms `along` and `across` the lines: equal arms lose. */
function hookCuts(along: number, across: number): Cut[] {
  if (along === across) return [];
  return [along > across ? { line: 0, length: across + 1 } : { line: along + 1, length: 0 }];
}

/** Two lines lose when `first` is `second` + 1: every move breaks that, and one restores it. */
function twoLineCuts(first: number, second: number): Cut[] {
  if (first === second + 1) return [];
  return [first === second ? { line: 1, length: second - 1 } : { line: 0, length: second + 1 }];
}
