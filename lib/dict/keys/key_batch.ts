/** Which keys a word is filed under. */

import { BAR, LF, TAB } from "../../common/bytes.ts";
import { bytesEqual } from "../table/swar.ts";
import { TextBuffer } from "../table/text_buffer.ts";
import { checkMarks, MAX_MARKS } from "./headword.ts";
import type { Syntax, WordBatch } from "./word_batch.ts";

/** How a key comes from a word such as `a|b`, in the order that a key's entries are given. */
const RANK = { whole: 0, firstAlternate: 1, laterAlternate: 2 } as const;

/**
 * The hashed keys of a batch of words: one for each word, in order, and then those of any
 * alternates. A plain word is its own key, where it lies. The others are gathered and normalised
 * in one call, which costs far less than a call each. One object serves batch after batch.
 */
export class KeyBatch {
  count = 0;
  /** For each key, its address in `sourceOf` it, the address just after it, and its hash. */
  starts: number[] = [];
  ends: number[] = [];
  hashes: number[] = [];
  #words!: WordBatch;
  /** The words that are not plain, normalised, a line each. An escaped bar is held as a tab. */
  readonly #normalized = new TextBuffer();
  #isChanged: Uint8Array = new Uint8Array(); // by word: whether its key is in #normalized
  readonly #alternateOwners: number[] = [];
  readonly #alternateRanks: number[] = [];

  /** Replaces the keys with those of `words`, and returns this batch. */
  derive(words: WordBatch): this {
    const unusual = unusualAmong(words);
    const own = (items: number[]): number[] =>
      unusual.length > 0 ? items.slice(0, words.count) : items;
    this.count = words.count;
    this.starts = own(words.starts);
    this.ends = own(words.ends);
    this.hashes = own(words.hashes);
    this.#words = words;
    this.#isChanged = new Uint8Array(words.count);
    if (unusual.length > 0) this.#deriveUnusual(unusual);
    return this;
  }

  /** Returns the text that holds the key at `index`. */
  sourceOf(index: number): TextBuffer {
    const words = this.#words;
    return index < words.count && this.#isChanged[index] === 0 ? words.text : this.#normalized;
  }

  /** Returns the index of the word that has the key at `index`. */
  ownerOf(index: number): number {
    return index < this.#words.count ? index : this.#alternateOwners[index - this.#words.count];
  }

  /** Returns the `RANK` of the key at `index`. */
  rankOf(index: number): number {
    const wholes = this.#words.count;
    return index < wholes ? RANK.whole : this.#alternateRanks[index - wholes];
  }

  /** Returns all the keys as strings. */
  decodeAll(): string[] {
    const { count: length, starts, ends } = this;
    return Array.from({ length }, (_, k) => this.sourceOf(k).decode(starts[k], ends[k]));
  }

  /** Sets the keys of the words at the indexes `unusual`, and of their alternates. */
  #deriveUnusual(unusual: readonly number[]): void {
    const words = this.#words, normalized = this.#normalized;
    const { hasChanged, hasBars } = this.#normalizeWords(unusual);
    let line = 0;
    for (const word of unusual) {
      const start = words.starts[word], length = words.ends[word] - start;
      const end = hasChanged ? normalized.find(LF, line) : line + length;
      if (hasBars) this.#split(word, line, end);
      const isSame = !hasChanged ||
        (end - line === length && bytesEqual(normalized.view, line, end, words.text.view, start));
      if (isSame) {
        this.hashes[word] = words.normalizer.hash(normalized, line, end);
      } else {
        this.#isChanged[word] = 1;
        this.#setKey(word, line, end);
      }
      line = end + 1;
    }
  }

  /**
   * Fills `#normalized` from the words at the indexes `unusual`; tells if any changed, or has a
   * bar.
   */
  #normalizeWords(unusual: readonly number[]): { hasChanged: boolean; hasBars: boolean } {
    const words = this.#words, { text, starts, ends, syntax } = words;
    const normalized = this.#normalized;
    normalized.length = 0;
    for (const word of unusual) {
      if (ends[word] - starts[word] > MAX_MARKS) checkMarks(words.decode(word));
      normalized.appendField(text, starts[word], ends[word], LF);
    }
    const before = normalized.decode();
    const after = words.normalizer.normalize(undoEscapes(before, syntax));
    const hasChanged = after !== before;
    if (hasChanged) {
      normalized.length = 0;
      normalized.appendString(after);
    }
    const hasAlternates = syntax === "alternates" || syntax === "escapes";
    return { hasChanged, hasBars: hasAlternates && before.includes("|") };
  }

  /**
   * Adds a key for each alternate of the `word` that is normalised from `start` to `end`: what lies
   * between its bars, unless that is blank. Its escaped bars become bars again.
   */
  #split(word: number, start: number, end: number): void {
    const normalized = this.#normalized, bytes = normalized.bytes;
    for (let from = start, to = start; from < end; from = ++to) {
      for (; to < end && bytes[to] !== BAR; to++) if (bytes[to] === TAB) bytes[to] = BAR;
      if (to - from === end - start) return;
      if (normalized.skipSpaces(from) === to) continue;
      const alternate = this.count - this.#words.count;
      this.#alternateOwners[alternate] = word;
      this.#alternateRanks[alternate] = from === start ? RANK.firstAlternate : RANK.laterAlternate;
      this.#setKey(this.count++, from, to);
    }
  }

  /** Makes the key at `index` the normalised text from `start` to `end`, less spaces around it. */
  #setKey(index: number, start: number, end: number): void {
    const normalized = this.#normalized;
    const first = this.starts[index] = normalized.skipSpaces(start);
    const last = this.ends[index] = normalized.trimSpaces(first, end);
    this.hashes[index] = this.#words.normalizer.hash(normalized, first, last);
  }
}

/** Returns the indexes of those `words` that are not plain. */
function unusualAmong({ hashes, count }: WordBatch): number[] {
  const unusual = [];
  for (let word = 0; word < count; word++) if (hashes[word] === 0) unusual.push(word);
  return unusual;
}

/**
 * Undoes the escapes of `syntax` in `text`. Where bars split a word, an escaped one becomes a tab.
 */
function undoEscapes(text: string, syntax: Syntax): string {
  if (syntax === "escapes") {
    return text.replace(/\\([\\|])/g, (_, mark) => mark === "|" ? "\t" : mark);
  }
  return syntax === "literal" ? text : text.replaceAll("\\|", syntax === "query" ? "|" : "\t");
}
