/** The frame of a beam search that saves one colour for a large set and then clears the board. */

import { evaluate, type Rules } from "../rules.ts";
import { BeamLayer } from "./beam_layer.ts";
import type { Budget } from "./budget.ts";
import { START, Trail } from "./trail.ts";

/** A game has two phases: before the saved colour's large set is taken, and after. */
export const SAVING = 0;
export const CLEARING = 1;

/** How many stages have a layer at once. A move that would go further lands in the last of them. */
export const LAYERS_PER_PHASE = 6;

/**
 * The layers of one search, and the best game that it has found. Positions compete only with those
 * in the same phase that are as far on: a move advances one stage for each item that it removes.
 */
export class Beam {
  /** Whether every position that was offered has been expanded. */
  isExhaustive = true;
  /** The score to beat. It rises with each game that does. */
  target: number;
  /** Where the position that is being expanded is kept, and its step on the trail. */
  stage = 0;
  phase = SAVING;
  layer: BeamLayer;
  slot = 0;
  step = START;
  readonly #layers: readonly BeamLayer[];
  readonly #trail = new Trail();
  #bestStep: number | undefined;

  /** Prepares to keep each phase's `widths` of copies of `words`, and to beat `target`. */
  constructor(widths: readonly number[], words: Int32Array, target: number) {
    const layer = (_: unknown, i: number): BeamLayer => new BeamLayer(widths[i % 2], words);
    this.#layers = Array.from({ length: 2 * LAYERS_PER_PHASE }, layer);
    this.layer = this.#layers[0];
    this.target = target;
  }

  /** Returns the layer of `phase` that is `stages` after the current one. */
  layerAfter(phase: number, stages: number): BeamLayer {
    const stage = this.stage + Math.min(stages, LAYERS_PER_PHASE - 1);
    return this.#layers[stage % LAYERS_PER_PHASE * 2 + phase];
  }

  /** Records that the current position ends a game, with that final `score`. */
  finish(score: number): void {
    if (score <= this.target) return;
    this.target = score;
    this.#bestStep = this.step;
  }

  /**
   * Loads each position in turn and calls `expand`, which costs that much `work`. Returns the moves
   * of the best game that beats the target, or nothing if there is none. If `budget` runs out
   * before there is one, it returns the most promising start of a game.
   */
  run(budget: Budget, work: number, expand: () => void): number[] | undefined {
    for (let idle = 0; idle < LAYERS_PER_PHASE; idle++, this.stage++) {
      for (this.phase = SAVING; this.phase <= CLEARING; this.phase++) {
        const layer = this.layer = this.layerAfter(this.phase, 0);
        if (layer.isFull) this.isExhaustive = false;
        for (this.slot = 0; this.slot < layer.size; this.slot++) {
          if (budget.spend(work)) {
            this.isExhaustive = false;
            return this.#bestGame() ?? layer.bestLine(this.#trail);
          }
          layer.load(this.slot);
          this.step = layer.stepOf(this.slot, this.#trail);
          expand();
          idle = 0;
        }
        layer.clear();
      }
    }
    return this.#bestGame();
  }

  /** Returns the moves of the game that set the target, if one did. */
  #bestGame(): number[] | undefined {
    return this.#bestStep === undefined ? undefined : this.#trail.movesTo(this.#bestStep);
  }
}

/**
 * Returns a score that no game with the given `counts` of each colour can beat, under built-in
 * `rules` with no new columns. Under each of them, one set scores at least as much as its parts.
 */
export function upperBound(rules: Rules, counts: ArrayLike<number>): number {
  let points = 0, bonus = rules.clearBonus;
  for (let color = 0; color < counts.length; color++) {
    if (counts[color] >= rules.smallestSet) points += evaluate(rules.setScore, counts[color]);
    else if (counts[color] > 0) bonus = 0;
  }
  return points + bonus;
}
