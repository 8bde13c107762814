/** Which keys a word is filed under. */

import { formatCount, quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { BAR, SPACE } from "../table/bytes.ts";
import type { TextBuffer } from "../table/text_buffer.ts";

/** How a key comes from a word such as `a|b`, in the order that a key's entries are given. */
export const RANK = { whole: 0, firstPart: 1, laterPart: 2 } as const;

/** The most combining marks in a row. The time to normalise a run grows with its square. */
export const MAX_MARKS = 1000;

/** Receives the parts of a word. */
export interface PartVisitor {
  /** Takes the part from `start` to `end` of the text being split, and its `RANK`. */
  (start: number, end: number, rank: number): void;
}

/** Tells whether `text` can be a word: it is one well-formed line, with no tab, and not blank. */
export function isWord(text: string): boolean {
  return !/[\t\n\r]|^ *$/.test(text) && text.isWellFormed();
}

/** Throws an `InputError` unless `text` can be a word. */
export function checkWord(text: string): void {
  if (trimSpaces(text) === "") throw new InputError("the word is empty");
  if (!isWord(text)) {
    throw new InputError(`a word is one line of text with no tab, not ${quote(text)}`);
  }
  checkMarks(text);
}

/** Throws an `InputError` if `word` has more than `MAX_MARKS` combining marks in a row. */
export function checkMarks(word: string): void {
  if (word.length <= MAX_MARKS) return;
  for (const [run] of word.matchAll(new RegExp(`\\p{M}{1,${MAX_MARKS + 1}}`, "gu"))) {
    if ([...run].length <= MAX_MARKS) continue;
    throw new InputError(`a word has more than ${formatCount(MAX_MARKS)} accents on one letter`);
  }
}

/** Returns `text` without the spaces around it. Other white space is kept. */
export function trimSpaces(text: string): string {
  let start = 0, end = text.length;
  while (start < end && text.charCodeAt(start) === SPACE) start++;
  while (end > start && text.charCodeAt(end - 1) === SPACE) end--;
  return text.slice(start, end);
}

/**
 * Calls `visit` with each part of the word in `text` from `start` to `end`: what lies between its
 * bars, less the spaces around that, if anything is left. A word with no bar has no parts.
 */
export function forEachPart(
  text: TextBuffer,
  start: number,
  end: number,
  visit: PartVisitor,
): void {
  const bytes = text.bytes;
  for (let from = start, to = start; from < end; from = ++to) {
    while (to < end && bytes[to] !== BAR) to++;
    if (to - from === end - start) return;
    let first = from, last = to;
    while (first < last && bytes[first] === SPACE) first++;
    while (last > first && bytes[last - 1] === SPACE) last--;
    if (first < last) visit(first, last, from === start ? RANK.firstPart : RANK.laterPart);
  }
}
