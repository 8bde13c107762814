/**
 * The innermost loops, which take text four bytes at a time: SWAR, or "SIMD within a register".
 * Each may touch up to four bytes past the end of its range.
 *
 * A "dword" is four bytes read as one little-endian integer. A test of it returns "flags": the top
 * bit of each byte that passes. Bytes after the first that passes may be flagged wrongly.
 *
 *     text                  H    e    TAB  h
 *     dword                  0x68_09_65_48
 *     flagBelow(dword, 11)   0x00_80_00_00      firstFlagged gives 2
 */

import * as bits from "../../common/bits.ts";
import * as bytes from "../../common/bytes.ts";
import * as random from "../../common/random.ts";

// V8 compiles a module's own constants into its code, but fetches an import at every use.
const { mix32 } = random;
const { BAR, CR, LF } = bytes;
const { highestBitIndex, lowestBit } = bits;

const DWORD = 4;
const ONES = 0x01010101;
const TOP_BITS = 0x80808080 | 0;
const CASE_BITS = 0x20202020;
const ALL_BITS = -1;
const BAR_TO_TOP = (0x80 - BAR) * ONES; // added to a byte from the bar up, it sets the top bit

/** A kind of byte: the bar and all above it, which takes in everything that is not ASCII. */
export const UNUSUAL = TOP_BITS;
/** A kind of byte: those without the bit of lower case, which takes in "A" to "Z". */
export const CAPITALS = CASE_BITS;
/** The kind of every byte. */
export const ANY_BYTE = 1;

/**
 * Hashes `text` from `start` to `end` under the 32-bit integer `seed`. Each dword is scrambled whole
 * into the state, so a change in one cannot be undone in the next without knowing the seed. The
 * result is odd, but 0 if the text has one of the kinds of byte that are united in `refuse`.
 */
export function hashOf(
  text: DataView,
  start: number,
  end: number,
  seed: number,
  refuse: number,
): number {
  let state = seed, high = 0, lower = ALL_BITS;
  let at = start;
  for (; at + DWORD <= end; at += DWORD) {
    const dword = text.getInt32(at, true);
    state = mix32(state ^ dword);
    high |= dword | (dword + BAR_TO_TOP);
    lower &= dword;
  }
  const endMark = 1 << ((end - at) << 3); // tells "a" from "a\0"
  const tail = text.getInt32(at, true) & (endMark - 1);
  high |= tail | (tail + BAR_TO_TOP);
  lower &= tail | -endMark;
  const kinds = (high & TOP_BITS) | (~lower & CASE_BITS) | ANY_BYTE;
  return (kinds & refuse) === 0 ? mix32(state ^ tail ^ endMark) | 1 : 0;
}

/** Tells whether `a` from `start` to `end` equals as many bytes of `b` from `other`. */
export function bytesEqual(
  a: DataView,
  start: number,
  end: number,
  b: DataView,
  other: number,
): boolean {
  const shift = other - start;
  let at = start;
  for (; at + DWORD <= end; at += DWORD) {
    if (a.getInt32(at, true) !== b.getInt32(at + shift, true)) return false;
  }
  return keepFirst(a.getInt32(at, true) ^ b.getInt32(at + shift, true), end - at) === 0;
}

/** Returns the first address of `text` from `start` that holds `byte`. There must be one. */
export function findByte(text: DataView, start: number, byte: number): number {
  for (let at = start;; at += DWORD) {
    const flags = flagEqual(text.getInt32(at, true), byte);
    if (flags !== 0) return at + firstFlagged(flags);
  }
}

/** Copies `from`, between `start` and `end`, into `to` at `target`. */
export function copy(
  from: DataView,
  start: number,
  end: number,
  to: DataView,
  target: number,
): void {
  const shift = target - start;
  for (let at = start; at < end; at += DWORD) {
    to.setInt32(at + shift, from.getInt32(at, true), true);
  }
}

/** Returns the first address of `text` from `start` that holds an LF, a tab or a lower byte. */
export function findControl(text: DataView, start: number): number {
  for (let at = start;; at += DWORD) {
    const flags = flagBelow(text.getInt32(at, true), LF + 1);
    if (flags !== 0) return at + firstFlagged(flags);
  }
}

/** Returns the first address of `text` from `start` that holds `mark`, a CR or a lower byte. */
export function findMarkOrControl(text: DataView, start: number, mark: number): number {
  for (let at = start;; at += DWORD) {
    const dword = text.getInt32(at, true);
    const flags = flagBelow(dword, CR + 1) | flagEqual(dword, mark);
    if (flags !== 0) return at + firstFlagged(flags);
  }
}

/** Flags the bytes of `dword` that are less than `bound`, which is at most 128. */
const flagBelow = (dword: number, bound: number): number =>
  (dword - Math.imul(bound, ONES)) & ~dword & TOP_BITS;

/** Flags the bytes of `dword` that equal `byte`. */
const flagEqual = (dword: number, byte: number): number =>
  flagBelow(dword ^ Math.imul(byte, ONES), 1);

/** Returns the place, 0 to 3, of the first byte flagged in the non-zero `flags`. */
const firstFlagged = (flags: number): number => highestBitIndex(lowestBit(flags)) >> 3;

/** Returns `dword` with all but its first `count` bytes, 0 to 3, cleared. */
const keepFirst = (dword: number, count: number): number => dword & ~(-1 << (count << 3));
