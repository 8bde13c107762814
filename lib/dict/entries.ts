/** The loop that every line of a data file goes through. */

import * as bytes from "./bytes.ts";
import * as quads from "./quads.ts";
import type { TextBuffer } from "./text_buffer.ts";
import type { Words } from "./words.ts";

// V8 compiles a module's own constants into its code, but fetches an import at every use.
const { LF, SPACE, TAB } = bytes;
const { copyUntilControl } = quads;

/**
 * Copies whole lines of `block` from `start`, as `word TAB definition LF` without the spaces around
 * either, to the text of `entries`, which must have room, and lists the words. Stops at the end of
 * the block or at a line with no word or no tab, and returns that address.
 */
export function copyEntries(block: TextBuffer, start: number, entries: Words): number {
  const { bytes: input, view: from, length: end } = block;
  const { bytes: output, view: to } = entries.text;
  let length = entries.text.length;
  let line = start;
  while (line < end) {
    let at = line;
    while (input[at] === SPACE) at++;
    let tab = copyUntilControl(from, at, to, length);
    while (input[tab] < TAB) tab = copyUntilControl(from, tab + 1, to, length + tab + 1 - at);
    if (tab === at || input[tab] === LF) break;
    const word = length;
    length += tab - at;
    for (let last = tab - 1; input[last] === SPACE; last--) length--;
    entries.push(word, length);
    output[length++] = TAB;

    for (at = tab + 1; input[at] === SPACE;) at++;
    let lf = copyUntilControl(from, at, to, length);
    while (input[lf] !== LF) lf = copyUntilControl(from, lf + 1, to, length + lf + 1 - at);
    length += lf - at;
    for (let last = lf - 1; input[last] === SPACE && last > at; last--) length--;
    output[length++] = LF;
    line = lf + 1;
  }
  entries.text.length = length;
  return line;
}
