/** A plain memoised search that shares nothing with the solver, and positions to try it on. */

import type { Random } from "../../lib/common/random.ts";

const verdicts = new Map<string, boolean>();

/** Returns every winning move of `position`, leftmost first. */
export function referenceMoves(position: readonly number[]) {
  return position.flatMap((height, column) =>
    Array.from({ length: height }, (_, row) => ({
      square: { row, column },
      position: position.map((h, c) => c < column ? h : Math.min(h, row)),
    }))
  ).filter((move) => referenceLoses(move.position));
}

/** Tells whether the player to move loses `position`. The empty board is a win. */
export function referenceLoses(position: readonly number[]): boolean {
  const heights = position.filter(Boolean);
  const key = heights.join();
  if (!verdicts.has(key)) verdicts.set(key, key !== "" && referenceMoves(heights).length === 0);
  return verdicts.get(key)!;
}

/** Returns every position that fits inside `board`, other than the empty one. */
export function positionsInside(board: readonly number[]): number[][] {
  const extend = (start: number[]): number[][] =>
    start.length === board.length ? [start] : Array.from(
      { length: Math.min(board[start.length], start.at(-1) ?? Infinity) + 1 },
      (_, height) => extend([...start, height]),
    ).flat();
  return extend([]).slice(1);
}

/** Returns a position of up to `columns` columns, each from 1 to `rows` high. */
export function randomPosition(random: Random, rows: number, columns: number): number[] {
  const skew = random.pick([0.5, 1, 3]);
  const height = () => 1 + Math.floor(random.fraction() ** skew * rows);
  return Array.from({ length: 1 + random.below(columns) }, height).sort((a, b) => b - a);
}
