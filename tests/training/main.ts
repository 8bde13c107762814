/** The entry point of `deno task train`: learns the solver's weights, and rewrites `learned.ts`. */

import { Buffer } from "node:buffer";
import { EXIT, main } from "../../lib/cli/program.ts";
import { ROOT } from "../support/run.ts";
import { Learner } from "./learner.ts";
import { LESSONS, playGame } from "./lessons.ts";

const LEARNED_FILE = `${ROOT}lib/jawbreaker/solver/learned.ts`;
/** The seed of the first board that is played. Benchmarks and tests use seeds far below it. */
const FIRST_SEED = 1_000_000;
const LARGEST_BYTE = 127;

await main({
  name: "train",
  help: `
Usage: deno task train

Plays seeded games to learn the weights of the Jawbreaker solver's patterns, and rewrites
lib/jawbreaker/solver/learned.ts. It takes some minutes, and always gives the same weights.`,
  options: {},
  run(_given, { out, progress }) {
    const learner = new Learner();
    let seed = FIRST_SEED;
    for (const [index, lesson] of LESSONS.entries()) {
      learner.loosen(lesson.visits);
      let total = 0;
      for (let game = 0; game < lesson.games; game++) {
        const { samples, result } = playGame(lesson, seed++, learner.weights);
        learner.learn(samples, result, lesson.haste);
        total += result;
        progress.update(() => `lesson ${index + 1}, game ${game} of ${lesson.games}`);
      }
      progress.clear();
      out.line(`lesson ${index + 1}: mean result ${Math.round(total / lesson.games)}`);
      out.flush();
    }
    Deno.writeTextFileSync(LEARNED_FILE, sourceOf(learner.weights));
    return EXIT.success;
  },
});

/** Returns the text of the module that holds `weights`. */
function sourceOf(weights: readonly Float32Array[]): string {
  const lines = weights.map((table) => {
    const bytes = Int8Array.from(
      table,
      (weight) => Math.max(-LARGEST_BYTE, Math.min(LARGEST_BYTE, Math.round(weight))),
    );
    return `  "${Buffer.from(bytes.buffer).toString("base64")}",\n`;
  });
  return `// Written by \`deno task train\`.

/** The judge's weights for each phase: signed bytes, in base 64. */
export const LEARNED: readonly string[] = [\n${lines.join("")}];\n`;
}
