import { openFile } from "../../cli/io.ts";
import { LF } from "../../common/bytes.ts";
import { KeyBatch } from "../keys/key_batch.ts";
import { LOOSEST, Normalizer } from "../keys/normalizer.ts";
import { WordBatch } from "../keys/word_batch.ts";
import { TextBuffer } from "../table/text_buffer.ts";
import { syntaxOf } from "../text/entry_reader.ts";
import { listEntries } from "../text/line_scanner.ts";
import type { Settings } from "./database.ts";
import {
  BLOCK_BYTES,
  blockStart,
  NUMBER_BYTES,
  PAIR_BYTES,
  readChecked,
  readSummary,
  stampOf,
  type Summary,
} from "./index_format.ts";
import { INDEX_SUFFIX } from "./text_database.ts";

/**
 * A stored index, open for look-ups. Whatever makes it unfit for use is thrown as an `InputError`.
 */
export class StoredIndex {
  readonly summary: Summary;
  readonly #file: Deno.FsFile;
  #lastNumber = -1;
  #lastBlock = new TextBuffer();

  /** Opens the index of `data`, the file at `path`, which is to be read under `settings`. */
  constructor(path: string, data: Deno.FsFile, settings: Settings) {
    this.#file = openFile(path + INDEX_SUFFIX);
    try {
      this.summary = readSummary(this.#file, stampOf(data), settings).summary;
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /**
   * Returns lines of the data, in its order, among which are all the entries of `words`, if it can.
   */
  candidates(words: readonly string[]): Uint8Array | undefined {
    const { seed, bucketBits, pairsStart, bucketsStart, added } = this.summary;
    const keys = new KeyBatch().derive(WordBatch.of(words, new Normalizer(LOOSEST, seed)));
    // An alternate that is all marks has an empty key here, and those are not filed.
    if (keys.starts.some((start, k) => start === keys.ends[k])) return;
    const addresses = new Set<number>(), lines = new TextBuffer();
    for (const hash of keys.hashes) {
      const bucket = bucketsStart + (hash >>> (32 - bucketBits)) * NUMBER_BYTES;
      const first = this.#numberAt(bucket), end = this.#numberAt(bucket + NUMBER_BYTES);
      for (let pair = first; pair < end; pair++) {
        const at = pairsStart + pair * PAIR_BYTES;
        if (this.#numberAt(at) === hash >>> 0) addresses.add(this.#numberAt(at + NUMBER_BYTES));
      }
    }
    for (const address of Uint32Array.from(addresses).sort()) this.#copyLine(address, lines);
    lines.appendString(added);
    return lines.contents();
  }

  /**
   * Appends `lines`, which `candidates` gave, to the text of `batch`, lists them and returns it.
   */
  list(lines: Uint8Array, batch: WordBatch): WordBatch {
    const start = batch.text.length;
    batch.text.appendBytes(lines);
    batch.restart(syntaxOf(this.summary.format));
    listEntries(batch, start, false);
    return batch;
  }

  /** Closes the file. */
  close(): void {
    this.#file.close();
  }

  /** Appends the line at `address` to `lines`. */
  #copyLine(address: number, lines: TextBuffer): void {
    for (let at = address, lineEnd = -1; lineEnd < 0;) {
      const rest = this.#blockAt(at).contents().subarray(at % BLOCK_BYTES);
      lineEnd = rest.indexOf(LF);
      lines.appendBytes(lineEnd < 0 ? rest : rest.subarray(0, lineEnd + 1));
      at += rest.length;
    }
  }

  /** Returns the number at `address`, which is a multiple of its size. */
  #numberAt(address: number): number {
    return this.#blockAt(address).view.getUint32(address % BLOCK_BYTES, true);
  }

  /** Returns the block that holds `address`. */
  #blockAt(address: number): TextBuffer {
    const number = Math.floor(address / BLOCK_BYTES), seed = this.summary.seed + number | 0;
    if (number !== this.#lastNumber) {
      this.#lastBlock = readChecked(this.#file, blockStart(number), BLOCK_BYTES, 0, seed);
      this.#lastNumber = number;
    }
    return this.#lastBlock;
  }
}
