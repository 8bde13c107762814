import type { Context } from "../../cli/program.ts";
import * as ascii from "../../common/bytes.ts";
import type { WordBatch } from "../keys/word_batch.ts";
import type { Records } from "../table/records.ts";
import { findMarkOrControl } from "../table/swar.ts";
import { TextBuffer } from "../table/text_buffer.ts";

/**
 * What a line of output holds:
 *
 *     definitions     a definition
 *     pairs           the word as asked, a tab and a definition
 *     entries         the word as in the file, a tab and a definition
 *     verdict         yes or no
 *     json            {"word":"H","found":true,"entries":[{"word":"H","definition":"hydrogen"}]}
 *     json verdict    {"word":"H","found":true}
 */
export type Form = "definitions" | "pairs" | "entries" | "verdict" | "json" | "json verdict";

// V8 compiles a module's own constants into its code, but fetches an import at every use.
const { BACKSLASH, CR, LF, QUOTE, SPACE, TAB } = ascii;
const FLUSH_BYTES = 1 << 17;
const MAX_ESCAPE_BYTES = "\\u0000".length;
const PHRASES = {
  yes: phrase("yes\n"),
  no: phrase("no\n"),
  word: phrase('{"word":"'),
  found: phrase('","found":true'),
  missing: phrase('","found":false'),
  entries: phrase(',"entries":['),
  comma: phrase(","),
  definition: phrase('","definition":"'),
  endEntry: phrase('"}'),
  endEntries: phrase("]}\n"),
  end: phrase("}\n"),
  lineBreak: phrase("\\n"),
} as const;
/** By byte, up to the backslash, how it is written in a JSON string. A CR is a line break. */
const ESCAPES = Array.from(
  { length: BACKSLASH + 1 },
  (_, byte) => phrase(JSON.stringify(String.fromCharCode(byte === CR ? LF : byte)).slice(1, -1)),
);

/**
 * Writes the answers from one text file to a pipe, straight from the bytes of its lines. It gives
 * what `ArticleWriter` would, several times as fast.
 */
export class LineWriter {
  readonly #records: Records;
  readonly #form: Form;
  readonly #context: Context;
  readonly #out = new TextBuffer();

  /** Prepares to write, in `form`, entries whose lines are in `records`. */
  constructor(records: Records, form: Form, context: Context) {
    this.#records = records;
    this.#form = form;
    this.#context = context;
  }

  /** Answers the word at `index` of those `asked` with `entries`, the addresses of lines. */
  write(asked: WordBatch, index: number, entries: Uint32Array): void {
    const form = this.#form;
    if (form === "verdict") this.#put(entries.length > 0 ? PHRASES.yes : PHRASES.no);
    else if (form === "json" || form === "json verdict") this.#writeJson(asked, index, entries);
    else this.#writeLines(asked, index, entries);
  }

  /** Sends on all that has been written. */
  flush(): void {
    this.#context.out.write(this.#out.contents());
    this.#out.length = 0;
    this.#context.out.flush();
  }

  /** Returns the `index`th of `entries`, prefetching those that follow it. */
  #entry(entries: Uint32Array, index: number): number {
    if (entries.length > 1) this.#records.prefetch(entries, 0, entries.length, index);
    return entries[index];
  }

  /**
   * Writes a plain line for each of `entries`, which answer the word at `index` of those `asked`.
   */
  #writeLines(asked: WordBatch, index: number, entries: Uint32Array): void {
    const text = this.#records.text, out = this.#out;
    for (let i = 0; i < entries.length; i++) {
      const entry = this.#entry(entries, i);
      const tab = text.find(TAB, entry), start = text.skipSpaces(tab + 1);
      if (this.#form === "pairs") {
        out.appendField(asked.text, asked.starts[index], asked.ends[index], TAB);
      } else if (this.#form === "entries") out.appendField(text, entry, tab, TAB);
      this.#writeDefinition(text, start);
      if (out.length >= FLUSH_BYTES) this.flush();
    }
  }

  /**
   * Writes the rest of the line of `text` from `start`, with `\n` for each line break within it.
   */
  #writeDefinition(text: TextBuffer, start: number): void {
    for (let at = start;; at++) {
      const byte = text.bytes[at = findMarkOrControl(text.view, at, CR)];
      if (byte === LF) return this.#out.appendField(text, start, text.trimSpaces(start, at), LF);
      if (byte !== CR) continue;
      this.#out.append(text, start, at);
      this.#put(PHRASES.lineBreak);
      start = at + 1;
    }
  }

  /** Writes the JSON object for the word at `index` of those `asked`, given its `entries`. */
  #writeJson(asked: WordBatch, index: number, entries: Uint32Array): void {
    this.#put(PHRASES.word);
    this.#escape(asked.text, asked.starts[index], asked.ends[index]);
    this.#put(entries.length > 0 ? PHRASES.found : PHRASES.missing);
    if (this.#form === "json verdict") return this.#put(PHRASES.end);
    this.#put(PHRASES.entries);
    for (let i = 0; i < entries.length; i++) {
      const text = this.#records.text, entry = this.#entry(entries, i), tab = text.find(TAB, entry);
      if (i > 0) this.#put(PHRASES.comma);
      this.#put(PHRASES.word);
      this.#escape(text, entry, tab);
      this.#put(PHRASES.definition);
      const start = text.skipSpaces(tab + 1);
      this.#escape(text, start, text.trimSpaces(start, text.find(LF, start)));
      this.#put(PHRASES.endEntry);
      if (this.#out.length >= FLUSH_BYTES) this.flush();
    }
    this.#put(PHRASES.endEntries);
  }

  /** Writes `source` from `start` to `end` as the inside of a JSON string. */
  #escape(source: TextBuffer, start: number, end: number): void {
    const out = this.#out, bytes = source.bytes;
    out.reserve((end - start) * MAX_ESCAPE_BYTES);
    for (let at = start; at < end; at++) {
      const byte = bytes[at];
      if (byte >= SPACE && byte !== QUOTE && byte !== BACKSLASH) out.putByte(byte);
      else this.#put(ESCAPES[byte]);
    }
  }

  /** Writes the whole of `text`. */
  #put(text: TextBuffer): void {
    this.#out.append(text, 0, text.length);
  }
}

/** Returns a buffer that holds `text`. */
function phrase(text: string): TextBuffer {
  const buffer = new TextBuffer();
  buffer.appendString(text);
  return buffer;
}
