/**
 * StarDict's format: an `.ifo` of settings, beside a `.dict` and one or two lists. Their numbers
 * are big-endian.
 *
 *     .idx    word NUL offset length       4 or 8 bytes, and 4
 *     .syn    word NUL number              4 bytes: which record of the .idx, from 0
 */

import type { Context } from "../../cli/program.ts";
import { LF, SPACE, TAB } from "../../common/bytes.ts";
import { formatCount } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import type { TextBuffer } from "../table/text_buffer.ts";
import { type Article, type Markup, naming, type Settings } from "./database.ts";
import { DictFile } from "./dict_file.ts";
import { putNumber } from "./locator.ts";
import { contentsOf, type Decode, PackedDatabase } from "./packed_database.ts";
import type { Prefilter } from "./prefilter.ts";
import { statOf } from "./disk.ts";

/** An `.idx` or a `.syn`. */
interface WordList {
  readonly path: string;
  readonly count: number;
  /** Where each record starts, and then where the last ends. */
  readonly starts: Uint32Array;
  readonly view: DataView;
  /** A copy in which the numbers are NULs, so that it is valid text. */
  readonly words: Uint8Array;
}

const MAGIC = "StarDict's dict ifo file";
const NUMBER_BYTES = 4;
const PIECE_RECORDS = 512;
const MAX_LOCATOR_BYTES = 24; // two numbers in base 64, and what separates and ends them
/** By the letter of a field's type, its markup if it has any. */
const MARKUPS: Readonly<Record<string, Markup>> = {
  h: "html",
  g: "xml",
  x: "xml",
  k: "xml",
  n: "xml",
};

/** See `Database`. */
export class StarDictDatabase extends PackedDatabase {
  readonly #info: ReadonlyMap<string, string>;
  readonly #types: string;
  readonly #offsetBytes: number;
  readonly #words: WordList;
  readonly #synonyms: WordList | undefined;

  /** Opens the dictionary whose `.ifo` is at `path`, under `settings`. */
  constructor(path: string, settings: Settings, context: Context) {
    const stem = path.replace(/\.ifo$/, ""), info = readInfo(path);
    const offsetBytes = info.get("idxoffsetbits") === "64" ? 8 : 4;
    const idx = statOf(`${stem}.idx.gz`) && !statOf(`${stem}.idx`)
      ? `${stem}.idx.gz`
      : `${stem}.idx`;
    const syn = `${stem}.syn`, hasSynonyms = statOf(syn) || Number(info.get("synwordcount")) > 0;
    const words = readList(idx, offsetBytes + NUMBER_BYTES, info.get("wordcount"));
    const synonyms = hasSynonyms
      ? readList(syn, NUMBER_BYTES, info.get("synwordcount"))
      : undefined;
    super([path, idx, syn], new DictFile(stem), settings, context);
    this.#info = info;
    this.#types = info.get("sametypesequence") ?? "";
    this.#offsetBytes = offsetBytes;
    this.#words = words;
    this.#synonyms = synonyms;
  }

  /** See `Database.name`. */
  override get name(): string {
    return this.#info.get("bookname") || this.path!;
  }

  /** See `Database.size`. Synonyms are not counted. */
  override get size(): number {
    return this.#words.count;
  }

