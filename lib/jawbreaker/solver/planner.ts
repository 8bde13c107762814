/** Sharing out the time or work among attempts on one board, and keeping the best game. */

import type { Random } from "../../common/random.ts";
import type { Board } from "../board.ts";
import { Game } from "../game.ts";
import type { Rules } from "../rules.ts";
import { type Attempt, type Line, makeAttempt, type Outcome } from "./attempt.ts";
import { upperBound } from "./beam.ts";
import type { Budget } from "./budget.ts";
import { countItems } from "./completion.ts";

/** What a planner is given. */
export interface Assignment {
  readonly board: Board;
  /** They must bring no new columns. */
  readonly rules: Rules;
  /** Moves that may make a good game, as in `Playout.moves`. */
  readonly guess: ArrayLike<number>;
  readonly budget: Budget;
  /** How many attempts are made at once. */
  readonly threads: number;
  readonly random: Random;
  /** Is told each score that is the best so far. */
  readonly onImprovement?: (score: number) => void;
}

/**
 * Width and the number of searches grow alike: a fresh search is as wide as the root of all the
 * work times the number of items, over this divisor for the rules' smallest set. Luck evens out on
 * a large board, so width counts for more there.
 */
const WIDTH_DIVISOR = { 1: 300, 2: 170 } as const;

/**
 * Fresh searches are made until the progress `start`. After that, each search has this share of
 * their `effort`. The candidates are at first the root of all the work over `divisor`, and dwindle
 * to one by the progress `end`.
 */
const IMPROVING = { start: 0.25, end: 0.85, effort: 0.45, divisor: 140 } as const;

/** A search is planned to take at most this share of what is left, so that it ends in time. */
const SAFE_SHARE = 0.5;

/** A search has at most this many times the effort of any that has ended, so results come early. */
const WIDENING = 4;

/** An attempt to improve a game goes on for this `share` of all the work, and at most `max`. */
const QUOTA = { share: 1 / 100, max: 50_000 } as const;

/**
 * Boards with at most so many `items`, by the rules' smallest set, get one exhaustive attempt, with
 * a `share` of what is left. It comes `after` a few others, which give it a score to beat.
 */
const EXHAUSTIVE_ATTEMPT = { items: { 1: 30, 2: 64 }, after: 4, share: 0.75 } as const;

/** The bytes that all the searches may hold at once. Until collected, old ones hold more. */
const MEMORY = 100 << 20;

/** The share of a quick game that cannot be cut short once it is begun. */
const ENDING_SHARE = 0.6;

/** What writing out one move takes, at most. */
const MILLISECONDS_PER_MOVE = 0.0003;

/** One of the games that are being improved, and how many attempts have been made on it. */
interface Candidate {
  line: Line;
  attempts: number;
}

/**
 * Plans the attempts on one board. The first are fresh searches. The best of their games are then
 * improved in turn, and the worse ones dropped as time passes, as in successive halving.
 */
export class Planner {
  /** The best game so far. */
  best: Line;
  readonly #assignment: Assignment;
  readonly #items: number;
  readonly #bound: number;
  /** The share of the budget that is kept back, so that the last attempt can end its game. */
  readonly #reserve: number;
  readonly #candidates: Candidate[] = [];
  /** The candidate that each unfinished attempt is improving. */
  readonly #subjects = new Map<Attempt, Candidate>();
  /** The searches that have ended: their number, work, share of the budget and top effort. */
  readonly #ended = { count: 0, work: 0, share: 0, effort: 0 };
  #isProved = false;
  #wantsExhaustive: boolean;

