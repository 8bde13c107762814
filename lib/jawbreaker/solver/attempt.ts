/** One try at a better game. It depends on nothing but its description, so any thread can make it. */

import { Random } from "../../common/random.ts";
import { type Board, type Cell, EMPTY } from "../board.ts";
import type { Game } from "../game.ts";
import type { Rules } from "../rules.ts";
import { Beam } from "./beam.ts";
import { Budget, now } from "./budget.ts";
import { Playout, unpackMove } from "./playout.ts";
import { Position } from "./position.ts";
import { beamStyle, BLUR, chooseOrder, CLEAR_ONLY_CHANCE, sweepStyle } from "./style.ts";
import { Sweep } from "./sweep.ts";
import { LearnedWeights } from "./weights.ts";

/** What to try. */
export interface Attempt {
  readonly board: Board;
  readonly rules: Rules;
  /** The moves to begin with, as in `Playout.moves`. */
  readonly opening: ArrayLike<number>;
  /** `"quick"` plays with no search, and `"exact"` tries every move in each position. */
  readonly kind: "quick" | "usual" | "exact";
  /** How many positions the search keeps at each stage. */
  readonly width: number;
  /** Decides everything that is left to chance. */
  readonly seed: number;
  /** The score to beat. */
  readonly target: number;
  /** What the search may spend, as for a `Budget`. */
  readonly positions: number;
  readonly deadline: number;
  readonly halt?: Int32Array;
}

/** What came of an attempt. */
export interface Outcome {
  /** A whole game that beats the target, if one was found, with its moves as in `Playout.moves`. */
  readonly game?: { readonly moves: Int32Array; readonly score: number };
  /** Whether no game with that opening beats both the target and `game`. */
  readonly isExhaustive: boolean;
  /** What was spent. */
  readonly positions: number;
  readonly milliseconds: number;
}

/** What a search found: moves to go on with, unless the attempt is best given up. */
interface Finding {
  readonly moves?: readonly Cell[];
  isExhaustive: boolean;
}

/** Setting up an attempt costs about as much as examining this many positions. */
export const SETUP_POSITIONS = 200;

/** Makes the `attempt`. */
export function makeAttempt(attempt: Attempt): Outcome {
  const start = now();
  const random = new Random(attempt.seed);
  const budget = new Budget(attempt.positions, attempt.deadline, attempt.halt);
  const playout = new Playout(attempt.board, attempt.rules);
  for (let i = 0; i < attempt.opening.length; i++) playout.play(unpackMove(attempt.opening[i]));
  const blur = attempt.kind === "quick" ? 0 : BLUR[attempt.rules.smallestSet];
  const order = chooseOrder(playout.game.counts, blur, random);
  let finding: Finding = { moves: [], isExhaustive: playout.game.isOver };
  if (attempt.kind !== "quick" && !finding.isExhaustive) {
    if (playout.lower(order[0], random, budget)) {
      finding = search(attempt, playout.game, order, random, budget);
      finding.isExhaustive &&= playout.moves.length === attempt.opening.length;
    } else if (budget.isLate) {
      finding = { isExhaustive: false };
    }
  }
  let game: Outcome["game"];
  if (finding.moves) {
    for (const move of finding.moves) playout.play(move);
    if (!playout.game.isOver) playout.finish(order[0]);
    const { score } = playout.game;
    if (score > attempt.target) game = { moves: Int32Array.from(playout.moves), score };
  }
  const positions = budget.positions + playout.moves.length + SETUP_POSITIONS;
  return { game, isExhaustive: finding.isExhaustive, positions, milliseconds: now() - start };
}

/** Runs the search of `attempt` from where `game` is, taking the colours in that `order`. */
export function search(
  attempt: Attempt,
  game: Game,
  order: readonly number[],
  random: Random,
  budget: Budget,
): Finding {
  const { rules, kind, target } = attempt;
  const isSweep = kind === "usual" && rules.smallestSet === 1;
  // To save nothing, the beam is given a first colour that has no items.
  if (!isSweep && random.fraction() < CLEAR_ONLY_CHANCE) order = [EMPTY, ...order];
  const position = new Position(game.board, rules, { order, mirrored: random.below(2) === 0 });
  const cellOf = (move: number): Cell => position.cellOf(move);
  if (isSweep) {
    const sweep = new Sweep(position, rules, sweepStyle(attempt.width, random));
    return { moves: sweep.run(budget).map(cellOf), isExhaustive: false };
  }
  const usual = beamStyle(attempt.width, position.counts, random);
  const style = kind === "exact" ? { ...usual, breadth: Infinity } : usual;
  const beam = new Beam(position, rules, LearnedWeights.get(), style);
  const moves = beam.run(budget, target - game.score)?.map(cellOf);
  return { moves, isExhaustive: beam.isExhaustive };
}
