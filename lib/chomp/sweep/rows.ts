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

import { bitIndex, FULL, lowestZero, onesAbove } from "./bits.ts";
import type { Job } from "./job.ts";
import type { Layout } from "./layout.ts";
import type { Recorder } from "./leaves.ts";

/**
 * Records the losing positions in the rows up to `limit` of the block at the word `here`. The word
 * `w` of a slice is known to win where the two bitsets above say so, at `w + aShift` and
 * `w + bShift`.
 */
export type RowSearch = (limit: number, here: number, aShift: number, bShift: number) => void;

/** Returns the row search for `job`, whose shadow the leaf has started in `heap` at `shadow`. */
export function createRowSearch(
  { first, fullWords }: Job,
  layout: Layout,
  heap: Int32Array,
  shadow: number,
  record: Recorder,
): RowSearch {
  const depth = layout.lines - 2;
  const top = layout.leafTop[depth];
  const lastColumn = layout.bounds[depth + 1];
  const a = depth > 2 ? heap : first;
  const b = depth > 1 ? heap : first;

  /** Widens the shadow to every column of the rows up to `limit`, and returns its words. */
  function widenShadow(limit: number): number {
    const edge = Math.min(top, lastColumn);
    const edgeWord = shadow + (edge >> 5);
    if (heap[edgeWord] >>> edge & 1) return layout.words(depth + 1, top);
    const words = layout.words(depth + 1, limit);
    heap[edgeWord] &= ~onesAbove(edge);
    for (let word = edgeWord + 1; word < shadow + words; word++) heap[word] = 0;
    heap[shadow + words - 1] |= onesAbove(Math.min(limit, lastColumn));
    return words;
  }

  /** Returns how many leading words of the `words` in the row at `at` are full in `first`. */
  function skipFull(at: number, words: number): number {
    const count = fullWords[at];
    // Bits of `first` are never cleared, so each visit may take the count one word further.
    return count < words && ~first[at + count | 0] === 0 ? fullWords[at] = count + 1 : count;
  }

  return (limit, here, aShift, bShift): void => {
    let low = 0; // every word of the shadow outside low ... high - 1 is full
    let high = widenShadow(limit);
    let at = here + layout.words(depth, top) | 0;
    for (let row = top + 1; row <= limit; row++) {
      const words = (Math.min(row, lastColumn) >> 5) + 1;
      const end = Math.min(words, high);
      const aRow = aShift + at | 0;
      const bRow = bShift + at | 0;
      for (let w = a === first ? Math.max(low, skipFull(at, words)) : low; w < end; w++) {
        const word = a[aRow + w | 0] | b[bRow + w | 0] | heap[shadow + w | 0];
        if (~word === 0) continue;
        const bit = lowestZero(word);
        record(depth, at + w | 0, bit);
        const isDiagonal = (w << 5) + bitIndex(bit) === row;
        heap[shadow + w | 0] |= isDiagonal ? FULL << row : bit;
        if (isDiagonal) high = w + 1;
        while (low < high && ~heap[shadow + low | 0] === 0) low++;
        if (low === high) return;
        break;
      }
      at = at + words | 0;
    }
  };
}
