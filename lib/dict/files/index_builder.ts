/** `--index`: writing a stored index, and keeping it usable after `--add`. */

import { describeFailure } from "../../cli/failure.ts";
import { openFile } from "../../cli/io.ts";
import { writeAll } from "../../cli/output.ts";
import { highestBitIndex } from "../../common/bits.ts";
import { formatBytes } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { resized } from "../../common/memory.ts";
import { freshSeed } from "../../common/random.ts";
import { KeyBatch } from "../keys/key_batch.ts";
import { LOOSEST, Normalizer } from "../keys/normalizer.ts";
import { WordBatch } from "../keys/word_batch.ts";
import { hashOf } from "../table/swar.ts";
import { MAX_TEXT_BYTES, TextBuffer } from "../table/text_buffer.ts";
import type { Settings } from "./database.ts";
import {
  BLOCK_BYTES,
  NUMBER_BYTES,
  optionsOf,
  readSummary,
  stampOf,
  type Summary,
  VERSION_LINE,
  writeSummary,
} from "./index_format.ts";
import { statOf, surviveSizeLimit } from "./disk.ts";
import { INDEX_SUFFIX } from "./text_database.ts";

/** The data of an index. */
interface Contents {
  /** Reads the entries, as `Database.read` does. */
  read(batch: WordBatch): Iterable<WordBatch>;
  /** Tells what was learned by reading them. */
  describe(): Pick<Summary, "format" | "notes">;
}

const PAIRS_PER_BUCKET = 128; // or up to twice that, which a block or two still hold
const CLOCK_TICK_MS = 1010; // Deno gives the time of a file's last change in whole seconds

/**
 * Stores an index of the `contents` of `data`, the file at `path`, which is read under `settings`.
 * It is written under another name, and renamed once it is whole. The data is only read.
 */
export async function storeIndex(
  path: string,
  data: Deno.FsFile,
  settings: Settings,
  contents: Contents,
): Promise<void> {
  if (!data.statSync().isFile) {
    throw new InputError(`cannot index ${path}: it is not an ordinary file`);
  }
  data.lockSync(true);
  // A change within the same tick as the last would leave the stamp as it is.
  const { ctime, mode } = data.statSync(), wait = Number(ctime) + CLOCK_TICK_MS - Date.now();
  if (wait > 0) await new Promise((resolve) => setTimeout(resolve, Math.min(wait, CLOCK_TICK_MS)));
  const stamp = stampOf(data), partial = `${path}${INDEX_SUFFIX}.partial`;
  const options = { write: true, create: true, truncate: true, mode: (mode ?? 0o666) & 0o666 };
  const file = openFile(partial, options);
  try {
    surviveSizeLimit();
    const layout = writeBlocks(file, contents);
    writeSummary(file, { stamp, options: optionsOf(settings), ...contents.describe(), ...layout });
    if (stampOf(data) !== stamp) throw new InputError("it changed while it was read");
    Deno.renameSync(partial, path + INDEX_SUFFIX);
  } catch (error) {
    if (statOf(partial)) Deno.removeSync(partial);
    throw new InputError(`cannot index ${path}: ${describeFailure(error)}`);
  } finally {
    file.close();
  }
}

/**
 * Tells the index of `data`, the locked file at `path`, of the `line` that has just been appended
 * to it under `settings`. Throws an `InputError` unless the index fitted those and the `oldStamp`.
 */
export function extendIndex(
  path: string,
  data: Deno.FsFile,
  line: string,
  oldStamp: string,
  settings: Partial<Settings>,
): void {
  const file = openFile(path + INDEX_SUFFIX, { read: true, write: true });
  try {
    const { summary, start } = readSummary(file, oldStamp, settings), { entries, added } = summary;
    file.truncateSync(start);
    file.seekSync(start, Deno.SeekMode.Start);
    const notes = entries === 0 ? [] : summary.notes; // the data is no longer empty
    writeSummary(file, {
      ...summary,
      stamp: stampOf(data),
      entries: entries + 1,
      notes,
      added: added + line,
    });
  } finally {
    file.close();
  }
}