  /** See `PackedDatabase.appendPieces`. */
  protected override *appendPieces(
    text: TextBuffer,
    mayHold?: Prefilter,
  ): Generator<void, void> {
    for (const list of [this.#words, this.#synonyms]) {
      for (let first = 0; list && first < list.count; first += PIECE_RECORDS) {
        const end = Math.min(first + PIECE_RECORDS, list.count);
        const piece = list.words.subarray(list.starts[first], list.starts[end]);
        if (mayHold && !mayHold(piece)) continue;
        const start = text.length;
        for (let record = first; record < end; record++) this.#appendLine(text, list, record);
        if (!this.encoding.isUtf8 || !this.encoding.isValid(piece)) {
          const lines = text.bytes.slice(start, text.length);
          text.length = start;
          text.appendString(this.decodeWords(lines, list.path));
        }
        yield;
      }
    }
  }

  /**
   * See `PackedDatabase.sectionsOf`. A definition is a row of fields, each after the letter of its
   * type unless `sametypesequence` gives those. A small letter is text that ends in a NUL, and a
   * capital is a picture or a sound after its length. The last of a given sequence has neither.
   */
  protected override sectionsOf(bytes: Uint8Array, decode: Decode): Article["sections"] {
    const types = this.#types, sections = [];
    for (let at = 0, field = 0; types ? field < types.length : at < bytes.length; field++) {
      const type = types[field] ?? String.fromCharCode(bytes[at++]), isText = type >= "a";
      let end = bytes.length;
      if (field !== types.length - 1) {
        const length = (): number =>
          bytes.subarray(at, at += NUMBER_BYTES).reduce((value, byte) => value * 256 + byte, 0);
        end = isText ? bytes.indexOf(0, at) : length() + at;
        if (end < 0 || end > bytes.length) throw new InputError("a field of it has no end");
      }
      if (isText) {
        sections.push({
          text: decode(bytes.subarray(at, end)),
          markup: MARKUPS[type] ?? "plain",
        });
      }
      at = isText ? end + 1 : end;
    }
    return sections;
  }

  /** Appends the line for the given `record` of `list` to `text`. */
  #appendLine(text: TextBuffer, list: WordList, record: number): void {
    const words = this.#words, isSynonym = list !== words;
    const target = isSynonym ? list.view.getUint32(list.starts[record + 1] - NUMBER_BYTES) : record;
    if (target >= words.count) {
      throw new InputError(`${list.path} is damaged: a synonym points past the last word`);
    }
    const length = words.starts[target + 1] - NUMBER_BYTES, view = words.view;
    const high = this.#offsetBytes > NUMBER_BYTES ? view.getUint32(length - 8) * 2 ** 32 : 0;
    appendWord(text, list, record);
    putNumber(text, high + view.getUint32(length - NUMBER_BYTES));
    putNumber(text, view.getUint32(length));
    if (isSynonym) {
      text.putByte(TAB);
      appendWord(text, words, target);
    }
    text.putByte(LF);
  }
}

/** Returns the settings in the `.ifo` at `path`, by name. */
function readInfo(path: string): Map<string, string> {
  const [magic, ...lines] = new TextDecoder().decode(contentsOf(path)).split(/\r\n?|\n/);
  const info = new Map<string, string>();
  for (const line of lines) {
    const [name, ...value] = line.split("=");
    info.set(name.trim(), value.join("=").trim());
  }
  if (magic.trim() !== MAGIC) throw new InputError(`${path}: it does not start with "${MAGIC}"`);
  for (const name of ["bookname", "wordcount", "idxfilesize"]) {
    if (!info.has(name)) {
      throw new InputError(`${path}: it is truncated or damaged: it has no ${name}`);
    }
  }
  return info;
}

/**
 * Reads the list at `path`, with `numberBytes` after each word and any `declared` count of them.
 */
function readList(path: string, numberBytes: number, declared: string | undefined): WordList {
  const bytes = contentsOf(path), starts = new Uint32Array(bytes.length / (numberBytes + 1) + 2);
  const words = new Uint8Array(bytes.length);
  const count = splitRecords(bytes, numberBytes, starts, words);
  naming(path, () => {
    if (starts[count] > bytes.length) {
      throw new InputError("it is truncated or damaged: its last word is cut");
    }
    if (declared === undefined || count === Number(declared)) return;
    const counts = `it has ${formatCount(count)} words, and the .ifo says ${declared}`;
    throw new InputError(`it is truncated or damaged: ${counts}`);
  });
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return { path, count, starts, view, words };
}

/** Fills the `starts` and `words` of the list in `bytes`, and returns its number of records. */
function splitRecords(
  bytes: Uint8Array,
  numberBytes: number,
  starts: Uint32Array,
  words: Uint8Array,
): number {
  const end = bytes.length;
  let count = 0;
  for (let at = 0; at < end; starts[++count] = at += 1 + numberBytes) {
    for (let byte; at < end && (byte = bytes[at]) !== 0; at++) words[at] = byte;
  }
  return count;
}

/** Appends the word of a `record` of the list to `text`, with room for the rest of its line. */
function appendWord(text: TextBuffer, { words, starts }: WordList, record: number): void {
  text.reserve(starts[record + 1] - starts[record] + MAX_LOCATOR_BYTES);
  // A tab or a line end would split the line.
  for (let at = starts[record]; words[at] !== 0; at++) text.putByte(Math.max(words[at], SPACE));
}
