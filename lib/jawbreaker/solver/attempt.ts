/** One slice of the solver's work. It depends only on its description, so any thread can do it. */

import { Random } from "../../common/random.ts";
import type { Board } from "../board.ts";
import { Game } from "../game.ts";
import type { Rules } from "../rules.ts";
import { type Allowance, Budget, now } from "./budget.ts";
import { complete, searchExhaustively } from "./completion.ts";
import { Neighborhood } from "./neighborhood.ts";
import { BLUR, draw, drawOrder } from "./parameters.ts";
import { CELLS_PER_WORK, Playout } from "./playout.ts";

/** A whole game: its moves, as in `Playout.moves`, and its final score. */
export interface Line {
  readonly moves: Int32Array;
  readonly score: number;
}

/** What to try on a board under rules that bring no new columns. */
export interface Attempt {
  readonly board: Board;
  readonly rules: Rules;
  /**
   * `"quick"` follows `line` while it can and plays on with no search. `"fresh"` makes one search.
   * `"improve"` makes searches that each keep part of the best game, starting with `line`.
   * `"exhaustive"` tries every game that could beat `line`.
   */
  readonly kind: "quick" | "fresh" | "improve" | "exhaustive";
  readonly line: Line;
  /** About how much work each search is, and how much is done before no other is begun. */
  readonly effort: number;
  readonly quota: number;
  /** The limits, and the bytes that a search may hold. */
  readonly allowance: Allowance;
  readonly memory: number;
  /** Decides everything that is left to chance. */
  readonly seed: number;
}

/** What came of an attempt. */
export interface Outcome {
  /** The best game that it found. */
  readonly best: Line;
  /** Whether no game beats both the attempt's `line` and `best`. */
  readonly isExhaustive?: boolean;
  /** What was spent. */
  readonly work: number;
  readonly milliseconds: number;
}

type Finding = Omit<Outcome, "work" | "milliseconds">;

/** The chance of each choice that an attempt makes. */
export const CHANCE = {
  /** That a fresh search saves no colour, which suits small and many-coloured boards. */
  noSaving: 0.15,
  /** That what is kept of a game is its start, where a `Neighborhood` could be used. */
  prefix: 0.05,
  /** That the second colour is chosen anew. */
  newSecond: 0.3,
} as const;

/** The share of a game that a prefix keeps, and how far an effort varies, as a power of 2. */
export const VARIETY = { prefix: [0.1, 0.9], effort: [-1.5, 1] } as const;

/** Setting up a search costs this much work, and more for each cell. */
export const SETUP_WORK = { fixed: 30, perCell: 30 / CELLS_PER_WORK } as const;

/** Larger boards have too many windows for one to matter. */
export const MAX_TRACED_CELLS = 20_000;

/** Makes the `attempt`. */
export function makeAttempt(attempt: Attempt): Outcome {
  const budget = new Budget(attempt.allowance), random = new Random(attempt.seed);
  const found = attempt.kind === "improve"
    ? improve(attempt, budget, random)
    : playAfresh(attempt, budget, random);
  return { ...found, work: budget.work, milliseconds: now() - budget.start };
}

/** Makes an `attempt` that is one game from the start, within `budget`. */
export function playAfresh(attempt: Attempt, budget: Budget, random: Random): Finding {
  const { board, rules, kind, line, effort, memory } = attempt;
  const playout = new Playout(board, new Game(board, rules)), { game } = playout;
  let isExhaustive = game.isOver;
  budget.spend(setupWork(board));
  if (kind === "fresh") {
    const order = drawOrder(game.counts, BLUR[rules.smallestSet], random);
    const saves = random.fraction() >= CHANCE.noSaving;
    complete(playout, { order, saves, target: -Infinity, effort, budget, memory, random });
  } else if (kind === "exhaustive") {
    const found = searchExhaustively(board, rules, { target: line.score, budget, memory });
    playout.follow(found.moves ?? []);
    isExhaustive = found.isExhaustive;
  } else playout.follow(line.moves);
  playout.hurry(budget);
  return { best: lineOf(playout), isExhaustive };
}

/** Makes an `attempt` to improve a game, within `budget`, by large neighbourhood search. */
export function improve(attempt: Attempt, budget: Budget, random: Random): Finding {
  const { board, rules, memory } = attempt;
  const hasWindows = rules.smallestSet > 1 && !rules.slideRows &&
    board.cells.length <= MAX_TRACED_CELLS;
  let best = attempt.line, neighborhood: Neighborhood | undefined;
  while (!budget.spend(setupWork(board))) {
    const { playout, order, saves } = hasWindows && random.fraction() >= CHANCE.prefix
      ? keepAround(neighborhood ??= new Neighborhood(board, rules, best.moves), random)
      : keepPrefix(board, rules, best.moves, random);
    // An equal game is accepted too, since it has other neighbours.
    const target = best.score - 1;
    const effort = attempt.effort * 2 ** draw(VARIETY.effort, random);
    const isWhole = complete(playout, { order, saves, target, effort, budget, memory, random });
    if (isWhole && playout.game.score > target) {
      best = lineOf(playout);
      neighborhood = undefined;
    }
    if (budget.work >= attempt.quota) break;
  }
  return { best };
}

/** A game that is partly played, and how to go on with it, as in a `Request`. */
interface Opening {
  readonly playout: Playout;
  readonly order: readonly number[];
  readonly saves: boolean;
}

/** Returns a `random` opening from `neighborhood`, to go on with the same saved colour. */
export function keepAround(neighborhood: Neighborhood, random: Random): Opening {
  const playout = neighborhood.open(random);
  const kept = neighborhood.colors.slice(0, random.fraction() < CHANCE.newSecond ? 1 : 2);
  const order = [...new Set([...kept, ...drawOrder(playout.game.counts, 1, random)])];
  return { playout, order, saves: true };
}

/** Returns an opening that is a `random` number of the first `moves` on `board` under `rules`. */
export function keepPrefix(board: Board, rules: Rules, moves: Int32Array, random: Random): Opening {
  const playout = new Playout(board, new Game(board, rules));
  for (const move of moves.subarray(0, moves.length * draw(VARIETY.prefix, random))) {
    playout.play(move);
  }
  const order = drawOrder(playout.game.counts, BLUR[rules.smallestSet], random);
  return { playout, order, saves: random.fraction() >= CHANCE.noSaving * 2 };
}

/** Returns the finished game of `playout`. */
export function lineOf({ moves, game }: Playout): Line {
  return { moves: Int32Array.from(moves), score: game.score };
}

/** Returns the work of setting up a search of `board`. */
export function setupWork(board: Board): number {
  return SETUP_WORK.fixed + SETUP_WORK.perCell * board.cells.length;
}
