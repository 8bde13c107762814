/**
 * The local patterns by which a position is judged when sets need two items. Each has a weight,
 * learned from play. A pattern describes one column between its neighbours, and tells colours
 * apart only as "the same" and "the saved one", so the weights suit any board. Items of the other
 * colours are called loose. Any change here calls for `deno task train`.
 */

import { countBits, highestPlace, lowestBit, runsAt, squeeze } from "./bits.ts";
import type { Columns } from "./columns.ts";

/** The colour that is kept for one large set. */
export const SAVED = 0;

/** A game has two phases: before most of the saved colour is taken, and after. */
export const SAVING = 0;
export const CLEARING = 1;

/** For each phase, two weights a pattern: a constant, and one that is multiplied by the ripeness. */
export type Weights = readonly Float32Array[];

/** Where each family of patterns starts. Those from `run` on occur only while saving. */
export const FAMILY = {
  count: 0,
  loose: 41,
  nearby: 3113,
  reach: 7209,
  later: 16929,
  run: 22305,
  runNearby: 31905,
  border: 36001,
  end: 41293,
} as const;

/** Three columns with this many loose items have a ripeness of 0. */
export const UNRIPE_ITEMS = 30;

/** Lists the patterns of one column at a time. */
export class Patterns {
  /** The patterns of the column last given to `list`. */
  readonly found = new Int32Array(128);
  /** How little is left to play around that column, from 0 to 1. */
  ripeness = 0;
  readonly #columns: Columns;
  #length = 0;
  /** The masks of the saved and the loose items: on the left, in the column and on the right. */
  #savedLeft = 0;
  #saved = 0;
  #savedRight = 0;
  #looseLeft = 0;
  #loose = 0;
  #looseRight = 0;

  /** Prepares to describe any of `columns`. */
  constructor(columns: Columns) {
    this.#columns = columns;
  }

  /** Finds the patterns in `phase` of the column `id` between `left` and `right`; counts them. */
  list(left: number, id: number, right: number, phase: number): number {
    const { masks, colors } = this.#columns;
    const saving = phase === SAVING ? -1 : 0;
    this.#looseLeft = masks[left + colors] ^ (this.#savedLeft = masks[left + SAVED] & saving);
    this.#loose = masks[id + colors] ^ (this.#saved = masks[id + SAVED] & saving);
    this.#looseRight = masks[right + colors] ^ (this.#savedRight = masks[right + SAVED] & saving);
    this.#length = 0;
    let movesHere = 0, movesBeside = 0;
    for (let color = phase === SAVING ? SAVED + 1 : SAVED; color < colors; color++) {
      const l = masks[left + color], own = masks[id + color], r = masks[right + color];
      movesHere |= own & (l | r | own >> 1);
      movesBeside |= (l & (own | l >> 1)) | (r & (own | r >> 1));
      if (own !== 0) this.#listItems(l, own, r);
    }
    const mobility = +(movesHere !== 0) * 2 + +(movesBeside !== 0);
    this.#listHeights(mobility);
    if (phase === SAVING) {
      this.#listRuns(mobility);
      this.#listBorder(mobility);
    }
    return this.#length;
  }

