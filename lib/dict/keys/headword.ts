/** What can be a word. */

import { SPACE } from "../../common/bytes.ts";
import { formatCount, quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";

/** The most combining marks in a row. The time to normalise a run grows with its square. */
export const MAX_MARKS = 1000;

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
