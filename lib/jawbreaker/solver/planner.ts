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
  readonly guess: Int32Array;
  readonly budget: Budget;
  /** How many attempts are made at once. */
  readonly threads: number;
  readonly random: Random;
  /** Is told each score that is the best so far. */
  readonly onImprovement?: (score: number) => void;
}

export const TUNE = {
  fresh: 0.25,
  w1: 400,
  w2: 120,
  improve: 0.45,
  pop: 400,
  temp: 0.015,
  halve: 0.7,
};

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

/** One of the games that are being improved, with the best score that it has had. */
interface Candidate {
  line: Line;
  peak: number;
  /** How many attempts have been made on it. */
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
  #candidates: Candidate[] = [];
  /** The candidate that each unfinished attempt is improving. */
  readonly #subjects = new Map<Attempt, Candidate>();
  /** The searching attempts that have ended: their number, work, share of the budget and greatest effort. */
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
    this.best = { moves: guess, score: -Infinity };
    const first = this.#attempt("quick", this.best, 0, 1), outcome = makeAttempt(first);
    this.record(first, outcome);
    this.#reserve = budget.shareOf(
      0,
      outcome.milliseconds * ENDING_SHARE + this.best.moves.length * MILLISECONDS_PER_MOVE,
    );
  }

  /** Whether the best game so far is proved the best there is. */
  get isOptimal(): boolean {
    return this.#isProved || this.best.score === this.#bound;
  }

  /** Returns the next attempt to make, unless the search is over. */
  next(): Attempt | undefined {
    const { budget, threads } = this.#assignment, { progress } = budget;
    const left = 1 - progress - this.#reserve, ended = this.#ended;
    if (left <= 0 || this.isOptimal) return undefined;
    if (this.#wantsExhaustive && ended.count >= EXHAUSTIVE_ATTEMPT.after) {
      this.#wantsExhaustive = false;
      return this.#attempt("exhaustive", this.best, 0, left * EXHAUSTIVE_ATTEMPT.share);
    }
    if (ended.count === 0) return this.#attempt("fresh", this.best, this.#items, left);

    // Width and the number of searches grow alike. Luck evens out on a large board, so width counts for more there.
    const perThread = ended.work / ended.share, total = perThread * threads;
    const divisor = this.#assignment.rules.smallestSet === 1 ? TUNE.w1 : TUNE.w2;
    const ideal = this.#items * Math.sqrt(total * this.#items) / divisor;
    const limit = Math.min(perThread * left * SAFE_SHARE, ended.effort * WIDENING);
    if (progress < TUNE.fresh || (ended.effort * 2 < Math.min(ideal, limit))) {
      return this.#attempt("fresh", this.best, Math.min(ideal, limit), left);
    }
    const since = (progress - TUNE.fresh) / (1 - TUNE.fresh);
    const candidate = this.#chooseCandidate(
      (Math.sqrt(total) / TUNE.pop + 1) ** (1 - since / TUNE.halve),
    );
    const attempt = {
      ...this.#attempt("improve", candidate.line, Math.min(ideal * TUNE.improve, limit / 2), left),
      quota: Math.min(total * QUOTA.share, QUOTA.max),
      temperature: Math.abs(candidate.peak) * TUNE.temp * (1 - since),
    };
    this.#subjects.set(attempt, candidate);
    return attempt;
  }

  /** Learns from the `outcome` of an `attempt` that `next` returned. */
  record(attempt: Attempt, { best, latest, isExhaustive, work, milliseconds }: Outcome): void {
    const { budget, onImprovement } = this.#assignment, ended = this.#ended;
    budget.work += work;
    this.#isProved ||= isExhaustive ?? false;
    if (best.score > this.best.score) {
      this.best = best;
      onImprovement?.(best.score);
    }
    const subject = this.#subjects.get(attempt);
    this.#subjects.delete(attempt);
    if (!subject) this.#candidates.push({ line: best, peak: best.score, attempts: 0 });
    else {
      // Another thread may have moved the same candidate on meanwhile.
      if (subject.line === attempt.line || latest.score > subject.line.score) subject.line = latest;
      subject.peak = Math.max(subject.peak, best.score);
    }
    if (attempt.effort === 0) return;
    ended.count++;
    ended.work += work;
    ended.share += budget.shareOf(work, milliseconds);
    ended.effort = Math.max(ended.effort, attempt.effort);
  }

  /** Drops all but about `count` of the best candidates, and returns the one whose turn it is. */
  #chooseCandidate(count: number): Candidate {
    this.#candidates = this.#candidates.sort((a, b) => b.peak - a.peak).slice(
      0,
      Math.max(1, Math.round(count)),
    );
    const candidate = this.#candidates.reduce((a, b) => b.attempts < a.attempts ? b : a);
    candidate.attempts++;
    return candidate;
  }

  /** Describes an attempt of that `kind` on `line`, with that `effort`, limited to a `share` of the budget. */
  #attempt(kind: Attempt["kind"], line: Line, effort: number, share: number): Attempt {
    const { board, rules, budget, threads, random } = this.#assignment;
    const allowance = budget.part(share), seed = random.below(2 ** 32);
    const memory = MEMORY / (kind === "exhaustive" ? 1 : threads);
    return { board, rules, kind, line, effort, quota: 0, temperature: 0, allowance, memory, seed };
  }
}
