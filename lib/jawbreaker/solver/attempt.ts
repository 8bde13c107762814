/** One try at a better game. It depends on nothing but its description, so any thread can make it. */

import { Random } from "../../common/random.ts";
import { type Board, type Cell, EMPTY } from "../board.ts";
import type { Game } from "../game.ts";
import type { Rules } from "../rules.ts";
import { Beam, type BeamStyle } from "./beam.ts";
import { Budget, now } from "./budget.ts";
import { Playout, unpackMove } from "./playout.ts";
import { Position } from "./position.ts";
import { Sweep, type SweepStyle } from "./sweep.ts";
import { learnedWeights } from "./weights.ts";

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

/** What a search found: moves to go on with, unless none can beat the target. */
interface Finding {
  readonly moves?: readonly Cell[];
  isExhaustive: boolean;
}

/** The range that each setting is drawn from. Many varied searches beat one wide one. */
export const RANGES = {
  trust: [0.7, 1.3],
  /** How the trust follows the size of the saved colour, as a power. */
  growth: [0.5, 1],
  /** As a share of the items. */
  turn: [0, 0.45],
  keep: [0.4, 1.1],
  decay: [0.3, 1],
} as const;

/** How far chance may reorder the colours, for `chooseOrder`, by the rules' smallest set. */
export const BLUR = { 1: 4, 2: 1 } as const;

/** The `breadth` of a usual beam, and its `noise` on a usual board. */
export const BEAM_BREADTH = 5;
export const BEAM_NOISE = 20;

/** The chance that a beam saves no colour, which suits small, wide and many-coloured boards. */
export const CLEAR_ONLY_CHANCE = 0.25;

/** How many items the saved colour has, on average, on the boards that the judge learned from. */
export const USUAL_SAVED = 54;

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
  if (attempt.kind !== "quick" && !finding.isExhaustive && playout.lower(order[0], random)) {
    finding = search(attempt, playout.game, order, random, budget);
    finding.isExhaustive &&= playout.moves.length === attempt.opening.length;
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
    const sweep = new Sweep(position, rules, sweepStyle(attempt, random));
    return { moves: sweep.run(budget).map(cellOf), isExhaustive: false };
  }
  const style = beamStyle(attempt, position.counts, random);
  const beam = new Beam(position, rules, learnedWeights(), style);
  const moves = beam.run(budget, target - game.score)?.map(cellOf);
  return { moves, isExhaustive: beam.isExhaustive };
}

/**
 * Returns the colours that have `counts` above 0, commonest first. Each count is first blurred by
 * up to `blur` standard deviations, at `random`.
 */
export function chooseOrder(counts: readonly number[], blur: number, random: Random): number[] {
  const ranks = counts.map((count) => count + blur * Math.sqrt(count) * random.fraction());
  return counts.map((_, i) => i + 1)
    .filter((color) => counts[color - 1] > 0)
    .sort((a, b) => ranks[b - 1] - ranks[a - 1]);
}

/** Draws the style of a `Beam` for `attempt`, whose position has the `counts` of each colour. */
export function beamStyle(attempt: Attempt, counts: Int32Array, random: Random): BeamStyle {
  const stake = (Math.max(...counts) / USUAL_SAVED) ** draw(RANGES.growth, random);
  return {
    width: attempt.width,
    breadth: attempt.kind === "exact" ? Infinity : BEAM_BREADTH,
    turn: counts.reduce((sum, count) => sum + count) * draw(RANGES.turn, random),
    trust: stake * draw(RANGES.trust, random),
    noise: stake * BEAM_NOISE,
    seed: attempt.seed,
  };
}

/** Draws the style of a `Sweep` for `attempt`. */
export function sweepStyle({ width }: Attempt, random: Random): SweepStyle {
  return { width, keep: draw(RANGES.keep, random), decay: draw(RANGES.decay, random) };
}

/** Returns a `random` number in a `range` of two. */
export function draw(range: readonly number[], random: Random): number {
  return range[0] + (range[1] - range[0]) * random.fraction();
}
