/**
 * Finding the patterns of a position. Most describe one column between its neighbours, and none
 * tells one loose colour from another, so the same weights suit any board.
 */

import { highestBitIndex, lowestBit, popcount } from "../../../common/bits.ts";
import { SAVING } from "../beam.ts";
import type { Columns } from "../bitboard/columns.ts";
import { lowestRun, runsAt, squeeze } from "../bitboard/masks.ts";
import { digit, OFFSETS, pairDigit, SAVED, SECOND } from "./features.ts";

/** Three columns with this many loose items have a progress of 0. */
export const FULL_NEIGHBORHOOD = 22;

/** Lists the patterns of one column at a time. The digits follow `FEATURES`. */
export class PatternFinder {
  /** The patterns last listed: the first `length` of these. */
  readonly found = new Int32Array(256);
  length = 0;
  /** How few loose items are left around the column last listed, from 0 to 1. */
  progress = 0;
  readonly #columns: Columns;
  /** The masks of the saved items: on the left, in the column and on the right. */
  #savedLeft = 0;
  #saved = 0;
  #savedRight = 0;
  /** The column's other items, and how many of its neighbours have any. */
  #unsaved = 0;
  #sides = 0;
  /** 0 if it has no move, 2 if only the second colour has, or else 4; plus 1 for one beside it. */
  #mobility = 0;

  /** Prepares to describe any of `columns`. */
  constructor(columns: Columns) {
    this.#columns = columns;
  }

  /** Lists the patterns in `phase` for the `counts` of the colours. */
  listCounts(counts: Int32Array, phase: number): void {
    let loose = 0;
    this.length = this.progress = 0;
    for (let color = phase === SAVING ? SECOND : SAVED; color < counts.length; color++) {
      if (color === SECOND) continue;
      loose += counts[color];
      this.#add(OFFSETS.looseCount + digit(0, counts[color], 41));
    }
    this.#add(OFFSETS.secondCount + digit(digit(0, loose >> 3, 12), counts[SECOND], 41));
  }

