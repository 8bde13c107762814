/** The games that the judge learns from. */

import { Random } from "../../lib/common/random.ts";
import { dealBoard, Game, RULES, type Rules } from "../../lib/jawbreaker/mod.ts";
import { endScore, evaluate } from "../../lib/jawbreaker/rules.ts";
import { Beam } from "../../lib/jawbreaker/solver/beam.ts";
import { Budget } from "../../lib/jawbreaker/solver/budget.ts";
import { Judge } from "../../lib/jawbreaker/solver/judge.ts";
import { phaseOf, SAVED, SAVING, type Weights } from "../../lib/jawbreaker/solver/patterns.ts";
import { Position, Y_BITS } from "../../lib/jawbreaker/solver/position.ts";
import { BEAM_BREADTH, chooseOrder } from "../../lib/jawbreaker/solver/style.ts";
import { type Sample, sampleOf } from "./learner.ts";

/** A run of games on 15x15 boards, under SameGame's rules but for how a game ends. */
export interface Lesson {
  readonly games: number;
  /** The width of the beam that plays them, or 0 for games that only join up the saved colour. */
  readonly width: number;
  /** What each item left over costs, and what a clear board earns. Both are smooth to learn from. */
  readonly fee: number;
  readonly bonus: number;
  /** For `Learner.loosen` and `Learner.learn`. */
  readonly visits: number;
  readonly haste: number;
}

/** A beginner who plays whole games never sees a large set, so joining up is learned first. */
export const LESSONS: readonly Lesson[] = [
  { games: 20_000, width: 0, fee: 30, bonus: 0, visits: Infinity, haste: 1 },
  { games: 6000, width: 3, fee: 60, bonus: 0, visits: 1000, haste: 1 },
  { games: 16_000, width: 6, fee: 40, bonus: 300, visits: 3000, haste: 1 },
  { games: 14_000, width: 12, fee: 40, bonus: 400, visits: 3000, haste: 0.6 },
  { games: 6000, width: 16, fee: 40, bonus: 400, visits: Infinity, haste: 0.2 },
];

/** When only joining up, each saved item outside the largest set costs `fee`, up to `most` a set. */
const STRAY = { fee: 60, most: 5 } as const;
const SIDE = 15;
const LATEST_TURN = 100;
const MEMO_COLUMNS = 4096;

/** A game that was played, for the `Learner`. */
interface Played {
  readonly samples: Sample[];
  readonly result: number;
}

/** Plays a game of `lesson` on the board of `seed`, judging by `weights`. */
export function playGame(lesson: Lesson, seed: number, weights: Weights): Played {
  const rules: Rules = {
    ...RULES.samegame,
    clearBonus: lesson.bonus,
    leftoverPenalty: [0, lesson.fee, 0],
  };
  const board = dealBoard({ seed, rows: SIDE, columns: SIDE });
  const order = chooseOrder(new Game(board).counts, 0, new Random(seed));
  const position = new Position(board, rules, { order, mirrored: false });
  if (lesson.width === 0) return joinUp(position, rules, weights);
  const start = position.words.slice();
  const turn = seed % LATEST_TURN;
  const style = { width: lesson.width, breadth: BEAM_BREADTH, turn, trust: 1, noise: 0, seed };
  const moves = new Beam(position, rules, weights, style)
    .run(new Budget(Infinity, Infinity), -Infinity)!;
  position.load(start, 0);
  return replay(position, rules, moves);
}

/** Plays the `moves` of a whole game from `position` under `rules`. */
function replay(position: Position, rules: Rules, moves: readonly number[]): Played {
  const { counts } = position;
  const saved = counts[SAVED];
  let score = 0;
  const samples = moves.map((move) => {
    score += evaluate(rules.setScore, play(position, move));
    const phase = phaseOf(counts[SAVED], saved);
    const potential = phase === SAVING ? evaluate(rules.setScore, counts[SAVED]) : 0;
    return sampleOf(position, phase, score + potential);
  });
  return { samples, result: score + endScore(rules, counts) };
}

/** Plays the best-looking move of a loose colour in `position` until there is none. */
function joinUp(position: Position, rules: Rules, weights: Weights): Played {
  const judge = new Judge(position, SAVING, weights[SAVING], MEMO_COLUMNS);
  const samples: Sample[] = [];
  let score = 0;
  for (let move; (move = bestLooseMove(position, rules, judge)) !== undefined;) {
    score += evaluate(rules.setScore, play(position, move));
    samples.push(sampleOf(position, SAVING, score));
  }
  const counted = [...position.sets(SAVED)].map((size) => Math.min(size, STRAY.most));
  const strays = counted.reduce((sum, size) => sum + size) - Math.max(...counted);
  const leftovers = endScore(rules, position.counts.subarray(SAVED + 1));
  return { samples, result: score + leftovers - strays * STRAY.fee };
}

/** Returns the move in `position` that `judge` likes best, but for the saved colour's, if any. */
function bestLooseMove(position: Position, rules: Rules, judge: Judge): number | undefined {
  const start = position.words.slice();
  let best: number | undefined, bestGain = -Infinity;
  for (let color = SAVED + 1; color < position.counts.length; color++) {
    for (const size of position.sets(color)) {
      if (size < rules.smallestSet) continue;
      const { first, last, move } = position;
      const before = judge.span(first, last) + judge.tally(color);
      position.remove(color, size);
      const after = judge.span(first, last) + judge.tally(color);
      const gain = evaluate(rules.setScore, size) + after - before;
      if (gain > bestGain) [best, bestGain] = [move, gain];
      position.load(start, 0);
    }
  }
  return best;
}

/** Plays `move` in `position`, and returns the size of its set. */
function play(position: Position, move: number): number {
  const x = move >> Y_BITS, bit = 1 << move % (1 << Y_BITS);
  const color = position.counts.findIndex((_, color) => (position.mask(x, color) & bit) !== 0);
  const size = position.select(x, color, bit);
  position.remove(color, size);
  position.close();
  return size;
}
