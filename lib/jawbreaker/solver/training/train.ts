/** Learning the evaluator's weights from nothing, and writing them as a module. */

import { Buffer } from "node:buffer";
import { mix32, Random } from "../../../common/random.ts";
import { CLEARING, SAVING } from "../beam.ts";
import { Columns, MAX_HEIGHT } from "../bitboard/columns.ts";
import type { Weights } from "../patterns/evaluator.ts";
import { PatternFinder } from "../patterns/patterns.ts";
import { Learner } from "./learner.ts";
import { type Lesson, playEpisode } from "./self_play.ts";

/** The seed of the first board that is played. Benchmarks and tests use seeds far below it. */
const FIRST_SEED = 1_000_000;

/** How many random neighbourhoods the fingerprint samples, and their number of colours. */
const SAMPLE = { count: 1000, colors: 5 } as const;

/** Returns the weights that `lessons` teach. After each, `report` gets its games' mean score. */
export function train(lessons: readonly Lesson[], report: (meanScore: number) => void): Weights {
  const learner = new Learner();
  let seed = FIRST_SEED;
  for (const lesson of lessons) {
    let total = 0;
    for (let game = 0; game < lesson.games; game++) {
      const episode = playEpisode(lesson, seed++, learner.weights);
      learner.learn(episode, lesson.rate);
      total += episode.score;
    }
    report(total / lesson.games);
  }
  return learner.weights;
}

/** Returns a hash of the patterns of many seeded positions. It changes when a feature does. */
export function fingerprint(): string {
  const random = new Random(FIRST_SEED), columns = new Columns(SAMPLE.colors);
  const finder = new PatternFinder(columns);
  let hash = 0;
  const absorb = (): void => {
    const numbers = [...finder.found.subarray(0, finder.length), Math.round(finder.progress * 1e3)];
    hash = numbers.reduce((hash, number) => mix32(hash + number), hash);
  };
  for (let i = 0; i < SAMPLE.count; i++) {
    const height = random.below(MAX_HEIGHT + 1);
    const draw = (): number[] =>
      Array.from({ length: random.below(height + 1) }, () => random.below(SAMPLE.colors));
    const [left, own, right] = [draw(), draw(), draw()].map((items) => columns.add(items));
    const counts = Int32Array.from({ length: SAMPLE.colors }, () => random.below(2 * height));
    for (const phase of [SAVING, CLEARING]) {
      finder.listColumn(left, own, right, phase);
      absorb();
      finder.listCounts(counts, phase);
      absorb();
    }
  }
  return (hash >>> 0).toString(16);
}

/** Returns the text of `learned.ts` for `weights`. */
export function learnedSource(weights: Weights): string {
  const lines = weights.map((table) => {
    const bytes = Int8Array.from(table, Math.round);
    return `    "${Buffer.from(bytes.buffer).toString("base64")}",\n`;
  });
  return `// Written by \`deno task train\`.

/** Each phase's weights, as signed bytes in base 64, and the fingerprint of their features. */
export const LEARNED: { readonly fingerprint: string; readonly weights: readonly string[] } = {
  fingerprint: "${fingerprint()}",
  weights: [\n${lines.join("")}  ],
};\n`;
}
