/**
 * The search for rules under which lone items may be removed. Any item can then be brought down to
 * meet its neighbours, at the price of what lies under it. So one colour after another is joined
 * up, column by column from the left, as cheaply as possible for the colours still to come.
 */

import { evaluate, type Rules } from "../rules.ts";
import { countBits, highestPlace, lowestBit } from "./bits.ts";
import type { Budget } from "./budget.ts";
import { Frontier } from "./frontier.ts";
import { NO_MOVE, NO_SLOT, Pool } from "./pool.ts";
import { type Position, SALTS } from "./position.ts";
import { START, Trail } from "./trail.ts";

/** How one `Sweep` goes about its work. */
export interface SweepStyle {
  /** How many positions are kept at each stage. */
  readonly width: number;
  /** The share of its potential that the next colour is expected to score. */
  readonly keep: number;
  /** What each later colour's share is of the one before. */
  readonly decay: number;
}

/** The share of the lesser open sets that is expected to join the largest. */
export const JOINING_SHARE = 0.6;

/** A set smaller than this is worth more as a prop, to be pulled out for a later colour. */
export const SMALLEST_HARVEST = 3;

/** A beam search that joins up each colour in turn, in the order of their numbers. */
export class Sweep {
  readonly #position: Position;
  readonly #rules: Rules;
  readonly #style: SweepStyle;
  readonly #trail = new Trail();
  /** The target's sets left of column `#x`, and up to it. */
  #before = new Frontier();
  #after = new Frontier();
  /** The positions to expand, those with one more set out of column `#x`, and those done with it. */
  #pool: Pool;
  #deeper: Pool;
  #done: Pool;
  /** The colour that is being joined, the column it has reached, and its items within reach. */
  #target = 0;
  #x = 1;
  #ahead = 0;

