/**
 * The shadow of a line: given the lines before it and its own length, the ways to finish the
 * position in which some cut of that line reaches a loser. It is a bitset over the later lines.
 *
 * Here is the shadow of the first of three lines, as that line lengthens. `L` is a loser, which
 * joins the shadow of every longer first line, and `x` is in the shadow.
 *
 *     other lines   00 | 10 11 | 20 21 22 | 30 31 32 33
 *     first is 1     L |  .  .
 *     first is 2     x |  L  . |  .  L  .                    210 and 221 lose
 *     first is 3     x |  x  L |  L  x  . |  .  x  .  .      311 and 320 lose
 *                                    '----------^
 *
 * A loser marks one bit directly: 321 wins by a cut to 221. But that cut also clips a second line
 * of 3, so 331 wins by it too. In general a position with lines at the new length is in the shadow
 * exactly when its clip to one less is. So a shadow grows by copying bits from its own end.
 *
 * That copy is about half of the shadow on a square board. When the line has reached its limit,
 * nothing more will be added, and the copy is deferred: the shadow is read as it stands until the
 * next line reaches the limit too, and is then folded into that line's shadow.
 */

import { appendBits, copyWords, MAX_INDEX, orBits } from "./bits.ts";
import type { Layout } from "./layout.ts";

/**
 * Extends the shadow in `words` at `base`, over the lines from `depth` on, to the positions whose
 * first line has `length`. Those with the same number of lines at `length` are adjacent, and so
 * are their clips to `length - 1`: one copy for each number.
 */
export function growShadow(
  layout: Layout,
  words: Int32Array,
  base: number,
  depth: number,
  length: number,
): void {
  const { bounds, leafTop } = layout;
  let line = depth;
  let from = base;
  let to = base;
  // Past the leaves, both parts start on a word.
  for (; bounds[line] >= length && length - 1 > leafTop[line]; line++) {
    from += layout.words(line, length - 2);
    to += layout.words(line, length - 1);
    copyWords(words, from, to, layout.words(line + 1, length - 1));
  }
  for (let fromBit = 0, toBit = 0; bounds[line] >= length; line++) {
    fromBit += layout.offset(line, length - 1) | 0;
    toBit += layout.offset(line, length) | 0;
    appendBits(words, from, fromBit, to, toBit, layout.extent(line + 1, length - 1) | 0);
  }
}

/**
 * Tells whether a shadow over the lines from `depth` on can do without its growth to `limit`. A
 * leaf needs all its bits at once, and the last three lines have too little to gain.
 */
export function canDefer(layout: Layout, depth: number, limit: number): boolean {
  return limit > layout.leafTop[depth] && limit <= layout.bounds[depth] && depth < layout.lines - 3;
}

/**
 * Adds to `shadow`, that of line `depth` at `limit`, what the shadow at `deferred` from the line
 * above says of that length: its part for `limit - 1`. Both are in `words`, `shadow` the later.
 */
export function foldShadow(
  layout: Layout,
  words: Int32Array,
  shadow: number,
  deferred: number,
  depth: number,
  limit: number,
): void {
  const offset = layout.offset(depth, limit - 1);
  const part = deferred + Math.floor(offset / 32);
  const shift = offset & 31;
  const count = layout.words(depth + 1, limit - 1);
  if (shadow + count < MAX_INDEX) orBits(words, shadow, words, part, shift, count);
  else orBits(words.subarray(shadow), 0, words.subarray(part), 0, shift, count);
}
