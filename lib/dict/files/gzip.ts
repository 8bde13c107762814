/** Compressed files: gzip, and dictzip, which is gzip in chunks that inflate on their own. */

import { constants, gunzipSync, inflateRawSync } from "node:zlib";
import { describeFailure } from "../../cli/failure.ts";
import { InputError } from "../../common/input_error.ts";
import { readAll, readAt } from "./disk.ts";

/** Bytes that are fetched in chunks, all but the last of `chunkBytes`. */
export interface Chunks {
  readonly size: number;
  readonly chunkBytes: number;
  /** Returns the chunk at `index`, from 0. */
  chunk(index: number): Uint8Array;
}

const FLAG = { headerCrc: 2, extra: 4, name: 8, comment: 16 } as const;
const MAX_HEADER_BYTES = 1 << 17;
const TRAILER_BYTES = 8; // a checksum, and the size modulo 2^32
const PLAIN_CHUNK_BYTES = 1 << 16;

/** Returns the contents of the gzip `file`. */
export function gunzip(file: Deno.FsFile): Uint8Array {
  return inflating(() => gunzipSync(readAll(file)));
}

/**
 * Returns the chunks of the contents of `file`, which `isCompressed` by dictzip or gzip, or is not.
 */
export function chunksOf(file: Deno.FsFile, isCompressed: boolean): Chunks {
  const fileSize = file.statSync().size;
  if (!isCompressed) {
    const chunk = (index: number): Uint8Array => {
      const start = index * PLAIN_CHUNK_BYTES;
      return readAt(file, start, Math.min(PLAIN_CHUNK_BYTES, fileSize - start));
    };
    return { size: fileSize, chunkBytes: PLAIN_CHUNK_BYTES, chunk };
  }
  const table = chunkTable(readAt(file, 0, Math.min(fileSize, MAX_HEADER_BYTES)));
  if (!table) {
    const whole = gunzip(file);
    return { size: whole.length, chunkBytes: whole.length, chunk: () => whole };
  }
  const { chunkBytes, starts } = table, count = starts.length - 1;
  if (starts[count] + TRAILER_BYTES > fileSize) throw new InputError("it is truncated");
  const sizeField = new DataView(readAt(file, fileSize - 4, 4).buffer).getUint32(0, true);
  const size = count * chunkBytes - ((count * chunkBytes - sizeField) >>> 0);
  if (size < (count - 1) * chunkBytes) throw new InputError("it is truncated or damaged");
  const options = { finishFlush: constants.Z_SYNC_FLUSH, chunkSize: chunkBytes + 64 };
  const chunk = (index: number): Uint8Array => {
    const packed = readAt(file, starts[index], starts[index + 1] - starts[index]);
    const bytes = inflating(() => inflateRawSync(packed, options));
    if (bytes.length === Math.min(chunkBytes, size - index * chunkBytes)) return bytes;
    throw new InputError(`it is damaged: chunk ${index + 1} has the wrong length`);
  };
  return { size, chunkBytes, chunk };
}

/**
 * Returns what the "RA" field of the gzip `header` says, if it has one: the inflated size of a
 * chunk, and where in the file each starts and the last ends. All its numbers have 16 bits:
 *
 *     R A  length  version  chunk size  chunk count  compressed size...
 */
function chunkTable(header: Uint8Array): { chunkBytes: number; starts: number[] } | undefined {
  const flags = header[3], number = (at: number): number => header[at] | header[at + 1] << 8;
  if (number(0) !== 0x8b1f || (flags & FLAG.extra) === 0) return;
  const extraEnd = 12 + number(10);
  let field = 12, start = extraEnd;
  while (field < extraEnd && number(field) !== 0x4152) field += 4 + number(field + 2);
  if (field >= extraEnd || number(field + 4) !== 1) return;
  if (flags & FLAG.name) start = header.indexOf(0, start) + 1;
  if (flags & FLAG.comment) start = header.indexOf(0, start) + 1;
  const starts = [flags & FLAG.headerCrc ? start + 2 : start];
  for (let i = 0; i < number(field + 8); i++) starts.push(starts[i] + number(field + 10 + 2 * i));
  return { chunkBytes: number(field + 6), starts };
}

/** Returns what `inflate` returns, and explains a failure of zlib. */
function inflating(inflate: () => Uint8Array): Uint8Array {
  try {
    const { buffer, byteOffset, length } = inflate();
    return new Uint8Array(buffer, byteOffset, length); // a Buffer's methods are slower
  } catch (error) {
    if (error instanceof RangeError) throw error;
    throw new InputError(`it is truncated, damaged or not gzip (${describeFailure(error)})`);
  }
}