  /** Prepares to search from `position`, which it will change, under `rules`. */
  constructor(position: Position, rules: Rules, style: SweepStyle) {
    this.#position = position;
    this.#rules = rules;
    this.#style = style;
    const pool = (): Pool => new Pool(style.width, position.words.length);
    [this.#pool, this.#deeper, this.#done] = [pool(), pool(), pool()];
  }

  /** Returns the moves of the best line found within `budget`. It leaves a few items behind. */
  run(budget: Budget): number[] {
    const position = this.#position;
    this.#done.put(this.#done.claim(0, 0, 0), position.words, 0, this.#prospects(), START, NO_MOVE);
    for (; this.#target < position.counts.length; this.#target++) {
      for (this.#x = 1; this.#x <= position.width; this.#x++) {
        for (this.#takeDone(); this.#pool.size > 0; this.#takeDeeper()) {
          for (let slot = 0; slot < this.#pool.size; slot++) {
            if (budget.spend()) return this.#pool.bestLine(this.#trail);
            this.#expand(slot);
          }
        }
      }
      this.#takeDone();
      for (let slot = 0; slot < this.#pool.size; slot++) {
        if (budget.spend()) return this.#pool.bestLine(this.#trail);
        this.#harvest(slot);
      }
    }
    return this.#done.bestLine(this.#trail);
  }

  /** Makes the positions that are done with a column the next to be expanded. */
  #takeDone(): void {
    [this.#pool, this.#done] = [this.#done, this.#pool];
    this.#done.clear();
  }

  /** Makes the positions that have had one more set removed the next to be expanded. */
  #takeDeeper(): void {
    [this.#pool, this.#deeper] = [this.#deeper, this.#pool];
    this.#deeper.clear();
  }

  /** Offers the position in `slot` as it is, and after each removal that lowers the target. */
  #expand(slot: number): void {
    const position = this.#position, pool = this.#pool, x = this.#x;
    position.load(pool.store, slot);
    this.#survey();
    const step = pool.stepOf(slot, this.#trail);
    const score = pool.scores[slot], worth = pool.worths[slot];
    this.#offer(this.#done, score, worth, step, NO_MOVE);
    const own = position.mask(x, this.#target);
    if (own === 0) return;
    const under = (1 << highestPlace(own)) - 1;
    for (let color = 0; color < position.counts.length; color++) {
      let seeds = position.mask(x, color) & under;
      if (color === this.#target || seeds === 0) continue;
      const others = worth - this.#prospect(color, this.#target);
      while (seeds !== 0) {
        const size = position.select(x, color, lowestBit(seeds));
        seeds &= ~position.set[x];
        if (this.#wouldUndoWork()) continue;
        const move = position.move;
        position.remove(color, size);
        const points = score + evaluate(this.#rules.setScore, size);
        this.#offer(this.#deeper, points, others + this.#prospect(color, this.#target), step, move);
        position.load(pool.store, slot);
      }
    }
  }

  /** Sets `#before` and `#ahead` for the position just loaded. */
  #survey(): void {
    const position = this.#position;
    this.#before.reset();
    for (let x = 1; x < this.#x; x++) {
      const extended = this.#after;
      extended.extend(this.#before, position.mask(x, this.#target));
      this.#after = this.#before;
      this.#before = extended;
    }
    this.#ahead = 0;
    for (let x = this.#x + 1, mask; (mask = position.mask(x, this.#target)) !== 0; x++) {
      this.#ahead += countBits(mask);
    }
  }

  /** Tells whether removing the selected set would move a target item in an earlier column. */
  #wouldUndoWork(): boolean {
    const position = this.#position;
    for (let x = position.first; x < this.#x; x++) {
      if (position.mask(x, this.#target) > lowestBit(position.set[x])) return true;
    }
    return false;
  }

  /**
   * Offers the position to `pool`, with its `score`, the `worth` of the later colours and its last
   * `move` after `step`. Only the best is kept of those alike in frontier and next column.
   */
  #offer(pool: Pool, score: number, worth: number, step: number, move: number): void {
    const position = this.#position, after = this.#after;
    after.extend(this.#before, position.mask(this.#x, this.#target));
    const reach = after.reach(this.#ahead === 0 ? 0 : JOINING_SHARE) + this.#ahead;
    const value = score + worth + after.closed + reach * reach;
    if (value <= pool.floor) return;
    const next = position.words[this.#x + 1];
    const slot = pool.claim(value, after.hash() ^ next, next);
    if (slot !== NO_SLOT) pool.put(slot, position.words, score, worth, step, move);
  }

  /** Removes the target's sets from the position in `slot`, largest first, and offers the rest. */
  #harvest(slot: number): void {
    const position = this.#position, target = this.#target;
    position.load(this.#pool.store, slot);
    let step = this.#pool.stepOf(slot, this.#trail), score = this.#pool.scores[slot];
    for (let size; (size = position.selectLargest(target)) >= SMALLEST_HARVEST;) {
      step = this.#trail.add(step, position.move);
      score += evaluate(this.#rules.setScore, size);
      position.remove(target, size);
    }
    const value = score + this.#prospects(target);
    if (value <= this.#done.floor) return;
    const to = this.#done.claim(value, position.hash(SALTS[0]), 0);
    if (to === NO_SLOT) return;
    this.#done.put(to, position.words, score, this.#prospects(target + 1), step, NO_MOVE);
  }

  /** Returns what all the colours after `target` are expected to score. */
  #prospects(target = 0): number {
    return this.#position.counts.reduce((sum, _, color) => sum + this.#prospect(color, target), 0);
  }

  /** Returns what `color` is expected to score, if it comes after `target`. */
  #prospect(color: number, target: number): number {
    if (color <= target) return 0;
    const position = this.#position;
    let potential = 0;
    // Columns never close, so one without the colour parts it for good.
    for (let x = 1, span = 0; x <= position.width + 1; x++) {
      const mask = position.mask(x, color);
      span += countBits(mask);
      if (mask !== 0) continue;
      potential += span * span;
      span = 0;
    }
    return potential * this.#style.keep * this.#style.decay ** (color - target - 1);
  }
}
