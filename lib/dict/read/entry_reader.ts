/**
 * Reading a data file. Whatever its form, each entry comes out as `word TAB definition LF`,
 * where only the definition may still have spaces around it.
 */

import type { Source } from "../../cli/io.ts";
import { lineBlocks } from "../../cli/lines.ts";
import { quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import type { Words } from "../search/words.ts";
import { HASH_SIGN, LF, SPACE, TAB } from "../table/bytes.ts";
import { TextBuffer } from "../table/text_buffer.ts";
import { firstInvalidLine } from "./encoding.ts";
import { listEntries } from "./entries.ts";
import { detectSeparator, SAMPLE_BYTES, separatorName } from "./separator.ts";
import { Spreadsheet } from "./spreadsheet.ts";

const MAX_TITLE_LINES = 3;
const SEPARATOR_LINE = /^sep=([,;|\t])(?=\n)/; // how a file tells Excel its separator
const ALL_QUOTED = /^(?:"[^\t\n]*"\t[^\n]*\n){2,}$/;
const QUOTES_KEPT = "the words are in quotes, which a tab file keeps; to drop them, export as CSV";
const NOT_UTF8 = "the text is not UTF-8; name its encoding, as in --encoding windows-1252";
const UTF16 = "the text is UTF-16 or binary; for UTF-16, use --encoding utf-16le or utf-16be";

/** Reads the entries of one data file, once. Its faults are thrown as `InputError`s. */
export class EntryReader {
  /** The separator: as given, or else known once reading has begun. */
  separator: string | undefined;
  /** The number of entries so far. */
  count = 0;
  /** The number of comments so far. */
  comments = 0;
  readonly #source: Source;
  readonly #note: (message: string) => void;
  readonly #titles: { readonly line: number; readonly text: string }[] = [];
  #line = 1; // the number of the next line to parse

  /** Prepares to read `source`, with `separator` if it is known, telling `note` of doubts. */
  constructor(source: Source, separator: string | undefined, note: (message: string) => void) {
    this.#source = source;
    this.separator = separator;
    this.#note = note;
  }

  /** Reads to the end. For each batch, appends the lines to the text of `entries` and yields it. */
  *batches(entries: Words): Generator<Words, void> {
    for (const block of this.#tabBlocks()) {
      const start = entries.text.length;
      entries.text.appendBytes(block);
      entries.count = 0;
      this.#parse(entries, start);
      if (this.count === 0 && entries.count > 0) this.#reportTitles();
      this.count += entries.count;
      yield entries;
    }
    if (this.count === 0 && this.#titles.length > 0) throw this.#noSeparator(this.#titles[0]);
  }

  /** Yields blocks of whole, valid lines in which the separator is a tab. */
  *#tabBlocks(): Generator<Uint8Array, void> {
    let spreadsheet: Spreadsheet | undefined;
    let isFirst = true;
    for (const block of this.#blocks()) {
      if (isFirst && this.#settleSeparator(block) !== "\t") {
        spreadsheet = new Spreadsheet(this.separator!);
      }
      isFirst = false;
      const invalid = firstInvalidLine(block), line = spreadsheet?.nextLine ?? this.#line;
      if (invalid >= 0) throw new InputError(`line ${line + invalid}: ${NOT_UTF8}`);
      yield spreadsheet ? spreadsheet.convert(block) : block;
    }
    spreadsheet?.finish();
  }

  /** Yields the file in blocks of whole lines, the first long enough to be a sample. */
  *#blocks(): Generator<Uint8Array, void> {
    const blocks = lineBlocks(this.#source), first = new TextBuffer();
    for (let next = blocks.next(); !next.done; next = blocks.next()) {
      first.appendBytes(next.value);
      if (first.length >= SAMPLE_BYTES) break;
    }
    if (first.length > 0) yield first.contents();
    yield* blocks;
  }

  /** Returns the separator, telling it if need be from `block`, the first of the file. */
  #settleSeparator(block: Uint8Array): string {
    const sample = new TextDecoder().decode(block.subarray(0, SAMPLE_BYTES));
    if (/^(\ufffd\ufffd.?\0|.?\0.\0)/s.test(sample)) throw new InputError(UTF16);
    const declaration = SEPARATOR_LINE.exec(sample);
    if (declaration) {
      block.fill(SPACE, 0, declaration[0].length);
      this.separator ??= declaration[1];
    }
    const wholeLines = sample.slice(0, sample.lastIndexOf("\n") + 1);
    this.separator ??= detectSeparator(wholeLines || sample);
    if (this.separator === "\t" && ALL_QUOTED.test(wholeLines)) this.#note(QUOTES_KEPT);
    return this.separator;
  }

  /** Lists the words of the lines in the text of `entries` from `start`. */
  #parse(entries: Words, start: number): void {
    const text = entries.text;
    for (let at = start;; this.#line++) {
      const before = entries.count;
      at = listEntries(entries, at);
      this.#line += entries.count - before;
      if (at === text.length) return;
      at = this.#skip(text, text.skipSpaces(at), this.count + entries.count > 0) + 1;
    }
  }

  /**
   * Accepts or refuses the line that is no entry and whose text starts at `start` of `block`, and
   * returns the address of its end. `belowEntry` says that it is too late for a title.
   */
  #skip(block: TextBuffer, start: number, belowEntry: boolean): number {
    const bytes = block.bytes, end = block.find(LF, start);
    let filled = start;
    while (bytes[filled] === TAB || bytes[filled] === SPACE) filled++;
    if (filled === end) return end;
    if (bytes[start] === HASH_SIGN) {
      this.comments++;
      return end;
    }
    const found = { line: this.#line, text: block.decode(start, end) };
    if (bytes[start] === TAB) {
      throw new InputError(`line ${found.line}: the word is empty: ${quote(found.text)}`);
    }
    if (belowEntry) throw this.#noSeparator(found);
    if (this.#titles.push(found) > MAX_TITLE_LINES) throw this.#noSeparator(this.#titles[0]);
    return end;
  }

  /** Tells of each line above the first entry, since it may be a damaged entry. */
  #reportTitles(): void {
    for (const { line, text } of this.#titles) {
      this.#note(`line ${line} has no definition and is taken as a title: ${quote(text)}`);
    }
  }

  /** Returns the error for the given `line`, whose `text` lacks the separator. */
  #noSeparator({ line, text }: { line: number; text: string }): InputError {
    const hint = line === this.#titles[0]?.line
      ? "; if another mark is meant, use --separator"
      : "";
    return new InputError(`line ${line}: no ${this.#name()} after the word: ${quote(text)}${hint}`);
  }

  /** Returns the name of the separator. */
  #name(): string {
    return separatorName(this.separator!);
  }
}
