/** The loops that every line of a data file, and of a list of words, goes through. */

import * as bytes from "../../common/bytes.ts";
import type { WordBatch } from "../keys/word_batch.ts";
import * as swar from "../table/swar.ts";
import type { TextBuffer } from "../table/text_buffer.ts";

// V8 compiles a module's own constants into its code, but fetches an import at every use.
const { LF, QUOTE, SPACE, TAB } = bytes;
const { findControl } = swar;

/**
 * Lists the word of each line in the text of `entries` from `start`. Stops at the end of the text,
 * at a line with no word or no tab or, if `stopAtQuote`, at one with a cell that starts with a
 * quote. Returns that address.
 */
export function listEntries(entries: WordBatch, start: number, stopAtQuote: boolean): number {
  const { bytes, view, length } = entries.text, stop = stopAtQuote ? QUOTE : -1;
  let line = start;
  while (line < length) {
    let tab = findControl(view, line);
    while (bytes[tab] < TAB) tab = findControl(view, tab + 1);
    if (bytes[tab] === LF || bytes[line] === stop) break;
    let end = tab;
    do {
      if (bytes[end + 1] === stop) return line;
      end = findControl(view, end + 1);
    } while (bytes[end] !== LF);
    const isTight = bytes[line] > SPACE && bytes[tab - 1] !== SPACE;
    const word = isTight ? line : closeUp(entries.text, line, tab);
    if (word === tab) break;
    entries.push(word, tab);
    line = end + 1;
  }
  return line;
}

/**
 * Lists each line in the text of `words` as a word, without the spaces and tabs around it, unless
 * it is blank. Returns the number of lines.
 */
export function listWords(words: WordBatch): number {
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

/**
 * Moves the word in `text` between `line` and `tab` past any spaces after it; returns its start.
 */
function closeUp(text: TextBuffer, line: number, tab: number): number {
  const start = text.skipSpaces(line), end = text.trimSpaces(start, tab);
  text.bytes.copyWithin(start + tab - end, start, end);
  return start + tab - end;
}
