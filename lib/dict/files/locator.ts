/**
 * The lines of a dictd index, which is also the form that a StarDict index is read in:
 *
 *     word TAB offset TAB length [TAB headword] LF        the numbers are in base 64
 *
 * The headword is the entry's own, where the word is a synonym or has been folded.
 */

import { LF, TAB } from "../../common/bytes.ts";
import { quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import type { TextBuffer } from "../table/text_buffer.ts";

const DIGITS = new TextEncoder()
  .encode("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
const DIGIT_VALUES = Int8Array.from({ length: 256 }, (_, byte) => DIGITS.indexOf(byte));

/** Where the definition of a table's `entry` is. */
export interface Locator {
  readonly entry: number;
  readonly offset: number;
  readonly length: number;
  /** The address of the headword in the line, if it has one. */
  readonly headword: number | undefined;
}

/** Reads the line of an index at `entry` of `text`. Throws an `InputError` if it is malformed. */
export function locate(text: TextBuffer, entry: number): Locator {
  const bytes = text.bytes;
  let at = text.find(TAB, entry), offset = 0, length = 0;
  while (DIGIT_VALUES[bytes[++at]] >= 0) offset = offset * 64 + DIGIT_VALUES[bytes[at]];
  if (bytes[at] !== TAB || DIGIT_VALUES[bytes[at + 1]] < 0) throw damagedLine(text, entry);
  while (DIGIT_VALUES[bytes[++at]] >= 0) length = length * 64 + DIGIT_VALUES[bytes[at]];
  if (bytes[at] !== TAB && bytes[at] !== LF) throw damagedLine(text, entry);
  return { entry, offset, length, headword: bytes[at] === TAB ? at + 1 : undefined };
}

/**
 * Sorts `locators` by place, and calls `visit` with each and whether it has the place of the last.
 */
export function forEachByOffset(
  locators: Locator[],
  visit: (locator: Locator, isRepeat: boolean) => void,
): void {
  const compare = (a: Locator, b: Locator): number => a.offset - b.offset || a.length - b.length;
  locators.sort(compare).forEach((each, i) =>
    visit(each, i > 0 && !compare(each, locators[i - 1]))
  );
}

/** Returns the error for the malformed line at `start` of `text`. */
export function damagedLine(text: TextBuffer, start: number): InputError {
  const line = quote(text.decode(start, text.find(LF, start)));
  return new InputError(`it is damaged: ${line} is not a word, an offset and a length`);
}

/** Puts a tab, and then the whole number `value` in base 64, in `text`. */
export function putNumber(text: TextBuffer, value: number): void {
  let unit = 1;
  while (unit * 64 <= value) unit *= 64;
  text.putByte(TAB);
  for (; unit >= 1; unit /= 64) text.putByte(DIGITS[value / unit & 63]);
}
