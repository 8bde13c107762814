import { formatBytes } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { firstFlagged, flagBelow, flagEqual, LF, QUAD, SPACE } from "./bytes.ts";
import { type Memory, MOST_TEXT_BYTES, PLAIN_MEMORY } from "./memory.ts";

const FIRST_BYTES = 64;
const SLACK_BYTES = 2 * QUAD;
const MOST_BYTES_PER_UNIT = 3; // in UTF-8, for one UTF-16 code unit
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * UTF-8 text that grows at its end. An index into it is an "address". There is always slack past
 * the end, so a quad may be read or written at any address. The `append` methods make their own
 * room; the faster `put` methods use room made earlier by `reserve`.
 */
export class TextBuffer {
  /** The storage, replaced as it grows. */
  bytes: Uint8Array = new Uint8Array(FIRST_BYTES);
  /** The same storage, for reading and writing quads. */
  view: DataView = new DataView(this.bytes.buffer);
  /** The bytes in use. Lower it to drop the end of the text. */
  length = 0;
  #room = FIRST_BYTES - SLACK_BYTES;
  readonly #memory: Memory;

  /** Starts empty text that grows in `memory`. */
  constructor(memory: Memory = PLAIN_MEMORY) {
    this.#memory = memory;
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
    this.reserve(text.length * MOST_BYTES_PER_UNIT);
    this.length += encoder.encodeInto(text, this.bytes.subarray(this.length)).written;
  }

  /** Adds the bytes of `source` from `start` to `end`, and leaves room for one more. */
  append(source: TextBuffer, start: number, end: number): void {
    this.reserve(end - start + 1);
    const from = source.view, to = this.view, shift = this.length - start;
    for (let at = start; at < end; at += QUAD) {
      to.setInt32(at + shift, from.getInt32(at, true), true);
    }
    this.length = end + shift;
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

  /**
   * Adds `source` from `start` to its next `special` byte, LF or byte below LF, such as a tab.
   * Returns the address of that byte. There must be one.
   */
  putUntilSpecial(source: TextBuffer, start: number, special: number): number {
    const from = source.view, to = this.view, shift = this.length - start;
    for (let at = start;; at += QUAD) {
      const quad = from.getInt32(at, true);
      to.setInt32(at + shift, quad, true);
      const flags = flagBelow(quad, LF + 1) | flagEqual(quad, special);
      if (flags === 0) continue;
      const end = at + firstFlagged(flags);
      this.length = end + shift;
      return end;
    }
  }

  /** Adds `source` from `start` to its next LF or `stop`, and returns the address of that. */
  putUntil(source: TextBuffer, start: number, stop: number): number {
    for (let at = start;; at++) {
      at = this.putUntilSpecial(source, at, stop);
      const byte = source.bytes[at];
      if (byte === stop || byte === LF) return at;
      this.putByte(byte);
    }
  }

  /** Drops spaces from the end of the text, but none before the address `floor`. */
  trimEnd(floor: number): void {
    while (this.length > floor && this.bytes[this.length - 1] === SPACE) this.length--;
  }

  /** Returns the first address from `start` that holds no space. There must be one. */
  skipSpaces(start: number): number {
    while (this.bytes[start] === SPACE) start++;
    return start;
  }

  /** Returns the first address from `start` that holds `byte`. There must be one. */
  find(byte: number, start: number): number {
    for (let at = start;; at += QUAD) {
      const flags = flagEqual(this.view.getInt32(at, true), byte);
      if (flags !== 0) return at + firstFlagged(flags);
    }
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
    if (size > MOST_TEXT_BYTES) {
      throw new InputError(`the dictionary is past the limit of ${formatBytes(MOST_TEXT_BYTES)}`);
    }
    this.bytes = this.#memory.enlarge(this.bytes, size);
    this.view = new DataView(this.bytes.buffer, 0, this.bytes.length);
    this.#room = this.bytes.length - SLACK_BYTES;
  }
}
