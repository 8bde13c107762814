/** How far apart two spellings are, with case set aside. */

import type { TextBuffer } from "../table/text_buffer.ts";

const FIRST_MULTIBYTE = 0x80;
// By code point, that of its lower case, or 0 until it is first needed.
const lowerCases = new Int32Array(0x110000);

/** The letters of a word, as code points in lower case. It is reused, so as to make no garbage. */
export class Letters {
  readonly codes: number[] = [];
  count = 0;

  /** Takes the letters of the UTF-8 `text` from `start` to `end`. */
  read({ bytes }: TextBuffer, start: number, end: number): void {
    let count = 0;
    for (let at = start; at < end;) {
      let code = bytes[at++];
      if (code >= FIRST_MULTIBYTE) {
        const length = Math.clz32(~code << 24);
        code &= 0xff >> length;
        for (let i = 1; i < length; i++) code = code << 6 | bytes[at++] & 0x3f;
      }
      this.codes[count++] = lowerCases[code] ||= lowerCaseOf(code);
    }
    this.count = count;
  }
}

/**
 * Returns the fewest insertions, deletions, changes and swaps of neighbours that turn `a` from the
 * index `i` into `b` from `j`, or else `most` + 1. The time grows fourfold with each of `most`.
 */
export function editsBetween(a: Letters, b: Letters, most: number, i = 0, j = 0): number {
  const x = a.codes, y = b.codes;
  if (Math.abs(a.count - i - (b.count - j)) > most) return most + 1;
  for (; i < a.count && j < b.count && x[i] === y[j]; j++) i++;
  if (i === a.count || j === b.count) return a.count - i + b.count - j;
  if (most === 0) return 1;
  const isSwap = i + 1 < a.count && j + 1 < b.count && x[i] === y[j + 1] && x[i + 1] === y[j];
  return 1 + Math.min(
    editsBetween(a, b, most - 1, i + 1, j + 1),
    editsBetween(a, b, most - 1, i + 1, j),
    editsBetween(a, b, most - 1, i, j + 1),
    isSwap ? editsBetween(a, b, most - 1, i + 2, j + 2) : most,
  );
}

/** Returns the first code point of the lower case of the code point `code`. */
function lowerCaseOf(code: number): number {
  return String.fromCodePoint(code).toLowerCase().codePointAt(0)!;
}
