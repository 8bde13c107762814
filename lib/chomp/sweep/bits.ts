/**
 * Bitsets held in an `Int32Array`, lowest bit first. The unused bits of a word are ones, so a set
 * with no zero is one whose words all equal `FULL`. The `| 0` on sums in the hot loops spares the
 * compiled code an overflow check. It is left out wherever an index may pass 2^31.
 */

/** The bits in a word. */
export const WORD_BITS = 32;

/** A word of ones. */
export const FULL = -1;

/** Returns the lowest zero of `word`, which must have one, as a word with only that bit set. */
export function lowestZero(word: number): number {
  return ~word & (word + 1 | 0);
}

/** Returns a word with ones above bit `index`, which is taken modulo 32. */
export function onesAbove(index: number): number {
  return -2 << index;
}

/** Tells whether the `count` words of `words` from `at` are all ones. */
export function allOnes(words: Int32Array, at: number, count: number): boolean {
  while (count > 0 && ~words[at + count - 1] === 0) count--;
  return count === 0;
}

/** Writes at `to` the OR of the `count` words at `a`, `b` and `c`. Tells whether it has no zero. */
export function unite(
  words: Int32Array,
  to: number,
  a: number,
  b: number,
  c: number,
  count: number,
): boolean {
  let all = FULL;
  for (let i = 0; i < count; i++) all &= words[to + i] = words[a + i] | words[b + i] | words[c + i];
  return all === FULL;
}

/** Returns the 32 bits of `words` that start at bit `shift`, 0 to 31, of the word `at`. */
export function readWord(words: Int32Array, at: number, shift: number): number {
  return words[at] >>> shift | words[at + 1] << 1 << (31 - shift);
}

/**
 * Extends the bitset that starts at the word `base` by copying `count` bits, at least one, from
 * its bit `from` to its bit `to`, which is past them. Pads the last word with ones.
 */
export function appendBits(
  words: Int32Array,
  base: number,
  from: number,
  to: number,
  count: number,
): void {
  const lastBit = to + count - 1;
  const last = base + Math.floor(lastBit / WORD_BITS);
  let source = base + Math.floor(from / WORD_BITS);
  let target = base + Math.floor(to / WORD_BITS);
  const fromShift = from & 31;
  const toShift = to & 31;
  if ((fromShift | toShift) === 0 && last - target > 32) {
    words.copyWithin(target, source, source + last - target + 1);
  } else {
    const kept = words[target] & ~(-1 << toShift);
    words[target] = kept | readWord(words, source, fromShift) << toShift;
    const consumed = fromShift + 32 - toShift;
    source += consumed >> 5;
    while (target < last) words[++target] = readWord(words, source++, consumed & 31);
  }
  words[last] |= onesAbove(lastBit);
}
