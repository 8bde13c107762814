/** Input as blocks of whole lines, still in bytes. */

import { CR, indexOfByte, LF } from "../common/bytes.ts";
import { formatBytes } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { resized } from "../common/memory.ts";
import { describeFailure } from "./failure.ts";
import type { Input, Source } from "./io.ts";

/** The most bytes in one line of any input. */
export const MAX_LINE_BYTES = 16 << 20;

const BLOCK_BYTES = 1 << 18;
/** How long to wait for a signal at the end of the input: after a line end, and within a line. */
const SIGNAL_WAIT_MS = { whole: 0, unfinished: 20 } as const;
/** Nobody has interrupted an input that ends this soon, so it is spared the loading of timers. */
const TOO_SOON_MS = 100;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf] as const;

/**
 * Reads `source` once and yields blocks of whole lines as soon as they arrive. Every line ends in
 * one LF, whether it came with LF, CRLF, CR or nothing, and a leading UTF-8 byte-order mark is
 * dropped. A block is valid only until the next is asked for.
 */
export function* lineBlocks(source: Source): Generator<Uint8Array, void> {
  for (const lines = new LineBuffer(BLOCK_BYTES); !lines.hasEnded;) {
    const room = lines.makeRoom();
    let count;
    try {
      count = source.readSync(room);
    } catch (error) {
      throw readFailure(error);
    }
    const block = lines.accept(count);
    if (block) yield block;
  }
}

/**
 * Yields the `lineBlocks` of `input` without blocking this thread. Once `signal` is aborted it
 * ends, even while the input is silent, and drops a line that is unfinished.
 */
export async function* lineBlocksUntil(
  input: Input,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array, void> {
  const start = performance.now();
  let cancel = (): void => {};
  signal.addEventListener("abort", () => cancel());
  // Each read costs a trip to another thread, so they are larger.
  for (const lines = new LineBuffer(2 * BLOCK_BYTES); !lines.hasEnded && !signal.aborted;) {
    const count = await new Promise<number | null>((resolve, reject) => {
      cancel = (): void => resolve(0);
      input.read(lines.makeRoom()).then(resolve, (error) => reject(readFailure(error)));
    });
    // Ctrl-C also ends the command before this one, and that end of input can overtake the signal.
    if (count === null && performance.now() - start > TOO_SOON_MS) {
      const wait = SIGNAL_WAIT_MS[lines.isWithinLine ? "unfinished" : "whole"];
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
    const block = lines.accept(signal.aborted ? count ?? 0 : count);
    if (block) yield block;
  }
}

/** Cuts the bytes that are read into it at the ends of lines. */
class LineBuffer {
  /** Whether the end of the input has been accepted. */
  hasEnded = false;
  #bytes: Uint8Array;
  /** Where the unfinished line starts and ends. */
  #start = 0;
  #end = 0;
  #atFirstLine = true;
  #afterCr = false;

  /** Whether it holds an unfinished line. */
  get isWithinLine(): boolean {
    return this.#end > this.#start;
  }

  /** Starts with room for `length` bytes. */
  constructor(length: number) {
    this.#bytes = new Uint8Array(length);
  }

  /** Drops the last block, and returns the place to read into. Refuses a line that is too long. */
  makeRoom(): Uint8Array {
    if (this.#start > 0) this.#bytes.copyWithin(0, this.#start, this.#end);
    this.#end -= this.#start;
    this.#start = 0;
    if (this.#end > MAX_LINE_BYTES) {
      throw new InputError(`a line is longer than the limit of ${formatBytes(MAX_LINE_BYTES)}`);
    }
    if (this.#end === this.#bytes.length) {
      this.#bytes = resized(this.#bytes, Math.min(2 * this.#end, MAX_LINE_BYTES + 1));
    }
    return this.#bytes.subarray(this.#end);
  }

  /** Takes the `count` bytes just read, or null at the end, and returns any lines they finish. */
  accept(count: number | null): Uint8Array | undefined {
    const bytes = this.#bytes, held = this.#end;
    this.hasEnded = count === null;
    if (this.hasEnded && held === 0) return;
    if (this.hasEnded) bytes[held] = LF;
    const arrived = bytes.subarray(held, held + (count ?? 1));
    const endsInCr = arrived.at(-1) === CR;
    const fresh = unifyLineEnds(arrived, this.#afterCr);
    this.#afterCr = endsInCr;
    this.#end += fresh.length;
    const lastEnd = fresh.lastIndexOf(LF);
    if (lastEnd < 0) return;
    const marked = this.#atFirstLine && BYTE_ORDER_MARK.every((byte, i) => bytes[i] === byte);
    this.#atFirstLine = false;
    this.#start = held + lastEnd + 1;
    return bytes.subarray(marked ? BYTE_ORDER_MARK.length : 0, this.#start);
  }
}

/** Returns the `InputError` that explains the `error` of a read. */
function readFailure(error: unknown): InputError {
  if (error instanceof InputError) return error;
  return new InputError(`cannot read the input: ${describeFailure(error)}`);
}

/**
 * Rewrites CRLF and CR in `bytes` as LF, in place, and returns the part still in use. `afterCr`
 * says that the byte just before them was a CR.
 */
function unifyLineEnds(bytes: Uint8Array, afterCr: boolean): Uint8Array {
  if (!afterCr && indexOfByte(bytes, CR) < 0) return bytes;
  const end = bytes.length;
  const cr = CR; // V8 fetches an import at every use
  let length = 0;
  for (let at = afterCr && bytes[0] === LF ? 1 : 0; at < end; at++) {
    for (let byte; at < end && (byte = bytes[at]) !== cr; at++) bytes[length++] = byte;
    if (at === end) break;
    bytes[length++] = LF;
    if (at + 1 < end && bytes[at + 1] === LF) at++;
  }
  return bytes.subarray(0, length);
}
