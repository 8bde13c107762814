/** Lines of bytes turned into rows of numbers, without making a string. Both threads run this. */

import { COMMA, LF, POINT, QUOTE, SPACE, TAB } from "../../common/bytes.ts";
import { type Dialect, isBlank, isComment, isIgnored, nextLine, SKIP } from "./dialect.ts";
import { LAST_POWER, NumberScanner, POWERS } from "./number_scanner.ts";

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

/** The most bad lines that are described. */
export const MAX_FAULTS = 10;
/** A quoted field that spans lines has at most this many bytes. */
export const MAX_QUOTED_BYTES = 1 << 16;
/** A field of more bytes than this has too many digits to be plain. */
export const LONG_FIELD_BYTES = 18;
/** What a step of the scan returns in place of an index when the line is bad. */
export const BAD = -1;

/** Scans the lines of one dialect. */
export class LineScanner {
  readonly #dialect: Dialect;
  readonly #places: Int32Array;
  /** The first place in a row that may hold a negative or fractional number, written plainly. */
  #firstDecimal: number;
  /** A byte besides the space that may pad a field. */
  readonly #padding: number;
  readonly #number = new NumberScanner();
  /** The powers of ten from 1 up that can divide a plain number. */
  readonly #powers = Float64Array.from(POWERS.slice(LAST_POWER, LAST_POWER + 16));
  /** The counts of the current batch. */
  #rows = 0;
  #lines = 0;
  /** The field that is being read, where it starts, and why it is bad if it is. */
  #field = 0;
  #fieldStart = 0;
  #cause: Cause = "text";
  #isUnfinished = false;
  /** The line breaks inside the quoted fields of the current line. */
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
    // Made ahead of the loop: code that first runs after it would undo the loop's optimisation.
    const scan = { lines: 0, rows: 0, badLines: 0, faults: [] as Fault[], end: 0 };
    this.#rows = this.#lines = 0;
    for (let at = 0;; this.#lines++) {
      scan.end = at = this.#scanPlainLines(bytes, at, rows, lines);
      scan.lines = this.#lines;
      scan.rows = this.#rows;
      if (at === bytes.length) return scan;
      const next = this.#finishLine(bytes, rows);
      if (next !== BAD) {
        lines[this.#rows++] = this.#lines;
        this.#lines += this.#breaks;
        at = next;
        continue;
      }
      if (this.#isUnfinished && !isLast) return scan;
      if (!isIgnored(bytes, at)) {
        if (scan.badLines++ < MAX_FAULTS) {
          scan.faults.push({
            line: this.#lines,
            start: at,
            field: this.#field,
            cause: this.#cause,
          });
        }
        if (this.#dialect.dimensions === 0) rows[this.#rows++] = NaN;
      }
      at = nextLine(bytes, at);
    }
  }

  /**
   * Reads the lines from `bytes[at]` on into `rows` and `lines` for as long as their fields are
   * plain, and returns the start of the line where it stops. A plain field is a few digits, perhaps
   * with a sign and a point, or text that is not wanted, and then one separator. The loop has
   * no call in it, and has constants that the compiler can fold.
   */
  #scanPlainLines(bytes: Uint8Array, at: number, rows: Float64Array, lines: Int32Array): number {
    const lf = 0x0a, percent = 0x25, minus = 0x2d, point = 0x2e, zero = 0x30, exactDigits = 15;
    const places = this.#places,
      powers = this.#powers,
      last = places.length - 1,
      end = bytes.length;
    const separator = this.#dialect.separator | 0, dimensions = this.#dialect.dimensions | 0;
    const { isAligned } = this.#dialect;
    const firstDecimal = this.#firstDecimal | 0, skipped = this.#lines - this.#rows;
    let row = this.#rows | 0, field = 0, start = at, lineStart = at;
    plain: for (; at < end; lineStart = at) {
      const to = row * (dimensions + 1);
      rows[to + dimensions] = 1;
      for (field = 0; field <= last; field++) {
        const place = places[field], ending = (field < last ? separator : lf) - zero;
        start = at;
        if (place < 0) {
          // The blanks, the quote and the comment marks all come before the percent sign.
          if (bytes[at] <= percent && bytes[at] !== separator) break plain;
          let byte;
          while ((byte = bytes[at++]) !== separator && byte > lf);
          if (byte - zero !== ending || (isAligned && at === start + 1)) break plain;
          continue;
        }
        const sign = place < firstDecimal ? 0 : ((bytes[at] ^ minus) - 1) >>> 31; // 1 at a minus
        const first = at = (at + sign) | 0;
        let value = 0, digit;
        while ((digit = bytes[at++] - zero) >>> 0 < 10) value = value * 10 + digit;
        if (digit === ending && (at - first - 2) >>> 0 < exactDigits) {
          rows[to + place] = sign === 0 ? value : -value;
          continue;
        }
        const mark = at;
        if (digit !== point - zero || place < firstDecimal || mark === first + 1) break plain;
        while ((digit = bytes[at++] - zero) >>> 0 < 10) value = value * 10 + digit;
        if (digit !== ending || at - first > exactDigits + 1) break plain;
        rows[to + place] = value * (1 - 2 * sign) / powers[at - mark - 1];
      }
      lines[row] = row++ + skipped;
    }
    this.#rows = row;
    this.#lines = row + skipped;
    this.#field = field;
    this.#fieldStart = start;
    return lineStart;
  }

  /** Reads the rest of the current line, whatever its fields are; returns where the next starts. */
  #finishLine(bytes: Uint8Array, rows: Float64Array): number {
    const places = this.#places, to = this.#rows * (this.#dialect.dimensions + 1);
    let at = this.#fieldStart;
    this.#cause = "text";
    this.#breaks = 0;
    this.#isUnfinished = false;
    for (; this.#field < places.length; this.#field++) {
      const place = places[this.#field], isLast = this.#field + 1 === places.length;
      const start = at;
      at = place === SKIP ? this.#skipField(bytes, at) : this.#scanNumber(bytes, at);
      if (at >= 0) at = isLast ? this.#skipLineEnd(bytes, at) : this.#skipSeparator(bytes, at);
      if (at < 0) return BAD;
      if (place === SKIP) continue;
      // Long decimals seldom come alone, and trying each as a plain field would read it twice.
      if (at - start > LONG_FIELD_BYTES) this.#firstDecimal = places.length;
      rows[to + place] = this.#number.value;
      const cause = this.#numberFault(bytes, place);
      if (cause === undefined) continue;
      this.#cause = cause;
      return BAD;
    }
    return at;
  }

  /** Reads the number in the field at `bytes[at]`, and returns where the field ends. */
  #scanNumber(bytes: Uint8Array, at: number): number {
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
        this.#isUnfinished = at + 1 === bytes.length;
        if (this.#isUnfinished) return BAD;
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
