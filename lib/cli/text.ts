/** Lines of input as UTF-8 text. */

import { LF } from "../common/bytes.ts";
import { InputError } from "../common/input_error.ts";
import type { Source } from "./io.ts";
import { lineBlocks } from "./lines.ts";

/** What is wrong with input in another encoding or compressed, in words that follow its name. */
export const NOT_UTF8 = "is not UTF-8 text: decompress the input, or save it as UTF-8";

const DECODE_BYTES = 60_000; // a longer string would be given fresh pages, which cost more
const decoder = new TextDecoder();
const strictDecoder = new TextDecoder("utf-8", { fatal: true });

/** One line of text, without its line end. */
export interface Line {
  readonly text: string;
  /** Counted from 1. */
  readonly number: number;
}

/** Tells whether `bytes` are valid for the `strict` decoder, which is that of UTF-8 by default. */
export function isValidText(bytes: Uint8Array, strict: TextDecoder = strictDecoder): boolean {
  if (strict.encoding === "utf-8" && !decoder.decode(bytes).includes("\ufffd")) return true; // faster
  try {
    strict.decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Returns the length of the leading lines of `block`, which ends in an LF, that are UTF-8. */
export function utf8Length(block: Uint8Array): number {
  let start = 0;
  // The parts start as single lines and grow, so that a bad line nearby is found cheaply.
  for (let step = 0; start < block.length;) {
    const end = block.indexOf(LF, Math.min(start + step, block.length - 1)) + 1;
    const isValid = isValidText(block.subarray(start, end));
    if (!isValid && step === 0) break;
    step = isValid ? Math.min(4 * (end - start), DECODE_BYTES) : 0;
    if (isValid) start = end;
  }
  return start;
}

/** Yields the lines, blank or not, of each of the `lineBlocks` of `source`, which is UTF-8. */
export function* textBlocks(source: Source): Generator<Line[], void> {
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
