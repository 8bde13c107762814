/** The solver as a player: from a game's opening to its end, knowing only what a player can. */

import { Random } from "../../common/random.ts";
import type { Board, Cell } from "../board.ts";
import { Game } from "../game.ts";
import type { Rules } from "../rules.ts";
import { Budget, now } from "./budget.ts";
import { Planner } from "./planner.ts";
import { cellAt, Playout } from "./playout.ts";

/** How long to search. */
export type Limit =
  | {
    /** Wall-clock time, above 0. */
    readonly seconds: number;
  }
  | {
    /** About how many positions to examine. Equal work gives the same game. */
    readonly work: number;
  };

/** What else a search can be told. */
export interface SearchOptions {
  /** The seed of the new columns, under rules that have them. It is 0 if not given. */
  readonly seed?: number;
  /** The moves that the game must start with. */
  readonly opening?: readonly Cell[];
  /** Decides the search's random choices: a whole number from 0 to 2^32 - 1, and 1 if not given. */
  readonly searchSeed?: number;
  /** Is told the score of each whole game that is the best so far. */
  readonly onImprovement?: (score: number) => void;
}

/** The best game found. */
export interface Solution {
  /** Its moves, from the first of any opening to the end of the game. */
  readonly moves: readonly Cell[];
  /** Its final score. */
  readonly score: number;
  /** Whether it is proved that no game with that opening scores more. */
  readonly isOptimal: boolean;
}

/**
 * While new columns are to come, each plan gets this `share` of what is left of the limit, and is
 * charged a `penalty` for each item that it leaves, since emptier boards bring more columns.
 */
const ONLINE = { share: 1 / 8, penalty: 10 } as const;

/** Plays one game. It leaves the attempts to its caller, who may have threads for them. */
export class Player {
  readonly budget: Budget;
  readonly #playout: Playout;
  readonly #board: Board;
  readonly #options: SearchOptions;
  readonly #random: Random;
  readonly #threads: number;
  #isOptimal = false;

  /**
   * Starts to spend `limit` on `board` under `rules`, making attempts on that many `threads`.
   * Throws an `InputError` if the opening in `options` is not legal.
   */
  constructor(board: Board, rules: Rules, limit: Limit, options: SearchOptions, threads: number) {
    this.budget = new Budget(
      "work" in limit
        ? { work: limit.work, deadline: Infinity }
        : { work: Infinity, deadline: now() + limit.seconds * 1000 },
    );
    this.#playout = new Playout(board, new Game(board, rules, options.seed));
    for (const move of options.opening ?? []) this.#playout.game.play(move);
    this.#board = board;
    this.#options = options;
    this.#random = new Random(options.searchSeed ?? 1);
    this.#threads = threads;
  }

  /** The game so far. */
  get solution(): Solution {
    const { moves, game } = this.#playout, { opening = [] } = this.#options;
    const cells = moves.map((place) => cellAt(this.#board, place));
    return { moves: [...opening, ...cells], score: game.score, isOptimal: this.#isOptimal };
  }

  /**
   * Plays the game, yielding each planner whose attempts must be made before it goes on. With
   * `untilReveal` it stops at the first move that brings a column. If `signal` aborts, it hurries.
   */
  *play(untilReveal = false, signal?: AbortSignal): Generator<Planner, void> {
    const playout = this.#playout, { game } = playout, { onImprovement } = this.#options;
    if (game.nextColumn.length > 0) {
      yield* this.#playOnline(untilReveal, signal);
      return onImprovement?.(game.score);
    }
    const { points } = game, rules = { ...game.rules, refill: false };
    const report = (score: number): void => onImprovement?.(points + score);
    const planner = this.#plan(rules, this.budget, [], report);
    yield planner;
    for (const move of planner.best.moves) playout.play(move);
    this.#isOptimal = planner.isOptimal;
  }

  /**
   * As `play`, while new columns are to come. Each plan is made for the items on the board alone,
   * and is followed only until a column arrives.
   */
  *#playOnline(untilReveal: boolean, signal?: AbortSignal): Generator<Planner, void> {
    const playout = this.#playout, { game } = playout, { budget } = this;
    const rules: Rules = { ...game.rules, refill: false, leftoverPenalty: [0, ONLINE.penalty, 0] };
    let guess: ArrayLike<number> = [];
    do {
      const share = untilReveal ? 1 : ONLINE.share * (1 - budget.progress);
      const turn = new Budget(budget.part(Math.max(share, Number.EPSILON)));
      const planner = this.#plan(rules, turn, guess), { columnsAdded } = game;
      yield planner;
      budget.work += turn.work;
      const { moves } = planner.best;
      let played = 0;
      while (played < moves.length && game.columnsAdded === columnsAdded) {
        playout.play(moves[played++]);
      }
      guess = moves.subarray(played);
      if (untilReveal) return;
    } while (!game.isOver && !budget.isSpent && !signal?.aborted);
    playout.hurry(budget);
  }

  /** Returns a planner for the present board under `rules`, with the rest of an `Assignment`. */
  #plan(
    rules: Rules,
    budget: Budget,
    guess: ArrayLike<number>,
    onImprovement?: (score: number) => void,
  ): Planner {
    const { board } = this.#playout.game, threads = this.#threads, random = this.#random;
    return new Planner({ board, rules, guess, budget, threads, random, onImprovement });
  }
}
