/**
 * The features by which a position is evaluated when sets need two items. A pattern is one value of
 * a feature, and has a learned weight. Any change here or in `patterns.ts` calls for
 * `deno task train`.
 */

/** The roles of colours: the one kept for the largest set, and the next. The rest are loose. */
export const SAVED = 0;
export const SECOND = 1;

/** Returns how many unordered pairs the numbers from 0 to `base` - 1 make. */
export function pairCount(base: number): number {
  return base * (base + 1) >> 1;
}

/** The digits for a run of one colour in a column, and for how it meets the next column. */
const RUN_DIGITS = {
  mobility: 6,
  sidesMet: 3,
  length: 3,
  gapBelow: 5,
  gapAbove: 4,
  othersBelow: 5,
};
const BORDER_DIGITS = { mobility: 6, contacts: 3, outlines: pairCount(16) };

/**
 * Each feature's digits, most significant first, with their bases. Those from `savedRun` on occur
 * only while the saved colour is on the board.
 */
export const FEATURES = {
  // One for each colour that is not saved.
  looseCount: { items: 41 },
  secondCount: { looseItemsBy8: 12, items: 41 },
  // One for each column.
  heights: { mobility: 6, looseBeside: pairCount(8), loose: 12 },
  // One of each for every item that is not saved.
  nearby: { isSecond: 2, beside: pairCount(32), adjacent: 2, twoAway: 2 },
  reach: { isSecond: 2, partners: pairCount(6), mates: 3, holds: 3, drop: 5, paired: 2, above: 3 },
  later: { isSecond: 2, beside: pairCount(8), own: 7, drop: 3, sides: 3 },
  // The second colour, as it will be once the saved one is gone.
  secondRun: RUN_DIGITS,
  secondBorder: BORDER_DIGITS,
  // The saved colour, as it is and as it would be with no loose items.
  savedRun: RUN_DIGITS,
  savedBorder: BORDER_DIGITS,
  bareRun: RUN_DIGITS,
  bareBorder: BORDER_DIGITS,
  savedNearby: { beside: pairCount(32), isLong: 2, hasLooseMove: 2 },
  savedGap: { mobility: 6, length: 4, bridged: 2, seconds: 3, unpaired: 3, below: 2, above: 2 },
} as const;

/** The number of each feature's first pattern, and at `end` the number of all the patterns. */
export const OFFSETS = {} as Record<keyof typeof FEATURES | "end", number>;
OFFSETS.end = Object.entries(FEATURES).reduce((offset, [name, digits]) => {
  OFFSETS[name as keyof typeof FEATURES] = offset;
  return offset + Object.values<number>(digits).reduce((product, base) => product * base);
}, 0);

/** How many patterns each phase has. */
export const PATTERN_COUNTS: readonly number[] = [OFFSETS.end, OFFSETS.savedRun];

/** Returns `code` followed by one digit in `base`: the non-negative `value`, or the largest. */
export function digit(code: number, value: number, base: number): number {
  return code * base + Math.min(value, base - 1);
}

/** Returns `code` followed by one digit for `a` and `b` in either order, each limited to `base`. */
export function pairDigit(code: number, a: number, b: number, base: number): number {
  const high = Math.min(Math.max(a, b), base - 1);
  return code * pairCount(base) + pairCount(high) + Math.min(Math.min(a, b), high);
}
