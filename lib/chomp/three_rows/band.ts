/**
 * Sheets packed into a word each, which step without an unpredictable branch.
 *
 * For r from about q / sqrt(2) to q, both ends of a sheet's run move steadily (Friedman and
 * Landsberg). The upper end is near p = r + q / sqrt(2). The lower end skips the values f(a, a), so
 * number the others from 0 and call them slots: it is near slot r - q + q / sqrt(2). A word holds a
 * window on each end, with a one for each value that is used:
 *
 *     p ->   all free | 0 1 0 1 1 1 1 | all used | 1 1 1 1 ... 1 0 1 1 0 0 | all free
 *                       bits 0 to 6,               bits 7 to 31,
 *                       a slot each                a p each
 *
 * From one sheet to the next both windows move up by one, so the values that the pass has taken fit
 * in one more word, shifted as it goes, and f(q, r) is the lowest zero of the two words together.
 *
 * That the ends stay inside their windows is observed, not proved. So every step checks it first,
 * and a sheet that does not fit is unpacked and takes the plain step of `sheet.ts`.
 */

import { highestBitIndex } from "../../common/bits.ts";
import { NONE, type Pass, type Sheet } from "./sheet.ts";

const LOWER_BITS = 7;
const UPPER_BITS = 32 - LOWER_BITS;
const LOWER_MASK = (1 << LOWER_BITS) - 1;
const LOWER_TOP = 1 << LOWER_BITS - 1;
const SIGN = 1 << 31;
const LOWER_START = -1; // where each window starts, from its end's expected place
const UPPER_START = -20;
const DIAGONAL_MARGIN = 3; // f(a, a) is not expected this far below its line

/** What `Band.slide` records for a sheet that takes no p. See `Band.decode`. */
export const NO_BIT = ~Math.clz32(0);

/** The packed sheets of one search. */
export class Band {
  readonly #pass: Pass;
  readonly #slope: number;
  /** For each sheet, its word as of the last pass that it stepped in, or 0 if it is not packed. */
  readonly #words: Int32Array;
  /** For each slot, its p. */
  readonly #slots: Int32Array;
  /** For each sheet, how many slots are known to be right for it. */
  readonly #slotsKnown: Int32Array;
  #slotCount = 0;
  /** Every p below this is a slot or an f(a, a). */
  #numbered = 0;
  /** Whether an f(a, a) has turned up among the slots, so that no later sheet can be packed. */
  #isMisnumbered = false;
  /** How many p the packed sheets have taken, in all passes. */
  losers = 0;

  /** Starts with none of that many `sheets` packed, expecting the upper ends to rise at `slope`. */
  constructor(pass: Pass, sheets: number, slope: number) {
    this.#pass = pass;
    this.#slope = slope;
    this.#words = new Int32Array(sheets + 1);
    this.#slots = new Int32Array(pass.taken.length);
    this.#slotsKnown = new Int32Array(sheets);
  }

