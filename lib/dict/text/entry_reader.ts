/**
 * Reading a text file. Whatever its format, each entry comes out as `word TAB definition LF`,
 * where only the definition may still have spaces around it.
 */

import { HASH_SIGN, LF, SPACE, TAB } from "../../common/bytes.ts";
import { countOf, quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import type { Syntax, WordBatch } from "../keys/word_batch.ts";
import { TextBuffer } from "../table/text_buffer.ts";
import {
  type Format,
  MAX_TITLE_LINES,
  SAMPLE_BYTES,
  separatorName,
  sniffFormat,
} from "./format.ts";
import { listEntries } from "./line_scanner.ts";
import { isTabFile, QuotedRows } from "./quoted_rows.ts";

/** What is wrong with bytes that are not UTF-8, in words that follow their name. */
const BAD_ENCODING = "is not UTF-8 text: decompress it, or name its encoding with --encoding";

const MAX_NAMED_LINES = 20;

/** How a text file is to be read. */
export interface ReadOptions {
  /** The separator, if the user has named it. */
  readonly separator?: string;
  /** Whether a bad line is noted and passed over, rather than thrown as an `InputError`. */
  readonly skipBad?: boolean;
  /** Takes a remark for the user. */
  note(message: string): void;
  /** For input that may not be UTF-8, gives the length of the leading lines of a block that are. */
  utf8Length?(block: Uint8Array): number;
}

/** Returns how the words of a file in `format` are written. */
export function syntaxOf(format: Format): Syntax {
  return format.dialect === "pyglossary" ? "escapes" : "alternates";
}

/** Reads the entries of one text file, once. Its faults are thrown as `InputError`s. */
export class EntryReader {
  readonly format: Format;
  /** The number of entries so far. */
  count = 0;
  /** The number of comments so far. */
  comments = 0;
  readonly #blocks: Iterator<Uint8Array>;
  readonly #options: ReadOptions;
  readonly #head = new TextBuffer();
  /** The lines above the first entry that lack the separator, until it is clear what they are. */
  readonly #titles: { readonly line: number; readonly text: string }[] = [];
  #mayBeTitle = true;
  #rows: QuotedRows | undefined; // for a tab file, only from its first quoted cell
  #line = 1; // the number of the next line to parse
  #badLines = 0;

  /** Reads enough of `blocks`, whole lines that end in LF, to tell the format under `options`. */
  constructor(blocks: Iterable<Uint8Array>, options: ReadOptions) {
    const head = this.#head;
    this.#blocks = blocks[Symbol.iterator]();
    this.#options = options;
    for (let block; (block = this.#nextBlock());) {
      head.appendBytes(block);
      const mayBeHeader = block[block.lastIndexOf(LF, -2) + 1] === HASH_SIGN;
      if (head.length >= (mayBeHeader ? 64 * SAMPLE_BYTES : SAMPLE_BYTES)) break;
    }
    // UTF-16 that has no byte-order mark can be valid UTF-8, but has a NUL among its first bytes.
    if (head.contents().subarray(0, 4).includes(0)) throw new InputError(`line 1 ${BAD_ENCODING}`);
    if (!options.skipBad) this.#checkEncoding(head.contents());
    this.format = sniffFormat(head, options.separator);
    if (!isTabFile(this.format)) this.#startRows();
  }

  /**
   * Reads to the end. For each block, appends its lines to the text of `entries` and yields that.
   */
  *batches(entries: WordBatch): Generator<WordBatch, void> {
    let block: Uint8Array | undefined = this.#head.contents();
    for (; block; block = this.#nextBlock()) {
      yield this.#parse(this.#rows?.convert(block) ?? block, entries);
    }
    if (this.#rows) yield this.#parse(this.#rows.convert(), entries);
    this.#rejectTitles();
    if (this.#badLines === 0) return;
    if (this.count === 0) throw new InputError("the data holds no entry, only bad lines");
    this.#options.note(`skipped ${countOf(this.#badLines, "bad line")}`);
  }

  /** Returns the next block of the file, if there is one. */
  #nextBlock(): Uint8Array | undefined {
    return this.#blocks.next().value;
  }

  /** Sends the rest of the file, from the current line, through `QuotedRows`, which it returns. */
  #startRows(): QuotedRows {
    const isNamed = this.#options.separator !== undefined;
    const reject = (line: number, cause: string): void => this.#reject(`line ${line}: ${cause}`);
    return this.#rows = new QuotedRows(this.format, isNamed, this.#line, reject);
  }

  /**
   * Appends `block`, lines with tabs, to the text of `entries`, lists its words and returns that.
   */
  #parse(block: Uint8Array, entries: WordBatch): WordBatch {
    const text = entries.text;
    let at = text.length;
    this.#checkEncoding(block);
    text.appendBytes(block);
    entries.restart(syntaxOf(this.format));
    const watchesQuotes = this.format.dialect === undefined;
    while (at < text.length) {
      const before = entries.count;
      at = listEntries(entries, at, watchesQuotes && !this.#rows);
      this.#line += entries.count - before;
      if (entries.count > before) this.#acceptTitles();
      if (at === text.length) break;
      const end = text.find(LF, at);
      if (watchesQuotes && !this.#rows && text.decode(at, end).includes('"')) {
        const rows = this.#startRows().convert(text.bytes.subarray(at, text.length));
        text.length = at;
        text.appendBytes(rows);
      } else {
        this.#skip(text, text.skipSpaces(at), end);
        this.#line++;
        at = end + 1;
      }
    }
    this.count += entries.count;
    return entries;
  }

  /** Rejects each line of `block`, which starts at the current one, that is not UTF-8. */
  #checkEncoding(block: Uint8Array): void {
    for (let start = 0, line = this.#line; this.#options.utf8Length;) {
      const bad = start + this.#options.utf8Length(block.subarray(start));
      if (bad === block.length) return;
      for (; start < bad; start++) if (block[start] === LF) line++;
      this.#reject(`line ${line} ${BAD_ENCODING}`);
      block.fill(SPACE, bad, block.indexOf(LF, bad));
    }
  }

  /** Deals with the current line, which is no entry, and is in `text` from `start` to `end`. */
  #skip(text: TextBuffer, start: number, end: number): void {
    const bytes = text.bytes, line = this.#line;
    let filled = start;
    while (bytes[filled] === TAB || bytes[filled] === SPACE) filled++;
    if (filled === end) return;
    const found = text.decode(start, end);
    if (bytes[start] === HASH_SIGN) this.comments++;
    else if (bytes[start] === TAB) this.#reject(`line ${line}: the word is empty: ${quote(found)}`);
    else if (!this.#mayBeTitle) this.#reject(this.#noSeparator(line, found));
    else if (this.#titles.push({ line, text: found }) > MAX_TITLE_LINES) this.#rejectTitles();
  }

  /** Tells of each line above the first entry, since it may be a damaged entry. */
  #acceptTitles(): void {
    this.#mayBeTitle = false;
    for (const { line, text } of this.#titles.splice(0)) {
      this.#options.note(`line ${line} has no definition and is taken as a title: ${quote(text)}`);
    }
  }

  /** Rejects the lines that might have been a title, since no entry has followed them. */
  #rejectTitles(): void {
    this.#mayBeTitle = false;
    for (const { line, text } of this.#titles.splice(0)) {
      this.#reject(`${this.#noSeparator(line, text)}; if another mark is meant, use --separator`);
    }
  }

  /** Returns the fault of the given `line`, whose `text` lacks the separator. */
  #noSeparator(line: number, text: string): string {
    return `line ${line}: no ${separatorName(this.format.separator)} after the word: ${
      quote(text)
    }`;
  }

  /** Throws the `fault` of a bad line or, if such lines are skipped, notes it. */
  #reject(fault: string): void {
    if (!this.#options.skipBad) throw new InputError(fault);
    if (++this.#badLines <= MAX_NAMED_LINES) this.#options.note(fault);
  }
}
