import { BACKSLASH, CR, LF, QUOTE, SPACE, TAB } from "../../common/bytes.ts";
import { formatBytes } from "../../common/format.ts";
import { findMarkOrControl } from "../table/swar.ts";
import { TextBuffer } from "../table/text_buffer.ts";
import type { Format } from "./format.ts";

const MAX_ROW_BYTES = 16 << 20;
const LETTER_N = 0x6e;
// What copying a cell gives in place of an address.
const NEEDS_MORE = -1, NOT_QUOTED = -2;

/**
 * Rewrites rows with quoted cells as the lines of a tab file, a block at a time. Quotes are undone.
 * A line break within them becomes a CR, or `\n` in the word, and a blank line follows its row, so
 * that later lines keep their numbers. Cells after the second join the definition behind tabs.
 *
 * A spreadsheet's export loses the empty cells that pad its rows. A tab file that does not declare
 * its quoting stays as it is, but for the quoted cells that span lines.
 */
export class QuotedRows {
  readonly #format: Format;
  readonly #separator: number;
  readonly #isTabFile: boolean;
  readonly #isTabNamed: boolean;
  readonly #reject: (line: number, cause: string) => void;
  readonly #input = new TextBuffer(); // starts with the row that the last block left unfinished
  readonly #output = new TextBuffer();
  #retryLength = 0; // doubles, so that a long row is not scanned again for every block
  #isLast = false;
  #line: number; // the number of the current row's first line
  #breaks = 0; // the line breaks within that row so far
  #fault = ""; // and what is wrong with it

  /**
   * Prepares for rows in `format` from `line` on. `isNamed` says that the user named the separator.
   * `reject` is told of a bad row, whose first line is dropped if that call returns.
   */
  constructor(
    format: Format,
    isNamed: boolean,
    line: number,
    reject: (line: number, cause: string) => void,
  ) {
    this.#format = format;
    this.#separator = format.separator.charCodeAt(0);
    this.#isTabFile = isTabFile(format);
    this.#isTabNamed = isNamed;
    this.#line = line;
    this.#reject = reject;
  }

