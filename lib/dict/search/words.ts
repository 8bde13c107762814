import type { Hasher } from "../table/hasher.ts";
import { TextBuffer } from "../table/text_buffer.ts";

/** A batch of words that lie in one text. Where they come from entries, each starts its line. */
export class Words {
  readonly hasher: Hasher;
  readonly text: TextBuffer;
  count = 0;
  /** For each word, its address. The arrays are reused, and hold stale items past `count`. */
  readonly starts: number[] = [];
  /** For each word, the address just after it. */
  readonly ends: number[] = [];
  /** For each word, what `Hasher.hashIfPlain` gives. */
  readonly hashes: number[] = [];

  /** Starts an empty batch of words for `hasher`, in `text`. */
  constructor(hasher: Hasher, text: TextBuffer = new TextBuffer()) {
    this.hasher = hasher;
    this.text = text;
  }

  /**
   * Adds the word from `start` to `end`. Hashing it now costs half as much as in a later pass: the
   * processor has just seen the word's length, and predicts where each loop over it ends.
   */
  push(start: number, end: number): void {
    const index = this.count++;
    this.starts[index] = start;
    this.ends[index] = end;
    this.hashes[index] = this.hasher.hashIfPlain(this.text, start, end);
  }

  /** Returns the word at `index` as a string. */
  decode(index: number): string {
    return this.text.decode(this.starts[index], this.ends[index]);
  }
}
