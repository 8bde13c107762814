/** Line input: whole lines as bytes for the hot paths, and as text for everything else. */

import { Buffer } from "node:buffer";
import { formatBytes } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { resized } from "../common/memory.ts";
import { describeFailure } from "./failure.ts";
import type { Source } from "./io.ts";

/** The most bytes in one line of any input. */
export const MAX_LINE_BYTES = 16 << 20;

const BLOCK_BYTES = 1 << 18;
const SEARCH_BYTES = 1 << 16; // a longer string would be given fresh pages, which cost more
const LF = 10;
const CR = 13;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf] as const;

/** One line of text, without its line end. */
export interface Line {
  readonly text: string;
  /** Counted from 1. */
  readonly number: number;
}

/**
 * Reads `source` once and yields blocks of whole lines as soon as they arrive. Every line ends in
 * one LF, whether it came with LF, CRLF, CR or nothing, and a leading UTF-8 byte-order mark is
 * dropped. A block is valid only until the next is asked for.
 */
export function* lineBlocks(source: Source): Generator<Uint8Array, void> {
  let buffer = new Uint8Array(BLOCK_BYTES);
  let held = 0; // the length of the unfinished line at the start of the buffer
  let atStart = true;
  let afterCr = false;
  for (let ended = false; !ended;) {
    if (held === buffer.length) buffer = enlarge(buffer);
    const count = read(source, buffer.subarray(held));
    ended = count === null;
    if (ended && held === 0) return;
    if (ended) buffer[held] = LF;
    const arrived = buffer.subarray(held, held + (count ?? 1));
    const endsInCr = arrived.at(-1) === CR;
    const fresh = unifyLineEnds(arrived, afterCr);
    afterCr = endsInCr;
    const lastEnd = fresh.lastIndexOf(LF);
    const end = held + fresh.length;
    const whole = lastEnd < 0 ? 0 : held + lastEnd + 1;
    if (whole > 0) {
      const marked = atStart && BYTE_ORDER_MARK.every((byte, i) => buffer[i] === byte);
      atStart = false;
      yield buffer.subarray(marked ? BYTE_ORDER_MARK.length : 0, whole);
      buffer.copyWithin(0, whole, end);
    }
    held = end - whole;
  }
}

/** Yields the lines of each of the `lineBlocks` of `source`, decoded as UTF-8, blank or not. */
export function* textBlocks(source: Source): Generator<Line[], void> {
  const decoder = new TextDecoder();
  let number = 0;
  for (const block of lineBlocks(source)) {
    const texts = decoder.decode(block.subarray(0, -1)).split("\n");
    yield texts.map((text) => ({ text, number: ++number }));
  }
}

/** Yields each line of `source`, decoded as UTF-8, blank or not. */
export function* textLines(source: Source): Generator<Line, void> {
  for (const block of textBlocks(source)) yield* block;
}

/** Reads from `source` into `buffer`, as `Source.readSync` does, explaining any failure. */
function read(source: Source, buffer: Uint8Array): number | null {
  try {
    return source.readSync(buffer);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`cannot read the input: ${describeFailure(error)}`);
  }
}

/** Returns a longer copy of `buffer`, which one unfinished line fills, or refuses that line. */
function enlarge(buffer: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer> {
  if (buffer.length > MAX_LINE_BYTES) {
    throw new InputError(`a line is longer than the limit of ${formatBytes(MAX_LINE_BYTES)}`);
  }
  return resized(buffer, Math.min(buffer.length * 2, MAX_LINE_BYTES + 1));
}

/**
 * Rewrites CRLF and CR in `bytes` as LF, in place, and returns the part still in use. `afterCr`
 * says that the byte just before them was a CR.
 */
function unifyLineEnds(bytes: Uint8Array, afterCr: boolean): Uint8Array {
  if (!afterCr && !holdsCr(bytes)) return bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const end = bytes.length;
  let length = 0;
  for (let at = afterCr && bytes[0] === LF ? 1 : 0; at < end;) {
    for (; at + 4 <= end && !anyIsCr(view.getInt32(at, true)); at += 4, length += 4) {
      view.setInt32(length, view.getInt32(at, true), true);
    }
    while (at < end && bytes[at] !== CR) bytes[length++] = bytes[at++];
    if (at === end) break;
    bytes[length++] = LF;
    at += at + 1 < end && bytes[at + 1] === LF ? 2 : 1;
  }
  return bytes.subarray(0, length);
}

/** Tells whether any of the four bytes of the integer `quad` is a CR. */
function anyIsCr(quad: number): boolean {
  const zeroAtCr = quad ^ 0x0d0d0d0d;
  return ((zeroAtCr - 0x01010101) & ~zeroAtCr & 0x80808080) !== 0;
}

/** Tells whether `bytes` hold a CR. Strings are searched several times faster than arrays. */
function holdsCr(bytes: Uint8Array): boolean {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = 0; at < buffer.length; at += SEARCH_BYTES) {
    if (buffer.toString("latin1", at, at + SEARCH_BYTES).includes("\r")) return true;
  }
  return false;
}
