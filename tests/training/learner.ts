/** Learning the judge's weights from finished games, by temporal differences. */

import { NO_ITEMS } from "../../lib/jawbreaker/solver/columns.ts";
import {
  countPattern,
  FAMILY,
  Patterns,
  SAVED,
  SAVING,
} from "../../lib/jawbreaker/solver/patterns.ts";
import type { Position } from "../../lib/jawbreaker/solver/position.ts";

/** One position of a game, as the judge sees it. */
export interface Sample {
  readonly phase: number;
  /** The part of its value that is not learned: the score, and the saved colour's potential. */
  readonly known: number;
  readonly patterns: number[];
  /** The ripeness that goes with each pattern. */
  readonly ripeness: number[];
}

/** How much of a position's goal is the next one's goal, rather than the next one's estimate. */
const LAMBDA = 0.5;
/** A weight moves by the error times `first` over the root of its visits, but at least `least`. */
const RATE = { first: 0.05, least: 0.001 } as const;
/** An error is shared out more thinly in a position with more patterns than this. */
const FEW_PATTERNS = 60;

/** Returns the sample for `position` in `phase`, with the `known` part of its value. */
export function sampleOf(position: Position, phase: number, known: number): Sample {
  const { words, counts, width } = position;
  const lister = new Patterns(position.columns);
  const sample: Sample = { phase, known, patterns: [], ripeness: [] };
  for (let x = 1; x <= width; x++) {
    if (words[x] === NO_ITEMS) continue;
    const length = lister.list(words[x - 1], words[x], words[x + 1], phase);
    for (let i = 0; i < length; i++) {
      sample.patterns.push(lister.found[i]);
      sample.ripeness.push(lister.ripeness);
    }
  }
  for (let color = phase === SAVING ? SAVED + 1 : SAVED; color < counts.length; color++) {
    sample.patterns.push(countPattern(counts[color]));
    sample.ripeness.push(0);
  }
  return sample;
}

/** The weights of both phases, as they are being learned. */
export class Learner {
  readonly weights = [FAMILY.end, FAMILY.run].map((patterns) => new Float32Array(patterns * 2));
  readonly #visits = [FAMILY.end, FAMILY.run].map((patterns) => new Float32Array(patterns));

  /** Lets the weights move quickly again, as if each had been met only `visits` times. */
  loosen(visits: number): void {
    for (const table of this.#visits) table.forEach((seen, i) => table[i] = Math.min(seen, visits));
  }

  /** Learns, with `haste` up to 1, from the `samples` of a game, in order, and its `result`. */
  learn(samples: readonly Sample[], result: number, haste: number): void {
    let goal = result;
    for (const sample of samples.toReversed()) {
      const { phase, patterns, ripeness } = sample;
      const weights = this.weights[phase], visits = this.#visits[phase];
      const error = (goal - this.#estimate(sample)) * Math.min(1, FEW_PATTERNS / patterns.length);
      patterns.forEach((pattern, i) => {
        const rate = haste * Math.max(RATE.least, RATE.first / Math.sqrt(++visits[pattern]));
        weights[pattern * 2] += error * rate;
        weights[pattern * 2 + 1] += error * rate * ripeness[i];
      });
      goal = LAMBDA * goal + (1 - LAMBDA) * this.#estimate(sample);
    }
  }

  /** Returns the result that the weights predict for `sample`. */
  #estimate({ phase, known, patterns, ripeness }: Sample): number {
    const weights = this.weights[phase];
    let value = known;
    for (let i = 0; i < patterns.length; i++) {
      value += weights[patterns[i] * 2] + weights[patterns[i] * 2 + 1] * ripeness[i];
    }
    return value;
  }
}
