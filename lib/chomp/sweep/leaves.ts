/**
 * The search of a leaf: the small front part of a block, finished without recursion.
 *
 * The shadows of the depths above have marked most of a leaf as winning. Its lowest unmarked
 * position has no winning move inside the leaf either, so it loses. A table then marks every
 * position of the leaf that can move to it, and the next lowest unmarked one loses too.
 */

import { highestBitIndex } from "../../common/bits.ts";
import { lowestZero, onesAbove } from "./bits.ts";
import type { Layout } from "./layout.ts";
import type { Losers } from "./losers.ts";

/** The leaves of one thread. */
export interface Leaves {
  /**
   * Records the losing positions in the `words` words of the leaf at `depth` that starts at the
   * word `here`. Those marked in the arena at `a`, `b` or `c`, each plus `here`, are known to win.
   */
  search(depth: number, here: number, words: number, a: number, b: number, c: number): void;
  /** Writes in the arena at `to` the shadow that the whole leaf just searched leaves at `depth`. */
  castShadow(depth: number, to: number): void;
}

/** Returns the words in a row of the table for the leaf at `depth`, or 0 for a chain. */
export function strideOf(layout: Layout, depth: number): number {
  const top = layout.leafTop[depth];
  return layout.isChain(depth) ? 0 : layout.words(depth, top) + layout.words(depth + 1, top);
}

/**
 * Fills `table` with a row of bits for each position of the leaf at `depth`, which is no chain. The
 * row holds the positions of the leaf that can move to it, and then the shadow that it casts: the
 * rest of each position whose first line is `leafTop` and that is it or is cut to it there.
 */
export function tabulateLeaf(layout: Layout, depth: number, table: Int32Array): void {
  const top = layout.leafTop[depth];
  const shadowStart = layout.words(depth, top);
  const stride = strideOf(layout, depth);
  const size = layout.extent(depth, top);
  const lengths = new Array<number>(layout.lines - depth).fill(0);
  const children = new Float64Array(lengths.length * top + 1);
  for (let rank = 1; rank < size; rank++) {
    stepPosition(layout, depth, lengths);
    const moves = layout.listMoves(depth, lengths, children);
    markRows(table, stride, children, 0, moves, rank);
    if (lengths[0] < top) continue;
    children[moves] = rank;
    const rest = rank - layout.offset(depth, top);
    markRows(table, stride, children, moves - top, moves + 1, shadowStart * 32 + rest);
  }
}

/** Changes `lengths`, the lines from `depth` on, into the position of the next rank. */
export function stepPosition(layout: Layout, depth: number, lengths: number[]): void {
  let line = lengths.length - 1;
  while (line > 0 && lengths[line] === Math.min(lengths[line - 1], layout.bounds[depth + line])) {
    lengths[line--] = 0;
  }
  lengths[line]++;
}

/** Sets `bit` in the rows of `table`, of `stride` words, at `start` to `end` in `rows`. */
export function markRows(
  table: Int32Array,
  stride: number,
  rows: Float64Array,
  start: number,
  end: number,
  bit: number,
): void {
  for (let i = start; i < end; i++) table[Math.imul(rows[i], stride) + (bit >> 5)] |= 1 << bit;
}

/** Returns the leaf search for `layout`, working on `arena` and adding to `losers`. */
export function createLeaves(layout: Layout, arena: Int32Array, losers: Losers): Leaves {
  const { leafBits, leafTop, deepest } = layout;
  const strides = new Int32Array(deepest + 1);
  const tableAt = new Int32Array(deepest + 2);
  for (let depth = 1; depth <= deepest; depth++) {
    strides[depth] = strideOf(layout, depth);
    tableAt[depth + 1] = tableAt[depth] + strides[depth] * layout.extent(depth, leafTop[depth]);
  }
  const arrays = {
    arena,
    table: new Int32Array(tableAt[deepest + 1]),
    rows: new Int32Array(leafBits), // for each loser of the latest leaf, its row of the table
    openWords: new Int32Array(leafBits), // the words of that leaf that still hold a zero,
    openIndexes: new Int32Array(leafBits), // and which words those are
  };
  for (let depth = 1; depth <= deepest; depth++) {
    if (strides[depth] > 0) tabulateLeaf(layout, depth, arrays.table.subarray(tableAt[depth]));
  }
  let found = 0; // the losers of the latest leaf
  let chainRank = 0; // the rank of its loser, if it is a chain

  /** Implements `Leaves.search`. The open words are kept packed without a branch. */
  function search(
    depth: number,
    here: number,
    words: number,
    a: number,
    b: number,
    c: number,
  ): void {
    const { arena, table, rows, openWords, openIndexes } = arrays;
    const { words: loserWords, bits: loserBits, count: before } = losers;
    a = a + here | 0, b = b + here | 0, c = c + here | 0, words |= 0;
    const stride = strides[depth];
    if (stride === 0) return searchChain(here, words, a, b, c);
    let open = 0;
    for (let index = 0; index < words; index++) {
      const word = arena[a + index | 0] | arena[b + index | 0] | arena[c + index | 0];
      openWords[open] = word;
      openIndexes[open] = index;
      open = open + +(word !== -1) | 0;
    }
    const start = tableAt[depth];
    let count = 0;
    for (; open > 0; count++) {
      const bit = lowestZero(openWords[0]);
      const rank = (openIndexes[0] << 5) + highestBitIndex(bit) | 0;
      const row = rows[count] = start + Math.imul(rank, stride) | 0;
      loserWords[before + count | 0] = here + openIndexes[0] | 0;
      loserBits[before + count | 0] = bit;
      openWords[0] |= bit;
      let kept = 0;
      for (let i = 0; i < open; i++) {
        const index = openIndexes[i];
        const word = openWords[i] | table[row + index | 0];
        openWords[kept] = word;
        openIndexes[kept] = index;
        kept = kept + +(word !== -1) | 0;
      }
      open = kept;
    }
    losers.count = before + (found = count);
  }

  /** Does `search` for a chain, in which only the first unmarked position loses. */
  function searchChain(here: number, words: number, a: number, b: number, c: number): void {
    const { arena } = arrays;
    found = 0;
    for (let index = 0; index < words; index++) {
      const word = arena[a + index | 0] | arena[b + index | 0] | arena[c + index | 0];
      if (word === -1) continue;
      const bit = lowestZero(word);
      losers.words[losers.count] = here + index;
      losers.bits[losers.count++] = bit;
      chainRank = index * 32 + highestBitIndex(bit);
      found = 1;
      return;
    }
  }

  /** Implements `Leaves.castShadow`. */
  function castShadow(depth: number, to: number): void {
    const { arena, table, rows } = arrays;
    const top = leafTop[depth];
    const words = layout.words(depth + 1, top);
    const stride = strides[depth];
    const count = found | 0;
    if (stride === 0) {
      // A cut to nothing reaches rank 0 from anywhere. Any other rank is a square and a rest.
      arena.fill(count > 0 && chainRank === 0 ? -1 : 0, to, to + words);
      if (count > 0 && chainRank > 0) arena[to + (chainRank - 1 >> 5)] |= 1 << chainRank - 1;
    } else {
      for (let index = 0, column = stride - words; index < words; index++, column++) {
        let word = 0;
        for (let i = 0; i < count; i++) word |= table[rows[i] + column | 0];
        arena[to + index | 0] = word;
      }
    }
    arena[to + words - 1 | 0] |= onesAbove(layout.extent(depth + 1, top) - 1);
  }

  return { search, castShadow };
}
