/** The games that the evaluator learns from. */

import { lowestBit } from "../../../common/bits.ts";
import { dealBoard } from "../../board.ts";
import { Game } from "../../game.ts";
import { X_SHIFT, Y_MASK } from "../../playfield.ts";
import { endScore, evaluate, RULES, type Rules } from "../../rules.ts";
import { CLEARING, SAVING } from "../beam.ts";
import { NO_ITEMS } from "../bitboard/columns.ts";
import { Position } from "../bitboard/position.ts";
import { Budget } from "../budget.ts";
import { Evaluator, type Weights } from "../patterns/evaluator.ts";
import { SAVED, SECOND } from "../patterns/features.ts";
import { PatternSearch } from "../patterns/pattern_search.ts";
import { byRank } from "../playout.ts";
import type { Episode, Transition } from "./learner.ts";

/** A run of games on 15x15 boards, under SameGame's rules but for how a game ends. */
export interface Lesson {
  readonly games: number;
  /** The width of the beam that plays them. */
  readonly width: number;
  /** What each item left over costs, and what a clear board earns: gentler than SameGame's. */
  readonly penalty: number;
  readonly bonus: number;
  /** The share of an error that one update corrects. */
  readonly rate: number;
}

/** Narrow beams learn the basics cheaply, and wider ones what a real search can achieve. */
export const CURRICULUM: readonly Lesson[] = [
  { games: 6000, width: 1, penalty: 30, bonus: 0, rate: 0.04 },
  { games: 10_000, width: 5, penalty: 50, bonus: 300, rate: 0.03 },
  { games: 6000, width: 12, penalty: 45, bonus: 400, rate: 0.015 },
  { games: 4000, width: 16, penalty: 45, bonus: 400, rate: 0.005 },
];

/**
 * The saved colour earns what it would as one set, less this `cost` for each item of up to
 * `maxItems` in every other piece. The true loss depends on more than a pattern can see.
 */
const STRAYS = { cost: 90, maxItems: 10 } as const;
const SIDE = 15;
const LATEST_TURN = 70;
const PLAY = {
  phase: SAVING,
  breadths: [4, 4],
  direction: -1,
  weight: 1,
  secondBonus: 8,
  noise: 0,
  maxSecond: Infinity,
  hope: { commonest: 1, others: 1, points: 0 },
};

/** Plays a game of `lesson` on the board of `seed`, guided by `weights`. */
export function playEpisode(lesson: Lesson, seed: number, weights: Weights): Episode {
  const rules: Rules = {
    ...RULES.samegame,
    clearBonus: lesson.bonus,
    leftoverPenalty: [0, lesson.penalty, 0],
  };
  const board = dealBoard({ seed, rows: SIDE, columns: SIDE }),
    order = byRank(new Game(board).counts);
  const evaluator = new Evaluator(order.length, weights, 9 + Math.ceil(Math.log2(lesson.width)));
  const start = (): Position => new Position(board, rules, { order }, evaluator.columns);
  const widths = [lesson.width, lesson.width];
  const parameters = { ...PLAY, widths, turn: seed % LATEST_TURN, seed };
  const moves = new PatternSearch(start(), rules, evaluator, parameters, -Infinity)
    .run(new Budget({ work: Infinity, deadline: Infinity }))!;
  return replay(start(), rules, moves);
}

/** Plays the `moves` of a whole game from `position` under `rules`. */
function replay(position: Position, rules: Rules, moves: readonly number[]): Episode {
  const { words, counts, width, columns } = position;
  let phase = SAVING, score = 0;
  const potential = (): number =>
    evaluate(rules.setScore, counts[phase === SAVING ? SAVED : SECOND]);
  const before = () => ({ phase, words: words.slice(0, width + 2), counts: counts.slice() });
  const transitions = moves.map((move): Transition => {
    const state = before(), x = move >> X_SHIFT, bit = 1 << (move & Y_MASK) - 1;
    const color = counts.findIndex((_, color) => (position.mask(x, color) & bit) !== 0);
    const strays = phase === SAVING && color === SAVED ? strayCosts(position, x, bit) : undefined;
    const size = position.select(x, color, bit), points = evaluate(rules.setScore, size);
    const spent = strays ? 0 : points - potential();
    if (strays) phase = CLEARING;
    score += points;
    position.remove(color, size);
    let kept = 0;
    const moved = Array.from(state.words, (_, x) => words[x] === NO_ITEMS ? 0 : ++kept);
    position.close();
    return { ...state, reward: spent + potential(), moved, strays };
  });
  const end = endScore(rules, counts);
  transitions.push({ ...before(), reward: end - potential(), moved: [] });
  return { columns, transitions, score: score + end };
}

/**
 * Returns what the saved colour's other pieces cost in each column of `position`, when the set at
 * `bit` of column `x` is taken. Each is charged where it is nearest to that set.
 */
function strayCosts(position: Position, x: number, bit: number): number[] {
  const costs = new Array<number>(position.width + 2).fill(0);
  position.forget();
  position.select(x, SAVED, bit);
  const taken = { first: position.first, last: position.last };
  for (x = 1; x <= position.width; x++) {
    for (let seeds; (seeds = position.mask(x, SAVED) & ~position.seen[x]) !== 0;) {
      const size = position.select(x, SAVED, lowestBit(seeds)), { first, last } = position;
      const where = last <= taken.first ? last : first >= taken.last ? first : (first + last) >> 1;
      costs[where] += STRAYS.cost * Math.min(size, STRAYS.maxItems);
    }
  }
  return costs;
}
