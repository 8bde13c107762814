/**
 * Bitsets held in an `Int32Array`, lowest bit first. The unused bits of a word are ones, so a set
 * with no zero is one whose words are all -1.
 *
 * The hot loops of the sweep are written for V8's compiler. They spell out 32 and -1, since it does
 * not fold an imported constant. They name their arrays in local constants, so that it builds in
 * the addresses. `| 0` on a sum spares it an overflow check. An index past `MAX_INDEX` makes it
 * give up, so words that far into an array are reached through a view that starts near them.
 */

/** The greatest index that compiled code can use. */
export const MAX_INDEX = 2 ** 31 - 1;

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
  let all = -1;
  for (let i = 0; i < count; i++) all &= words[to + i] = words[a + i] | words[b + i] | words[c + i];
  return all === -1;
}

/** Returns the 32 bits of `words` that start at bit `shift`, 0 to 31, of the word `at`. */
export function readWord(words: Int32Array, at: number, shift: number): number {
  return words[at] >>> shift | words[at + 1] << 1 << (31 - shift);
}

/** ORs into `count` words of `target` at `to` the bits of `source` from bit `shift` of `from`. */
export function orBits(
  target: Int32Array,
  to: number,
  source: Int32Array,
  from: number,
  shift: number,
  count: number,
): void {
  for (let i = 0; i < count; i++) target[to + i] |= readWord(source, from + i, shift);
}

/** Copies `count` words of `words` from `from` to `to`, which is past them. */
export function copyWords(words: Int32Array, from: number, to: number, count: number): void {
  if (count > 32) words.copyWithin(to, from, from + count);
  else for (let i = 0; i < count; i++) words[to + i] = words[from + i];
}

/**
 * Extends a bitset in `words` by copying `count` bits, at least one, from `fromBit` bits past the
 * word `from` to `toBit` bits past the word `to`, which is later. Pads the last word with ones.
 */
export function appendBits(
  words: Int32Array,
  from: number,
  fromBit: number,
  to: number,
  toBit: number,
  count: number,
): void {
  const lastBit = toBit + count - 1 | 0;
  const last = to + (lastBit >> 5);
  let target = to + (toBit >> 5);
  const kept = words[target] & ~(-1 << toBit);
  words[target] = kept | readWord(words, from + (fromBit >> 5), fromBit & 31) << toBit;
  const nextBit = fromBit + 32 - (toBit & 31) | 0;
  let source = from + (nextBit >> 5);
  while (target < last) words[++target] = readWord(words, source++, nextBit & 31);
  words[last] |= onesAbove(lastBit);
}
