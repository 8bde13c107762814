/** Sharing out the time or work among attempts, and keeping the best game. */

import { Random } from "../../common/random.ts";
import type { Board, Cell } from "../board.ts";
import { Game } from "../game.ts";
import type { Rules } from "../rules.ts";
import { type Attempt, makeAttempt, type Outcome } from "./attempt.ts";
import { RING, upperBound } from "./beam.ts";
import { now } from "./budget.ts";
import { unpackMove } from "./playout.ts";
import { draw } from "./style.ts";

/** How long to search. */
export type Limit =
  | {
    /** Wall-clock time, above 0. */
    readonly seconds: number;
  }
  | {
    /** How many positions to examine. Equal work gives the same game. */
    readonly work: number;
  };

/** The best game found. */
export interface Solution {
  /** Its moves, to the end of the game. */
  readonly moves: readonly Cell[];
  /** Its final score. */
  readonly score: number;
  /** Whether it is proved that no game scores more. */
  readonly isOptimal: boolean;
}

/**
 * Width and the number of attempts grow alike. A search is as wide as the root of the width that
 * the whole allowance would buy, times the number of items, times this factor for the rules'
 * smallest set. Luck evens out on a large board, so width counts for more there.
 */
const WIDTH_FACTOR = { 1: 1 / 400, 2: 1 / 90 } as const;

/** `after` this progress, an attempt has this `chance` to keep a `cut` of the best game's moves. */
const RESUME = { after: 0.3, chance: 0.7, cut: [0.1, 0.85] } as const;

/** An attempt is planned to take at most this share of what is left, so that it ends in time. */
const SAFE_SHARE = 0.7;

/** A search is at most this many times as wide as any that has ended, so results come early. */
const WIDENING = 4;

/**
 * Boards with at most so many `items`, by the rules' smallest set, get one exact attempt, with a
 * `share` of what is left. It comes `after` a few others, which give it a score to beat.
 */
const EXACT = { items: { 1: 30, 2: 64 }, after: 4, share: 0.75 } as const;

/**
 * The bytes that all the searches may hold at once, and what they need for each unit of width.
 * Those that have ended can hold several times as much until they are collected.
 */
const MEMORY = { total: 100 << 20, perItem: 24, perSlot: 64, perColumn: 4 } as const;

/** The share of a quick game that cannot be cut short once it is begun. */
const ENDING_SHARE = 0.4;

/** What writing out one move takes, at most. */
const MILLISECONDS_PER_MOVE = 0.0003;

/** Plans the attempts on one board. Costs are shares of one thread's whole allowance. */
export class Planner {
  readonly #board: Board;
  readonly #rules: Rules;
  readonly #threads: number;
  readonly #start = now();
  readonly #milliseconds: number;
  readonly #work: number;
  readonly #bound: number;
  readonly #widest: number;
  readonly #widthFactor: number;
  readonly #random = new Random(1);
  /** What is kept back so that the last attempt can end its game. */
  readonly #reserve: number;
  /** The usual attempts at a whole game that have ended: their totals, and the widest. */
  readonly #ended = { count: 0, cost: 0, width: 0, widest: 0 };
  #workDone = 0;
  #best: Required<Outcome>["game"] = { moves: new Int32Array(), score: -Infinity };
  #isProved = false;
  #wantsExact: boolean;

