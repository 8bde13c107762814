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

import { highestBitIndex } from "../../common/bits.ts";
import { FULL, lowestZero, onesAbove } from "./bits.ts";
import type { Layout } from "./layout.ts";
import type { Losers } from "./losers.ts";

/** What a search without hints is given in their place. */
export const NO_HINTS = -1;

/**
 * Records the losing positions in the rows up to `limit` of the block at the word `here`. Those
 * marked in the arena at `a` or `b`, each plus `here`, are known to win. If the bits at `a` are the
 * first line's shadow, `hints` is where a count for each row says how many of its words are full.
 */
export type RowSearch = (limit: number, here: number, a: number, b: number, hints: number) => void;

/** Returns the row search for `layout`, whose shadow the leaf has started in `arena` at `shadow`. */
export function createRowSearch(
  layout: Layout,
  arena: Int32Array,
  shadow: number,
  losers: Losers,
): RowSearch {
  const depth = layout.lines - 2;
  const top = layout.leafTop[depth];
  const lastColumn = layout.bounds[depth + 1];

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

  /** Returns how many leading words of the `words` at `row` are full, going by the word `hint`. */
  function skipFull(hint: number, row: number, words: number): number {
    const count = arena[hint];
    // Bits of that shadow are never cleared, so each visit may take the count one word further.
    return count < words && ~arena[row + count | 0] === 0 ? arena[hint] = count + 1 : count;
  }

  return (limit, here, a, b, hints): void => {
    let low = 0; // every word of the shadow outside low ... high - 1 is full
    let high = widenShadow(limit);
    let at = here + layout.words(depth, top) | 0;
    for (let row = top + 1; row <= limit; row++) {
      const words = (Math.min(row, lastColumn) >> 5) + 1;
      const end = Math.min(words, high);
      const aRow = a + at | 0;
      const bRow = b + at | 0;
      const start = hints === NO_HINTS
        ? low
        : Math.max(low, skipFull(hints + row | 0, aRow, words));
      for (let w = start; w < end; w++) {
        const word = arena[aRow + w | 0] | arena[bRow + w | 0] | arena[shadow + w | 0];
        if (~word === 0) continue;
        const bit = lowestZero(word);
        losers.add(at + w | 0, bit);
        const isDiagonal = (w << 5) + highestBitIndex(bit) === row;
        arena[shadow + w | 0] |= isDiagonal ? FULL << row : bit;
        if (isDiagonal) high = w + 1;
        while (low < high && ~arena[shadow + low | 0] === 0) low++;
        if (low === high) return;
        break;
      }
      at = at + words | 0;
    }
  };
}
