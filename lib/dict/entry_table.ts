/** The engine, which both the command and the exported `Dictionary` use. */

import { LF, TAB } from "../common/bytes.ts";
import { HashTable } from "./hash_table.ts";
import { checkWord, isWord, trimSpaces } from "./keys/headword.ts";
import { KeyBatch } from "./keys/key_batch.ts";
import { Normalizer } from "./keys/normalizer.ts";
import { type Syntax, WordBatch } from "./keys/word_batch.ts";
import { Glob } from "./search/glob.ts";
import { KeySorter } from "./search/key_order.ts";
import { PrefixIndex } from "./search/prefix_index.ts";
import { Speller, type Suggestions } from "./search/speller.ts";
import { BulkLoader } from "./table/bulk_loader.ts";
import { PREFETCH_GROUP } from "./table/prefetch.ts";
import { NO_VALUES, NONE, type Records } from "./table/records.ts";
import { type Allocator, PLAIN_ALLOCATOR, TextBuffer } from "./table/text_buffer.ts";

/** What an asked word is held against: whole words, their starts, as a pattern, or definitions. */
export type Match = "exact" | "prefix" | "glob" | "search";

/** Takes the index of an asked word, and its entries, which last only for the call. */
export type Visitor = (word: number, entries: Uint32Array) => void;

/**
 * Entries, filed in a hash table under the keys of their words. An entry is known by an address in
 * the table's text, where its word is spelled. One that was loaded is the line `word TAB definition
 * LF`, with a CR for each line break in the definition, and no string is made for it. One that was
 * added is a link, labelled with the index of its strings.
 */
export class EntryTable {
  readonly normalizer: Normalizer;
  readonly hashTable: HashTable;
  /** The number of entries. */
  size = 0;
  readonly #records: Records;
  readonly #allocator: Allocator;
  readonly #addedWords: string[] = [];
  readonly #addedDefinitions: string[] = [];
  readonly #word: WordBatch; // the one word in hand
  readonly #key = new TextBuffer(); // and its key
  readonly #keys = new KeyBatch();
  #syntax: Syntax = "alternates"; // that of the last entries loaded
  #prefixIndex: PrefixIndex | undefined;

  /** Starts with no entries, for `normalizer` and in memory from `allocator`. */
  constructor(normalizer: Normalizer, allocator: Allocator = PLAIN_ALLOCATOR) {
    this.normalizer = normalizer;
    this.hashTable = new HashTable(allocator);
    this.#records = this.hashTable.records;
    this.#allocator = allocator;
    this.#word = new WordBatch(normalizer);
  }

