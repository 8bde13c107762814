import { InputError } from "../common/input_error.ts";
import { EntryTable, type Match } from "./entry_table.ts";
import { isWord, trimSpaces } from "./keys/headword.ts";
import { Normalizer } from "./keys/normalizer.ts";
import { WordBatch } from "./keys/word_batch.ts";
import { MAX_SUGGESTIONS } from "./search/speller.ts";
import { EntryReader } from "./text/entry_reader.ts";
import { parseSeparator } from "./text/format.ts";

/** The settings of a {@linkcode Dictionary}. */
export interface DictionaryOptions {
  /** Whether words that differ only in case are the same word. The default is false. */
  readonly ignoreCase?: boolean;
  /** Whether marks and invisible characters are disregarded. The default is false. */
  readonly ignoreAccents?: boolean;
}

/** How {@linkcode Dictionary.load} reads its text. */
export interface LoadOptions {
  /** `"tab"`, `"comma"`, `"semicolon"` or a punctuation mark. By default the text tells it. */
  readonly separator?: string;
  /** Whether a bad line is passed over with a note. By default it is an error. */
  readonly skipBad?: boolean;
}

/** A word, with any alternates, and one definition of it. */
export type Entry = [word: string, definition: string];

/**
 * Maps words to their definitions. Nothing is ever removed. Words match exactly, after Unicode NFC
 * normalisation and without the spaces around them; `a|b` is found as `a|b`, `a` and `b`.
 * Adding and finding take constant time on average, beyond reading the word. The work is done in
 * `entry_table.ts`, on the hash table of `hash_table.ts`.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { Dictionary } from "./mod.ts";
 *
 * const dictionary = new Dictionary();
 * dictionary.add("Pb|lead", "a soft metal");
 * dictionary.add("lead", "to go first");
 *
 * assert.equal(dictionary.has("Pb"), true);
 * assert.deepEqual(dictionary.get("lead"), ["to go first", "a soft metal"]);
 * assert.deepEqual(dictionary.get("gold"), []);
 * assert.equal(dictionary.size, 2);
 * assert.deepEqual([...dictionary], [["Pb|lead", "a soft metal"], ["lead", "to go first"]]);
 * ```
 */
export class Dictionary implements Iterable<Entry> {
  readonly #table: EntryTable;

  /** Starts an empty dictionary with the given options. */
  constructor({ ignoreCase, ignoreAccents }: DictionaryOptions = {}) {
    this.#table = new EntryTable(new Normalizer({ ignoreCase, ignoreAccents }));
  }

  /** The number of entries. */
  get size(): number {
    return this.#table.size;
  }

  /**
   * Gives `word` one more `definition`, which may be any string. Throws an `InputError`, and adds
   * nothing, if the word is empty or holds a tab, a line end or half a surrogate pair.
   */
  add(word: string, definition: string): void {
    this.#table.add(checkString("word", word), checkString("definition", definition));
  }

  /** Tells whether `word` has a definition. */
  has(word: string): boolean {
    return this.#table.has(checkString("word", word));
  }

  /**
   * Returns the definitions of `word` in a new array, empty if it has none. They come in the order
   * added, except that the word's own entries precede those where it is an alternate.
   */
  get(word: string): string[] {
    return this.#table.get(checkString("word", word));
  }

  /**
   * Adds the entries of `text`, in any form of text file that the command reads, and returns the
   * notes that the command would print. Throws an `InputError`, and adds nothing, if it is
   * malformed.
   */
  load(text: string, { separator, skipBad }: LoadOptions = {}): string[] {
    if (!checkString("text", text).isWellFormed()) {
      throw new InputError("the text holds half a surrogate pair");
    }
    const lines = `${text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n")}\n`, notes: string[] = [];
    const reader = new EntryReader([new TextEncoder().encode(lines)], {
      separator: separator === undefined ? undefined : parseSeparator(separator),
      skipBad,
      note: (message) => notes.push(message),
    });
    this.#table.load((batch) => reader.batches(batch));
    return notes;
  }

  /**
   * Returns the entries with a word or alternate that starts with `prefix`, sorted by word. The
   * first call after a change sorts the words, in O(n log n); later ones take O(log n).
   */
  withPrefix(prefix: string): Entry[] {
    return this.#find("prefix", prefix);
  }

  /**
   * Returns the entries with a word or alternate that fits `pattern`, sorted by word. It may have
   * `*`, `?`, `[a-z]` and `[!a-z]`. Takes time linear in the length of all the words.
   */
  glob(pattern: string): Entry[] {
    return this.#find("glob", pattern);
  }

  /** Returns the entries whose definitions hold `text`, in the order added. Reads all of them. */
  search(text: string): Entry[] {
    return this.#find("search", text);
  }

  /**
   * Returns up to five of the words that are fewest edits from `word`, and no more than two. Case,
   * accents and invisible characters take no edit. Reads all the words.
   */
  suggest(word: string): string[] {
    if (!isWord(checkString("word", word))) return [];
    return this.#table.suggest(word).words.slice(0, MAX_SUGGESTIONS);
  }

  /** Yields each entry as it was given, in that order. */
  *[Symbol.iterator](): IterableIterator<Entry> {
    for (let done = 0; done < this.size;) {
      for (const entry of this.#table.entries().subarray(done)) {
        done++;
        yield this.#entryAt(entry);
      }
    }
  }

  /** Returns the entries that `match` the `text`. Nothing matches one with a tab or a line end. */
  #find(match: Match, text: string): Entry[] {
    if (trimSpaces(checkString("text", text)) !== "" && !isWord(text)) return [];
    let found: Entry[] = [];
    this.#table.findEach(
      WordBatch.of([text], this.#table.normalizer),
      match,
      false,
      (_, entries) => {
        found = Array.from(entries, (entry) => this.#entryAt(entry));
      },
    );
    return found;
  }

  /** Returns the strings of the table's `entry`. */
  #entryAt(entry: number): Entry {
    return [this.#table.wordOf(entry), this.#table.definitionOf(entry)];
  }
}

/** Returns `value` if it is a string, and else throws a `TypeError` that names `what` it is. */
function checkString(what: string, value: unknown): string {
  if (typeof value !== "string") throw new TypeError(`a ${what} must be a string: ${typeof value}`);
  return value;
}