  /** Plays one quick game on `board` under `rules`, and plans to reach `limit` on `threads`. */
  constructor(board: Board, rules: Rules, limit: Limit, threads: number) {
    this.#board = board;
    this.#rules = rules;
    this.#threads = threads;
    this.#work = "work" in limit ? limit.work : Infinity;
    this.#milliseconds = "seconds" in limit ? limit.seconds * 1000 : Infinity;
    const { counts } = new Game(board, rules);
    const items = counts.reduce((sum, count) => sum + count, 0);
    this.#bound = upperBound(rules, counts);
    this.#wantsExact = items <= EXACT.items[rules.smallestSet];
    this.#widthFactor = items * WIDTH_FACTOR[rules.smallestSet];
    const slotBytes = MEMORY.perSlot + MEMORY.perColumn * (board.columns + counts.length);
    const widthBytes = MEMORY.perItem * items + 2 * RING * slotBytes;
    this.#widest = Math.ceil(MEMORY.total / widthBytes);
    const first = this.#attempt("quick", 0, 0);
    const outcome = makeAttempt(first);
    this.record(first, outcome);
    this.#reserve = this.#costOf(outcome) * ENDING_SHARE;
    this.#milliseconds -= this.#best.moves.length * MILLISECONDS_PER_MOVE;
  }

  /** The best score so far. */
  get score(): number {
    return this.#best.score;
  }

  /** Whether the best game so far is proved the best there is. */
  get isOptimal(): boolean {
    return this.#isProved || this.#best.score === this.#bound;
  }

  /** The best game so far. */
  get solution(): Solution {
    const moves = Array.from(this.#best.moves, unpackMove);
    return { moves, score: this.score, isOptimal: this.isOptimal };
  }

  /** The share of the allowance that is used up, from 0 to 1. */
  get progress(): number {
    const elapsed = (now() - this.#start) / Math.max(this.#milliseconds, 1);
    return Math.min(1, Math.max(elapsed, this.#workDone / this.#work));
  }

  /** Returns the next attempt to make, unless the search is over. */
  next(): Attempt | undefined {
    const left = 1 - this.progress - this.#reserve;
    if (left <= 0 || this.isOptimal) return undefined;
    if (this.#wantsExact && this.#ended.count >= EXACT.after) {
      this.#wantsExact = false;
      return this.#attempt("exact", this.#widest, 0, left * EXACT.share);
    }
    const resumes = this.progress > RESUME.after && this.#random.fraction() < RESUME.chance;
    const cut = resumes ? draw(RESUME.cut, this.#random) : 0;
    return this.#attempt("usual", this.#chooseWidth(left), cut, left);
  }

  /** Learns from the `outcome` of an `attempt` that `next` returned. */
  record(attempt: Attempt, outcome: Outcome): void {
    this.#workDone += outcome.positions;
    if (outcome.game && outcome.game.score > this.score) this.#best = outcome.game;
    if (attempt.opening.length > 0) return;
    this.#isProved ||= outcome.isExhaustive;
    if (attempt.kind !== "usual") return;
    this.#ended.count++;
    this.#ended.cost += this.#costOf(outcome);
    this.#ended.width += attempt.width;
    this.#ended.widest = Math.max(this.#ended.widest, attempt.width);
  }

  /** Returns the width for a usual attempt, when the share `left` of the allowance remains. */
  #chooseWidth(left: number): number {
    if (this.#ended.count === 0) return 1;
    const affordable = this.#ended.width / this.#ended.cost;
    const width = Math.min(
      this.#widthFactor * Math.sqrt(affordable * this.#threads),
      affordable * left * SAFE_SHARE,
      this.#ended.widest * WIDENING,
      this.#widest / this.#threads,
    );
    return Math.max(1, Math.floor(width));
  }

  /** Returns the share of the allowance that `outcome` took. */
  #costOf({ milliseconds, positions }: Outcome): number {
    return Math.max(milliseconds / this.#milliseconds, positions / this.#work);
  }

  /** Describes an attempt that keeps the share `cut` of the best game and costs at most `cost`. */
  #attempt(kind: Attempt["kind"], width: number, cut: number, cost = 1): Attempt {
    const { moves, score } = this.#best;
    return {
      board: this.#board,
      rules: this.#rules,
      opening: moves.slice(0, moves.length * cut),
      kind,
      width,
      seed: this.#random.below(2 ** 32),
      target: score,
      positions: this.#work * cost,
      deadline: now() + this.#milliseconds * cost,
    };
  }
}
