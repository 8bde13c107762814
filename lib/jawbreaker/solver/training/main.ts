/** The entry point of `deno task train`. */

import { EXIT, main } from "../../../cli/program.ts";
import { CURRICULUM } from "./self_play.ts";
import { learnedSource, train } from "./train.ts";

await main({
  name: "train",
  help: `
Usage: deno task train

Plays seeded games to learn the weights of the Jawbreaker solver's patterns, and rewrites
lib/jawbreaker/solver/patterns/learned.ts. It takes some minutes, and is repeatable.`,
  options: {},
  /** Trains, reporting on each lesson, and returns the exit code. */
  run(_given, { out }): number {
    let lesson = 0;
    const weights = train(CURRICULUM, (meanScore) => {
      out.line(`lesson ${++lesson} of ${CURRICULUM.length}: mean score ${Math.round(meanScore)}`);
      out.flush();
    });
    const file = new URL("../patterns/learned.ts", import.meta.url);
    Deno.writeTextFileSync(file, learnedSource(weights));
    return EXIT.success;
  },
});
