/**
 * Learning the weights from finished games, by temporal differences. A move changes only a few
 * columns, so only their patterns are blamed for its error, which makes learning far less noisy.
 */

import { clamp } from "../../../common/clamp.ts";
import { type Columns, NO_ITEMS } from "../bitboard/columns.ts";
import { weigh } from "../patterns/evaluator.ts";
import { PATTERN_COUNTS } from "../patterns/features.ts";
import { PatternFinder } from "../patterns/patterns.ts";

/** A position and what came of the move made in it, or of the game's end. */
export interface Transition {
  readonly phase: number;
  /** Its columns, as in `Position.words`, and the counts of its colours. */
  readonly words: Int32Array;
  readonly counts: Int32Array;
  /** The points gained, with the change in the kept colour's potential. */
  readonly reward: number;
  /** Where each column is afterwards. It is 0 or missing if the column is gone. */
  readonly moved: readonly number[];
  /** If the move takes the saved colour: the points lost in each column, on top of `reward`. */
  readonly strays?: readonly number[];
}

/** A whole game, whose positions are made of `columns`, and its final `score`. */
export interface Episode {
  readonly columns: Columns;
  readonly transitions: readonly Transition[];
  readonly score: number;
}

/** One column of a position, or its counts, as the evaluator sees it. */
interface Term {
  readonly patterns: Int32Array;
  readonly progress: number;
  readonly value: number;
  /** How much more it turned out to be worth. */
  error: number;
}

/** How much of the errors of later moves is passed back: the λ of TD(λ). */
const LAMBDA = 0.8;
/** A pattern's share of a correction is 1 over the root of its visits, but at least this. */
const MIN_STEP = 0.005;
/** Corrections are scaled down as if the shares of their patterns came to at least this. */
const MIN_TOTAL_STEP = 0.5;
/** The largest weight that a byte can hold. */
const MAX_WEIGHT = 127;

/** The weights of both phases, as they are being learned. */
export class Learner {
  readonly weights = PATTERN_COUNTS.map((count) => new Float32Array(count * 2));
  readonly #visits = PATTERN_COUNTS.map((count) => new Float32Array(count));

  /** Learns from an `episode`, last move first, correcting the share `rate` of each error. */
  learn({ columns, transitions }: Episode, rate: number): void {
    const finder = new PatternFinder(columns);
    let later: (Term | undefined)[] = [], laterCounts: Term | undefined;
    for (let t = transitions.length - 1; t >= 0; t--) {
      const { phase, words, counts, reward, moved, strays } = transitions[t];
      const next = transitions.at(t + 1), terms: (Term | undefined)[] = [];
      const changed: number[] = [], gains = new Array<number>(words.length).fill(0);
      for (let x = 1; x < words.length - 1; x++) {
        if (words[x] === NO_ITEMS) continue;
        const to = moved[x], successor = later[to];
        const isSame = (d: number): boolean => next!.words[to + d] === words[x + d];
        if (successor && next!.phase === phase && [-1, 0, 1].every(isSame)) {
          terms[x] = successor;
          continue;
        }
        finder.listColumn(words[x - 1], words[x], words[x + 1], phase);
        terms[x] = this.#termOf(finder, phase);
        gains[x] = (successor?.value ?? 0) - terms[x]!.value - (strays?.[x] ?? 0);
        changed.push(x);
      }
      finder.listCounts(counts, phase);
      const tally = this.#termOf(finder, phase);
      const common = reward + (laterCounts?.value ?? 0) - tally.value;
      const errors = changed.flatMap((x) => later[moved[x]]?.error ?? []);
      const future = errors.length > 0 ? sum(errors) / errors.length : laterCounts?.error ?? 0;
      tally.error = common + sum(gains) + LAMBDA * future;
      for (const x of changed) {
        // Taking the saved colour changes every column, so each gets only the errors near it.
        const nearby = gains[x] + (gains[x - 1] + gains[x + 1]) / 2;
        terms[x]!.error = strays
          ? nearby + (common * 2 + LAMBDA * future * 4) / changed.length
          : tally.error;
      }
      const boost = strays ? Math.max(1, changed.length / 3) : 1;
      this.#correct([tally, ...changed.map((x) => terms[x]!)], phase, rate, boost);
      [later, laterCounts] = [terms, tally];
    }
  }

  /** Returns the term for the patterns in `phase` that `finder` last listed. */
  #termOf(finder: PatternFinder, phase: number): Term {
    const { found, length, progress } = finder;
    const value = weigh(this.weights[phase], finder);
    return { patterns: found.slice(0, length), progress, value, error: 0 };
  }

  /** Corrects the share `rate` of the errors of `terms` in `phase`, as that many `groups`. */
  #correct(terms: readonly Term[], phase: number, rate: number, groups: number): void {
    const weights = this.weights[phase], visits = this.#visits[phase];
    const stepOf = (pattern: number): number => Math.max(MIN_STEP, 1 / Math.sqrt(visits[pattern]));
    let total = 0;
    for (const { patterns } of terms) {
      for (const pattern of patterns) {
        visits[pattern]++;
        total += stepOf(pattern);
      }
    }
    const scale = rate / Math.max(MIN_TOTAL_STEP, total / groups);
    for (const { patterns, progress, error } of terms) {
      for (const pattern of patterns) {
        const change = error * scale * stepOf(pattern), at = pattern * 2;
        weights[at] = clamp(weights[at] + change, -MAX_WEIGHT, MAX_WEIGHT);
        weights[at + 1] = clamp(weights[at + 1] + change * progress, -MAX_WEIGHT, MAX_WEIGHT);
      }
    }
  }
}

/** Returns the sum of `numbers`. */
function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
