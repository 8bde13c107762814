import { BAR, flagCapitals, flagEqual, flagNonAscii, keepFirst, LF, QUAD } from "./bytes.ts";
import type { HashTable } from "./hash_table.ts";
import { checkMarks, fold, forEachPart, MOST_MARKS, RANK } from "./spelling.ts";
import { TextBuffer } from "./text_buffer.ts";
import type { Words } from "./words.ts";

/** The rules by which words become keys. */
export interface KeyRules {
  readonly ignoreCase: boolean;
  /** Whether the parts of `a|b` are keys too, as they are for entries but not for words asked. */
  readonly withParts: boolean;
}

/**
 * The hashed keys of a batch of words, in the words' order. A plain word is its own key, where it
 * lies. The others are gathered and folded in one call, which costs far less than a call each.
 */
export class Keys {
  count = 0;
  /** For each key: where it starts and ends in `sourceOf` it, its hash and its `RANK`. */
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  readonly hashes: number[] = [];
  readonly ranks: number[] = [];
  /** For each key, the index of its word. */
  readonly owners: number[] = [];
  readonly #isFolded: boolean[] = [];
  readonly #table: HashTable;
  readonly #rules: KeyRules;
  readonly #folded = new TextBuffer(); // a line for each word that is not plain
  readonly #unusual: number[] = []; // the indexes of those words
  #text = this.#folded;

  /** Prepares to make keys for `table` by the given `rules`. */
  constructor(table: HashTable, rules: KeyRules) {
    this.#table = table;
    this.#rules = rules;
  }

  /** Returns the text that holds the key at `index`. */
  sourceOf(index: number): TextBuffer {
    return this.#isFolded[index] ? this.#folded : this.#text;
  }

  /** Replaces the keys with those of `words`. */
  derive(words: Words): void {
    this.#text = words.text;
    this.count = 0;
    this.#foldUnusual(words);
    const unusual = this.#unusual;
    let next = 0, line = 0;
    for (let word = 0; word < words.count; word++) {
      if (next < unusual.length && word === unusual[next]) {
        line = this.#pushUnusual(words, word, line);
        next++;
      } else {
        this.#push(false, words.starts[word], words.ends[word], word, RANK.whole);
      }
    }
  }

  /** Lists those of `words` that are not plain, and folds them. */
  #foldUnusual(words: Words): void {
    const { text, starts, ends, count } = words;
    const folded = this.#folded, ignoreCase = this.#rules.ignoreCase;
    folded.length = this.#unusual.length = 0;
    for (let word = 0; word < count; word++) {
      if (isPlain(text, starts[word], ends[word], ignoreCase)) continue;
      if (ends[word] - starts[word] > MOST_MARKS) checkMarks(words.decode(word));
      this.#unusual.push(word);
      folded.appendField(text, starts[word], ends[word], LF);
    }
    if (folded.length === 0) return;
    const before = folded.decode(), after = fold(before, ignoreCase);
    if (after === before) return;
    folded.length = 0;
    folded.appendString(after);
  }

  /** Adds the keys of `word`, an index into `words`, folded at `line`. Returns the next line. */
  #pushUnusual(words: Words, word: number, line: number): number {
    const folded = this.#folded, start = words.starts[word], end = words.ends[word];
    const lineEnd = folded.find(LF, line);
    if (lineEnd - line === end - start && sameBytes(words.text, start, folded, line, end - start)) {
      this.#push(false, start, end, word, RANK.whole);
    } else {
      this.#push(true, line, lineEnd, word, RANK.whole);
    }
    if (this.#rules.withParts) {
      forEachPart(
        folded,
        line,
        lineEnd,
        (from, to, rank) => this.#push(true, from, to, word, rank),
      );
    }
    return lineEnd + 1;
  }

  /** Adds one key with the given fields. */
  #push(isFolded: boolean, start: number, end: number, owner: number, rank: number): void {
    const index = this.count++;
    this.#isFolded[index] = isFolded;
    this.starts[index] = start;
    this.ends[index] = end;
    this.hashes[index] = this.#table.hash(isFolded ? this.#folded : this.#text, start, end);
    this.owners[index] = owner;
    this.ranks[index] = rank;
  }
}

/** Tells whether `text` from `start` to `end` is ASCII with no bar, nor capital if `ignoreCase`. */
function isPlain(text: TextBuffer, start: number, end: number, ignoreCase: boolean): boolean {
  let flags = 0;
  for (let at = start; at < end; at += QUAD) {
    const whole = text.view.getInt32(at, true);
    const quad = end - at < QUAD ? keepFirst(whole, end - at) : whole;
    flags |= flagNonAscii(quad) | flagEqual(quad, BAR) | (ignoreCase ? flagCapitals(quad) : 0);
  }
  return flags === 0;
}

/** Tells whether `a` from `aStart` and `b` from `bStart` agree for `length` bytes. */
function sameBytes(
  a: TextBuffer,
  aStart: number,
  b: TextBuffer,
  bStart: number,
  length: number,
): boolean {
  for (let i = 0; i < length; i += QUAD) {
    const difference = a.view.getInt32(aStart + i, true) ^ b.view.getInt32(bStart + i, true);
    if ((length - i < QUAD ? keepFirst(difference, length - i) : difference) !== 0) return false;
  }
  return true;
}
