/** The form in which words are compared. */

import { MAX_BYTES_PER_UNIT } from "../../common/memory.ts";
import type { TextBuffer } from "../table/text_buffer.ts";

const NOT_ALONE = 1;
// Marks and Hangul jamo combine with their neighbours; the rest may split a word or spoil it.
const DEPENDENT = /[\p{M}\u1100-\u11ff\p{Cc}\p{Cs}|]/u;
// By code unit, what `foldUnit` gives, or 0 until it is first needed.
const exactUnits = new Uint16Array(1 << 16), caselessUnits = new Uint16Array(1 << 16);

/**
 * Returns the form in which the words of `text` are compared: NFC and, if `ignoreCase`, with case
 * folded. Nothing reaches across a line end, so many words can be folded in one call.
 */
export function fold(text: string, ignoreCase: boolean): string {
  const normal = text.normalize();
  if (!ignoreCase) return normal;
  // Going through capitals unites ß with ss; the two replacements cover ẞ and a final sigma.
  return normal.toUpperCase().toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ").normalize();
}

/**
 * Puts the fold of `word` in `key` and returns true, provided that it has no bar or control
 * character and that its letters fold one by one.
 */
export function foldByLetter(word: string, ignoreCase: boolean, key: TextBuffer): boolean {
  key.length = 0;
  key.reserve(word.length * MAX_BYTES_PER_UNIT);
  const bytes = key.bytes, folds = ignoreCase ? caselessUnits : exactUnits;
  let length = 0;
  for (let i = 0; i < word.length; i++) {
    const unit = word.charCodeAt(i), code = folds[unit] ||= foldUnit(unit, ignoreCase);
    if (code === NOT_ALONE) return false;
    if (code < 0x80) {
      bytes[length++] = code;
      continue;
    }
    bytes[length++] = code < 0x800 ? 0xc0 | code >> 6 : 0xe0 | code >> 12;
    if (code >= 0x800) bytes[length++] = 0x80 | code >> 6 & 0x3f;
    bytes[length++] = 0x80 | code & 0x3f;
  }
  key.length = length;
  return true;
}

/**
 * Returns the UTF-16 code `unit` folded, or `NOT_ALONE` if that takes more than the unit itself.
 */
function foldUnit(unit: number, ignoreCase: boolean): number {
  const letter = String.fromCharCode(unit), folded = fold(letter, ignoreCase);
  return folded.length > 1 || DEPENDENT.test(letter) ? NOT_ALONE : folded.charCodeAt(0);
}
