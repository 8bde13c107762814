/** What the solver's tests share. */

import assert from "node:assert/strict";
import type { Random } from "../../../lib/common/random.ts";
import { type Board, dealBoard, type Rules, type Solution } from "../../../lib/jawbreaker/mod.ts";
import { Game } from "../../../lib/jawbreaker/game.ts";

/** Returns a `random` board of that size, whose columns may be short or empty. */
export function unevenBoard(random: Random, rows: number, columns: number, colors: number): Board {
  const board = dealBoard({ seed: random.below(2 ** 32), rows, columns, colors });
  for (let x = 0; x < columns; x++) {
    const gap = random.below(4) === 0 ? random.below(rows + 1) : 0;
    for (let y = 0; y < gap; y++) board.cells[y * columns + x] = 0;
  }
  return board;
}

/** Asserts that `solution` is a whole game on `board`, `rules` and `seed` that earns its score. */
export function assertReplays(board: Board, rules: Rules, solution: Solution, seed = 0): void {
  const game = new Game(board, rules, seed);
  for (const move of solution.moves) game.play(move);
  assert.deepEqual([game.isOver, game.score], [true, solution.score]);
}
