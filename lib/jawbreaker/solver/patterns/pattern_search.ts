/** The search for rules whose sets need two items and whose rows do not slide. */

import { lowestBit } from "../../../common/bits.ts";
import { mix32 } from "../../../common/random.ts";
import { endScore, evaluate, type Rules } from "../../rules.ts";
import { Beam, CLEARING, SAVING, upperBound } from "../beam.ts";
import { NO_MOVE } from "../beam_layer.ts";
import type { Position } from "../bitboard/position.ts";
import type { Budget } from "../budget.ts";
import { hashWords, NO_ENTRY, SALTS } from "../hash_chains.ts";
import type { Evaluator } from "./evaluator.ts";
import { SAVED, SECOND } from "./features.ts";

/** The parameters of a `PatternSearch`. */
export interface PatternParameters {
  /** How many positions are kept at each stage of each phase. */
  readonly widths: readonly number[];
  /** The phase to start in. */
  readonly phase: number;
  /** How many moves are tried in each position of each phase. */
  readonly breadths: readonly number[];
  /** Moves are sought from the left (1) or right (-1) until the stage `turn`, then vice versa. */
  readonly direction: number;
  readonly turn: number;
  /** While saving: what the heuristic is multiplied by, and what each second item adds to it. */
  readonly weight: number;
  readonly secondBonus: number;
  /** While clearing: how many of the second colour's items could form one set, at most. */
  readonly maxSecond: number;
  /**
   * While clearing, a game can hope for these shares of what the `commonest` colour and the
   * `others` would score as one set each, and some `points` more.
   */
  readonly hope: { readonly commonest: number; readonly others: number; readonly points: number };
  /** Up to this many points are added to each position's value, at random by the `seed`. */
  readonly noise: number;
  readonly seed: number;
}

/**
 * The saved colour's largest set is tried once few moves or at most so many `looseItems` are left,
 * if it holds this `share` of the colour. It is also tried when nothing else can be.
 */
export const TAKE_SAVED = { looseItems: 40, share: 0.5 } as const;

/**
 * A beam search guided by learned patterns. Moves far apart can be played in either order, so it
 * tries only the first few from one side, and its whole width goes to one part of the board at a
 * time. That part starts at the front: the first column with a loose move.
 */
export class PatternSearch {
  readonly #position: Position;
  readonly #rules: Rules;
  readonly #evaluator: Evaluator;
  readonly #parameters: PatternParameters;
  readonly #beam: Beam;
  /** The columns that tell the current position's children apart. The end is not included. */
  #keyStart = 1;
  #keyEnd = 1;

  /**
   * Prepares to search from `position`, which it will change, for more than `target` under `rules`.
   * The position's columns must be those of the `evaluator`.
   */
  constructor(
    position: Position,
    rules: Rules,
    evaluator: Evaluator,
    parameters: PatternParameters,
    target: number,
  ) {
    this.#position = position;
    this.#rules = rules;
    this.#evaluator = evaluator;
    this.#parameters = parameters;
    this.#beam = new Beam(parameters.widths, position.words, target);
  }

  /** Searches within `budget`, and returns what `Beam.run` does. */
  run(budget: Budget): number[] | undefined {
    this.#offerAnew(this.#parameters.phase, 0, 0, NO_MOVE);
    return this.#beam.run(budget, this.#position.work, () => this.#expand());
  }

