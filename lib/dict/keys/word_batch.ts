import { CAPITALS } from "../table/swar.ts";
import { TextBuffer } from "../table/text_buffer.ts";
import { trimSpaces } from "./headword.ts";
import type { Normalizer } from "./normalizer.ts";

/**
 * What bars and backslashes mean in a word:
 *
 *     alternates    a|b is also found as a and as b, and \| is a bar
 *     escapes       the same, and \\ is a backslash
 *     query         \| is a bar, as is |
 *     literal       nothing
 */
export type Syntax = "alternates" | "escapes" | "query" | "literal";

/** A batch of words that lie in one text. Where they come from entries, each starts its line. */
export class WordBatch {
  readonly normalizer: Normalizer;
  readonly text: TextBuffer;
  count = 0;
  /** For each word, its address. The arrays are reused, and hold stale items past `count`. */
  readonly starts: number[] = [];
  /** For each word, the address just after it. */
  readonly ends: number[] = [];
  /** For each word, its hash if it is "plain", which means its own only key; else 0. */
  readonly hashes: number[] = [];
  #syntax: Syntax = "query";
  #notPlain: number;

  /** Starts an empty batch of words for `normalizer`, in `text`. */
  constructor(normalizer: Normalizer, text: TextBuffer = new TextBuffer()) {
    this.normalizer = normalizer;
    this.text = text;
    this.#notPlain = normalizer.notPlain;
  }

  /** Returns the batch of the `words` that are asked for, under `normalizer`. */
  static of(words: readonly string[], normalizer: Normalizer): WordBatch {
    const batch = new WordBatch(normalizer);
    for (const word of words) batch.append(word);
    return batch;
  }

  /** How the words are written. */
  get syntax(): Syntax {
    return this.#syntax;
  }

  /** Empties the batch, but not its text, for words in `syntax`. */
  restart(syntax: Syntax): void {
    this.count = 0;
    this.#syntax = syntax;
    // A backslash is among the bytes that CAPITALS takes in.
    this.#notPlain = this.normalizer.notPlain | (syntax === "escapes" ? CAPITALS : 0);
  }

  /**
   * Adds the word from `start` to `end`. Hashing it now costs half as much as in a later pass: the
   * processor has just seen the word's length, and predicts where each loop over it ends.
   */
  push(start: number, end: number): void {
    const index = this.count++;
    this.starts[index] = start;
    this.ends[index] = end;
    this.hashes[index] = this.normalizer.hash(this.text, start, end, this.#notPlain);
  }

  /** Appends `word` to the text, without the spaces around it, and adds it. */
  append(word: string): void {
    const start = this.text.length;
    this.text.appendString(trimSpaces(word));
    this.push(start, this.text.length);
  }

  /** Returns the word at `index` as a string. */
  decode(index: number): string {
    return this.text.decode(this.starts[index], this.ends[index]);
  }

  /** Returns all the words as strings. */
  decodeAll(): string[] {
    return Array.from({ length: this.count }, (_, index) => this.decode(index));
  }
}
