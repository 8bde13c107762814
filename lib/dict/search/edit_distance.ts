/** How far apart two spellings are, with case, accents and invisible characters set aside. */

import { LOOSEST, normalize } from "../keys/normalizer.ts";
import { codePointAt, sequenceLength, type TextBuffer } from "../table/text_buffer.ts";

/** What `baseLetter` gives for a mark or an invisible character. */
export const NO_LETTER = -1;
/** What `baseLetter` gives for a character that folds to several, as ß does. */
export const SEVERAL_LETTERS = -2;

// A memo of `baseLetter` by code point, with 0 for one that has not been asked for.
const baseLetters = new Int32Array(0x110000);

/** Returns the code point `code` without its case and accents. */
export function baseLetter(code: number): number {
  if (baseLetters[code] === 0) {
    const letters = fold(code);
    baseLetters[code] = letters.length > 1 ? SEVERAL_LETTERS : letters[0] ?? NO_LETTER;
  }
  return baseLetters[code];
}

/** The base letters of a word, as code points. It is reused, so as to make no garbage. */
export class Letters {
  readonly codes: number[] = [];
  count = 0;

  /** Takes the letters of `text` from `start` to `end`. */
  read({ bytes }: TextBuffer, start: number, end: number): void {
    this.count = 0;
    for (let at = start; at < end; at += sequenceLength(bytes[at])) {
      const code = codePointAt(bytes, at), base = baseLetter(code);
      if (base >= 0) this.codes[this.count++] = base;
      if (base === SEVERAL_LETTERS) {
        for (const each of fold(code)) this.codes[this.count++] = each;
      }
    }
  }
}

/**
 * Returns the fewest insertions, deletions, changes and swaps of neighbours that turn `a` from the
 * index `i` into `b` from `j`, or else `limit` + 1. The time grows fourfold with each of `limit`.
 */
export function editDistance(a: Letters, b: Letters, limit: number, i = 0, j = 0): number {
  const x = a.codes, y = b.codes;
  if (Math.abs(a.count - i - (b.count - j)) > limit) return limit + 1;
  for (; i < a.count && j < b.count && x[i] === y[j]; j++) i++;
  if (i === a.count || j === b.count) return a.count - i + b.count - j;
  if (limit === 0) return 1;
  const isSwap = i + 1 < a.count && j + 1 < b.count && x[i] === y[j + 1] && x[i + 1] === y[j];
  return 1 + Math.min(
    editDistance(a, b, limit - 1, i + 1, j + 1),
    editDistance(a, b, limit - 1, i + 1, j),
    editDistance(a, b, limit - 1, i, j + 1),
    isSwap ? editDistance(a, b, limit - 1, i + 2, j + 2) : limit,
  );
}

/** Returns the code points that are left of `code` under the loosest matching. */
function fold(code: number): number[] {
  return Array.from(normalize(String.fromCodePoint(code), LOOSEST), (each) => each.codePointAt(0)!);
}
