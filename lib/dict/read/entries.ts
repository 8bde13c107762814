/** The loop that every line of a data file goes through. */

import type { Words } from "../search/words.ts";
import * as bytes from "../table/bytes.ts";
import * as quads from "../table/quads.ts";
import type { TextBuffer } from "../table/text_buffer.ts";

// V8 compiles a module's own constants into its code, but fetches an import at every use.
const { LF, SPACE, TAB } = bytes;
const { findByte, findControl } = quads;

/**
 * Lists the word of each line in the text of `entries` from `start`. Stops at the end of the text
 * or at a line with no word or no tab, and returns that address.
 */
export function listEntries(entries: Words, start: number): number {
  const { bytes, view, length } = entries.text;
  let line = start;
  while (line < length) {
    let tab = findControl(view, line);
    while (bytes[tab] < TAB) tab = findControl(view, tab + 1);
    if (bytes[tab] === LF) break;
    const isTight = bytes[line] > SPACE && bytes[tab - 1] !== SPACE;
    const word = isTight ? line : closeUp(entries.text, line, tab);
    if (word === tab) break;
    entries.push(word, tab);
    line = findByte(view, tab, LF) + 1;
  }
  return line;
}

/**
 * Moves the word in `text` between `line` and `tab` past any spaces after it; returns its start.
 */
function closeUp(text: TextBuffer, line: number, tab: number): number {
  const start = text.skipSpaces(line), end = text.trimSpaces(start, tab);
  text.bytes.copyWithin(start + tab - end, start, end);
  return start + tab - end;
}
