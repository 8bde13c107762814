/** The solver's part in a match: hints, autoplay and the game to compare with. */

import type { Cell } from "../board.ts";
import { Match } from "../match.ts";
import type { Setup } from "../setup.ts";

/**
 * Resolves to the moves that finish a game from `setup` after the `opening`, found in about
 * `seconds` without blocking this thread. With `untilReveal` they stop at the first that shows a
 * new column. Once `signal` aborts, the result is not wanted.
 */
export type Search = (
  setup: Setup,
  opening: readonly Cell[],
  seconds: number,
  options: { readonly signal: AbortSignal; readonly untilReveal: boolean },
) => Promise<readonly Cell[]>;

/** Moves to go on with. */
export interface Plan {
  readonly moves: readonly Cell[];
  /** The final score that they lead to, unless that depends on columns not yet seen. */
  readonly score?: number;
}

/**
 * The solver's advice on one setup. It remembers the games that it has found and offers the best
 * one that begins with the player's moves, so the score on offer never drops while the advice is
 * followed. Under rules that refill it remembers no hint, since their final scores are hidden.
 */
export class Hints {
  readonly #setup: Setup;
  readonly #search: Search;
  /** Complete games, from the first move. */
  readonly #games: Required<Plan>[] = [];
  #hasSolved = false;

  /** Advises on games from `setup` with the help of `search`. */
  constructor(setup: Setup, search: Search) {
    this.#setup = setup;
    this.#search = search;
  }

  /** Searches for `seconds`, unless `signal` aborts, for how to go on after `played`. */
  async advise(played: readonly Cell[], seconds: number, signal: AbortSignal): Promise<Plan> {
    const untilReveal = this.#setup.rules.refill ?? false;
    const moves = await this.#search(this.#setup, played, seconds, { signal, untilReveal });
    if (untilReveal || signal.aborted) return { moves };
    this.#remember([...played, ...moves]);
    return this.#bestAfter(played);
  }

  /** Resolves to the best whole game known, searching once for `seconds` or until `signal`. */
  async solve(seconds: number, signal: AbortSignal): Promise<Plan> {
    if (!this.#hasSolved) {
      const moves = await this.#search(this.#setup, [], seconds, { signal, untilReveal: false });
      if (signal.aborted) return { moves };
      this.#remember(moves);
      this.#hasSolved = true;
    }
    return this.#bestAfter([]);
  }

  /** Adds the whole game of `moves`, naming each move as a match does. */
  #remember(moves: readonly Cell[]): void {
    const match = new Match(this.#setup);
    for (const move of moves) match.take(move);
    this.#games.push({ moves: match.moves, score: match.game.score });
  }

  /** Returns the rest of the best game that starts with `played`, the oldest among equals. */
  #bestAfter(played: readonly Cell[]): Plan {
    const best = this.#games
      .filter(({ moves }) => played.every((move, i) => isSame(move, moves[i])))
      .reduce((best, game) => game.score > best.score ? game : best);
    return { moves: best.moves.slice(played.length), score: best.score };
  }
}

/** Tells whether `a` and `b`, which may be missing, are one cell. */
function isSame(a: Cell, b?: Cell): boolean {
  return a.row === b?.row && a.column === b.column;
}
