/** Lines of bytes turned into rows of numbers, without making a string. Both threads run this. */

import {
  COMMA,
  HASH_SIGN,
  LF,
  MINUS,
  PERCENT,
  POINT,
  QUOTE,
  SEMICOLON,
  SPACE,
  TAB,
  ZERO,
} from "../../common/bytes.ts";
import { isDigit, LAST_POWER, NumberScanner, POWERS } from "./number_scanner.ts";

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

/** Lines to scan, and room for what they hold. */
export interface Batch {
  /** Whole lines, each ending in LF. */
  readonly bytes: Uint8Array;
  /** Receives the rows. It has room for as many numbers as there are bytes. */
  readonly rows: Float64Array;
  /** Receives the line of each row, counted from 0. */
  readonly lines: Int32Array;
  /** Whether the input ends with these bytes. */
  readonly isLast?: boolean;
}

/** Why a field is bad. */
export type Cause = "text" | "ambiguous" | "negative" | "fraction" | "far" | "infinite" | "long";

/** A bad line: its number from 0, where it starts, and its first bad field from 0. */
export interface Fault {
  readonly line: number;
  readonly start: number;
  readonly field: number;
  readonly cause: Cause;
}

/** What a batch held. */
export interface Scan {
  readonly lines: number;
  readonly rows: number;
  readonly badLines: number;
  /** The first few of the bad lines. */
  readonly faults: readonly Fault[];
  /** How many bytes were read. Any others start a quoted field that the next batch may end. */
  readonly end: number;
}

/** The place of a field that is not wanted. */
export const SKIP = -1;
/** The most bad lines that are described. */
export const MAX_FAULTS = 10;
/** A quoted field that spans lines has at most this many bytes. */
export const MAX_QUOTED_BYTES = 1 << 16;
/** A double holds any whole number of this many digits. */
export const EXACT_DIGITS = 15;
/** What a step of the scan returns in place of an index. */
export const BAD = -1, UNFINISHED = -2;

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

/** Scans the lines of one dialect. */
export class LineScanner {
  readonly #dialect: Dialect;
  readonly #places: Int32Array;
  /** The first place in a row that may hold a negative or fractional number, written plainly. */
  readonly #firstDecimal: number;
  /** A byte besides the space that may pad a field. */
  readonly #padding: number;
  readonly #number = new NumberScanner();
  /** Where and why the last bad line failed. */
  #field = 0;
  #cause: Cause = "text";
  /** The line breaks inside the quoted fields of the current row. */
  #breaks = 0;

  /** Prepares for lines in `dialect`. */
  constructor(dialect: Dialect) {
    this.#dialect = dialect;
    this.#places = Int32Array.from(dialect.places);
    const { dimensions, isWhole, decimalMark } = dialect;
    this.#firstDecimal = decimalMark !== POINT ? dimensions + 1 : isWhole ? dimensions : 0;
    this.#padding = dialect.separator === TAB && !dialect.isAligned ? SPACE : TAB;
  }

  /** Fills the rows and lines of `batch` from its bytes. */
  scan({ bytes, rows, lines, isLast }: Batch): Scan {
    const { dimensions } = this.#dialect, width = dimensions + 1;
    // Made ahead of the loop: code that first runs after it would undo the loop's optimisation.
    const scan = { lines: 0, rows: 0, badLines: 0, faults: [] as Fault[], end: bytes.length };
    for (let at = 0; at < scan.end; scan.lines++) {
      this.#breaks = 0;
      rows[scan.rows * width + dimensions] = 1;
      const next = this.#scanLine(bytes, at, rows, scan.rows * width);
      if (next >= 0) {
        lines[scan.rows++] = scan.lines;
        scan.lines += this.#breaks;
        at = next;
        continue;
      }
      if (next === UNFINISHED && !isLast) return { ...scan, end: at };
      if (!isIgnored(bytes, at)) {
        const fault = { line: scan.lines, start: at, field: this.#field, cause: this.#cause };
        if (scan.badLines++ < MAX_FAULTS) scan.faults.push(fault);
        if (dimensions === 0) rows[scan.rows++] = NaN;
      }
      at = nextLine(bytes, at);
    }
    return scan;
  }

  /** Reads the line at `bytes[at]` into `rows[to]` onward, and returns where the next starts. */
  #scanLine(bytes: Uint8Array, at: number, rows: Float64Array, to: number): number {
    const { separator } = this.#dialect, places = this.#places, last = places.length - 1;
    for (let field = 0; field <= last; field++) {
      const place = places[field], start = at, ending = field < last ? separator : LF;
      if (place !== SKIP) {
        // Most fields are a few digits, perhaps with a sign and a point, and then one separator.
        const mayBeDecimal = place >= this.#firstDecimal;
        const sign = mayBeDecimal ? +(bytes[at] === MINUS) : 0;
        at += sign;
        let value = 0, byte = bytes[at++];
        for (; isDigit(byte); byte = bytes[at++]) value = value * 10 + (byte - ZERO);
        const mark = at;
        if (byte === POINT && mayBeDecimal) {
          for (byte = bytes[at++]; isDigit(byte); byte = bytes[at++]) {
            value = value * 10 + (byte - ZERO);
          }
        }
        if (byte === ending && mark - start > 1 + sign && at - start <= EXACT_DIGITS + 1) {
          value *= 1 - 2 * sign;
          rows[to + place] = at === mark ? value : value / POWERS[LAST_POWER + at - mark - 1];
          continue;
        }
      }
      this.#field = field;
      this.#cause = "text";
      at = place === SKIP ? this.#skipField(bytes, start) : this.#scanField(bytes, start);
      if (at < 0) return at;
      at = field < last ? this.#skipSeparator(bytes, at) : this.#skipLineEnd(bytes, at);
      if (at < 0) return at;
      if (place === SKIP) continue;
      const cause = this.#numberFault(bytes, place);
      if (cause === undefined) {
        rows[to + place] = this.#number.value;
        continue;
      }
      this.#cause = cause;
      return BAD;
    }
    return at;
  }