  /** Offers the positions that follow the current one, or scores it if the game is over. */
  #expand(): void {
    const position = this.#position, beam = this.#beam, { counts } = position;
    const { breadths } = this.#parameters, score = beam.layer.scores[beam.slot];
    const tried = this.#tryMoves();
    if (beam.phase === CLEARING) {
      if (tried === 0) beam.finish(score + endScore(this.#rules, counts));
      return;
    }
    let loose = 0;
    for (let color = SECOND + 1; color < counts.length; color++) loose += counts[color];
    if (tried >= breadths[SAVING] && loose > TAKE_SAVED.looseItems) return;
    const size = position.selectLargest(SAVED);
    if (size >= 2 && (tried === 0 || size >= counts[SAVED] * TAKE_SAVED.share)) {
      const { move } = position;
      position.remove(SAVED, size);
      position.close();
      this.#offerAnew(CLEARING, 1, score + evaluate(this.#rules.setScore, size), move);
    } else if (tried === 0) this.#offerAnew(CLEARING, 1, score, NO_MOVE);
  }

  /**
   * Plays the first few moves from the front, and returns how many. While saving, the second
   * colour's do not use up the breadth, and are left alone once they are behind the front.
   */
  #tryMoves(): number {
    const position = this.#position, { width, counts, seen } = position;
    const { breadths, direction, turn } = this.#parameters;
    const isSaving = this.#beam.phase === SAVING;
    const step = this.#beam.stage < turn ? direction : -direction;
    const start = this.#findStart(step, isSaving ? SECOND + 1 : SAVED);
    // What lies behind the front is settled while saving, so only the best version of it is kept.
    this.#keyStart = isSaving && step > 0 ? start : 1;
    this.#keyEnd = isSaving && step < 0 ? start + 1 : width + 1;
    let tried = 0, left = breadths[this.#beam.phase];
    position.forget();
    for (let x = start; x >= 1 && x <= width; x += step) {
      for (let color = isSaving ? SECOND : SAVED; color < counts.length; color++) {
        const paired = this.#paired(x, color, step);
        for (let seeds; (seeds = paired & ~seen[x]) !== 0;) {
          this.#play(color, position.select(x, color, lowestBit(seeds)));
          tried++;
          if (!(isSaving && color === SECOND) && --left === 0) return tried;
        }
      }
    }
    return tried;
  }

  /**
   * Going by `step`, returns the column before the first with a move of `firstColor` or a later
   * one, or the edge if there is none. A move makes no new one further back than that, so the
   * answer goes in the position's spare word, signed like `step`, for its children to start from.
   */
  #findStart(step: number, firstColor: number): number {
    const { words, width, counts } = this.#position;
    const edge = step > 0 ? 1 : width, inherited = words[words.length - 1] * step;
    for (let x = inherited > 0 ? inherited : edge; x >= 1 && x <= width; x += step) {
      for (let color = firstColor; color < counts.length; color++) {
        if (this.#paired(x, color, step) === 0) continue;
        const start = x === edge ? x : x - step;
        words[words.length - 1] = start * step;
        return start;
      }
    }
    words[words.length - 1] = 0;
    return edge;
  }

  /** Returns the items of `color` in column `x` that touch another above them or `step` across. */
  #paired(x: number, color: number, step: number): number {
    const own = this.#position.mask(x, color);
    return own & (own >> 1 | this.#position.mask(x + step, color));
  }

  /** Offers the position without the selected set, of `size` items of `color`, and restores it. */
  #play(color: number, size: number): void {
    const position = this.#position, evaluator = this.#evaluator;
    const { layer, slot, phase, stage } = this.#beam, { first, last, move, words } = position;
    const score = layer.scores[slot] + evaluate(this.#rules.setScore, size);
    const others = layer.heuristics[slot] - evaluator.span(position, phase, first, last);
    const front = words[words.length - 1];
    // A set of the second colour can reach back behind the front.
    if (Math.abs(front) >= first && Math.abs(front) <= last) words[words.length - 1] = 0;
    // A board can start with empty columns, which its first move closes.
    if (position.remove(color, size) || stage === 0) {
      position.close();
      this.#offerAnew(phase, size, score, move);
      layer.load(slot);
    } else {
      this.#offer(phase, size, score, others + evaluator.span(position, phase, first, last), move);
      layer.load(slot, first, last + 1);
      position.counts[color] += size;
    }
    words[words.length - 1] = front;
  }

  /** As `#offer`, for a position whose columns may all have moved or changed. */
  #offerAnew(phase: number, stages: number, score: number, move: number): void {
    const position = this.#position, { words, width } = position;
    if (this.#isHopeless(phase, score)) return;
    const start = this.#keyStart, end = this.#keyEnd;
    this.#keyStart = 1;
    this.#keyEnd = width + 1;
    words[words.length - 1] = 0;
    this.#offer(phase, stages, score, this.#evaluator.span(position, phase, 1, width), move);
    this.#keyStart = start;
    this.#keyEnd = end;
  }

  /**
   * Offers the position, reached by `move` with `score`, to the layer of `phase` that is `stages`
   * further on. `columns` is the heuristic value of its columns.
   */
  #offer(phase: number, stages: number, score: number, columns: number, move: number): void {
    const position = this.#position, beam = this.#beam, { words, counts } = position;
    const { weight, secondBonus, maxSecond, noise, seed } = this.#parameters;
    const heuristic = columns + this.#evaluator.tally(position, phase);
    const layer = beam.layerAfter(phase, stages);
    const kept = phase === SAVING ? counts[SAVED] : Math.min(counts[SECOND], maxSecond);
    const value = score + evaluate(this.#rules.setScore, kept) +
      (phase === SAVING ? heuristic * weight + counts[SECOND] * secondBonus : heuristic) +
      noise * (mix32(heuristic ^ seed) >>> 8) / (1 << 24);
    if (value <= layer.threshold) return;
    if (this.#isHopeless(phase, score)) return;
    const hash = hashWords(words, this.#keyStart, this.#keyEnd, SALTS[0]);
    const slot = layer.claim(value, hash, hashWords(words, this.#keyStart, this.#keyEnd, SALTS[1]));
    if (slot !== NO_ENTRY) layer.put(slot, score, columns, beam.step, move);
  }

  /** Tells whether the position, in `phase` with `score`, is very unlikely to beat the target. */
  #isHopeless(phase: number, score: number): boolean {
    const { counts } = this.#position, rules = this.#rules, { target } = this.#beam;
    const bound = upperBound(rules, counts);
    if (score + bound <= target) return true;
    if (phase === SAVING || score > target - rules.clearBonus) return false;
    let most = 0;
    for (let color = 0; color < counts.length; color++) most = Math.max(most, counts[color]);
    const { hope } = this.#parameters;
    const best = evaluate(rules.setScore, most), others = bound - rules.clearBonus - best;
    const points = best * hope.commonest + others * hope.others + hope.points;
    return score + rules.clearBonus + points <= target;
  }
}
