/** Reading the words that are asked for. */

import type { Source } from "../../cli/io.ts";
import { lineBlocks } from "../../cli/lines.ts";
import { InputError } from "../../common/input_error.ts";
import { trimSpaces } from "../search/spelling.ts";
import { Words } from "../search/words.ts";
import { LF, SPACE, TAB } from "../table/bytes.ts";
import type { Hasher } from "../table/hasher.ts";
import { firstInvalidLine } from "./encoding.ts";

/** Returns the batch of the words `args` for `hasher`, without the spaces around them. */
export function wordsOf(args: readonly string[], hasher: Hasher): Words {
  const words = new Words(hasher);
  for (const arg of args) {
    const start = words.text.length;
    words.text.appendString(trimSpaces(arg));
    words.push(start, words.text.length);
  }
  return words;
}

/**
 * Yields the words of `source`, one a line, in batches for `hasher` as they arrive. Blank lines,
 * and spaces and tabs around a word, are dropped. A batch lasts until the next is asked for.
 */
export function* wordBatches(source: Source, hasher: Hasher): Generator<Words, void> {
  const words = new Words(hasher);
  let line = 1;
  for (const block of lineBlocks(source)) {
    const invalid = firstInvalidLine(block);
    if (invalid >= 0) throw new InputError(`line ${line + invalid} of the words is not UTF-8`);
    words.count = words.text.length = 0;
    words.text.appendBytes(block);
    line += listWords(words);
    yield words;
  }
}

/** Lists the words in the text of `words`, whole lines, and returns the number of lines. */
function listWords(words: Words): number {
  const text = words.text, bytes = text.bytes;
  let lines = 0;
  for (let next = 0; next < text.length; lines++) {
    let start = next, end = text.find(LF, start);
    next = end + 1;
    while (bytes[start] === SPACE || bytes[start] === TAB) start++;
    if (start === end) continue;
    while (bytes[end - 1] === SPACE || bytes[end - 1] === TAB) end--;
    words.push(start, end);
  }
  return lines;
}