  /** Reads the number in the field at `bytes[at]`, and returns where the field ends. */
  #scanField(bytes: Uint8Array, at: number): number {
    at = this.#skipPadding(bytes, at);
    if (bytes[at] !== QUOTE) return this.#number.scan(bytes, at, this.#dialect.separator !== COMMA);
    at = this.#number.scan(bytes, this.#skipPadding(bytes, at + 1), true);
    if (at < 0) return BAD;
    at = this.#skipPadding(bytes, at);
    return bytes[at] === QUOTE ? at + 1 : BAD;
  }

  /** Returns where the field at `bytes[at]` ends, whatever it holds. */
  #skipField(bytes: Uint8Array, at: number): number {
    const start = at = this.#skipPadding(bytes, at);
    if (this.#field === 0 && isComment(bytes, at)) return BAD;
    const { separator, isAligned } = this.#dialect, other = isAligned ? TAB : separator;
    const hasQuotes = bytes[at] === QUOTE, breaks = this.#breaks;
    for (let isQuoted = false;; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) isQuoted = hasQuotes && !isQuoted;
      else if (byte !== LF && byte !== separator && byte !== other) continue;
      else if (!isQuoted) break;
      else if (byte === LF) {
        if (at - start > MAX_QUOTED_BYTES) return BAD;
        if (at + 1 === bytes.length) return UNFINISHED;
        this.#breaks++;
      }
    }
    // Two stray quotes must not swallow the lines between them.
    const isStray = this.#breaks > breaks && bytes[at - 1] !== QUOTE;
    return isStray || (isAligned && at === start) ? BAD : at;
  }

  /** Returns the first index from `at` on where `bytes` holds no blank that pads a field. */
  #skipPadding(bytes: Uint8Array, at: number): number {
    while (bytes[at] === SPACE || bytes[at] === this.#padding) at++;
    return at;
  }

  /** Returns the index after the separator at `bytes[at]`. */
  #skipSeparator(bytes: Uint8Array, at: number): number {
    const end = this.#skipPadding(bytes, at);
    if (this.#dialect.isAligned) return end > at ? end : BAD;
    return bytes[end] === this.#dialect.separator ? end + 1 : BAD;
  }

  /** Returns the start of the next line, if nothing that matters follows `bytes[at]`. */
  #skipLineEnd(bytes: Uint8Array, at: number): number {
    const { separator, isPadded } = this.#dialect;
    at = this.#skipPadding(bytes, at);
    while (isPadded && bytes[at] === separator) {
      at = this.#skipPadding(bytes, at + 1);
      if (bytes[at] === QUOTE && bytes[at + 1] === QUOTE) at = this.#skipPadding(bytes, at + 2);
    }
    if (bytes[at] === LF) return at + 1;
    return isBlank(bytes[at - 1]) && isComment(bytes, at) ? nextLine(bytes, at) : BAD;
  }

  /** Says why the number just read from `bytes` cannot take `place` in a row, if it cannot. */
  #numberFault(bytes: Uint8Array, place: number): Cause | undefined {
    const number = this.#number, { decimalMark, dimensions, isWhole } = this.#dialect;
    const mark = number.groupingMark(bytes);
    if (mark !== 0 && mark !== decimalMark) return "ambiguous";
    if (place === dimensions && number.isLongInteger(bytes)) return "long";
    if (place === dimensions || !isWhole) {
      return Number.isFinite(number.value) ? undefined : "infinite";
    }
    if (number.value < 0) return "negative";
    if (!number.isWhole(bytes)) return "fraction";
    return number.value > Number.MAX_SAFE_INTEGER ? "far" : undefined;
  }
}
