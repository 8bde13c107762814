/**
 * StarDict and dictd dictionaries, which are "packed": an index of words points into a file of
 * definitions. The entries of the table are the lines of the index, as `locator.ts` describes them.
 */

import { describeFailure } from "../../cli/failure.ts";
import { openFile } from "../../cli/io.ts";
import type { Context } from "../../cli/program.ts";
import { LF, TAB } from "../../common/bytes.ts";
import { quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import type { EntryTable, Match } from "../entry_table.ts";
import { KeyBatch } from "../keys/key_batch.ts";
import { normalize, Normalizer } from "../keys/normalizer.ts";
import { WordBatch } from "../keys/word_batch.ts";
import type { TextBuffer } from "../table/text_buffer.ts";
import { listEntries } from "../text/line_scanner.ts";
import { type Article, Database, naming, type Settings } from "./database.ts";
import type { DictFile } from "./dict_file.ts";
import { readAll, statOf } from "./disk.ts";
import { Encoding } from "./encoding.ts";
import { gunzip } from "./gzip.ts";
import { damagedLine, forEachByOffset, locate, type Locator } from "./locator.ts";
import { type Prefilter, prefilterFor } from "./prefilter.ts";

/** Turns bytes into text. */
export type Decode = (bytes: Uint8Array) => string;

const MAX_PREFILTERED_WORDS = 16;

/** See `Database`. */
export abstract class PackedDatabase extends Database {
  protected readonly encoding: Encoding;
  protected readonly definitions: DictFile;
  readonly #paths: readonly string[];
  #hasBadWord = false;

  /** Prepares to read the files at `paths`, of which the first is its own, and `definitions`. */
  constructor(
    paths: readonly string[],
    definitions: DictFile,
    settings: Settings,
    context: Context,
  ) {
    super(paths[0], new Normalizer(settings.folding), settings, context);
    this.encoding = new Encoding(settings.encoding);
    this.definitions = definitions;
    this.#paths = [...paths, definitions.path];
  }

  /** See `Database.byteLength`. */
  override get byteLength(): number {
    return this.#paths.reduce((sum, path) => sum + (statOf(path)?.size ?? 0), 0);
  }

  /** See `Database.find`. A search reads every definition once, in the order of the file. */
  override find(words: readonly string[], match: Match, isVerdict: boolean): Article[][] {
    if (match !== "search") return super.find(words, match, isVerdict);
    const folding = { ...this.settings.folding, dictd: undefined };
    const needles = words.map((word) => normalize(word, folding));
    const mayHold = prefilterFor(needles, match, folding, this.encoding);
    const found = words.map((): number[] => []);
    const batch = new WordBatch(this.normalizer), locators: Locator[] = [];
    naming(this.path, () => {
      for (const { text, starts, count } of this.read(batch)) {
        for (let i = 0; i < count; i++) locators.push(locate(text, starts[i]));
      }
    });
    const needlesIn = ({ offset, length }: Locator): number[] => {
      const bytes = this.definitions.read(offset, length);
      if (!mayHold(bytes)) return [];
      const sections = this.sectionsOf(bytes, (field) => this.encoding.decode(field));
      const haystack = normalize(sections.map(({ text }) => text).join("\n"), folding);
      return [...needles.keys()].filter((i) => haystack.includes(needles[i]));
    };
    let holding: number[] = [];
    naming(this.definitions.path, () =>
      forEachByOffset(locators, (locator, isRepeat) => {
        if (!isRepeat) holding = needlesIn(locator);
        for (const i of holding) {
          if (!isVerdict || found[i].length === 0) found[i].push(locator.entry);
        }
      }));
    return this.#articles(batch.text, found.map((entries) => entries.sort((a, b) => a - b)));
  }

  /** See `Database.close`. */
  override close(): void {
    this.definitions.close();
  }

  /**
   * For each piece of the index, appends its lines to `text` and yields. It may skip any part that
   * fails `mayHold`.
   */
  protected abstract appendPieces(
    text: TextBuffer,
    mayHold?: Prefilter,
  ): Iterable<void>;

  /** Returns the sections of a definition, given its `bytes` and a way to `decode` text. */
  protected abstract sectionsOf(bytes: Uint8Array, decode: Decode): Article["sections"];

  /** See `Database.read`, and `appendPieces` for `mayHold`. A line with no word is no entry. */
  protected override *read(
    batch: WordBatch,
    mayHold?: Prefilter,
  ): Generator<WordBatch, void> {
    const text = batch.text;
    let at = text.length;
    for (const _ of this.appendPieces(text, mayHold)) {
      batch.restart("literal");
      while ((at = listEntries(batch, at, false)) < text.length) {
        if (text.bytes[text.skipSpaces(at)] > LF) throw damagedLine(text, at);
        at = text.find(LF, at) + 1;
      }
      yield batch;
      at = text.length;
    }
  }

  /** See `Database.lookUp`. For a few words, only the pieces whose text holds one are loaded. */
  protected override lookUp(asked: WordBatch, match: Match): EntryTable | undefined {
    if (match === "glob" || asked.count > MAX_PREFILTERED_WORDS) return;
    const keys = new KeyBatch().derive(asked).decodeAll();
    const mayHold = prefilterFor(keys, match, this.normalizer.folding, this.encoding);
    return this.load((batch) => this.read(batch, mayHold));
  }

  /**
   * Returns the text of `bytes`, which are words from the file at `path`. A word that is not valid
   * cannot be asked for, so it gets a note, and the others still work.
   */
  protected decodeWords(bytes: Uint8Array, path: string): string {
    if (!this.#hasBadWord && !this.encoding.isValid(bytes)) {
      this.#hasBadWord = true;
      this.context.note(`${path}: a word ${this.encoding.fault}`);
    }
    return this.encoding.decode(bytes);
  }

  /** See `Database.articles`. */
  protected override articles(table: EntryTable, entries: readonly number[][]): Article[][] {
    return this.#articles(table.hashTable.records.text, entries);
  }

  /** Returns the articles for each list of `entries`, lines of `text`, each once in a list. */
  #articles(text: TextBuffer, entries: readonly number[][]): Article[][] {
    const locators = naming(this.path, () => entries.flat().map((entry) => locate(text, entry)));
    const byEntry = new Map<number, Article>();
    let byWord = new Map<string, Article>(); // those with the current definition
    forEachByOffset(locators, (locator, isRepeat) => {
      const { entry, headword } = locator;
      const word = text.decode(headword ?? entry, text.find(headword ? LF : TAB, entry));
      if (!isRepeat) byWord = new Map();
      if (!byWord.has(word)) byWord.set(word, this.#article(word, locator));
      byEntry.set(entry, byWord.get(word)!);
    });
    return entries.map((found) => [...new Set(found.map((entry) => byEntry.get(entry)!))]);
  }

  /** Returns the article of `word` that is at the given place, with any fault in reading it. */
  #article(word: string, { offset, length }: Locator): Article {
    const decode = (field: Uint8Array): string => {
      if (this.encoding.isValid(field)) return this.encoding.decode(field);
      throw new InputError(`it ${this.encoding.fault}`);
    };
    try {
      const sections = this.sectionsOf(this.definitions.read(offset, length), decode);
      return { database: this, word, sections };
    } catch (error) {
      const entry = `${this.definitions.path}: the entry ${quote(word)}`;
      const fault = `${entry} cannot be read: ${describeFailure(error)}`;
      return { database: this, word, sections: [], fault };
    }
  }
}

/** Returns the contents of the file at `path`, inflated if it is named as gzip. */
export function contentsOf(path: string): Uint8Array {
  const file = openFile(path);
  try {
    return naming(path, () => path.endsWith(".gz") ? gunzip(file) : readAll(file));
  } finally {
    file.close();
  }
}
