/** Simple strategies that the solver is measured against. */

import { type Board, type Cell, Game, type Rules } from "../../../lib/jawbreaker/mod.ts";

/** A set that can be removed. */
interface Move {
  readonly cell: Cell;
  readonly color: number;
  readonly size: number;
}

/** Returns the score of always taking the largest set on `board`, under `rules` and `seed`. */
export function greedyScore(board: Board, rules: Rules, seed = 0): number {
  return playOut(new Game(board, rules, seed), ({ size }) => size);
}

/**
 * Returns the best score of plain play on `board` under `rules`: it saves one colour, always takes
 * the smallest set of another if it can, and otherwise takes the largest set of the saved one.
 */
export function plainScore(board: Board, rules: Rules, seed = 0): number {
  const scores = Array.from(board.symbols, (_, i) =>
    playOut(
      new Game(board, rules, seed),
      ({ color, size }) => color === i + 1 ? size - 2 * board.cells.length : -size,
    ));
  return Math.max(...scores);
}

/** Always plays in `game` the first move of those that `rank` highest. Returns the final score. */
function playOut(game: Game, rank: (move: Move) => number): number {
  for (let moves; (moves = movesOf(game)).length > 0;) {
    game.play(moves.reduce((best, move) => rank(move) > rank(best) ? move : best).cell);
  }
  return game.score;
}

/** Returns the moves that `game` allows, in reading order. */
function movesOf(game: Game): Move[] {
  const { cells, columns } = game.board, moves: Move[] = [];
  const erase = (i: number, color: number): number => {
    if (cells[i] !== color) return 0;
    cells[i] = 0;
    const left = i % columns > 0 ? erase(i - 1, color) : 0;
    const right = (i + 1) % columns > 0 ? erase(i + 1, color) : 0;
    const below = i + columns < cells.length ? erase(i + columns, color) : 0;
    return 1 + left + right + below + (i >= columns ? erase(i - columns, color) : 0);
  };
  for (let i = 0; i < cells.length; i++) {
    const color = cells[i], size = color === 0 ? 0 : erase(i, color);
    if (size < game.rules.smallestSet) continue;
    moves.push({
      cell: { row: Math.floor(i / columns) + 1, column: i % columns + 1 },
      color,
      size,
    });
  }
  return moves;
}
