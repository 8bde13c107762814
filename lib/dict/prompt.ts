/** The prompt, with line editing, history and completion. */

import process from "node:process";
import { createInterface } from "node:readline";
import { isGranted } from "../cli/io.ts";
import { writeAll } from "../cli/output.ts";
import type { Context } from "../cli/program.ts";
import { countOf, printable } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import type { Database } from "./files/database.ts";
import type { Catalog } from "./files/catalog.ts";
import { isWord, trimSpaces } from "./keys/headword.ts";
import { WordBatch } from "./keys/word_batch.ts";
import type { Answerer } from "./queries.ts";

const MAX_COMPLETIONS = 100;
const HISTORY_SIZE = 1000;

/** Prompts on the terminal for words, until Ctrl-D or Ctrl-C, and has `answerer` answer each. */
export async function converse(
  catalog: Catalog,
  answerer: Answerer,
  { note, stderr }: Context,
): Promise<void> {
  const size = catalog.map((database) => database.size).reduce((sum, next) => sum + next);
  note(`${countOf(size, "entry", "entries")}; type a word, Tab to complete it, or Ctrl-D to leave`);
  // In Deno 2.1, readline would ask for permission to read TERM.
  if (!isGranted({ name: "env", variable: "TERM" })) process.env = {};
  const lines = createInterface({
    input: process.stdin,
    output: process.stderr,
    historySize: HISTORY_SIZE,
    completer: (line: string) => [complete(catalog, line), line],
  });
  await new Promise((resolve, reject) => {
    lines.on("close", resolve).on("line", (line) => {
      try {
        if (line.trim() !== "") answerer.answerWords([line.replace(/^\t+|\t+$/g, "")]);
      } catch (error) {
        if (!(error instanceof InputError)) return reject(error);
        note(error.message);
        answerer.foundAll = false;
      }
      lines.prompt();
    }).prompt();
  }).finally(() => lines.close());
  writeAll(stderr, "\n");
}

/** Returns the words of `catalog` that start with `prefix`, sorted, or the first and last few. */
function complete(catalog: Catalog, prefix: string): string[] {
  if (!isWord(prefix)) return [];
  const words = catalog.map((database) => wordsStartingWith(database, prefix)).flat();
  return [...new Set(words)].map(printable).sort();
}

/**
 * Returns the words of `database` that start with `prefix`. Of too many it keeps the first and also
 * the last, so that they have the same common start as the whole list.
 */
function wordsStartingWith(database: Database, prefix: string): string[] {
  const { normalizer } = database, asked = WordBatch.of([prefix], normalizer);
  const table = database.select(asked, "prefix"), key = trimSpaces(normalizer.normalize(prefix));
  let kept: number[] = [];
  table.findEach(asked, "prefix", false, (_, entries) => {
    kept = [...entries.subarray(0, MAX_COMPLETIONS), ...entries.subarray(-1)];
  });
  return kept.flatMap((entry) => table.spellingsOf(entry, (each) => each.startsWith(key)))
    .filter((word, _, all) => !all.some((part) => word.startsWith(`${part}|`)));
}
