/** The ASCII codes that have a meaning in an input file, and finding them. */

import type { Buffer } from "node:buffer";

export const TAB = 0x09;
export const LF = 0x0a;
export const CR = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const HASH_SIGN = 0x23;
export const PERCENT = 0x25;
export const PLUS = 0x2b;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const POINT = 0x2e;
export const ZERO = 0x30;
export const SEMICOLON = 0x3b;
export const BACKSLASH = 0x5c;
export const BAR = 0x7c;

const SEARCH_BYTES = 1 << 16; // a longer string would be given fresh pages, which cost more
const MIN_STRING_SEARCH_BYTES = 1 << 15;

/**
 * Returns the first index of `byte` in `bytes`, or -1. A long array is searched as strings, which is
 * several times as fast. That takes the global `Buffer`, which unlike an import of it adds nothing
 * to start-up; the versions of Deno that lack it are slow to make such strings anyway.
 */
export function indexOfByte(bytes: Uint8Array, byte: number): number {
  const buffer = bytes.length >= MIN_STRING_SEARCH_BYTES &&
    (globalThis as { Buffer?: typeof Buffer }).Buffer?.from(
      bytes.buffer,
      bytes.byteOffset,
      bytes.length,
    );
  if (!buffer) return bytes.indexOf(byte);
  for (let at = 0; at < buffer.length; at += SEARCH_BYTES) {
    const found = buffer.toString("latin1", at, at + SEARCH_BYTES).indexOf(
      String.fromCharCode(byte),
    );
    if (found >= 0) return at + found;
  }
  return -1;
}
