/** The solver's part in a match: hints, autoplay and the score to compare with. */

import type { Board, Cell } from "../board.ts";
import type { Rules } from "../rules.ts";
import { Match } from "./match.ts";

/**
 * Resolves to the moves of a complete game from `board`, found in about `seconds` without blocking
 * this thread. Once `signal` aborts, the result is not wanted.
 */
export type Search = (
  board: Board,
  rules: Rules,
  seconds: number,
  signal: AbortSignal,
) => Promise<readonly Cell[]>;

/** A way to finish a match. */
export interface Plan {
  readonly moves: readonly Cell[];
  /** The final score that it leads to. */
  readonly score: number;
}

/**
 * Advises on one match. It remembers the games that it has found and offers the best one that
 * begins with the player's moves, so the score on offer never drops while the advice is followed.
 */
export class Coach {
  readonly #match: Match;
  readonly #search: Search;
  /** Complete games, from the first move. */
  readonly #games: Plan[] = [];

  /** Advises on `match` with the help of `search`. */
  constructor(match: Match, search: Search) {
    this.#match = match;
    this.#search = search;
  }

  /** Searches for `seconds`, unless `signal` aborts, and resolves to the best way to go on. */
  advise(seconds: number, signal: AbortSignal): Promise<Plan> {
    return this.#finish([...this.#match.moves], this.#match.game.board, seconds, signal);
  }

  /** Searches for `seconds`, unless `signal` aborts, and resolves to the best whole game known. */
  solve(seconds: number, signal: AbortSignal): Promise<Plan> {
    return this.#finish([], this.#match.setup.board, seconds, signal);
  }

  /** Searches from `board`, where the moves `played` lead, and returns the best plan from there. */
  async #finish(
    played: readonly Cell[],
    board: Board,
    seconds: number,
    signal: AbortSignal,
  ): Promise<Plan> {
    const found = await this.#search(board, this.#match.setup.rules, seconds, signal);
    const trial = new Match(this.#match.setup);
    for (const move of [...played, ...found]) trial.take(move);
    const fresh = { moves: trial.moves, score: trial.game.score };
    const best = this.#games
      .filter(({ moves }) => played.every((move, i) => isSame(move, moves[i])))
      .reduce((best, game) => game.score >= best.score ? game : best, fresh);
    if (best === fresh) this.#games.push(fresh);
    return { moves: best.moves.slice(played.length), score: best.score };
  }
}

/** Tells whether `a` and `b`, which may be missing, are one cell. */
function isSame(a: Cell, b?: Cell): boolean {
  return a.row === b?.row && a.column === b.column;
}
