/** Answering words, whether they are arguments, a batch on stdin or typed at the prompt. */

import { lineBlocks } from "../cli/lines.ts";
import { NOT_UTF8, utf8Length } from "../cli/text.ts";
import type { Context } from "../cli/program.ts";
import { LF } from "../common/bytes.ts";
import { countOf, formatCount, quote } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import type { EntryTable, Match } from "./entry_table.ts";
import type { Article, Database } from "./files/database.ts";
import type { Catalog } from "./files/catalog.ts";
import { TextDatabase } from "./files/text_database.ts";
import { checkWord, trimSpaces } from "./keys/headword.ts";
import { WordBatch } from "./keys/word_batch.ts";
import { type Style, writeArticles } from "./output/article_writer.ts";
import { LineWriter } from "./output/line_writer.ts";
import { MAX_SUGGESTIONS, MAX_TARGETS, type Suggestions } from "./search/speller.ts";
import { listWords } from "./text/line_scanner.ts";

const NOTHING: Readonly<Record<Exclude<Match, "exact">, string>> = {
  prefix: "no word starts with",
  glob: "no word matches",
  search: "no definition holds",
};

/** Answers words from some dictionaries, all in one way. */
export class Answerer {
  /** Whether every word so far has been found. */
  foundAll = true;
  readonly #catalog: Catalog;
  readonly #match: Match;
  readonly #style: Style;
  readonly #isVerdict: boolean;
  readonly #context: Context;

  /** Prepares to write, in `style`, the entries of `catalog` that `match` words. */
  constructor(catalog: Catalog, match: Match, style: Style, context: Context) {
    this.#catalog = catalog;
    this.#match = match;
    this.#style = style;
    this.#isVerdict = style.form.endsWith("verdict");
    this.#context = context;
  }

  /** Answers `words`, and then says which are missing, with their nearest spellings. */
  answerWords(words: readonly string[]): void {
    for (const word of words) {
      if (this.#match === "exact" || trimSpaces(word) !== "") checkWord(word);
    }
    const asked = WordBatch.of(words, this.#catalog.all[0].normalizer);
    for (const index of this.#answer(asked)) {
      const word = asked.decode(index);
      if (this.#match !== "exact") this.#context.note(`${NOTHING[this.#match]} ${quote(word)}`);
      else this.#reportMissing(word, index < MAX_TARGETS ? this.#suggest(words, word) : []);
    }
  }

  /** Answers each line of stdin as it arrives, and then counts the missing words. */
  answerBatch(): void {
    const asked = new WordBatch(this.#catalog.all[0].normalizer);
    let line = 1, total = 0, missing = 0;
    for (const block of lineBlocks(this.#context.stdin)) {
      const valid = block.subarray(0, utf8Length(block));
      if (valid.length < block.length) {
        line += valid.filter((byte) => byte === LF).length;
        throw new InputError(`line ${line} of the words ${NOT_UTF8}`);
      }
      asked.count = asked.text.length = 0;
      asked.text.appendBytes(block);
      line += listWords(asked);
      total += asked.count;
      missing += this.#answer(asked).length;
    }
    if (total === 0) this.#catalog.map((database) => database.size); // bad data is still an error
    if (missing > 0) {
      this.#context.note(`${formatCount(missing)} of ${countOf(total, "word")} not found`);
    }
  }

  /** Writes the answers to the `asked` words, and returns the indexes of the missing ones. */
  #answer(asked: WordBatch): number[] {
    const [first, second] = this.#catalog.all, { layout } = this.#style, missing: number[] = [];
    const isRaw = !second && !layout && first.normalizer === asked.normalizer;
    if (isRaw && first instanceof TextDatabase) {
      const table = first.select(asked, this.#match);
      const writer = new LineWriter(table.hashTable.records, this.#style.form, this.#context);
      table.findEach(asked, this.#match, this.#isVerdict, (word, entries) => {
        if (entries.length === 0) missing.push(word);
        writer.write(asked, word, entries);
      });
      writer.flush();
    } else {
      const words = asked.decodeAll();
      const found = this.#catalog.map((each) => each.find(words, this.#match, this.#isVerdict));
      for (const [i, word] of words.entries()) {
        const articles = found.flatMap((lists) => lists[i]);
        if (articles.length === 0) missing.push(i);
        this.#write(word, articles);
      }
      this.#context.out.flush();
    }
    this.foundAll &&= missing.length === 0;
    return missing;
  }

  /** Writes the `articles` of `word` in `style`, and reports those that cannot be read. */
  #write(word: string, articles: readonly Article[], style: Style = this.#style): void {
    const readable = articles.filter(({ fault }) => fault === undefined);
    writeArticles(word, articles.length > 0, readable, style, this.#context);
    for (const { fault } of articles) if (fault && !this.#isVerdict) this.#catalog.fail(fault);
  }

  /** Returns what each dictionary suggests for `word`, which is a missing one of `words`. */
  #suggest(words: readonly string[], word: string): Suggestion[] {
    return this.#catalog.map((database) => {
      const table = database.selectNearest(WordBatch.of(words, database.normalizer));
      return { database, table, ...table.suggest(word) };
    });
  }

  /**
   * Says that `word` is missing, with the best of `suggestions`. A terminal is shown the entries
   * of those that differ from it only in case, accents or invisible characters.
   */
  #reportMissing(word: string, suggestions: readonly Suggestion[]): void {
    const { note, stdout, out } = this.#context, { form } = this.#style;
    const edits = Math.min(...suggestions.map((each) => each.edits));
    const best = suggestions.filter((each) => each.edits === edits);
    const words = [...new Set(best.flatMap((each) => each.words))].sort();
    const list = words.slice(0, MAX_SUGGESTIONS).map(quote).join(", ");
    if (edits > 0 || !stdout.isTerminal() || (form !== "definitions" && form !== "pairs")) {
      return note(`${quote(word)} not found${list && `; nearest: ${list}`}`);
    }
    note(`${quote(word)} has no exact entry; showing ${list}`);
    for (const { database, table, words } of best) {
      const found = database.findIn(
        table,
        WordBatch.of(words, database.normalizer),
        "exact",
        false,
      );
      this.#write(word, found.flat(), { ...this.#style, form: "entries" });
    }
    out.flush();
  }
}

/** What a `database` suggests, and a `table` with the entries of those words. */
interface Suggestion extends Suggestions {
  readonly database: Database;
  readonly table: EntryTable;
}
