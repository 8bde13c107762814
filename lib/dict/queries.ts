/** The three ways of asking: words as arguments, in a batch on stdin, or at a prompt. */

import { writeAll } from "../cli/output.ts";
import { type Context, EXIT } from "../cli/program.ts";
import { countOf, formatCount, quote } from "../common/format.ts";
import { AnswerWriter, type Form } from "./answer_writer.ts";
import { type Data, load } from "./read/loader.ts";
import { wordBatches, wordsOf } from "./read/word_reader.ts";
import type { Glossary } from "./search/glossary.ts";
import { Keys } from "./search/keys.ts";
import { PrefixIndex } from "./search/prefix_index.ts";
import { Selection } from "./search/selection.ts";
import { Speller } from "./search/speller.ts";
import { checkWord, trimSpaces } from "./search/spelling.ts";
import type { Words } from "./search/words.ts";

/** What is asked of which data, apart from the words. */
export interface Query extends Data {
  readonly prefix: boolean;
  readonly form: Form;
}

const PROMPT = "> ";

/** Answers the words `args`, keeping only their entries, and returns the exit code. */
export function answerArguments(args: readonly string[], query: Query, context: Context): number {
  for (const arg of args) if (!query.prefix || trimSpaces(arg) !== "") checkWord(arg);
  const asked = wordsOf(args, query.hasher);
  const selection = new Selection(asked, query.prefix);
  const missing = answererOf(load(query, context, selection), query, context)(asked);
  for (const index of missing) {
    context.note(describeMissing(asked.decode(index), query, selection.spellings(index)));
  }
  return missing.length > 0 ? EXIT.notFound : EXIT.success;
}

/** Answers the words on stdin from the whole of the data, and returns the exit code. */
export function answerStdin(query: Query, context: Context): number {
  const glossary = load(query, context);
  const ask = context.stdin.isTerminal() ? converse : answerBatch;
  return ask(glossary, query, context) ? EXIT.success : EXIT.notFound;
}

/** Answers the words on stdin from `glossary`, and tells whether all were found. */
function answerBatch(glossary: Glossary, query: Query, context: Context): boolean {
  const answer = answererOf(glossary, query, context);
  let total = 0, missing = 0;
  for (const asked of wordBatches(context.stdin, query.hasher)) {
    total += asked.count;
    missing += answer(asked).length;
  }
  if (missing > 0) context.note(`${formatCount(missing)} of ${countOf(total, "word")} not found`);
  return missing === 0;
}

/** Prompts for words and answers each from `glossary`; tells whether all were found. */
function converse(glossary: Glossary, query: Query, context: Context): boolean {
  const answer = answererOf(glossary, query, context);
  let foundAll = true;
  context.note(`${countOf(glossary.size, "entry", "entries")}; type a word, or Ctrl-D to leave`);
  writeAll(context.stderr, PROMPT);
  for (const asked of wordBatches(context.stdin, query.hasher)) {
    for (const index of answer(asked)) {
      const word = asked.decode(index);
      const spellings = query.prefix ? [] : nearest(glossary, wordsOf([word], query.hasher));
      context.note(describeMissing(word, query, spellings));
      foundAll = false;
    }
    writeAll(context.stderr, PROMPT);
  }
  writeAll(context.stderr, "\n");
  return foundAll;
}

/**
 * Returns a function that answers a batch of words on stdout, from `glossary` and as `query` asks,
 * and returns the indexes of the missing ones.
 */
function answererOf(
  glossary: Glossary,
  query: Query,
  context: Context,
): (asked: Words) => number[] {
  const writer = new AnswerWriter(glossary.table.records, query.form, context);
  const finder = query.prefix ? new PrefixIndex(glossary.table) : glossary;
  return (asked) => {
    const missing: number[] = [];
    finder.findEach(asked, writer.isVerdict, (word, entries) => {
      if (entries.length === 0) missing.push(word);
      writer.write(asked, word, entries);
    });
    writer.flush();
    return missing;
  };
}

/** Returns the keys of `glossary` that are nearest to the one word `asked`. */
function nearest({ table }: Glossary, asked: Words): readonly string[] {
  const speller = new Speller(new Keys(asked, false));
  const { records } = table, newest = table.newestRecords();
  for (let i = 0; i < newest.length; i++) {
    records.prefetch(newest, 0, newest.length, i);
    speller.offer(records.text, newest[i], newest[i] + records.keyLength(newest[i]));
  }
  return speller.spellings(0);
}

/** Returns the note for a `word` that `query` did not find, given its nearest `spellings`. */
function describeMissing(word: string, query: Query, spellings: readonly string[]): string {
  if (query.prefix) return `no word starts with ${quote(word)}`;
  const hint = spellings.length > 0 ? `; nearest: ${spellings.map(quote).join(", ")}` : "";
  return `${quote(word)} not found${hint}`;
}
