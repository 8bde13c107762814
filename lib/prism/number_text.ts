/** Numbers as text that the scanners read back to the very same doubles. */

import { LF, MINUS, ZERO } from "../common/bytes.ts";

/** The most bytes in a number and the separator after it: `-0.0000012345678901234567,`. */
const LONGEST_FIELD = 26;
const CHUNK_DIGITS = 9;
const CHUNK = 10 ** CHUNK_DIGITS;

/** Where rows are written until their length is known. */
let room = new Uint8Array(0);

/** Writes the finite `value` in the fewest digits that identify it; with an exponent from 2^53. */
export function formatValue(value: number): string {
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return value.toExponential();
  return Object.is(value, -0) ? "-0" : String(value);
}

/** Returns `numbers` as lines of `width` fields with the character `separator` between them. */
export function formatRows(
  numbers: Float64Array,
  width: number,
  separator: string,
): Uint8Array<ArrayBuffer> {
  if (room.length < numbers.length * LONGEST_FIELD) {
    room = new Uint8Array(numbers.length * LONGEST_FIELD);
  }
  const bytes = room, between = separator.charCodeAt(0);
  let end = 0;
  for (let at = 0; at < numbers.length;) {
    for (let field = 0; field < width; field++) {
      end = writeValue(numbers[at++], bytes, end);
      bytes[end++] = between;
    }
    bytes[end - 1] = LF;
  }
  return bytes.slice(0, end);
}

/** Writes what `formatValue` gives for `value` at `bytes[at]`, and returns where it ends. */
function writeValue(value: number, bytes: Uint8Array, at: number): number {
  if (!Number.isSafeInteger(value) || Object.is(value, -0)) {
    const text = formatValue(value);
    for (let i = 0; i < text.length; i++) bytes[at++] = text.charCodeAt(i);
    return at;
  }
  if (value < 0) bytes[at++] = MINUS;
  const magnitude = Math.abs(value);
  if (magnitude < CHUNK) return writeDigits(magnitude | 0, 1, bytes, at);
  const low = magnitude % CHUNK;
  at = writeDigits(((magnitude - low) / CHUNK) | 0, 1, bytes, at);
  return writeDigits(low | 0, CHUNK_DIGITS, bytes, at);
}

/** Writes `whole`, below 10^9, in at least `least` digits at `bytes[at]`; returns where it ends. */
function writeDigits(whole: number, least: number, bytes: Uint8Array, at: number): number {
  let digits = 1;
  for (let bound = 10; bound <= whole; bound *= 10) digits++;
  const end = at + Math.max(digits, least);
  for (let i = end - 1; i >= at; i--) {
    const rest = (whole / 10) | 0;
    bytes[i] = ZERO + whole - 10 * rest;
    whole = rest;
  }
  return end;
}
