/** What the command asks of a dictionary on disk or on stdin, whatever its format. */

import { describeFailure } from "../../cli/failure.ts";
import type { Context } from "../../cli/program.ts";
import { countOf } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { EntryTable, type Match } from "../entry_table.ts";
import type { Folding, Normalizer } from "../keys/normalizer.ts";
import { WordBatch } from "../keys/word_batch.ts";
import { Selection } from "../search/selection.ts";
import { PrefaultingAllocator } from "../table/prefaulting_allocator.ts";

/** How dictionaries are to be read. What is undefined was left to the defaults. */
export interface Settings {
  readonly separator?: string;
  readonly encoding?: string;
  readonly skipBad?: boolean;
  readonly folding: Folding;
  /** Whether more questions will follow the first, so that it pays to keep all the entries. */
  readonly isReused?: boolean;
}

/**
 * What a text is declared to be written in:
 *
 *     undeclared    a text file that says nothing of it
 *     escaped       lines in which \n is a line break, and which may have tags
 *     plain         no markup
 *     html          HTML
 *     xml           Pango or XDXF, in which spaces and line breaks count
 */
export type Markup = "undeclared" | "escaped" | "plain" | "html" | "xml";

/** An entry as strings. Its definition is its `sections`, each on a new line. */
export interface Article {
  readonly database: Database;
  readonly word: string;
  readonly sections: readonly { readonly text: string; readonly markup: Markup }[];
  /** Why the definition cannot be read, if it cannot. */
  readonly fault?: string;
}

/** A dictionary. It is read when it is asked, and no more of it is kept than need be. */
export abstract class Database {
  /** The file, or undefined for stdin. */
  readonly path: string | undefined;
  readonly normalizer: Normalizer;
  protected readonly settings: Settings;
  protected readonly context: Context;
  #whole: EntryTable | undefined;
  #streamed: EntryTable | undefined; // for the only question, unless `isReused`

  /** Prepares to read the file at `path` under `settings`, with words for `normalizer`. */
  constructor(
    path: string | undefined,
    normalizer: Normalizer,
    settings: Settings,
    context: Context,
  ) {
    this.path = path;
    this.normalizer = normalizer;
    this.settings = settings;
    this.context = context;
  }

  /** What a person calls it. */
  abstract get name(): string;

  /** The bytes of its files. */
  abstract get byteLength(): number;

  /** The number of its entries. */
  get size(): number {
    return this.whole().size;
  }

  /** Returns a table of all the entries. */
  whole(): EntryTable {
    return this.#whole ??= this.load((batch) => this.read(batch));
  }

  /** Returns a table with at least the entries that `match` the `asked` words. */
  select(asked: WordBatch, match: Match): EntryTable {
    return this.#whole ?? this.#streamed ?? this.lookUp(asked, match) ?? this.#scan(asked, match);
  }

  /**
   * Returns a table with at least the nearest spellings of those `asked` words that are missing.
   */
  selectNearest(asked: WordBatch): EntryTable {
    return this.#streamed ?? this.#scan(asked, "exact");
  }

  /**
   * Returns the articles that `match` each of `words`. If `isVerdict`, they tell only if there are
   * any.
   */
  find(words: readonly string[], match: Match, isVerdict: boolean): Article[][] {
    const asked = WordBatch.of(words, this.normalizer);
    return this.findIn(this.select(asked, match), asked, match, isVerdict);
  }

  /** Does what `find` does for the `asked` words, given a `table` with their entries. */
  findIn(table: EntryTable, asked: WordBatch, match: Match, isVerdict: boolean): Article[][] {
    const entries: number[][] = [];
    table.findEach(asked, match, isVerdict, (_, found) => {
      entries.push([...isVerdict ? found.subarray(0, 1) : found]);
    });
    if (!isVerdict) return this.articles(table, entries);
    return entries.map((found) => found.map(() => ({ database: this, word: "", sections: [] })));
  }

  /** Releases its files. */
  abstract close(): void;

  /** Reads from the start. For each block, appends lines to the text of `batch` and yields that. */
  protected abstract read(batch: WordBatch): Iterable<WordBatch>;

  /** Does what `select` does without reading all the entries, if there is a way to. */
  protected abstract lookUp(asked: WordBatch, match: Match): EntryTable | undefined;

  /** Returns the articles for each list of `entries` from `table`. */
  protected abstract articles(table: EntryTable, entries: readonly number[][]): Article[][];

  /** Returns a table of the entries that `read` gives, as `EntryTable.load` takes it. */
  protected load(read: (batch: WordBatch) => Iterable<WordBatch>): EntryTable {
    const allocator = new PrefaultingAllocator(), { progress } = this.context;
    try {
      const table = new EntryTable(this.normalizer, allocator);
      naming(this.path, () => table.load(read));
      return table;
    } finally {
      progress.clear();
      allocator.close();
    }
  }

  /** Shows that `count` entries have been read, if that is taking long. */
  protected showProgress(count: number): void {
    this.context.progress.update(() => `reading: ${countOf(count, "entry", "entries")}`);
  }

  /** Reads all the entries, and returns a table that serves `selectNearest` as well as `select`. */
  #scan(asked: WordBatch, match: Match): EntryTable {
    if (this.settings.isReused) return this.whole();
    const selection = new Selection(asked, match);
    const batches = this.read(new WordBatch(this.normalizer));
    return this.#streamed = this.load(function* (picked): Generator<WordBatch, void> {
      for (const entries of batches) {
        selection.pick(entries, picked);
        entries.text.length = 0;
        yield picked;
      }
    });
  }
}

/**
 * Returns what `action` returns. A failure is thrown as an `InputError` that names `path`, if any.
 */
export function naming<T>(path: string | undefined, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const cause = describeFailure(error);
    throw path === undefined || error instanceof FileError
      ? error
      : new FileError(`${path}: ${cause}`);
  }
}

/** A fault whose message names its file already. */
class FileError extends InputError {}
