/** Arithmetic on the bits of a 32-bit integer. Bit 0 is the lowest. */

/** Returns the index of the highest set bit of `word`, or -1 if there is none. */
export function highestBitIndex(word: number): number {
  return 31 - Math.clz32(word);
}

/** Returns `word` with only its lowest set bit, or 0 if there is none. */
export function lowestBit(word: number): number {
  return word & (0 - word);
}

/** Returns how many bits of `word` are set. */
export function popcount(word: number): number {
  word = (word - ((word >> 1) & 0x55555555)) | 0;
  word = (word & 0x33333333) + ((word >> 2) & 0x33333333);
  return Math.imul((word + (word >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}
