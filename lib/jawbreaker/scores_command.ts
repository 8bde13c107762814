/** `jawbreaker --scores`: print the score table. */

import { type Context, EXIT } from "../cli/program.ts";
import { DATA_DIRECTORY } from "./store/directory.ts";
import { Store } from "./store/store.ts";

/** Prints every category that has a result, and returns the exit code. */
export function printScores({ out, note }: Context): number {
  const { scores, problems, isSaving } = new Store(DATA_DIRECTORY);
  for (const problem of problems) note(problem.replace("not saving", "cannot read the scores"));
  if (!isSaving) return EXIT.badInput;
  const tables = scores.categories.map((category) => scores.format(category).join("\n"));
  if (tables.length === 0) note("no game has been finished yet");
  else out.line(tables.join("\n\n"));
  return EXIT.success;
}
