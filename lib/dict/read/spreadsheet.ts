import { MAX_LINE_BYTES } from "../../cli/lines.ts";
import { formatBytes } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { BACKSLASH, LF, QUOTE, SPACE, TAB } from "../table/bytes.ts";
import { findMarkOrControl } from "../table/quads.ts";
import { TextBuffer } from "../table/text_buffer.ts";

const LETTER_N = 0x6e;

/**
 * Rewrites a spreadsheet's export as the tab file with the same cells, a block at a time. Quotes
 * are undone. Cells after the second join the definition behind tabs, but for empty ones at the
 * end. A line break within quotes becomes `\n`, and a blank line follows its row, so that later
 * lines keep their numbers. A first row of one cell is a title, and loses its padding.
 */
export class Spreadsheet {
  readonly #separator: number;
  readonly #block = new TextBuffer();
  readonly #rows = new TextBuffer();
  #rowStart = 0; // the address in #rows of the unfinished row
  #filled = 0; // the address in #rows after that row's last cell that must be kept
  #cell = 0; // the index of its current cell
  #line = 1; // the number of its first line
  #breaks = 0; // the line breaks within it so far
  #inQuotes = false;

  /** Prepares for cells divided by the ASCII character `separator`. */
  constructor(separator: string) {
    this.#separator = separator.charCodeAt(0);
  }

  /** The number of the next line to be converted. */
  get nextLine(): number {
    return this.#line + this.#breaks;
  }

  /** Returns the rows that the whole `lines` complete. They last until the next call. */
  convert(lines: Uint8Array): Uint8Array {
    const block = this.#block, rows = this.#rows;
    block.length = 0;
    block.appendBytes(lines);
    rows.bytes.copyWithin(0, this.#rowStart, rows.length);
    rows.length -= this.#rowStart;
    this.#filled -= this.#rowStart;
    this.#rowStart = 0;
    rows.reserve(3 * block.length + this.#breaks); // a line break in quotes takes three bytes
    for (let at = 0; at < block.length;) at = this.#copyCell(block, at);
    if (rows.length - this.#rowStart > MAX_LINE_BYTES) {
      throw this.#fault(`a quote is not closed within the limit of ${formatBytes(MAX_LINE_BYTES)}`);
    }
    return rows.bytes.subarray(0, this.#rowStart);
  }

  /** Throws an `InputError` if the input has ended within quotes. */
  finish(): void {
    if (this.#inQuotes) throw this.#fault("a quote is opened and never closed");
  }

  /** Copies the cell at `start`, or as much of it as is in `block`; returns the next address. */
  #copyCell(block: TextBuffer, start: number): number {
    const rows = this.#rows, cellStart = rows.length;
    let at = this.#inQuotes ? start : block.skipSpaces(start);
    if (!this.#inQuotes && block.bytes[at] === QUOTE) {
      this.#inQuotes = true;
      at++;
    }
    at = this.#inQuotes ? this.#copyQuoted(block, at) : this.#copyBare(block, at);
    if (rows.length > cellStart || this.#cell <= 1) this.#filled = rows.length;
    if (this.#inQuotes) return at;
    if (block.bytes[at] === LF) {
      this.#endRow();
    } else {
      rows.putByte(TAB);
      this.#cell++;
    }
    return at + 1;
  }

  /** Copies the unquoted cell at `start` of `block`, and returns the address of what ends it. */
  #copyBare(block: TextBuffer, start: number): number {
    const bytes = block.bytes, separator = this.#separator;
    for (let at = start;; at++) {
      at = this.#copyUntil(block, at, separator);
      const byte = bytes[at];
      if (byte === LF || (byte === separator && !this.#isProse(block, at))) return at;
      this.#putText(byte);
    }
  }

  /**
   * Tells whether the separator at `at` of `block` is part of a definition. A spreadsheet would
   * have quoted "a, b", so a person typed it.
   */
  #isProse(block: TextBuffer, at: number): boolean {
    if (this.#cell === 0 || block.bytes[at + 1] !== SPACE) return false;
    const next = block.bytes[block.skipSpaces(at + 1)];
    return next !== LF && next !== this.#separator;
  }

  /** Copies quoted text from `start`, and returns the address of what ends the cell or `block`. */
  #copyQuoted(block: TextBuffer, start: number): number {
    const rows = this.#rows, bytes = block.bytes;
    for (let at = start; at < block.length; at++) {
      at = this.#copyUntil(block, at, QUOTE);
      if (bytes[at] === LF) {
        rows.putByte(BACKSLASH);
        rows.putByte(LETTER_N);
        this.#breaks++;
      } else if (bytes[at] !== QUOTE || bytes[++at] === QUOTE) {
        this.#putText(bytes[at]);
      } else {
        this.#inQuotes = false;
        const end = block.skipSpaces(at);
        if (bytes[end] === this.#separator || bytes[end] === LF) return end;
        throw this.#fault('text follows a closing quote; within quotes, write a quote as ""');
      }
    }
    return block.length;
  }

  /** Copies `block` from `start` to the next `mark` or control byte, and returns that address. */
  #copyUntil(block: TextBuffer, start: number, mark: number): number {
    const end = findMarkOrControl(block.view, start, mark);
    this.#rows.append(block, start, end);
    return end;
  }

  /** Adds `byte` to the current cell. */
  #putText(byte: number): void {
    if (byte === TAB && this.#cell === 0) throw this.#fault("the word holds a tab");
    this.#rows.putByte(byte);
  }

  /** Finishes the current row. */
  #endRow(): void {
    const rows = this.#rows;
    rows.length = this.#filled;
    if (this.#line === 1 && rows.bytes[rows.length - 1] === TAB) rows.length--;
    for (let i = 0; i <= this.#breaks; i++) rows.putByte(LF);
    this.#rowStart = rows.length;
    this.#line += this.#breaks + 1;
    this.#cell = this.#breaks = 0;
  }

  /** Returns an error that gives `message` about the current row. */
  #fault(message: string): InputError {
    return new InputError(`line ${this.#line}: ${message}`);
  }
}
