/**
 * The search of a leaf: the small front part of a block, finished without recursion.
 *
 * The shadows of the depths above have marked most of a leaf as winning. Its lowest unmarked
 * position has no winning move inside the leaf either, so it loses. A table then marks every
 * position of the leaf that can move to it, and the next lowest unmarked one loses too.
 */

import { highestBitIndex } from "../../common/bits.ts";
import { FULL, lowestZero, onesAbove, WORD_BITS } from "./bits.ts";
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

/**
 * Returns a row of bits for each position of the leaf at `depth`, which is no chain. The row
 * holds the positions of the leaf that can move to it, and then the shadow that it casts: the
 * rest of each position whose first line is `leafTop` and that is it or is cut to it there.
 */
export function tabulateLeaf(layout: Layout, depth: number): Int32Array {
  const top = layout.leafTop[depth];
  const shadowStart = layout.words(depth, top);
  const stride = shadowStart + layout.words(depth + 1, top);
  const size = layout.extent(depth, top);
  const table = new Int32Array(size * stride);
  const lengths = new Array<number>(layout.lines - depth).fill(0);
  const children = new Float64Array(lengths.length * top + 1);
  for (let rank = 1; rank < size; rank++) {
    stepPosition(layout, depth, lengths);
    const moves = layout.listMoves(depth, lengths, children);
    markRows(table, stride, children, 0, moves, rank);
    if (lengths[0] < top) continue;
    children[moves] = rank;
    const rest = rank - layout.offset(depth, top);
    markRows(table, stride, children, moves - top, moves + 1, shadowStart * WORD_BITS + rest);
  }
  return table;
}

/** Changes `lengths`, the lines from `depth` on, into the position of the next rank. */
export function stepPosition(layout: Layout, depth: number, lengths: number[]): void {
  let line = lengths.length - 1;
  while (line > 0 && lengths[line] === Math.min(lengths[line - 1], layout.bounds[depth + line])) {
    lengths[line--] = 0;
  }
  lengths[line]++;
}

/** Sets `bit` in the rows of `table`, of `stride` words, that `rows` lists from `start` to `end`. */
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
export function createLeaves(
  layout: Layout,
  arena: Int32Array,
  losers: Losers,
): Leaves {
  const { leafBits } = layout;
  const tables = new Array<Int32Array | undefined>(layout.lines).fill(undefined);
  const ranks = new Int32Array(leafBits); // the ranks found in the latest leaf
  const openWords = new Int32Array(leafBits); // its words that still hold a zero,
  const openIndexes = new Int32Array(leafBits); // and which words those are
  let found = 0;

  /** Implements `Leaves.search`. The open words are kept packed without a branch. */
  function search(
    depth: number,
    here: number,
    words: number,
    a: number,
    b: number,
    c: number,
  ): void {
    found = 0;
    a = a + here | 0;
    b = b + here | 0;
    c = c + here | 0;
    if (layout.isChain(depth)) return searchChain(here, words, a, b, c);
    let open = 0;
    for (let index = 0; index < words; index++) {
      const word = arena[a + index | 0] | arena[b + index | 0] | arena[c + index | 0];
      openWords[open] = word;
      openIndexes[open] = index;
      open += +(~word !== 0);
    }
    if (open === 0) return;
    const table = tables[depth] ??= tabulateLeaf(layout, depth);
    const stride = strideOf(depth);
    while (open > 0) {
      const bit = lowestZero(openWords[0]);
      const rank = (openIndexes[0] << 5) + highestBitIndex(bit) | 0;
      losers.add(here + openIndexes[0] | 0, bit);
      ranks[found++] = rank;
      openWords[0] |= bit;
      const row = Math.imul(rank, stride);
      let kept = 0;
      for (let i = 0; i < open; i++) {
        const index = openIndexes[i];
        const word = openWords[i] | table[row + index | 0];
        openWords[kept] = word;
        openIndexes[kept] = index;
        kept += +(~word !== 0);
      }
      open = kept;
    }
  }

  /** Does `search` for a chain, in which only the first unmarked position loses. */
  function searchChain(here: number, words: number, a: number, b: number, c: number): void {
    for (let index = 0; index < words; index++) {
      const word = arena[a + index | 0] | arena[b + index | 0] | arena[c + index | 0];
      if (~word === 0) continue;
      const bit = lowestZero(word);
      losers.add(here + index | 0, bit);
      ranks[found++] = index * WORD_BITS + highestBitIndex(bit);
      return;
    }
  }

  /** Implements `Leaves.castShadow`. */
  function castShadow(depth: number, to: number): void {
    const top = layout.leafTop[depth];
    const words = layout.words(depth + 1, top);
    if (layout.isChain(depth)) {
      // A cut to nothing reaches rank 0 from anywhere. Any other rank is a square and a rest.
      arena.fill(found > 0 && ranks[0] === 0 ? FULL : 0, to, to + words);
      if (found > 0 && ranks[0] > 0) arena[to + (ranks[0] - 1 >> 5)] |= 1 << ranks[0] - 1;
    } else {
      const table = tables[depth]!;
      const stride = strideOf(depth);
      for (let index = 0, column = stride - words; index < words; index++, column++) {
        let word = 0;
        for (let i = 0; i < found; i++) word |= table[Math.imul(ranks[i], stride) + column | 0];
        arena[to + index | 0] = word;
      }
    }
    arena[to + words - 1 | 0] |= onesAbove(layout.extent(depth + 1, top) - 1);
  }

  /** Returns the words in a row of the table for `depth`. */
  function strideOf(depth: number): number {
    const top = layout.leafTop[depth];
    return layout.words(depth, top) + layout.words(depth + 1, top) | 0;
  }

  return { search, castShadow };
}
