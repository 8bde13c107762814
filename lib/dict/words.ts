import type { TextBuffer } from "./text_buffer.ts";

/** A batch of words that lie in one text. Where they come from entries, each starts its line. */
export class Words {
  readonly text: TextBuffer;
  /** The address of each word. Like `ends`, it is reused, and holds stale ones past `count`. */
  readonly starts: number[] = [];
  /** The address just after each word. */
  readonly ends: number[] = [];
  count = 0;

  /** Starts an empty batch of words in `text`. */
  constructor(text: TextBuffer) {
    this.text = text;
  }

  /** Adds the word from `start` to `end`. */
  push(start: number, end: number): void {
    this.starts[this.count] = start;
    this.ends[this.count++] = end;
  }

  /** Returns the word at `index` as a string. */
  decode(index: number): string {
    return this.text.decode(this.starts[index], this.ends[index]);
  }
}