/**
 * Writes all of an index of `contents` to `file` but its summary, and returns what that must say.
 */
function writeBlocks(
  file: Deno.FsFile,
  contents: Contents,
): Omit<Summary, "stamp" | "options" | "format" | "notes"> {
  const seed = freshSeed() | 0, blocks = new BlockWriter(file, seed), keys = new KeyBatch();
  let pairs = new Int32Array(), filled = 0, entries = 0;
  writeAll(file, VERSION_LINE);
  for (const batch of contents.read(new WordBatch(new Normalizer(LOOSEST, seed)))) {
    const { hashes, count } = keys.derive(batch), { text, starts } = batch, base = blocks.length;
    if (base + text.length > MAX_TEXT_BYTES) {
      throw new InputError(`it is past the limit of ${formatBytes(MAX_TEXT_BYTES)}`);
    }
    if (filled + 2 * count > pairs.length) pairs = resized(pairs, 2 * (filled + 2 * count));
    for (let k = 0; k < count; k++) {
      pairs[filled++] = hashes[k];
      pairs[filled++] = base + starts[keys.ownerOf(k)];
    }
    blocks.write(text.contents());
    entries += batch.count;
    text.length = 0;
  }
  const bucketBits = Math.max(1, highestBitIndex(filled / 2 / PAIRS_PER_BUCKET));
  const [pairsStart, bucketsStart] = groupByBucket(pairs.subarray(0, filled), bucketBits)
    .map((numbers) => {
      const start = blocks.finishBlock();
      blocks.write(new Uint8Array(numbers.buffer));
      return start;
    });
  blocks.finishBlock();
  return { entries, seed, bucketBits, pairsStart, bucketsStart, added: "" };
}

/**
 * Returns `pairs` in a counting sort by the top `bits` of their hashes, and where each bucket
 * starts.
 */
function groupByBucket(pairs: Int32Array, bits: number): [Int32Array, Int32Array] {
  const sorted = new Int32Array(pairs.length), starts = new Int32Array((1 << bits) + 1);
  for (let i = 0; i < pairs.length; i += 2) starts[pairs[i] >>> (32 - bits)]++;
  for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
  for (let i = 0; i < pairs.length; i += 2) {
    const at = 2 * --starts[pairs[i] >>> (32 - bits)];
    sorted[at] = pairs[i];
    sorted[at + 1] = pairs[i + 1];
  }
  return [sorted, starts];
}

/** Writes bytes to a file in blocks, each with its checksum. */
class BlockWriter {
  /** The bytes that it has been given. */
  length = 0;
  readonly #file: Deno.FsFile;
  readonly #seed: number;
  readonly #out = new TextBuffer();

  /** Prepares to write to `file`, with checksums under `seed`. */
  constructor(file: Deno.FsFile, seed: number) {
    this.#file = file;
    this.#seed = seed;
  }

  /** Writes `bytes`, but for what they put in an unfinished block. */
  write(bytes: Uint8Array): void {
    const out = this.#out;
    for (let done = 0; done < bytes.length;) {
      const part = bytes.subarray(done, done + BLOCK_BYTES - this.length % BLOCK_BYTES);
      const seed = this.#seed + Math.floor(this.length / BLOCK_BYTES) | 0;
      out.appendBytes(part);
      done += part.length;
      this.length += part.length;
      if (this.length % BLOCK_BYTES > 0) break;
      out.reserve(NUMBER_BYTES);
      out.view.setInt32(
        out.length,
        hashOf(out.view, out.length - BLOCK_BYTES, out.length, seed, 0),
        true,
      );
      out.length += NUMBER_BYTES;
      if (out.length > 64 * BLOCK_BYTES) this.#flush();
    }
  }

  /** Pads the current block to its end and writes all that is held. Returns the new `length`. */
  finishBlock(): number {
    this.write(new Uint8Array(BLOCK_BYTES - this.length % BLOCK_BYTES));
    this.#flush();
    return this.length;
  }

  /** Writes the whole blocks that are held. */
  #flush(): void {
    writeAll(this.#file, this.#out.contents());
    this.#out.length = 0;
  }
}
