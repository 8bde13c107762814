/**
 * The search of the last two lines beyond their leaf, which is most of the work on a long board.
 *
 * Those positions form a triangle, one word-aligned row for each length of the first of the two.
 * A move goes left in a row, up in a column, or up the diagonal, so a row holds at most one losing
 * position, and the shadow is simply the set of columns that are used up:
 *
 *     row 2   . . .           . known to win      L loses
 *     row 3   . L x x         x wins by a move left or up
 *     row 4   . x . . L       a loser on the diagonal also uses up every column to its right
 *     row 5   L x x x x x
 */

import { onesAbove } from "./bits.ts";
import type { RowHints } from "./hints.ts";
import type { Layout } from "./layout.ts";
import type { Losers } from "./losers.ts";

/**
 * Records the losing positions in the rows up to `limit` of the block at the word `here`. Those
 * marked in the arena at `a` or `b`, each plus `here`, are known to win. On three or four lines,
 * `a` is in the first shadow, and `counts` is what `RowHints.prepare` returned.
 */
export type RowSearch = (limit: number, here: number, a: number, b: number, counts: number) => void;

/** Returns the row search for `layout`, whose shadow the leaf starts in `arena` at `shadow`. */
export function createRowSearch(
  layout: Layout,
  arena: Int32Array,
  shadow: number,
  losers: Losers,
  hints: RowHints,
): RowSearch {
  const depth = layout.lines - 2;
  const top = layout.leafTop[depth];
  const lastColumn = layout.bounds[depth + 1];
  const hasHints = layout.lines <= 4;
  // Views that are a word apart and of one length, so that one check of an index serves both.
  const views = { at0: arena.subarray(0, -1), at1: arena.subarray(1) };
  let low = 0; // every word of the shadow outside low ... high - 1 is full
  let high = 0;

  /** Widens the shadow to every column of the rows up to `limit`, and returns its words. */
  function widenShadow(limit: number): number {
    const edge = Math.min(top, lastColumn);
    const edgeWord = shadow + (edge >> 5);
    if (arena[edgeWord] >>> edge & 1) return layout.words(depth + 1, top);
    const words = layout.words(depth + 1, limit);
    arena[edgeWord] &= ~onesAbove(edge);
    for (let word = edgeWord + 1; word < shadow + words; word++) arena[word] = 0;
    arena[shadow + words - 1] |= onesAbove(Math.min(limit, lastColumn));
    return words;
  }

  /** Does `RowSearch` for the rows from `first` to `last`, which lie in one stripe of 32. */
  function searchStripe(
    first: number,
    last: number,
    here: number,
    a: number,
    b: number,
    counts: number,
  ): void {
    const { at0, at1 } = views;
    const used = shadow | 0, hinted = hasHints; // in registers, and not fetched in every row
    const { words: loserWords, bits: loserBits } = losers;
    const words = (Math.min(first, lastColumn) >> 5) + 1; // in each row
    let end = Math.min(words, high);
    if (hasHints && hints.close(first >> 5, shadow, low, end)) high = end;
    while (low < end && at0[shadow + low | 0] === -1) low++;
    while (low < end && at0[shadow + end - 1 | 0] === -1) end--;
    if (low === end) return;
    const start = low | 0;
    end |= 0;
    let at = here + layout.words(depth, first - 1) | 0;
    let found = losers.count | 0;
    a |= 0, b |= 0, last |= 0, counts |= 0; // unboxed once, and not in every row
    for (let row = first | 0; row <= last; row = row + 1 | 0, at = at + words | 0) {
      const aRow = a + at | 0;
      const bRow = b + at | 0;
      let w = start;
      if (hinted) {
        const full = at0[counts + row | 0];
        if (full >= end) continue;
        // These two do without branches, which could not be predicted.
        at0[counts + row | 0] = full + +(at0[aRow + full | 0] === -1) | 0;
        w = w + ((full - w) & ((w - full) >> 31)) | 0; // the greater of w and full
      }
      let word, next;
      do {
        const i = aRow + w | 0, j = bRow + w | 0, k = used + w | 0;
        word = at0[i] | at0[j] | at0[k];
        next = at1[i] | at1[j] | at1[k];
      } while ((word & next) === -1 && (w = w + 2 | 0) < end);
      const isFull = +(word === -1);
      w = w + isFull | 0;
      if (w >= end) continue;
      word &= next | isFull - 1; // the first of the two that has a zero
      const bit = ~word & (word + 1 | 0);
      loserWords[found] = at + w | 0;
      loserBits[found++] = bit;
      at0[used + w | 0] |= bit;
      if (((bit ^ (1 << row)) | (w ^ (row >> 5))) === 0) { // on the diagonal, in one rare branch
        at0[used + w | 0] |= -1 << row;
        high = w + 1;
      }
    }
    losers.count = found;
  }

  return (limit, here, a, b, counts): void => {
    low = 0;
    high = widenShadow(limit);
    let row = 1 + (hasHints ? hints.lastFullRow(counts, limit) : top);
    for (; row <= limit && low < high; row = (row | 31) + 1) {
      searchStripe(row, Math.min(row | 31, limit), here, a, b, counts);
    }
  };
}