  /** Adds an entry with any `definition`. Throws an `InputError` if `word` cannot be a word. */
  add(word: string, definition: string): void {
    const key = this.#key, records = this.#records, label = this.#addedWords.length;
    const shortCut = this.normalizer.normalizeKey(word, key);
    if (shortCut === "failed") {
      checkWord(word);
      const keys = this.#keysOf(word, "alternates");
      const entry = records.labelledLink(this.#word.text, label);
      for (let k = 0; k < keys.count; k++) {
        this.hashTable.add(keys.hashes[k], this.#recordFor(keys, k, entry));
      }
    } else {
      const entry = records.labelledLink(shortCut === "same" ? key : this.#encode(word), label);
      const record = shortCut === "same" ? entry : records.link(key, 0, key.length, entry);
      this.hashTable.add(this.normalizer.hash(key, 0, key.length), record);
    }
    this.#addedWords.push(word);
    this.#addedDefinitions.push(definition);
    this.#prefixIndex = undefined;
    this.size++;
  }

  /** Tells whether any string `word` has an entry. */
  has(word: string): boolean {
    return this.#find(word) !== NONE;
  }

  /** Returns the definitions of any string `word`. */
  get(word: string): string[] {
    const record = this.#find(word), keyLength = this.#key.length;
    if (record === NONE) return [];
    const sole = this.#records.soleValue(record, keyLength);
    if (sole !== NONE) return [this.definitionOf(sole)];
    const entries = this.#records.values(record, keyLength), definitions = [];
    for (let i = 0; i < entries.length; i++) definitions.push(this.definitionOf(entries[i]));
    return definitions;
  }

  /**
   * Adds the entries that `read` yields. It must append their lines to the text of the batch that
   * it is given, and yield that batch. If it throws, nothing is added.
   */
  load(read: (batch: WordBatch) => Iterable<WordBatch>): void {
    const loader = new BulkLoader(this.#allocator);
    let size = this.size;
    for (const entries of read(new WordBatch(this.normalizer, this.#records.text))) {
      this.#file(entries, loader);
      this.#syntax = entries.syntax;
      size += entries.count;
    }
    loader.insertInto(this.hashTable);
    this.#prefixIndex = undefined;
    this.size = size;
  }

  /**
   * Calls `visit` for each of the `asked` words in turn, with the entries that `match` it. Those of
   * a prefix or a pattern are sorted by word, and those of a search are in the order added. If
   * `isVerdict`, the entries tell only whether there are any.
   */
  findEach(asked: WordBatch, match: Match, isVerdict: boolean, visit: Visitor): void {
    if (match === "exact") return this.#findExact(this.#keys.derive(asked), isVerdict, visit);
    if (match === "prefix") {
      this.#prefixIndex ??= new PrefixIndex(this.hashTable);
      return this.#prefixIndex.findEach(this.#keys.derive(asked), isVerdict, visit);
    }
    for (const [i, text] of asked.decodeAll().entries()) {
      visit(i, match === "glob" ? this.#glob(text) : this.#search(text));
    }
  }

  /** Returns the words, as their entries spell them, that are nearest to the valid `word`. */
  suggest(word: string): Suggestions {
    const speller = new Speller(this.#keysOf(word, "query"));
    const records = this.#records, newest = this.hashTable.newestRecords();
    for (let i = 0; i < newest.length; i++) {
      records.prefetch(newest, 0, newest.length, i);
      speller.offer(records.text, newest[i], newest[i] + records.keyLength(newest[i]));
    }
    const { edits, words: keys } = speller.nearest(0), words = [];
    for (const key of keys) {
      this.#key.length = 0;
      this.#key.appendString(key);
      const [entry] = records.values(this.#findKey(), this.#key.length);
      words.push(this.spellingsOf(entry, (each) => each === key)[0] ?? key);
    }
    return { edits, words };
  }

  /** Returns every entry, in the order added. */
  entries(): Uint32Array {
    return new KeySorter(this.#records).entriesByAddress(this.hashTable.newestRecords());
  }

  /** Returns the word of `entry`, as it was given. */
  wordOf(entry: number): string {
    const records = this.#records, label = records.labelOf(entry);
    if (label !== NONE) return this.#addedWords[label];
    return records.text.decode(entry, entry + records.keyLength(entry));
  }

  /** Returns the definition of `entry`. */
  definitionOf(entry: number): string {
    const label = this.#records.labelOf(entry);
    return label === NONE ? definitionAt(this.#records.text, entry) : this.#addedDefinitions[label];
  }

  /** Returns those of the whole word of `entry` and its alternates whose keys pass `test`. */
  spellingsOf(entry: number, test: (key: string) => boolean): string[] {
    const word = new WordBatch(new Normalizer({}));
    word.restart(this.#syntax);
    word.append(this.wordOf(entry));
    return new KeyBatch().derive(word).decodeAll()
      .filter((spelling) => test(trimSpaces(this.normalizer.normalize(spelling))));
  }

  /** Returns the newest record of any string `word`, or `NONE`, and leaves its key in `#key`. */
  #find(word: string): number {
    if (this.normalizer.normalizeKey(word, this.#key) === "failed") {
      if (!isWord(word)) return NONE;
      const keys = this.#keysOf(word, "query");
      this.#key.length = 0;
      this.#key.append(keys.sourceOf(0), keys.starts[0], keys.ends[0]);
    }
    return this.#findKey();
  }

  /** Returns the newest record of the key in `#key`, or `NONE`. */
  #findKey(): number {
    const key = this.#key;
    return this.hashTable.find(key, 0, key.length, this.normalizer.hash(key, 0, key.length));
  }

  /** Puts `word` in the text of `#word`, and returns that. */
  #encode(word: string): TextBuffer {
    const text = this.#word.text;
    text.length = 0;
    text.appendString(word);
    return text;
  }

  /** Puts the valid `word`, which is in `syntax`, in `#word`, and returns its keys. */
  #keysOf(word: string, syntax: Syntax): KeyBatch {
    this.#word.text.length = 0;
    this.#word.restart(syntax);
    this.#word.append(word);
    return this.#keys.derive(this.#word);
  }

  /** Gives `loader` a record for each key of `entries`. */
  #file(entries: WordBatch, loader: BulkLoader): void {
    const keys = this.#keys.derive(entries), { hashes, count } = keys;
    for (let k = 0; k < count; k++) {
      loader.push(hashes[k], this.#recordFor(keys, k, entries.starts[keys.ownerOf(k)]));
    }
  }

  /** Returns a record from the key at `k` of `keys` to `entry`: the entry, if it spells the key. */
  #recordFor(keys: KeyBatch, k: number, entry: number): number {
    const source = keys.sourceOf(k), records = this.#records;
    if (source === records.text || source === this.#word.text) return entry;
    return records.link(source, keys.starts[k], keys.ends[k], entry, keys.rankOf(k));
  }

  /** Does `findEach` for whole `keys`, in groups whose cache misses overlap. */
  #findExact(keys: KeyBatch, isVerdict: boolean, visit: Visitor): void {
    const table = this.hashTable, records = this.#records, { starts, ends, hashes, count } = keys;
    const candidates: number[] = [], one = new Uint32Array(1);
    for (let first = 0; first < count; first += PREFETCH_GROUP) {
      const end = Math.min(first + PREFETCH_GROUP, count);
      table.probe(hashes, first, end, candidates);
      for (let k = first; k < end; k++) {
        const source = keys.sourceOf(k), keyLength = ends[k] - starts[k];
        const record = table.confirm(candidates[k], source, starts[k], ends[k], hashes[k]);
        if (record === NONE) {
          visit(k, NO_VALUES);
        } else {
          const sole = one[0] = isVerdict ? record : records.soleValue(record, keyLength);
          visit(k, sole === NONE ? records.values(record, keyLength) : one);
        }
      }
    }
  }

  /** Returns the entries with a key that fits `pattern`, sorted by word. */
  #glob(pattern: string): Uint32Array {
    const glob = new Glob(pattern, this.normalizer);
    const records = this.#records, sorter = new KeySorter(records);
    const fits = (record: number, i: number, all: Uint32Array): boolean => {
      records.prefetch(all, 0, all.length, i);
      return glob.matches(records.text, record, record + records.keyLength(record));
    };
    return sorter.entriesByWord(sorter.sort(this.hashTable.newestRecords().filter(fits)));
  }

  /** Returns the entries whose definitions hold `text`, in the order added. */
  #search(text: string): Uint32Array {
    const normalizer = this.normalizer, needle = normalizer.normalize(text);
    return this.entries()
      .filter((entry) => normalizer.normalize(this.definitionOf(entry)).includes(needle));
  }
}

/** Returns the definition in the line of `text` that starts at `line`. */
export function definitionAt(text: TextBuffer, line: number): string {
  const start = text.skipSpaces(text.find(TAB, line) + 1);
  return text.decode(start, text.trimSpaces(start, text.find(LF, start))).replaceAll("\r", "\n");
}