  /**
   * Returns the rows that the whole `lines` complete, or all that are left if there are no more
   * lines. They last until the next call.
   */
  convert(lines?: Uint8Array): Uint8Array {
    const input = this.#input, output = this.#output;
    if (lines) input.appendBytes(lines);
    this.#isLast = !lines;
    output.length = 0;
    if (lines && input.length < this.#retryLength) return output.contents();
    output.reserve(3 * input.length); // a line break in a word takes three bytes
    let done = 0;
    while (done < input.length) {
      const next = this.#copyRow(done);
      if (next === NEEDS_MORE) break;
      done = next;
    }
    input.bytes.copyWithin(0, done, input.length);
    input.length -= done;
    this.#retryLength = Math.min(2 * input.length, MAX_ROW_BYTES);
    return output.contents();
  }

  /** Copies the row at `start`, and returns the address of the next, or `NEEDS_MORE`. */
  #copyRow(start: number): number {
    const input = this.#input, output = this.#output, { otherColumns } = this.#format;
    const rowStart = output.length;
    let at = start, filled = rowStart; // the end of the last cell that must be kept
    this.#breaks = 0;
    this.#fault = "";
    for (let column = 0, cell = 0;; column++, at++) {
      const cellStart = output.length;
      at = this.#copyCell(at, cell === 0);
      if (at === NEEDS_MORE || this.#fault) break;
      if (otherColumns.length > 0 && otherColumns.includes(column)) {
        output.length = cellStart;
      } else {
        if (output.length > cellStart || cell <= 1 || this.#isTabFile) filled = output.length;
        cell++;
        output.putByte(TAB);
      }
      if (input.bytes[at] === LF) return this.#endRow(rowStart, filled, at);
    }
    output.length = rowStart;
    if (!this.#fault) return NEEDS_MORE;
    this.#reject(this.#line, this.#fault);
    this.#breaks = 0;
    return this.#endRow(rowStart, rowStart, input.find(LF, start));
  }

  /**
   * Ends the row that was copied from `rowStart` to `filled` and read to `end`; returns `end` + 1.
   */
  #endRow(rowStart: number, filled: number, end: number): number {
    const output = this.#output;
    output.length = filled;
    // A first row of one cell is a title, which a spreadsheet pads like any other row.
    const isPadded = filled > rowStart && output.bytes[filled - 1] === TAB;
    if (this.#line === 1 && isPadded && !this.#isTabFile) output.length--;
    for (let i = 0; i <= this.#breaks; i++) output.putByte(LF);
    this.#line += this.#breaks + 1;
    return end + 1;
  }

  /** Copies the cell at `start`, which `isWord` or not; returns the address of what ends it. */
  #copyCell(start: number, isWord: boolean): number {
    const first = this.#skipPadding(start);
    if (this.#input.bytes[first] === QUOTE) {
      const cellStart = this.#output.length, end = this.#copyQuoted(first + 1, isWord);
      if (end !== NOT_QUOTED) return end;
      this.#output.length = cellStart;
    }
    const bytes = this.#input.bytes, separator = this.#separator;
    for (let at = first;; at++) {
      const byte = bytes[at = this.#copyUntil(at, separator)];
      if (byte === LF || (byte === separator && (isWord || !this.#isProse(at)))) return at;
      if (byte === TAB && isWord) this.#fault = "the word holds a tab";
      this.#output.putByte(byte);
    }
  }

  /**
   * Tells whether the separator at `at` is part of a definition. A spreadsheet would have quoted
   * "a, b", so a person typed it.
   */
  #isProse(at: number): boolean {
    const input = this.#input;
    if (input.bytes[at + 1] !== SPACE || this.#isTabFile || this.#format.dialect) return false;
    const next = input.bytes[input.skipSpaces(at + 1)];
    return next !== LF && next !== this.#separator;
  }

  /**
   * Does what `#copyCell` does, from `start`, which follows a quote. It may instead return
   * `NEEDS_MORE` or, in a tab file, `NOT_QUOTED`.
   */
  #copyQuoted(start: number, isWord: boolean): number {
    const { bytes, length } = this.#input, output = this.#output;
    let breaks = 0, hasTab = false; // in a definition, only a tab below a line break counts
    for (let at = start; at < length; at++) {
      const byte = bytes[at = this.#copyUntil(at, QUOTE)];
      if (byte === QUOTE && bytes[++at] !== QUOTE) return this.#close(at, isWord, breaks, hasTab);
      if (byte === LF) breaks++;
      if (byte === LF && isWord) output.putByte(BACKSLASH);
      output.putByte(byte !== LF ? byte : isWord ? LETTER_N : CR);
      hasTab ||= byte === TAB && (isWord || breaks > 0);
    }
    if (!this.#isLast && length < MAX_ROW_BYTES) return NEEDS_MORE;
    if (this.#isTabFile) return NOT_QUOTED;
    this.#fault = this.#isLast
      ? "a quote is opened and never closed"
      : `a quote is not closed within the limit of ${formatBytes(MAX_ROW_BYTES)}`;
    return length;
  }

  /**
   * Finishes `#copyQuoted` at `after`, which follows the closing quote of a cell that `isWord` or
   * not, has so many line `breaks`, and `hasTab` or not.
   */
  #close(after: number, isWord: boolean, breaks: number, hasTab: boolean): number {
    const end = this.#skipPadding(after), next = this.#input.bytes[end];
    const endsCell = next === this.#separator || next === LF;
    if (this.#isTabFile) {
      if (breaks === 0 || !endsCell || (hasTab && (isWord || this.#isTabNamed))) return NOT_QUOTED;
      if (hasTab) {
        this.#fault = `a quote here closes on line ${this.#line + this.#breaks + breaks}; ` +
          "for one cell, start the file with #separator:tab, and for several entries, " +
          "use --separator tab";
      }
    } else if (!endsCell) {
      this.#fault = 'text follows a closing quote; within quotes, write a quote as ""';
    } else if (hasTab && isWord) this.#fault = "the word holds a tab";
    this.#breaks += breaks;
    return end;
  }

  /** Returns the first address from `start` that is not a space that may pad a cell. */
  #skipPadding(start: number): number {
    return this.#isTabFile || this.#separator === SPACE ? start : this.#input.skipSpaces(start);
  }

  /** Copies the input from `start` to the next `mark` or control byte, and returns that address. */
  #copyUntil(start: number, mark: number): number {
    const end = findMarkOrControl(this.#input.view, start, mark);
    this.#output.append(this.#input, start, end);
    return end;
  }
}

/** Tells whether `format` is that of a tab file that does not declare its cells to be quoted. */
export function isTabFile({ separator, dialect }: Format): boolean {
  return separator === "\t" && dialect !== "anki";
}
