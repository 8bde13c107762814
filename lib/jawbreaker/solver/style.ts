/** What chance decides about an attempt. Many varied searches beat one wide one. */

import type { Random } from "../../common/random.ts";
import type { BeamStyle } from "./beam.ts";
import type { SweepStyle } from "./sweep.ts";

/** The range that each setting is drawn from. */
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

/** Draws the style of a `Beam` of that `width`, for a position with the `counts` of each colour. */
export function beamStyle(width: number, counts: Int32Array, random: Random): BeamStyle {
  const stake = (Math.max(...counts) / USUAL_SAVED) ** draw(RANGES.growth, random);
  return {
    width,
    breadth: BEAM_BREADTH,
    turn: counts.reduce((sum, count) => sum + count) * draw(RANGES.turn, random),
    trust: stake * draw(RANGES.trust, random),
    noise: stake * BEAM_NOISE,
    seed: random.below(2 ** 31),
  };
}

/** Draws the style of a `Sweep` of that `width`. */
export function sweepStyle(width: number, random: Random): SweepStyle {
  return { width, keep: draw(RANGES.keep, random), decay: draw(RANGES.decay, random) };
}

/** Returns a `random` number in a `range` of two. */
export function draw(range: readonly number[], random: Random): number {
  return range[0] + (range[1] - range[0]) * random.fraction();
}