  /** Lists how well each item of one loose colour, with masks `left`, `own`, `right`, can pair. */
  #listItems(left: number, own: number, right: number): void {
    const saved = this.#saved, loose = this.#loose;
    const paired = left | right | own << 1 | own >> 1;
    const laterLeft = squeeze(left, this.#savedLeft);
    const laterOwn = squeeze(own, saved);
    const laterRight = squeeze(right, this.#savedRight);
    for (let rest = own; rest !== 0; rest &= rest - 1) {
      const bit = lowestBit(rest), y = highestPlace(bit);
      const floor = countBits(saved & (bit - 1)), drop = y - floor;

      // Where its colour is close by.
      let code = fiveAround(left, y) << 5 | fiveAround(right, y);
      code = digit(code, +((own & (bit << 1 | bit >> 1)) !== 0), 2);
      code = digit(code, +((own & (bit << 2 | bit >> 2)) !== 0), 2);
      this.#add(FAMILY.nearby + code);

      // Which items it could ever meet while the saved ones stay, and whether it props those up.
      code = partners(left, this.#savedLeft, floor, y);
      code = digit(code, partners(right, this.#savedRight, floor, y), 6);
      code = digit(code, countBits(runsAt(bit, loose) & own) - 1, 3);
      code = digit(code, saved < bit ? 0 : 1 + floor, 3);
      code = digit(code, drop, 5);
      code = digit(code, paired >> y & 1, 2);
      code = digit(code, countBits(loose >> y) - 1, 3);
      this.#add(FAMILY.reach + code);

      // Where its colour will be once the saved items are gone.
      code = whereabouts(laterLeft, drop);
      code = digit(code, whereabouts(laterRight, drop), 8);
      code = digit(code, whereabouts(laterOwn ^ (1 << drop), drop), 7);
      code = digit(code, drop, 3);
      code = digit(code, this.#looseLeft, 2);
      code = digit(code, this.#looseRight, 2);
      this.#add(FAMILY.later + code);
    }
  }

  /** Lists the numbers of loose items with the `mobility`, from 0 to 3, and sets the ripeness. */
  #listHeights(mobility: number): void {
    const left = countBits(this.#looseLeft), own = countBits(this.#loose);
    const right = countBits(this.#looseRight);
    this.#add(FAMILY.loose + digit(digit(digit(mobility, left, 8), own, 12), right, 8));
    this.ripeness = Math.max(0, 1 - (left + own + right) / UNRIPE_ITEMS);
  }

  /** Lists how near each run of saved items is to the others, with the `mobility`. */
  #listRuns(mobility: number): void {
    const saved = this.#saved, left = this.#savedLeft, right = this.#savedRight;
    for (let rest = saved; rest !== 0;) {
      const bit = lowestBit(rest), run = rest & ~(rest + bit), under = saved & (bit - 1);
      const bottom = highestPlace(bit), top = highestPlace(run);
      rest ^= run;
      let code = digit(digit(mobility, run & left, 2), run & right, 2);
      code = digit(code, top - bottom, 4);
      code = digit(code, under === 0 ? 0 : bottom - highestPlace(under) - 1, 5);
      code = digit(code, rest === 0 ? 0 : highestPlace(lowestBit(rest)) - top - 1, 5);
      code = digit(code, bottom - countBits(under), 6);
      this.#add(FAMILY.run + code);
      code = fiveAround(left, bottom) << 5 | fiveAround(right, bottom);
      this.#add(FAMILY.runNearby + digit(digit(code, top - bottom, 2), mobility >> 1, 2));
    }
  }

  /** Lists how the saved items meet those on the right, with the `mobility`. */
  #listBorder(mobility: number): void {
    const own = this.#saved, right = this.#savedRight, contact = own & right;
    let code = digit(mobility, countBits(contact & ~(contact << 1)), 3);
    code = digit(code, own === 0 ? 0 : 1 + highestPlace(lowestBit(own)), 7);
    code = digit(code, right === 0 ? 0 : 1 + highestPlace(lowestBit(right)), 7);
    code = digit(code, countBits(own & (own - 1)), 3);
    code = digit(code, countBits(right & (right - 1)), 3);
    this.#add(FAMILY.border + code);
  }

  /** Adds `pattern` to those found. */
  #add(pattern: number): void {
    this.found[this.#length++] = pattern;
  }
}

/** Returns the phase of a game in which `left` of the `saved` items at its start remain. */
export function phaseOf(left: number, saved: number): number {
  return left * 2 > saved ? SAVING : CLEARING;
}

/** Returns the pattern for a colour, other than one being saved, that has `count` items left. */
export function countPattern(count: number): number {
  return FAMILY.count + digit(0, count, 41);
}

/** Returns `code` followed by one digit in `base`: the non-negative `value`, or the largest. */
export function digit(code: number, value: number, base: number): number {
  return code * base + Math.min(value, base - 1);
}

/** Returns the five bits of `mask` around place `y`. */
export function fiveAround(mask: number, y: number): number {
  return (y >= 2 ? mask >> (y - 2) : mask << (2 - y)) & 31;
}

/**
 * Says where the bits of `mask` are, seen from place `y`. Nowhere: 0. Only above: 1 if adjacent,
 * else 2. Below and adjacent: 3, or else 5, plus 1 if also above. At `y` itself: 7.
 */
export function whereabouts(mask: number, y: number): number {
  const below = mask & ((1 << y) - 1), above = mask >> y;
  if ((above & 1) !== 0) return 7;
  if (below === 0) return above === 0 ? 0 : 2 - (above >> 1 & 1);
  return (below >> (y - 1) !== 0 ? 3 : 5) + +(above !== 0);
}

/**
 * Says, from 0 to 5, which items of `mask` could come level with one in the next column that can
 * be anywhere from `floor` to `y`: how many are that high, and whether any is lower. An item cannot
 * fall further than the `saved` items under it allow.
 */
export function partners(mask: number, saved: number, floor: number, y: number): number {
  if (countBits(saved) > y) {
    for (let i = 0; i < y; i++) saved &= saved - 1;
    mask &= lowestBit(saved) - 1;
  }
  return digit(+((mask & ((1 << y) - 1)) >> floor !== 0), countBits(mask >> y), 3);
}
