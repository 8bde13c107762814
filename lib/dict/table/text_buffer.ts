import { SPACE } from "../../common/bytes.ts";
import { formatBytes } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { MAX_BYTES_PER_UNIT, resized } from "../../common/memory.ts";
import { copy, findByte } from "./swar.ts";

/** Where a table and its text get their memory. */
export interface Allocator {
  /** Returns `size` zero bytes, at the start of a buffer of their own. */
  allocate(size: number): Uint8Array;
  /** Returns at least `size` bytes that start with `bytes`, which must not be used again. */
  enlarge(bytes: Uint8Array, size: number): Uint8Array;
}

/** The most bytes of text that one dictionary holds, since an address has 32 bits. */
export const MAX_TEXT_BYTES = 2 ** 32;

/** Ordinary arrays, which grow by doubling. */
export const PLAIN_ALLOCATOR: Allocator = {
  allocate: (size: number): Uint8Array => new Uint8Array(size),
  enlarge: (bytes: Uint8Array, size: number): Uint8Array =>
    resized(bytes, Math.max(size, Math.min(2 * bytes.length, MAX_TEXT_BYTES))),
};

const FIRST_BYTES = 64;
const SLACK_BYTES = 8;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * UTF-8 text that grows at its end. An index into it is an "address". There is always slack past
 * the end, which the loops of `swar.ts` need. The `append` methods make their own
 * room; the faster `putByte` uses room made earlier by `reserve`.
 */
export class TextBuffer {
  /** The storage, replaced as it grows. */
  bytes: Uint8Array = new Uint8Array(FIRST_BYTES);
  /** The same storage, for reading and writing dwords. */
  view: DataView = new DataView(this.bytes.buffer);
  /** The bytes in use. Lower it to drop the end of the text. */
  length = 0;
  #room = FIRST_BYTES - SLACK_BYTES;
  readonly #allocator: Allocator;

  /** Starts empty text that grows in memory from `allocator`. */
  constructor(allocator: Allocator = PLAIN_ALLOCATOR) {
    this.#allocator = allocator;
  }

  /** Makes room for `count` more bytes. Throws an `InputError` past the limit on text. */
  reserve(count: number): void {
    if (this.length + count > this.#room) this.#enlarge(this.length + count + SLACK_BYTES);
  }

  /** Adds the given `bytes`. */
  appendBytes(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** Adds the well-formed `text`. */
  appendString(text: string): void {
    this.reserve(text.length * MAX_BYTES_PER_UNIT);
    const { written } = encoder.encodeInto(text, this.bytes.subarray(this.length));
    this.length += written | 0; // as a float, it would have V8 hold every `length` as a float
  }

  /** Adds the bytes of `source` from `start` to `end`, and leaves room for one more. */
  append(source: TextBuffer, start: number, end: number): void {
    this.reserve(end - start + 1);
    copy(source.view, start, end, this.view, this.length);
    this.length += end - start;
  }

  /** Adds the bytes of `source` from `start` to `end`, and then the byte `terminator`. */
  appendField(source: TextBuffer, start: number, end: number, terminator: number): void {
    this.append(source, start, end);
    this.putByte(terminator);
  }

  /** Adds one `byte`. */
  putByte(byte: number): void {
    this.bytes[this.length++] = byte;
  }

  /** Returns the first address from `start` that holds no space. There must be one. */
  skipSpaces(start: number): number {
    while (this.bytes[start] === SPACE) start++;
    return start;
  }

  /** Returns where the text from `start` to `end` ends without its last spaces. */
  trimSpaces(start: number, end: number): number {
    while (end > start && this.bytes[end - 1] === SPACE) end--;
    return end;
  }

  /** Returns the first address from `start` that holds `byte`. There must be one. */
  find(byte: number, start: number): number {
    return findByte(this.view, start, byte);
  }

  /** Returns the text from `start` to `end` as a string. */
  decode(start = 0, end = this.length): string {
    return decoder.decode(this.bytes.slice(start, end));
  }

  /** Returns the bytes in use, without copying them. */
  contents(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }

  /** Moves to storage of at least `size` bytes. */
  #enlarge(size: number): void {
    if (size > MAX_TEXT_BYTES) {
      throw new InputError(`the dictionary is past the limit of ${formatBytes(MAX_TEXT_BYTES)}`);
    }
    this.bytes = this.#allocator.enlarge(this.bytes, size);
    this.view = new DataView(this.bytes.buffer, 0, this.bytes.length);
    this.#room = this.bytes.length - SLACK_BYTES;
  }
}

/** Returns the number of bytes in the UTF-8 sequence that starts with the byte `lead`. */
export function sequenceLength(lead: number): number {
  return lead < 0x80 ? 1 : Math.clz32(~lead << 24);
}

/** Returns the code point whose UTF-8 sequence starts at `at` of `bytes`. */
export function codePointAt(bytes: Uint8Array, at: number): number {
  const length = sequenceLength(bytes[at]);
  let code = bytes[at] & 0xff >> length;
  for (let i = 1; i < length; i++) code = code << 6 | bytes[at + i] & 0x3f;
  return code;
}
