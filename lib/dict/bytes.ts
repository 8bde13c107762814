/**
 * Named bytes, and tests of four bytes at once. A "quad" is four bytes read as one little-endian
 * integer. A test returns "flags": the top bit of each byte that passes. With a tab as `\t`:
 *
 *     text                  H    e    \t   h
 *     quad                  0x68_09_65_48
 *     flagBelow(quad, 11)   0x00_80_00_00      firstFlagged gives 2
 *
 * Bytes after the first that passes may be flagged wrongly, so only the first flag has meaning.
 */

export const TAB = 0x09;
export const LF = 0x0a;
export const SPACE = 0x20;
export const QUOTE = 0x22;
export const HASH_SIGN = 0x23;
export const BACKSLASH = 0x5c;
export const BAR = 0x7c;

/** The bytes in a quad. */
export const QUAD = 4;

const ONES = 0x01010101;
const TOP_BITS = 0x80808080 | 0;

/** Flags the bytes of `quad` that are less than `bound`, which is at most 128. */
export function flagBelow(quad: number, bound: number): number {
  return (quad - Math.imul(bound, ONES)) & ~quad & TOP_BITS;
}

/** Flags the bytes of `quad` that equal `byte`. */
export function flagEqual(quad: number, byte: number): number {
  return flagBelow(quad ^ Math.imul(byte, ONES), 1);
}

/** Flags the bytes of `quad` that are not ASCII. */
export function flagNonAscii(quad: number): number {
  return quad & TOP_BITS;
}

/** Flags the bytes of `quad` from "A" to "Z". It must hold only ASCII. */
export function flagCapitals(quad: number): number {
  const fromA = quad + Math.imul(0x80 - 0x41, ONES);
  const pastZ = quad + Math.imul(0x80 - 0x5b, ONES);
  return fromA & ~pastZ & TOP_BITS;
}

/** Returns the place, 0 to 3, of the first byte flagged in the non-zero `flags`. */
export function firstFlagged(flags: number): number {
  return (31 - Math.clz32(flags & -flags)) >> 3;
}

/** Returns `quad` with all but its first `count` bytes, 0 to 3, cleared. */
export function keepFirst(quad: number, count: number): number {
  return quad & ((1 << (count << 3)) - 1);
}

/** Tells whether `byte` continues a UTF-8 character, rather than starting one. */
export function isContinuation(byte: number): boolean {
  return (byte & 0xc0) === 0x80;
}