  /** Plays one quick game, and prepares for the rest of the `assignment`. */
  constructor(assignment: Assignment) {
    const { board, rules, guess, budget } = this.#assignment = assignment;
    const { counts } = new Game(board, rules);
    this.#items = countItems(counts);
    this.#bound = upperBound(rules, counts);
    this.#wantsExhaustive = this.#items <= EXHAUSTIVE_ATTEMPT.items[rules.smallestSet];
    this.best = { moves: Int32Array.from(guess), score: -Infinity };
    const first = this.#attempt("quick", this.best, 0, 1), outcome = makeAttempt(first);
    this.record(first, outcome);
    const writing = this.best.moves.length * MILLISECONDS_PER_MOVE;
    this.#reserve = budget.shareOf(0, outcome.milliseconds * ENDING_SHARE + writing);
  }

  /** Whether the best game so far is proved the best there is. */
  get isOptimal(): boolean {
    return this.#isProved || this.best.score === this.#bound;
  }

  /** Returns the next attempt to make, unless the search is over. */
  next(): Attempt | undefined {
    const { rules, budget, threads } = this.#assignment, { progress } = budget;
    const left = 1 - progress - this.#reserve, ended = this.#ended;
    if (left <= 0 || this.isOptimal) return undefined;
    if (this.#wantsExhaustive && ended.count >= EXHAUSTIVE_ATTEMPT.after) {
      this.#wantsExhaustive = false;
      return this.#attempt("exhaustive", this.best, 0, left * EXHAUSTIVE_ATTEMPT.share);
    }
    if (ended.count === 0) return this.#attempt("fresh", this.best, this.#items, left);

    const perThread = ended.work / ended.share, total = perThread * threads;
    const ideal = this.#items * Math.sqrt(total * this.#items) / WIDTH_DIVISOR[rules.smallestSet];
    const effort = Math.min(ideal, perThread * left * SAFE_SHARE, ended.effort * WIDENING);
    const { start, end, divisor } = IMPROVING;
    if (progress < start || effort > ended.effort * 2) {
      return this.#attempt("fresh", this.best, effort, left);
    }
    const count = (1 + Math.sqrt(total) / divisor) ** ((end - progress) / (end - start));
    const candidate = this.#chooseCandidate(Math.max(1, Math.round(count)));
    const quota = Math.min(total * QUOTA.share, QUOTA.max);
    const attempt = this.#attempt(
      "improve",
      candidate.line,
      effort * IMPROVING.effort,
      left,
      quota,
    );
    this.#subjects.set(attempt, candidate);
    return attempt;
  }

  /** Learns from the `outcome` of an `attempt` that `next` returned. */
  record(attempt: Attempt, { best, isExhaustive, work, milliseconds }: Outcome): void {
    const { budget, onImprovement } = this.#assignment, ended = this.#ended;
    budget.work += work;
    this.#isProved ||= isExhaustive ?? false;
    if (best.score > this.best.score) {
      this.best = best;
      onImprovement?.(best.score);
    }
    const subject = this.#subjects.get(attempt);
    this.#subjects.delete(attempt);
    if (!subject) this.#candidates.push({ line: best, attempts: 0 });
    else if (best.score >= subject.line.score) subject.line = best;
    if (attempt.effort === 0) return;
    ended.count++;
    ended.work += work;
    ended.share += budget.shareOf(work, milliseconds);
    ended.effort = Math.max(ended.effort, attempt.effort);
  }

  /** Drops all but `count` of the best candidates, and returns the one whose turn it is. */
  #chooseCandidate(count: number): Candidate {
    this.#candidates.sort((a, b) => b.line.score - a.line.score).splice(count);
    const candidate = this.#candidates.reduce((a, b) => b.attempts < a.attempts ? b : a);
    candidate.attempts++;
    return candidate;
  }

  /** Returns the `Attempt` that has these fields, and is allowed a `share` of the budget. */
  #attempt(kind: Attempt["kind"], line: Line, effort: number, share: number, quota = 0): Attempt {
    const { board, rules, budget, threads, random } = this.#assignment;
    const allowance = budget.part(share), seed = random.below(2 ** 32);
    const memory = MEMORY / (kind === "exhaustive" ? 1 : threads);
    return { board, rules, kind, line, effort, quota, allowance, memory, seed };
  }
}
