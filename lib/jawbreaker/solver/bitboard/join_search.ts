/**
 * The search for rules under which lone items may be removed. Any item can then be brought down to
 * meet its neighbours, at the price of what lies under it. So one colour after another is joined
 * up, column by column from the left, as cheaply as possible for the colours still to come.
 */

import { highestBitIndex, lowestBit, popcount } from "../../../common/bits.ts";
import { evaluate, type Rules } from "../../rules.ts";
import { BeamLayer, NO_MOVE } from "../beam_layer.ts";
import type { Budget } from "../budget.ts";
import { hashWords, NO_ENTRY, SALTS } from "../hash_chains.ts";
import { START, Trail } from "../trail.ts";
import { Frontier } from "./frontier.ts";
import type { Position } from "./position.ts";

/** The parameters of a `JoinSearch`. */
export interface JoinParameters {
  /** How many positions are kept at each stage. */
  readonly width: number;
  /** The share of its potential that the next colour is expected to score. */
  readonly nextShare: number;
  /** What each later colour's share is of the one before. */
  readonly decay: number;
}

/** The share of the lesser open sets that is expected to join the largest. */
export const JOINING_SHARE = 0.6;

/** A set smaller than this is more useful where it is: removing it can lower a later colour. */
export const MIN_SET_TAKEN = 3;

/** A beam search that joins up each colour in turn, in the order of their numbers. */
export class JoinSearch {
  readonly #position: Position;
  readonly #rules: Rules;
  readonly #parameters: JoinParameters;
  readonly #trail = new Trail();
  /** The target's sets left of column `#x`, and up to it. */
  #before = new Frontier();
  #after = new Frontier();
  /** The positions to expand, those with one more set out of column `#x`, and those past it. */
  #layer: BeamLayer;
  #deeper: BeamLayer;
  #done: BeamLayer;
  /** The colour that is being joined, the column it has reached, and its items within reach. */
  #target = 0;
  #x = 1;
  #ahead = 0;

  /** Prepares to search from `position`, which it will change, under `rules`. */
  constructor(position: Position, rules: Rules, parameters: JoinParameters) {
    this.#position = position;
    this.#rules = rules;
    this.#parameters = parameters;
    const layer = (): BeamLayer => new BeamLayer(parameters.width, position.words);
    [this.#layer, this.#deeper, this.#done] = [layer(), layer(), layer()];
  }

  /** Returns the moves of the best line found within `budget`. It leaves a few items behind. */
  run(budget: Budget): number[] {
    const position = this.#position, work = position.work;
    this.#done.put(this.#done.claim(0, 0, 0), 0, this.#expectedTotal(), START, NO_MOVE);
    for (; this.#target < position.counts.length; this.#target++) {
      for (this.#x = 1; this.#x <= position.width; this.#x++) {
        for (this.#takeDone(); this.#layer.size > 0; this.#takeDeeper()) {
          for (let slot = 0; slot < this.#layer.size; slot++) {
            if (budget.spend(work)) return this.#layer.bestLine(this.#trail);
            this.#expand(slot);
          }
        }
      }
      this.#takeDone();
      for (let slot = 0; slot < this.#layer.size; slot++) {
        if (budget.spend(work)) return this.#layer.bestLine(this.#trail);
        this.#takeSets(slot);
      }
    }
    return this.#done.bestLine(this.#trail);
  }

  /** Makes the positions that are done with a column the next to be expanded. */
  #takeDone(): void {
    [this.#layer, this.#done] = [this.#done, this.#layer];
    this.#done.clear();
  }

  /** Makes the positions that have had one more set removed the next to be expanded. */
  #takeDeeper(): void {
    [this.#layer, this.#deeper] = [this.#deeper, this.#layer];
    this.#deeper.clear();
  }

  /** Offers the position in `slot` as it is, and after each removal that lowers the target. */
  #expand(slot: number): void {
    const position = this.#position, layer = this.#layer, x = this.#x;
    layer.load(slot);
    this.#findFrontier();
    const step = layer.stepOf(slot, this.#trail);
    const score = layer.scores[slot], heuristic = layer.heuristics[slot];
    this.#offer(this.#done, score, heuristic, step, NO_MOVE);
    const own = position.mask(x, this.#target);
    if (own === 0) return;
    const under = (1 << highestBitIndex(own)) - 1;
    for (let color = 0; color < position.counts.length; color++) {
      let seeds = position.mask(x, color) & under;
      if (color === this.#target || seeds === 0) continue;
      const others = heuristic - this.#expected(color, this.#target);
      while (seeds !== 0) {
        const size = position.select(x, color, lowestBit(seeds));
        seeds &= ~position.set[x];
        if (this.#wouldUndoWork()) continue;
        const move = position.move;
        position.remove(color, size);
        const points = score + evaluate(this.#rules.setScore, size);
        this.#offer(this.#deeper, points, others + this.#expected(color, this.#target), step, move);
        layer.load(slot);
      }
    }
  }

  /** Sets `#before` and `#ahead` for the position just loaded. */
  #findFrontier(): void {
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
      this.#ahead += popcount(mask);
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
   * Offers the position to `layer`, with its `score`, the later colours' `heuristic` and its last
   * `move` after `step`. Only the best is kept of those alike in frontier and next column.
   */
  #offer(layer: BeamLayer, score: number, heuristic: number, step: number, move: number): void {
    const position = this.#position, after = this.#after;
    after.extend(this.#before, position.mask(this.#x, this.#target));
    const reach = after.reach(this.#ahead === 0 ? 0 : JOINING_SHARE) + this.#ahead;
    const value = score + heuristic + after.closed + reach * reach;
    if (value <= layer.threshold) return;
    const next = position.words[this.#x + 1];
    const slot = layer.claim(value, after.hash() ^ next, next);
    if (slot !== NO_ENTRY) layer.put(slot, score, heuristic, step, move);
  }

  /** Removes the target's sets from the position in `slot`, largest first, and offers the rest. */
  #takeSets(slot: number): void {
    const position = this.#position, target = this.#target;
    this.#layer.load(slot);
    let step = this.#layer.stepOf(slot, this.#trail), score = this.#layer.scores[slot];
    for (let size; (size = position.selectLargest(target)) >= MIN_SET_TAKEN;) {
      step = this.#trail.add(step, position.move);
      score += evaluate(this.#rules.setScore, size);
      position.remove(target, size);
    }
    const value = score + this.#expectedTotal(target);
    if (value <= this.#done.threshold) return;
    const to = this.#done.claim(
      value,
      hashWords(position.words, 1, position.width + 1, SALTS[0]),
      0,
    );
    if (to === NO_ENTRY) return;
    this.#done.put(to, score, this.#expectedTotal(target + 1), step, NO_MOVE);
  }

  /** Returns what all the colours after `target` are expected to score. */
  #expectedTotal(target = 0): number {
    return this.#position.counts.reduce((sum, _, color) => sum + this.#expected(color, target), 0);
  }

  /** Returns what `color` is expected to score, if it comes after `target`. */
  #expected(color: number, target: number): number {
    if (color <= target) return 0;
    const position = this.#position;
    let potential = 0;
    // Columns never close, so one without the colour parts it for good.
    for (let x = 1, span = 0; x <= position.width + 1; x++) {
      const mask = position.mask(x, color);
      span += popcount(mask);
      if (mask !== 0) continue;
      potential += span * span;
      span = 0;
    }
    return potential * this.#parameters.nextShare * this.#parameters.decay ** (color - target - 1);
  }
}
