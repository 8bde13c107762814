import { fold, foldByLetter } from "./search/folding.ts";
import { checkMarks, checkWord, forEachPart, isWord, RANK, trimSpaces } from "./search/spelling.ts";
import { SPACE } from "./table/bytes.ts";
import { HashTable } from "./table/hash_table.ts";
import { NONE } from "./table/records.ts";
import { Hasher } from "./table/hasher.ts";
import { TextBuffer } from "./table/text_buffer.ts";

/** The settings of a {@linkcode Dictionary}. */
export interface DictionaryOptions {
  /** Whether words that differ only in case are the same word. The default is false. */
  readonly ignoreCase?: boolean;
}

const key = new TextBuffer(); // the key of the word in hand

/**
 * Maps words to their definitions. Nothing is ever removed. Words match exactly, after Unicode NFC
 * normalisation and without the spaces around them; `a|b` is found as `a|b`, `a` and `b`.
 * Adding and finding take constant time on average, beyond reading the word.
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
export class Dictionary implements Iterable<[word: string, definition: string]> {
  readonly #table = new HashTable(); // its values are indexes into the two arrays
  readonly #words: string[] = [];
  readonly #definitions: string[] = [];
  readonly #hasher: Hasher;

  /** Starts an empty dictionary with the given `options`. */
  constructor(options: DictionaryOptions = {}) {
    this.#hasher = new Hasher(options.ignoreCase ?? false);
  }

  /** The number of entries: one for each call of `add`. */
  get size(): number {
    return this.#words.length;
  }

  /**
   * Gives `word` one more `definition`, which may be any string. Throws an `InputError`, and adds
   * nothing, if the word is empty or holds a tab, a line end or half a surrogate pair.
   */
  add(word: string, definition: string): void {
    checkString("definition", definition);
    const isPlain = spellPlain(word, this.#hasher);
    if (!isPlain && !spell(word, this.#hasher)) checkWord(word);
    this.#file(0, key.length, RANK.whole);
    if (!isPlain) forEachPart(key, 0, key.length, this.#file.bind(this));
    this.#words.push(word);
    this.#definitions.push(definition);
  }

  /** Tells whether `word` has a definition. */
  has(word: string): boolean {
    return this.#find(word) !== NONE;
  }

  /**
   * Returns the definitions of `word` in a new array, empty if it has none. They come in the order
   * added, except that the word's own entries precede those where it is an alternate.
   */
  get(word: string): string[] {
    const record = this.#find(word);
    if (record === NONE) return [];
    const sole = this.#table.records.soleValue(record, key.length);
    if (sole !== NONE) return [this.#definitions[sole]];
    const entries = this.#table.records.values(record, key.length), definitions = [];
    for (let i = 0; i < entries.length; i++) definitions.push(this.#definitions[entries[i]]);
    return definitions;
  }

  /** Yields each entry as it was given to `add`, in that order. */
  *[Symbol.iterator](): IterableIterator<[word: string, definition: string]> {
    for (let i = 0; i < this.#words.length; i++) yield [this.#words[i], this.#definitions[i]];
  }

  /** Files the entry being added under the part of `key` from `start` to `end`, with `rank`. */
  #file(start: number, end: number, rank: number): void {
    const link = this.#table.records.link(key, start, end, this.#words.length, rank);
    this.#table.add(this.#hasher.hash(key, start, end), link);
  }

  /** Returns the table's record for `word`, or `NONE`, and leaves its key in `key`. */
  #find(word: string): number {
    if (!spellPlain(word, this.#hasher) && !spell(word, this.#hasher)) return NONE;
    return this.#table.find(key, 0, key.length, this.#hasher.hash(key, 0, key.length));
  }
}

/** Throws a `TypeError` that names `what` unless `value` is a string. */
function checkString(what: string, value: unknown): void {
  if (typeof value !== "string") throw new TypeError(`a ${what} must be a string: ${typeof value}`);
}

/** Puts the key of any `word` in `key`, and tells whether it is a valid word. */
function spell(word: string, { ignoreCase }: Hasher): boolean {
  if (!isWord(word)) return false;
  checkMarks(word);
  key.length = 0;
  key.appendString(fold(trimSpaces(word), ignoreCase));
  return true;
}

/** A short cut past `spell`. It fails unless `word` is trimmed and its letters fold one by one. */
function spellPlain(word: string, { ignoreCase }: Hasher): boolean {
  checkString("word", word);
  if (!foldByLetter(word, ignoreCase, key)) return false;
  return key.length > 0 && key.bytes[0] !== SPACE && key.bytes[key.length - 1] !== SPACE;
}
