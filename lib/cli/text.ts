/** Lines of input as UTF-8 text. */

import { isUtf8 } from "node:buffer";
import { LF } from "../common/bytes.ts";
import { InputError } from "../common/input_error.ts";
import type { Source } from "./io.ts";
import { lineBlocks } from "./lines.ts";

/** What is wrong with input in another encoding or compressed, in words that follow its name. */
export const NOT_UTF8 = "is not UTF-8 text: decompress the input, or save it as UTF-8";

/** One line of text, without its line end. */
export interface Line {
  readonly text: string;
  /** Counted from 1. */
  readonly number: number;
}

/** Returns the length of the leading lines of `block`, which ends in an LF, that are UTF-8. */
export function utf8Length(block: Uint8Array): number {
  if (isUtf8(block)) return block.length;
  for (let start = 0, end;; start = end) {
    end = block.indexOf(LF, start) + 1;
    if (!isUtf8(block.subarray(start, end))) return start;
  }
}

/** Yields the lines, blank or not, of each of the `lineBlocks` of `source`, which is UTF-8. */
export function* textBlocks(source: Source): Generator<Line[], void> {
  const decoder = new TextDecoder();
  let number = 0;
  for (const block of lineBlocks(source)) {
    const length = utf8Length(block);
    const texts = decoder.decode(block.subarray(0, length)).split("\n").slice(0, -1);
    if (length > 0) yield texts.map((text) => ({ text, number: ++number }));
    if (length < block.length) throw new InputError(`line ${number + 1} ${NOT_UTF8}`);
  }
}

/** Yields each line of `source`, decoded as UTF-8, blank or not. */
export function* textLines(source: Source): Generator<Line, void> {
  for (const block of textBlocks(source)) yield* block;
}
