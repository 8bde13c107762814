/** dictd's format: an `.index` of lines, beside a `.dict` of plain text. */

import type { Context } from "../../cli/program.ts";
import { InputError } from "../../common/input_error.ts";
import { TextBuffer } from "../table/text_buffer.ts";
import { type Article, naming, type Settings } from "./database.ts";
import { DictFile } from "./dict_file.ts";
import { decoderFor } from "./encoding.ts";
import {
  contentsOf,
  describeEncoding,
  locate,
  PackedDatabase,
  PIECE_BYTES,
} from "./packed_database.ts";

/** A line of the index for a record about the dictionary, which has a name after this prefix. */
const OWN_RECORD = /^00-?database-?([^\t\n]*).*\n/gm;

/** See `Database`. */
export class DictdDatabase extends PackedDatabase {
  readonly #index: string;
  readonly #ownRecords: ReadonlyMap<string, string>; // their lines, by name
  #name: string | undefined;

  /** Opens the dictionary whose index is at `path`, under `settings`. */
  constructor(path: string, settings: Settings, context: Context) {
    const bytes = contentsOf(path), decoder = decoderFor(settings.encoding ?? "utf-8");
    const index = naming(path, () => decodeIndex(bytes, decoder)), records = ownRecordsOf(index);
    const dictd = records.has("allchars") ? "lower case" : "alphanumeric";
    const folding = { ...settings.folding, dictd } as const;
    super([path], new DictFile(path.replace(/\.index$/, "")), { ...settings, folding }, context);
    this.#index = index;
    this.#ownRecords = records;
  }

  /** See `Database.name`. It is that of its `00-database-short` record, or else of its file. */
  override get name(): string {
    return this.#name ??= this.#shortRecord() || this.path!.replace(/^.*[\\/]|\.index$/g, "");
  }

  /** See `PackedDatabase.appendPieces`. */
  protected override *appendPieces(
    text: TextBuffer,
    mayHold?: (piece: string) => boolean,
  ): Generator<void, void> {
    const index = this.#index;
    for (let start = 0, end; start < index.length; start = end) {
      end = index.indexOf("\n", start + PIECE_BYTES) + 1 || index.length;
      const piece = index.slice(start, end);
      if (mayHold && !mayHold(piece)) continue;
      text.appendString(piece.includes("database") ? piece.replace(OWN_RECORD, "") : piece);
      yield;
    }
  }

  /** See `PackedDatabase.sectionsOf`. */
  protected override sectionsOf(bytes: Uint8Array, decoder: TextDecoder): Article["sections"] {
    return [{ text: decoder.decode(bytes), markup: "plain" }];
  }

  /** Returns the text of the record that names the dictionary, on one line, if it can be read. */
  #shortRecord(): string | undefined {
    const line = new TextBuffer();
    line.appendString(this.#ownRecords.get("short") ?? "\t\n");
    try {
      const { offset, length } = locate(line, 0);
      const text = this.decoder.decode(this.definitions.read(offset, length));
      return text.replace(/^00-?database-?short/, "").replace(/\s+/g, " ").trim();
    } catch {
      return undefined;
    }
  }
}

/** Returns the text of an index from its `bytes`. Throws an `InputError` unless it is whole. */
function decodeIndex(bytes: Uint8Array, decoder: TextDecoder): string {
  let index;
  try {
    index = decoder.decode(bytes).replaceAll("\r\n", "\n");
  } catch {
    throw new InputError(`it ${describeEncoding(decoder)}`);
  }
  if (!index.endsWith("\n")) throw new InputError("it is truncated: its last line has no end");
  return index;
}

/** Returns the lines of the records in `index` that are about the dictionary, by name. */
function ownRecordsOf(index: string): Map<string, string> {
  const records = new Map<string, string>();
  for (let at = -1; (at = index.indexOf("database", at + 1)) >= 0;) {
    const line = index.slice(index.lastIndexOf("\n", at) + 1, at = index.indexOf("\n", at) + 1);
    for (const [, name] of line.matchAll(OWN_RECORD)) records.set(name, line);
  }
  return records;
}
