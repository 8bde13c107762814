/** The search parameters, most of which are drawn at random: varied searches beat one wide one. */

import type { Random } from "../../common/random.ts";
import { type Board, EMPTY } from "../board.ts";
import type { Rules } from "../rules.ts";
import { CLEARING, SAVING } from "./beam.ts";
import type { JoinParameters } from "./bitboard/join_search.ts";
import type { GridParameters } from "./grid/grid_search.ts";
import type { PatternParameters } from "./patterns/pattern_search.ts";
import { byRank, type Policy } from "./playout.ts";

/** The range that each parameter is drawn from. */
export const RANGES = {
  weight: [0.7, 1.25],
  /** How the weight follows the size of the saved colour, as a power. */
  growth: [0.5, 1],
  /** As a share of the items. */
  turn: [0, 0.33],
  secondBonus: [0, 30],
  /** For each phase. */
  breadths: [[4.5, 7], [5, 10]],
  noise: [10, 100],
  nextShare: [0.4, 1.1],
  decay: [0.3, 1],
  gridBreadth: [3, 12],
  savedShare: [0.3, 1],
  /** This and the next are multiplied by the number of saved items. */
  savedSet: [0, 1],
  loneItem: [0, 0.6],
  setShare: [0, 0.6],
  /** As a share of the most that can be afforded. */
  bands: [0.3, 1],
  /** Doubled for each saved item in a column. */
  strip: [3, 7],
  secondShare: [0.15, 0.55],
} as const;

/** How far chance may reorder the colours, in standard deviations, by the rules' smallest set. */
export const BLUR = { 1: 4, 2: 1 } as const;

/**
 * For a `PatternSearch`: the shares of its width that each phase has, its `hope`, and its
 * `maxSecond` for each row. Most searches that cannot win stop before the wider phase. One
 * that is narrower than `fullWidth` can afford less noise and less care for the second colour.
 */
export const PATTERN_SEARCH = {
  widths: [0.7, 2],
  hope: { commonest: 0.85, others: 0.15, points: 10 },
  secondPerRow: 3,
  fullWidth: 24,
} as const;

/** The chance that a wide board is searched in strips. */
export const STRIP_CHANCE = 0.7;

/** How many items the saved colour has, on average, on the boards that the weights come from. */
export const USUAL_SAVED = 54;

/** Returns a `random` number in a `range` of two. */
export function draw(range: readonly number[], random: Random): number {
  return range[0] + (range[1] - range[0]) * random.fraction();
}

/** Returns the colours, commonest first once each of `counts` is moved by `blur` at `random`. */
export function drawOrder(counts: readonly number[], blur: number, random: Random): number[] {
  return byRank(counts.map((count) => count + blur * Math.sqrt(count) * random.fraction()));
}

/** Draws those of a `PatternSearch` of that `width`, `rows` and `counts`, if it `saves` or not. */
export function drawPatternParameters(
  width: number,
  rows: number,
  counts: Int32Array,
  saves: boolean,
  random: Random,
): PatternParameters {
  const stake = (Math.max(...counts) / USUAL_SAVED) ** draw(RANGES.growth, random);
  const variety = stake * Math.min(1, width / PATTERN_SEARCH.fullWidth);
  return {
    widths: PATTERN_SEARCH.widths.map((share) => Math.ceil(width * share)),
    phase: saves ? SAVING : CLEARING,
    breadths: RANGES.breadths.map((range) => Math.floor(draw(range, random))),
    direction: random.pick([1, -1]),
    turn: counts.reduce((sum, count) => sum + count) * draw(RANGES.turn, random),
    weight: stake * draw(RANGES.weight, random),
    secondBonus: variety * draw(RANGES.secondBonus, random),
    maxSecond: rows * PATTERN_SEARCH.secondPerRow,
    hope: PATTERN_SEARCH.hope,
    noise: variety * draw(RANGES.noise, random),
    seed: random.below(2 ** 31),
  };
}

/** Draws the width of the strips of a board whose columns average that many `saved` items. */
export function drawStripWidth(saved: number, random: Random): number {
  // The commoner a colour is, the further its sets can reach.
  return random.fraction() < STRIP_CHANCE
    ? Math.round(2 ** saved * draw(RANGES.strip, random))
    : Infinity;
}

/** Draws those of a `JoinSearch` of that `width`. */
export function drawJoinParameters(width: number, random: Random): JoinParameters {
  return { width, nextShare: draw(RANGES.nextShare, random), decay: draw(RANGES.decay, random) };
}

/** Draws all but the width for a `GridSearch` that saves the colour `saved`, of so many `items`. */
export function drawGridParameters(
  saved: number,
  items: number,
  random: Random,
): Omit<GridParameters, "width"> {
  const loneItem = items * draw(RANGES.loneItem, random);
  return {
    breadth: Math.floor(draw(RANGES.gridBreadth, random)),
    saved,
    savedShare: draw(RANGES.savedShare, random),
    savedSet: items * draw(RANGES.savedSet, random),
    setShare: draw(RANGES.setShare, random),
    loneItem,
    noise: loneItem,
    seed: random.below(2 ** 31),
  };
}

/** Those of a `GridSearch` that tries every move, but for its width. */
export const EXHAUSTIVE: Omit<GridParameters, "width"> = {
  breadth: Infinity,
  saved: EMPTY,
  savedShare: 0,
  savedSet: 0,
  setShare: 1,
  loneItem: 0,
  noise: 0,
  seed: 0,
};

/** Draws a policy for the colours in `order` on `board` under `rules`, of at most `maxBands`. */
export function drawPolicy(
  order: readonly number[],
  { rows }: Board,
  rules: Rules,
  maxBands: number,
  random: Random,
): Policy {
  const keepsSecond = rules.smallestSet === 1 || random.below(3) === 0;
  return {
    order,
    bands: rules.smallestSet === 1
      ? 1
      : Math.ceil(Math.min(rows, maxBands) * draw(RANGES.bands, random)),
    secondShare: keepsSecond ? draw(RANGES.secondShare, random) : 0,
    smallFirst: maxBands >= rows && random.below(2) === 0,
  };
}
