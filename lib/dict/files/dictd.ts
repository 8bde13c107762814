/** dictd's format: a sorted `.index` of lines, beside a `.dict` of plain text. */

import type { Context } from "../../cli/program.ts";
import { LF } from "../../common/bytes.ts";
import { InputError } from "../../common/input_error.ts";
import { TextBuffer } from "../table/text_buffer.ts";
import type { Article, Settings } from "./database.ts";
import { DictFile } from "./dict_file.ts";
import { locate } from "./locator.ts";
import { contentsOf, type Decode, PackedDatabase } from "./packed_database.ts";
import type { Prefilter } from "./prefilter.ts";

/** A line of the index for a record about the dictionary, which has a name after this prefix. */
const OWN_RECORD = /^00-?database-?([^\t\n]*).*\n/gm;
const PIECE_BYTES = 1 << 12; // so many of the index are skipped at once, if they lack the word

/** See `Database`. */
export class DictdDatabase extends PackedDatabase {
  readonly #pieces: readonly Uint8Array[];
  readonly #ownRecords: ReadonlyMap<string, string>; // their lines, by name
  #name: string | undefined;

  /** Opens the dictionary whose index is at `path`, under `settings`. */
  constructor(path: string, settings: Settings, context: Context) {
    const index = contentsOf(path);
    if (index.at(-1) !== LF) {
      throw new InputError(`${path}: it is truncated: its last line has no end`);
    }
    const pieces = piecesOf(index), records = ownRecordsOf(pieces);
    const dictd = records.has("allchars") ? "lower case" : "alphanumeric";
    const folding = { ...settings.folding, dictd } as const;
    super([path], new DictFile(path.replace(/\.index$/, "")), { ...settings, folding }, context);
    this.#pieces = pieces;
    this.#ownRecords = records;
  }

  /** See `Database.name`. It is that of its `00-database-short` record, or else of its file. */
  override get name(): string {
    return this.#name ??= this.#shortRecord() || this.path!.replace(/^.*[\\/]|\.index$/g, "");
  }

  /** See `PackedDatabase.appendPieces`. */
  protected override *appendPieces(text: TextBuffer, mayHold?: Prefilter): Generator<void, void> {
    for (const piece of mayHold ? this.#pieces.filter(mayHold) : this.#pieces) {
      const lines = this.decodeWords(piece, this.path!).replaceAll("\r", "");
      text.appendString(lines.includes("00") ? lines.replace(OWN_RECORD, "") : lines);
      yield;
    }
  }

  /** See `PackedDatabase.sectionsOf`. */
  protected override sectionsOf(bytes: Uint8Array, decode: Decode): Article["sections"] {
    return [{ text: decode(bytes), markup: "plain" }];
  }

  /** Returns the text of the record that names the dictionary, on one line, if it can be read. */
  #shortRecord(): string | undefined {
    const line = new TextBuffer();
    line.appendString(this.#ownRecords.get("short") ?? "\t\n");
    try {
      const { offset, length } = locate(line, 0);
      const text = this.encoding.decode(this.definitions.read(offset, length));
      return text.replace(/^00-?database-?short/, "").replace(/\s+/g, " ").trim();
    } catch {
      return undefined;
    }
  }
}

/** Returns `lines` cut at the first line end after each `PIECE_BYTES`. */
function piecesOf(lines: Uint8Array): Uint8Array[] {
  const pieces = [];
  for (let start = 0, end; start < lines.length; start = end) {
    end = lines.indexOf(LF, start + PIECE_BYTES) + 1 || lines.length;
    pieces.push(lines.subarray(start, end));
  }
  return pieces;
}

/**
 * Returns the lines of the records about the dictionary, by name, from the `pieces` of its index.
 */
function ownRecordsOf(pieces: readonly Uint8Array[]): Map<string, string> {
  const records = new Map<string, string>();
  for (const piece of pieces) {
    const lines = new TextDecoder().decode(piece).replaceAll("\r", "");
    for (const [line, name] of lines.matchAll(OWN_RECORD)) records.set(name, line);
    if (/^\p{L}/mu.test(lines)) break; // they are sorted before any letter
  }
  return records;
}