  /** Lists the patterns in `phase` of the column `id` between `left` and `right`. */
  listColumn(left: number, id: number, right: number, phase: number): void {
    const { masks, colors } = this.#columns;
    const saving = phase === SAVING ? -1 : 0;
    const savedLeft = this.#savedLeft = masks[left + SAVED] & saving;
    const saved = this.#saved = masks[id + SAVED] & saving;
    const savedRight = this.#savedRight = masks[right + SAVED] & saving;
    const second = masks[id + SECOND];
    const looseLeft = masks[left + colors] ^ savedLeft ^ masks[left + SECOND];
    const loose = masks[id + colors] ^ saved ^ second;
    const looseRight = masks[right + colors] ^ savedRight ^ masks[right + SECOND];
    this.#unsaved = loose | second;
    this.#sides = +(masks[left + colors] !== savedLeft) + +(masks[right + colors] !== savedRight);
    this.length = 0;

    let paired = 0, pairedBeside = 0;
    for (let color = phase === SAVING ? SECOND : SAVED; color < colors; color++) {
      const l = masks[left + color], own = masks[id + color], r = masks[right + color];
      paired |= own & (l | r | own >> 1 | own << 1);
      if (color !== SECOND) pairedBeside |= (l & (own | l >> 1)) | (r & (own | r >> 1));
      if (own !== 0) this.#listItems(+(color === SECOND), l, own, r);
    }
    this.#mobility = (+(paired !== 0) + +((paired & loose) !== 0)) * 2 + +(pairedBeside !== 0);
    this.#listHeights(popcount(looseLeft), popcount(loose), popcount(looseRight));
    this.#listRuns(
      OFFSETS.secondRun,
      OFFSETS.secondBorder,
      squeeze(masks[left + SECOND], savedLeft),
      squeeze(second, saved),
      squeeze(masks[right + SECOND], savedRight),
    );
    if (phase !== SAVING) return;
    this.#listRuns(OFFSETS.savedRun, OFFSETS.savedBorder, savedLeft, saved, savedRight);
    this.#listRuns(
      OFFSETS.bareRun,
      OFFSETS.bareBorder,
      squeeze(savedLeft, looseLeft),
      squeeze(saved, loose),
      squeeze(savedRight, looseRight),
    );
    this.#listSaved(paired, second);
  }

  /** Lists how well each item of one colour, with masks `left`, `own` and `right`, can pair. */
  #listItems(isSecond: number, left: number, own: number, right: number): void {
    const saved = this.#saved, unsaved = this.#unsaved;
    const paired = left | right | own << 1 | own >> 1;
    const laterLeft = squeeze(left, this.#savedLeft);
    const laterOwn = squeeze(own, saved);
    const laterRight = squeeze(right, this.#savedRight);
    for (let rest = own; rest !== 0; rest &= rest - 1) {
      const bit = lowestBit(rest), y = highestBitIndex(bit);
      const floor = popcount(saved & (bit - 1)), drop = y - floor;

      // Where its colour is close by.
      let code = pairDigit(isSecond, fiveAround(left, y), fiveAround(right, y), 32);
      code = code * 2 + +((own & (bit << 1 | bit >> 1)) !== 0);
      this.#add(OFFSETS.nearby + code * 2 + +((own & (bit << 2 | bit >> 2)) !== 0));

      // Which items it could ever meet while the saved ones stay, and whether it holds those up.
      const onLeft = partners(left, this.#savedLeft, floor, y);
      code = pairDigit(isSecond, onLeft, partners(right, this.#savedRight, floor, y), 6);
      code = code * 3 + countUpTo2((runsAt(bit, unsaved) & own) ^ bit);
      code = digit(digit(code, saved < bit ? 0 : 1 + floor, 3), drop, 5);
      code = code * 2 + (paired >> y & 1);
      this.#add(OFFSETS.reach + code * 3 + countUpTo2(unsaved >> y >> 1));

      // Where its colour will be once the saved items are gone.
      code = pairDigit(isSecond, whereabouts(laterLeft, drop), whereabouts(laterRight, drop), 8);
      code = digit(code * 7 + whereabouts(laterOwn ^ (1 << drop), drop), drop, 3);
      this.#add(OFFSETS.later + code * 3 + this.#sides);
    }
  }

  /** Lists the numbers of loose items, `left`, `own` and `right`, and sets the progress. */
  #listHeights(left: number, own: number, right: number): void {
    this.#add(OFFSETS.heights + digit(pairDigit(this.#mobility, left, right, 8), own, 12));
    this.progress = Math.max(0, 1 - (left + own + right) / FULL_NEIGHBORHOOD);
  }

  /**
   * Lists, from the offsets `runs` and `border`, how near each run of one colour is to the others,
   * and how the colour meets the next column. Its masks are `left`, `own` and `right`.
   */
  #listRuns(runs: number, border: number, left: number, own: number, right: number): void {
    for (let rest = own; rest !== 0;) {
      const run = lowestRun(rest), under = own ^ rest;
      const bottom = highestBitIndex(lowestBit(run)), top = highestBitIndex(run);
      rest ^= run;
      let code = this.#mobility * 3 + +((run & left) !== 0) + +((run & right) !== 0);
      code = digit(code, top - bottom, 3);
      code = digit(code, under === 0 ? 0 : bottom - highestBitIndex(under) - 1, 5);
      code = digit(code, rest === 0 ? 0 : highestBitIndex(lowestBit(rest)) - top - 1, 4);
      this.#add(runs + digit(code, bottom - popcount(under), 5));
    }
    const contact = own & right;
    const code = this.#mobility * 3 + countUpTo2(contact & ~(contact << 1));
    this.#add(border + pairDigit(code, outline(own), outline(right), 16));
  }

  /** Lists what is beside each saved run, and the `paired` and `second` items in the gap below. */
  #listSaved(paired: number, second: number): void {
    const left = this.#savedLeft, right = this.#savedRight, beside = left | right;
    for (let rest = this.#saved, below = 0, run; rest !== 0; rest ^= below = run) {
      run = lowestRun(rest);
      const bit = lowestBit(run), y = highestBitIndex(bit);
      let code = pairDigit(0, fiveAround(left, y), fiveAround(right, y), 32) * 2 + +(run !== bit);
      this.#add(OFFSETS.savedNearby + code * 2 + (this.#mobility >> 2));
      if (below === 0) continue;
      const top = 1 << highestBitIndex(below), gap = bit - top - top, span = bit | gap | top;
      code = digit(this.#mobility, y - highestBitIndex(below) - 2, 4);
      code = code * 2 + +((left & span) === span || (right & span) === span);
      code = (code * 3 + countUpTo2(gap & second)) * 3 + countUpTo2(gap & ~paired);
      code = code * 2 + +((below & beside) !== 0);
      this.#add(OFFSETS.savedGap + code * 2 + +((run & beside) !== 0));
    }
  }

  /** Adds `pattern` to those found. */
  #add(pattern: number): void {
    this.found[this.length++] = pattern;
  }
}

/** Returns how many bits `mask` has, or 2 if it has more. */
export function countUpTo2(mask: number): number {
  return +(mask !== 0) + +((mask & (mask - 1)) !== 0);
}

/** Says, from 0 to 15, how high the lowest bit of `mask` is and how many others it has. */
export function outline(mask: number): number {
  if (mask === 0) return 0;
  return 1 + digit(digit(0, highestBitIndex(lowestBit(mask)), 5), popcount(mask) - 1, 3);
}

/** Returns the five bits of `mask` around bit `y`. */
export function fiveAround(mask: number, y: number): number {
  return (y >= 2 ? mask >> (y - 2) : mask << (2 - y)) & 31;
}

/**
 * Says where the bits of `mask` are, seen from bit `y`. Nowhere: 0. Only above: 1 if adjacent,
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
 * be anywhere from `floor` to `y`: whether any is lower, and how many are that high. An item cannot
 * fall further than the `saved` items under it allow.
 */
export function partners(mask: number, saved: number, floor: number, y: number): number {
  for (let i = 0; i < y && saved !== 0; i++) saved &= saved - 1;
  mask &= lowestBit(saved) - 1;
  return +((mask & ((1 << y) - 1)) >> floor !== 0) * 3 + countUpTo2(mask >> y);
}
