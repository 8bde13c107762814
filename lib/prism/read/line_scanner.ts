/**
 * Lines of bytes turned into rows of numbers, without making a string. Everything is exported so
 * that a thread can be built from this module and the number scanner's.
 */

import { BYTE, isDigit, NumberScanner } from "./number_scanner.ts";

/** How one file writes its readings. */
export interface Dialect {
  /** The byte between fields. A space or a tab stands for any run of both. */
  readonly separator: number;
  /** The fields of a reading: its coordinates and its value. */
  readonly width: number;
  /** Whether lines end in empty columns, as spreadsheets leave them. */
  readonly padded: boolean;
  /** The one mark that is surely a decimal one before three digits, or 0 if neither is. */
  readonly decimalMark: number;
}

/** Lines to scan, and room for what they hold. */
export interface Batch {
  /** Whole lines, each ending in LF. */
  readonly bytes: Uint8Array;
  /** Receives the fields of each reading. It has room for a number for every two bytes. */
  readonly rows: Float64Array;
  /** Receives the line of each reading, counted from 0. */
  readonly lines: Int32Array;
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
  readonly readings: number;
  readonly badLines: number;
  /** The first few of the bad lines. */
  readonly faults: readonly Fault[];
}

/** The most bad lines that are described. */
export const MAX_FAULTS = 10;

/** Tells whether `byte` is a space or a tab. */
export function isBlank(byte: number): boolean {
  return byte === BYTE.space || byte === BYTE.tab;
}

/** Returns the first index from `at` on where `bytes` holds no blank. */
export function skipBlanks(bytes: Uint8Array, at: number): number {
  while (isBlank(bytes[at])) at++;
  return at;
}

/** Returns the start of the line after the one that holds `bytes[at]`. */
export function nextLine(bytes: Uint8Array, at: number): number {
  while (bytes[at++] !== BYTE.newline);
  return at;
}

/** Tells whether a comment starts at `bytes[at]`. A spreadsheet's `#N/A` or `#REF!` is not one. */
export function isComment(bytes: Uint8Array, at: number): boolean {
  if (bytes[at] !== BYTE.hash) return bytes[at] === BYTE.percent;
  if (bytes[at + 1] < BYTE.upperA || bytes[at + 1] > BYTE.upperZ) return true;
  const start = String.fromCharCode(...bytes.subarray(at + 1, at + 7));
  return !/^(N\/A|DIV\/0!|NAME\?|(NULL|NUM|REF|VALUE)!)/.test(start);
}

/** Tells whether the line at `bytes[at]` says nothing: a comment, or only blanks and separators. */
export function isIgnored(bytes: Uint8Array, at: number): boolean {
  at = skipBlanks(bytes, at);
  if (isComment(bytes, bytes[at] === BYTE.quote ? at + 1 : at)) return true;
  for (; bytes[at] !== BYTE.newline; at++) {
    const byte = bytes[at], isSeparator = byte === BYTE.comma || byte === BYTE.semicolon;
    if (!isSeparator && !isBlank(byte) && byte !== BYTE.quote) return false;
  }
  return true;
}

/** Fills the rows and lines of `batch` from its bytes, which are in `dialect`. */
export function scanBatch({ batch, dialect }: { batch: Batch; dialect: Dialect }): Scan {
  return new LineScanner(dialect).scan(batch);
}

/** Scans the lines of one dialect. */
export class LineScanner {
  readonly #dialect: Dialect;
  readonly #number = new NumberScanner();
  /** Where and why the last bad line failed. */
  #field = 0;
  #cause: Cause = "text";

