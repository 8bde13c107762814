/** The syntax of a file of readings: what is fixed, and what differs from file to file. */

import { COMMA, HASH_SIGN, LF, PERCENT, QUOTE, SEMICOLON, SPACE, TAB } from "../../common/bytes.ts";

/** How the lines of one file become rows. A row is the coordinates and then the value. */
export interface Dialect {
  /** The byte between fields. */
  readonly separator: number;
  /** Whether any run of spaces and tabs is one separator. */
  readonly isAligned: boolean;
  /** Whether lines may end in empty columns, as spreadsheets leave them. */
  readonly isPadded: boolean;
  /** The one mark that is surely a decimal one before three digits, or 0 if neither is. */
  readonly decimalMark: number;
  /** For each field of a line, its place in the row, or `SKIP`. With no field, the value is 1. */
  readonly places: readonly number[];
  /** The number of coordinates in a row. With none, a bad line gives a row too, of NaN. */
  readonly dimensions: number;
  /** Whether coordinates must be whole and not negative. */
  readonly isWhole: boolean;
}

/** The place of a field that is not wanted. */
export const SKIP = -1;

/** Tells whether `byte` is a space or a tab. */
export function isBlank(byte: number): boolean {
  return byte === SPACE || byte === TAB;
}

/** Returns the start of the line after the one that holds `bytes[at]`. */
export function nextLine(bytes: Uint8Array, at: number): number {
  while (bytes[at++] !== LF);
  return at;
}

/** Tells whether a comment starts at `bytes[at]`. A spreadsheet's `#N/A` or `#REF!` is not one. */
export function isComment(bytes: Uint8Array, at: number): boolean {
  if (bytes[at] !== HASH_SIGN) return bytes[at] === PERCENT;
  if (isBlank(bytes[at + 1])) return true;
  const start = String.fromCharCode(...bytes.subarray(at + 1, at + 7));
  return !/^(N\/A|DIV\/0!|NAME\?|(NULL|NUM|REF|VALUE)!)/.test(start);
}

/** Tells whether the line at `bytes[at]` says nothing: a comment, or only blanks and separators. */
export function isIgnored(bytes: Uint8Array, at: number): boolean {
  while (isBlank(bytes[at])) at++;
  if (isComment(bytes, bytes[at] === QUOTE ? at + 1 : at)) return true;
  for (; bytes[at] !== LF; at++) {
    const byte = bytes[at];
    if (byte !== COMMA && byte !== SEMICOLON && !isBlank(byte) && byte !== QUOTE) return false;
  }
  return true;
}
