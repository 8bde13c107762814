/** The search that needs no bitboards and no training, and so suits any board and any rules. */

import { mix32 } from "../../../common/random.ts";
import { EMPTY } from "../../board.ts";
import { endScore, evaluate, type Rules } from "../../rules.ts";
import { Beam, CLEARING, SAVING, upperBound } from "../beam.ts";
import { NO_MOVE } from "../beam_layer.ts";
import type { Budget } from "../budget.ts";
import { hashWords, NO_ENTRY, SALTS } from "../hash_chains.ts";
import type { Grid } from "./grid.ts";

/** The parameters of a `GridSearch`. */
export interface GridParameters {
  /** How many positions are kept at each stage of each phase. */
  readonly width: number;
  /** How many moves are tried in each position. With `Infinity`, the search can be exhaustive. */
  readonly breadth: number;
  /** The colour to save, or `EMPTY` for none. */
  readonly saved: number;
  /** The share of the squares of its sets' sizes that counts, and what each of those sets costs. */
  readonly savedShare: number;
  readonly savedSet: number;
  /** The share that counts for the other colours' sets. */
  readonly setShare: number;
  /** What each item of another colour costs if it is alone. */
  readonly loneItem: number;
  /** Up to this many points are added to each position's value, at random by the `seed`. */
  readonly noise: number;
  readonly seed: number;
}

/**
 * A beam search that works from the top down. A move disturbs only what is above it, so taking the
 * highest first loses no others, and each lower one then gives the items left above new neighbours.
 * A position's heuristic value comes from the sizes of its sets.
 */
export class GridSearch {
  readonly #grid: Grid;
  readonly #rules: Rules;
  readonly #parameters: GridParameters;
  readonly #beam: Beam;
  /** Copies of the cells, from which sets are lifted as they are tried and evaluated. */
  readonly #untried: Uint8Array;
  readonly #unseen: Uint8Array;

  /** Prepares to search from `grid`, which it will change, for more than `target` under `rules`. */
  constructor(grid: Grid, rules: Rules, parameters: GridParameters, target: number) {
    this.#grid = grid;
    this.#rules = rules;
    this.#parameters = parameters;
    this.#beam = new Beam([parameters.width, parameters.width], grid.words, target);
    this.#untried = grid.cells.slice();
    this.#unseen = grid.cells.slice();
  }

  /** Whether every game that could beat the target was examined. */
  get isExhaustive(): boolean {
    const { breadth, saved } = this.#parameters;
    return this.#beam.isExhaustive && breadth === Infinity && saved === EMPTY;
  }

  /** Searches within `budget`, at that much `work` a position, and returns what `Beam.run` does. */
  run(budget: Budget, work: number): number[] | undefined {
    this.#offer(this.#parameters.saved === EMPTY ? CLEARING : SAVING, 0, 0, NO_MOVE);
    return this.#beam.run(budget, work, () => this.#expand());
  }

  /** Offers the positions that follow the current one, or scores it if the game is over. */
  #expand(): void {
    const grid = this.#grid, beam = this.#beam, cells = this.#untried;
    const { width, stride, heights } = grid, { breadth } = this.#parameters;
    const saved = beam.phase === SAVING ? this.#parameters.saved : EMPTY;
    let tried = 0, top = 0, largestSaved = 1, largestAt = 0;
    cells.set(grid.cells);
    for (let x = 1; x <= width; x++) top = Math.max(top, heights[x]);
    for (let y = top - 1; y >= 0; y--) {
      for (let at = stride + y; at <= width * stride + y; at += stride) {
        const color = cells[at];
        if (color === EMPTY) continue;
        const size = grid.lift(cells, at);
        if (color === saved) {
          if (size > largestSaved) [largestSaved, largestAt] = [size, at];
        } else if (size >= this.#rules.smallestSet) {
          this.#play(at, beam.phase);
          if (++tried === breadth) return;
        }
      }
    }
    if (largestAt !== 0) return this.#play(largestAt, CLEARING);
    if (tried > 0) return;
    const score = beam.layer.scores[beam.slot];
    if (beam.phase === SAVING) this.#offer(CLEARING, 1, score, NO_MOVE);
    else beam.finish(score + endScore(this.#rules, grid.counts));
  }

  /** Offers to `phase` the position without the set at the cell `index`, and restores it. */
  #play(index: number, phase: number): void {
    const { layer, slot } = this.#beam, size = this.#grid.play(index);
    const score = layer.scores[slot] + evaluate(this.#rules.setScore, size);
    this.#offer(phase, phase === this.#beam.phase ? size : 1, score, this.#grid.moveAt(index));
    layer.load(slot);
  }

  /** Offers the position, reached by `move` with `score`, to the layer of `phase`, `stages` on. */
  #offer(phase: number, stages: number, score: number, move: number): void {
    const beam = this.#beam, { words, counts } = this.#grid, { noise, seed } = this.#parameters;
    if (score + upperBound(this.#rules, counts) <= beam.target) return;
    const layer = beam.layerAfter(phase, stages), estimate = score + this.#heuristic(phase);
    if (estimate + noise <= layer.threshold) return;
    const hash = hashWords(words, 0, words.length, SALTS[0]);
    const value = estimate + noise * (mix32(hash ^ seed) >>> 8) / (1 << 24);
    if (value <= layer.threshold) return;
    const slot = layer.claim(value, hash, hashWords(words, 0, words.length, SALTS[1]));
    if (slot !== NO_ENTRY) layer.put(slot, score, 0, beam.step, move);
  }

  /** Returns the heuristic value of the position in `phase`. */
  #heuristic(phase: number): number {
    const grid = this.#grid, cells = this.#unseen, { stride, heights } = grid;
    const saved = phase === SAVING ? this.#parameters.saved : EMPTY;
    let savedSets = 0, savedSquares = 0, lone = 0, squares = 0;
    cells.set(grid.cells);
    for (let x = 1; x <= grid.width; x++) {
      for (let at = x * stride, end = at + heights[x]; at < end; at++) {
        const color = cells[at];
        if (color === EMPTY) continue;
        // Any set that reaches below or to the left is already lifted.
        const size = cells[at + 1] !== color && cells[at + stride] !== color
          ? 1
          : grid.lift(cells, at);
        if (color === saved) {
          savedSets++;
          savedSquares += size * size;
        } else if (size === 1) lone++;
        else squares += size * size;
      }
    }
    const { savedShare, savedSet, setShare, loneItem } = this.#parameters;
    return savedSquares * savedShare - savedSets * savedSet + squares * setShare - lone * loneItem;
  }
}