  /** Prepares for lines in `dialect`. */
  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  /** Fills the rows and lines of `batch` from its bytes. */
  scan({ bytes, rows, lines }: Batch): Scan {
    const { width } = this.#dialect;
    // Made ahead of the loop: code that first runs after it would undo the loop's optimisation.
    const scan = { lines: 0, readings: 0, badLines: 0, faults: [] as Fault[] };
    for (let at = 0; at < bytes.length; scan.lines++) {
      const next = this.#scanLine(bytes, at, rows, scan.readings * width);
      if (next >= 0) {
        lines[scan.readings++] = scan.lines;
        at = next;
        continue;
      }
      if (!isIgnored(bytes, at) && scan.badLines++ < MAX_FAULTS) {
        scan.faults.push({ line: scan.lines, start: at, field: this.#field, cause: this.#cause });
      }
      at = nextLine(bytes, at);
    }
    return scan;
  }

  /** Reads the line at `bytes[at]` into `rows[to]` onward. Returns where the next starts, or -1. */
  #scanLine(bytes: Uint8Array, at: number, rows: Float64Array, to: number): number {
    const { separator, width } = this.#dialect;
    for (let field = 0; field < width; field++) {
      // Most fields are a few digits and one separator.
      const start = at;
      let value = 0, byte = bytes[at++];
      for (; isDigit(byte); byte = bytes[at++]) value = value * 10 + (byte - BYTE.zero);
      const ending = field + 1 < width ? separator : BYTE.newline;
      if (byte === ending && at - start > 1 && value <= Number.MAX_SAFE_INTEGER) {
        rows[to + field] = value;
        continue;
      }
      this.#field = field;
      at = this.#scanField(bytes, start, field + 1 === width);
      if (at < 0) return -1;
      rows[to + field] = this.#number.value;
    }
    return at;
  }

  /** Reads any field at `bytes[at]`: a coordinate or the value. Returns the next start, or -1. */
  #scanField(bytes: Uint8Array, at: number, isValue: boolean): number {
    this.#cause = "text";
    at = skipBlanks(bytes, at);
    const isQuoted = bytes[at] === BYTE.quote;
    if (isQuoted) at = skipBlanks(bytes, at + 1);
    at = this.#number.scan(bytes, at, isQuoted || this.#dialect.separator !== BYTE.comma);
    if (at < 0) return -1;
    if (isQuoted) at = skipBlanks(bytes, at);
    if (isQuoted && bytes[at++] !== BYTE.quote) return -1;
    const next = isValue ? this.#passLineEnd(bytes, at) : this.#passSeparator(bytes, at);
    if (next < 0) return -1;
    const cause = this.#doubt(bytes) ??
      (isValue ? this.#valueFault(bytes) : this.#coordinateFault(bytes));
    if (cause === undefined) return next;
    this.#cause = cause;
    return -1;
  }

  /** Returns the index after the separator at `bytes[at]`, or -1 if there is none. */
  #passSeparator(bytes: Uint8Array, at: number): number {
    const { separator } = this.#dialect;
    const end = skipBlanks(bytes, at);
    if (isBlank(separator)) return end > at ? end : -1;
    return bytes[end] === separator ? end + 1 : -1;
  }

  /** Returns the start of the next line if nothing that matters follows `bytes[at]`, or else -1. */
  #passLineEnd(bytes: Uint8Array, at: number): number {
    const { separator, padded } = this.#dialect;
    at = skipBlanks(bytes, at);
    while (padded && bytes[at] === separator) {
      at = skipBlanks(bytes, at + 1);
      if (bytes[at] === BYTE.quote && bytes[at + 1] === BYTE.quote) at = skipBlanks(bytes, at + 2);
    }
    if (bytes[at] === BYTE.newline) return at + 1;
    return isBlank(bytes[at - 1]) && isComment(bytes, at) ? nextLine(bytes, at) : -1;
  }

  /** Says if the number just read from `bytes` could as well be a thousand times larger. */
  #doubt(bytes: Uint8Array): Cause | undefined {
    const mark = this.#number.groupingMark(bytes);
    return mark !== 0 && mark !== this.#dialect.decimalMark ? "ambiguous" : undefined;
  }

  /** Says why the number just read from `bytes` is no coordinate, if it is not. */
  #coordinateFault(bytes: Uint8Array): Cause | undefined {
    if (this.#number.value < 0) return "negative";
    if (!this.#number.isWhole(bytes)) return "fraction";
    return this.#number.value > Number.MAX_SAFE_INTEGER ? "far" : undefined;
  }

  /** Says why the number just read from `bytes` is no value, if it is not. */
  #valueFault(bytes: Uint8Array): Cause | undefined {
    if (this.#number.isLongInteger(bytes)) return "long";
    return Number.isFinite(this.#number.value) ? undefined : "infinite";
  }
}
