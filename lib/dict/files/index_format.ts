/**
 * The format of a stored index, which is a hash table on disk. Its numbers are little-endian.
 *
 *     VERSION_LINE
 *     blocks      each BLOCK_BYTES and then their checksum; together they hold these three:
 *       lines       a copy of each entry, as the reader gives it
 *       pairs       for each key of each entry, its hash and its line's address; grouped by bucket
 *       buckets     the index of each bucket's first pair, and then the number of pairs
 *     summary     JSON, and then its length and its checksum
 *
 * A hash's top bits choose its bucket. Keys are hashed under the loosest folding, so one index
 * serves every option: it gives candidates, which the engine then matches as it would any entries.
 */

import { writeAll } from "../../cli/output.ts";
import { InputError } from "../../common/input_error.ts";
import { hashOf } from "../table/swar.ts";
import { TextBuffer } from "../table/text_buffer.ts";
import type { Format } from "../text/format.ts";
import type { Settings } from "./database.ts";
import { readAt } from "./disk.ts";

/** What an index starts with. It must change with the layout, the hash, or how text is read. */
export const VERSION_LINE = "dict index 1\n";
export const BLOCK_BYTES = 4096;
export const NUMBER_BYTES = 4;
export const PAIR_BYTES = 2 * NUMBER_BYTES;

/** What an index says of itself and of its data. */
export interface Summary {
  /** The `stampOf` the data, and the `optionsOf` the run that read it. */
  readonly stamp: string;
  readonly options: string;
  readonly format: Format;
  /** What reading the data told the user. */
  readonly notes: readonly string[];
  readonly entries: number;
  /** That of the keys' hashes. With a block's number added, it is that of the block's checksum. */
  readonly seed: number;
  readonly bucketBits: number;
  /** Where the pairs and the buckets start, within what the blocks hold. */
  readonly pairsStart: number;
  readonly bucketsStart: number;
  /** The lines of the entries that `--add` has appended since. */
  readonly added: string;
}

/** Returns a text that changes with the size, the times or the inode of `file`. */
export function stampOf(file: Deno.FsFile): string {
  const { size, mtime, ctime, ino } = file.statSync();
  return JSON.stringify([size, mtime, ctime, ino]);
}

/** Returns a text that changes with those `settings` that decide how a file is read. */
export function optionsOf({ separator, encoding, skipBad }: Partial<Settings>): string {
  return JSON.stringify([separator, encoding, skipBad]);
}

/** Returns where the block numbered `block`, from 0, starts in the file. */
export function blockStart(block: number): number {
  return VERSION_LINE.length + block * (BLOCK_BYTES + NUMBER_BYTES);
}

/** Writes `summary` at the current position of `file`. */
export function writeSummary(file: Deno.FsFile, summary: Summary): void {
  const text = new TextBuffer();
  text.appendString(JSON.stringify(summary));
  const numbers = new DataView(new ArrayBuffer(2 * NUMBER_BYTES));
  numbers.setUint32(0, text.length, true);
  numbers.setInt32(NUMBER_BYTES, hashOf(text.view, 0, text.length, 0, 0), true);
  text.appendBytes(new Uint8Array(numbers.buffer));
  writeAll(file, text.contents());
}

/**
 * Returns the summary of the index `file`, and its `start`. Throws an `InputError` unless it is
 * whole, and for data with the given `stamp` that is read under `settings`.
 */
export function readSummary(
  file: Deno.FsFile,
  stamp: string,
  settings: Partial<Settings>,
): { summary: Summary; start: number } {
  if (new TextDecoder().decode(readAt(file, 0, VERSION_LINE.length)) !== VERSION_LINE) {
    throw new InputError("it is of another version");
  }
  const end = file.statSync().size - 2 * NUMBER_BYTES;
  const numbers = new DataView(readAt(file, end, 2 * NUMBER_BYTES).buffer);
  const length = numbers.getUint32(0, true);
  if (length > end) throw new InputError("it is truncated or damaged");
  const start = end - length;
  const summary: Summary = JSON.parse(readChecked(file, start, length, NUMBER_BYTES, 0).decode());
  if (summary.stamp !== stamp) throw new InputError("the data has changed");
  if (summary.options !== optionsOf(settings)) {
    throw new InputError("it was built with another --separator, --encoding or --skip-bad");
  }
  return { summary, start };
}

/**
 * Returns `length` bytes of `file` from `start`. Throws an `InputError` unless their checksum under
 * `seed` follows them, after a `gap` of so many bytes.
 */
export function readChecked(
  file: Deno.FsFile,
  start: number,
  length: number,
  gap: number,
  seed: number,
): TextBuffer {
  const text = new TextBuffer();
  text.appendBytes(readAt(file, start, length + gap + NUMBER_BYTES));
  text.length = length;
  if (hashOf(text.view, 0, length, seed, 0) === text.view.getInt32(length + gap, true)) return text;
  throw new InputError("a block of it fails its checksum");
}