  /** Numbers more slots for the new sheet `r`. `diagonal` is f(r - 1, r - 1), or `NONE`. */
  admit(r: number, diagonal: number): void {
    if (diagonal !== NONE && diagonal < this.#numbered) this.#isMisnumbered = true;
    if (this.#isMisnumbered) return;
    const end = Math.min(r + this.#rise(r) - DIAGONAL_MARGIN, this.#pass.limit + 1);
    for (; this.#numbered < end; this.#numbered++) {
      const p = this.#numbered;
      if (this.#pass.diagonal[p] >= r) this.#slots[this.#slotCount++] = p;
    }
    this.#slotsKnown[r] = this.#slotCount;
  }

  /** Tells whether the lower window of sheet `r` is above q, so that no step there ends it. */
  covers(r: number): boolean {
    const slot = this.#lowerStart(this.#pass.q, r);
    return slot >= 0 && (slot >= this.#slotCount || this.#slots[slot] > this.#pass.q);
  }

  /** Packs `sheet`, which has just stepped, if its ends fit their windows. Tells if they did. */
  pack({ r, low, holes, high }: Sheet): boolean {
    const { q, limit } = this.#pass;
    const slots = this.#slots;
    const lower = this.#lowerStart(q, r);
    if (lower + LOWER_BITS > this.#slotsKnown[r]) return false;
    const upper = this.#upperStart(q, r);
    const lowerTop = slots[lower + LOWER_BITS - 1];
    if (lowerTop >= upper || low < slots[lower] || low > lowerTop) return false;
    if (high <= limit && high < upper) return false;
    if (Math.min(high, limit + 1) > upper + UPPER_BITS) return false;
    let word = 0;
    let hole = 0;
    for (let bit = 0; bit < 32; bit++) {
      const p = this.#valueAt(lower, upper, bit);
      if (hole < holes.length && holes[hole] === p) hole++;
      else if (p > limit || (p >= low && p < high)) word |= 1 << bit;
    }
    if (hole < holes.length) return false;
    this.#words[r] = word;
    return word !== 0;
  }

  /** Returns the packed sheet `r`, which has yet to step in this pass, and forgets its word. */
  unpack(r: number): Sheet {
    const lower = this.#lowerStart(this.#pass.q - 1, r);
    const upper = this.#upperStart(this.#pass.q - 1, r);
    const holes: number[] = [];
    for (let bit = 0; bit < 32; bit++) {
      if ((this.#words[r] >>> bit & 1) === 0) holes.push(this.#valueAt(lower, upper, bit));
    }
    this.#words[r] = 0;
    return { r, low: this.#slots[lower], holes, high: upper + UPPER_BITS, repeats: 0 };
  }

  /**
   * Steps the sheets from `from`, whose turn it is and which the band `covers`, for as long as they
   * are packed and fit. Records in `results` what each takes, for `decode`, and returns the first
   * sheet that has not stepped.
   */
  slide(from: number, results: Int32Array): number {
    if (this.#words[from] === 0) return from;
    const pass = this.#pass;
    const lower = this.#lowerStart(pass.q, from);
    const upper = this.#upperStart(pass.q, from);
    if (pass.leastFor(from) < this.#slots[lower] || pass.last >= upper + UPPER_BITS) return from;
    let taken = 0;
    for (let bit = 0; bit < 32; bit++) {
      taken |= pass.taken[this.#valueAt(lower, upper, bit)] << bit;
    }
    return this.#slideWith(taken, from, results);
  }

  /** Returns f(q, r), or `NONE`, from the negative `result` that `slide` recorded in this pass. */
  decode(r: number, result: number): number {
    if (result === NO_BIT) return NONE;
    const { q } = this.#pass;
    return this.#valueAt(this.#lowerStart(q, r), this.#upperStart(q, r), 31 - ~result);
  }

  /** Returns the packed sheet that took the greatest p in this pass's `results`, if any. */
  sheetAtLimit(results: Int32Array): number | undefined {
    const { q, limit } = this.#pass;
    // Below the upper windows, only the last slot can be that p.
    const lowerTop = this.#slotCount - this.#lowerStart(q, LOWER_BITS);
    const upperBottom = limit - this.#upperStart(q, 0);
    for (let bit = LOWER_BITS - 1; bit < 32; bit++) {
      const r = bit < LOWER_BITS ? lowerTop : upperBottom - (bit - LOWER_BITS);
      const isRecorded = r >= 0 && r < results.length && results[r] === ~(31 - bit);
      if (isRecorded && this.decode(r, results[r]) === limit) return r;
    }
  }

  /** Does the work of `slide`, given the word of what is `taken` in the windows of sheet `from`. */
  #slideWith(taken: number, from: number, results: Int32Array): number {
    const { q, limit, taken: takenBytes } = this.#pass;
    const words = this.#words;
    const slots = this.#slots;
    const nextSlot = this.#lowerStart(q, LOWER_BITS) | 0;
    const upperStart = this.#upperStart(q, 0) | 0;
    const lastUnclipped = limit - upperStart - UPPER_BITS + 1 | 0;
    // Since the last pass, either the upper windows have moved up by one or the lower ones down.
    const up = this.#rise(q) - this.#rise(q - 1) | 0;
    const down = 1 - up | 0;
    const leaving = LOWER_TOP << up;
    const entering = up << 31;
    let misses = 0;
    let r = from | 0;
    for (;; r = r + 1 | 0) {
      const before = words[r];
      if ((before & leaving) === 0) break;
      const pastLimit = (lastUnclipped - r | 0) & SIGN; // a p past the limit counts as used
      const word = before << down & LOWER_MASK | before >>> up & ~LOWER_MASK | pastLimit & entering;
      const both = word | taken;
      const bit = ~both & (both + 1 | 0);
      if (((taken | bit) & 1) === 0 || (bit | pastLimit) === 0) break;
      const zeros = Math.clz32(bit);
      words[r] = word | bit;
      results[r] = ~zeros;
      misses = misses + (zeros >> 5) | 0;
      taken |= bit;
      takenBytes[upperStart + r | 0] = taken >>> LOWER_BITS & 1;
      taken = taken >>> 1 & ~LOWER_TOP | takenBytes[slots[nextSlot + r | 0]] << LOWER_BITS - 1;
    }
    this.losers += r - from - misses;
    this.#store(taken, r);
    return r;
  }

  /** Hands the word of what is `taken` in the windows of sheet `r` back to the pass. */
  #store(taken: number, r: number): void {
    const pass = this.#pass;
    const lower = this.#lowerStart(pass.q, r);
    const upper = this.#upperStart(pass.q, r);
    for (let bit = 0; bit < 32; bit++) {
      if (taken >>> bit & 1) pass.taken[this.#valueAt(lower, upper, bit)] = 1;
    }
    pass.first = Math.max(pass.first, this.#slots[lower]);
    pass.last = Math.max(pass.last, upper + highestBitIndex(taken) - LOWER_BITS);
  }

  /** Returns the p of `bit` in a word whose windows start at the slot `lower` and at `upper`. */
  #valueAt(lower: number, upper: number, bit: number): number {
    return bit < LOWER_BITS ? this.#slots[lower + bit] : upper + bit - LOWER_BITS;
  }

  /** Returns the slot at which the lower window of sheet `r` starts in pass `q`. */
  #lowerStart(q: number, r: number): number {
    return r - q + this.#rise(q) + LOWER_START;
  }

  /** Returns the p at which the upper window of sheet `r` starts in pass `q`. */
  #upperStart(q: number, r: number): number {
    return r + this.#rise(q) + UPPER_START;
  }

  /** Returns how far the upper ends are expected to be above r in pass `q`. */
  #rise(q: number): number {
    return q * this.#slope | 0;
  }
}
