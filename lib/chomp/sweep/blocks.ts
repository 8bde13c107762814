/**
 * The search of a block that is small enough to stay in the cache. It is given the positions that
 * the lines above it know to win, and fixes its own lines one at a time, depth first.
 */

import { allOnes, unite } from "./bits.ts";
import type { RowHints } from "./hints.ts";
import type { Layout } from "./layout.ts";
import { createLeaves } from "./leaves.ts";
import type { Losers } from "./losers.ts";
import type { Workspace } from "./placement.ts";
import { createRowSearch } from "./rows.ts";
import { canDefer, foldShadow, growShadow } from "./shadow.ts";

/** The search of small blocks by one thread. */
export interface Blocks {
  /**
   * Records the losers in the block at `depth` whose next line is at most `limit`. Those marked at
   * its place in `Workspace.winsAt` are known to win. If `isFront`, the block goes on past `limit`,
   * and its shadow is left at its place in `Workspace.shadowAt`. Returns false if that shadow is
   * full, so that no more of the block can lose.
   */
  search(depth: number, limit: number, isFront: boolean): boolean;
  /** Does `search` for the last two lines, reading the wins at `a` and `b`. See `RowSearch`. */
  searchRows(limit: number, here: number, a: number, b: number, counts: number): void;
}

/** Returns the search for `layout`, which works in `workspace` of `arena` and adds to `losers`. */
export function createBlocks(
  layout: Layout,
  arena: Int32Array,
  { winsAt, shadowAt }: Workspace,
  losers: Losers,
  hints: RowHints,
): Blocks {
  const { bounds, leafTop } = layout;
  const rowDepth = layout.lines - 2;
  const leaves = createLeaves(layout, arena, losers);
  const scanRows = createRowSearch(layout, arena, shadowAt[rowDepth], losers, hints);

  /**
   * Does `Blocks.search` for the block at the word `here`. The known wins are at `wins + here`, and
   * a deferred shadow is at `deferred + here`, unless the two are equal.
   */
  function searchBlock(
    depth: number,
    limit: number,
    here: number,
    wins: number,
    deferred: number,
    isFront: boolean,
  ): boolean {
    const top = Math.min(limit, leafTop[depth]);
    const shadow = shadowAt[depth];
    const next = depth + 1;
    leaves.search(depth, here, layout.words(depth, top), wins, deferred, deferred);
    if (top < limit || isFront) leaves.castShadow(depth, shadow);
    for (let length = top + 1; length <= limit; length++) {
      const at = here + layout.words(depth, length - 1) | 0;
      const own = shadow - at | 0;
      const isLast = length === limit && !isFront;
      if (isLast) {
        if (deferred !== wins) foldShadow(layout, arena, shadow, deferred + here | 0, depth, limit);
        if (canDefer(layout, next, limit)) return searchBlock(next, limit, at, wins, own, false);
        deferred = wins;
      }
      growShadow(layout, arena, shadow, next, length);
      const nextLimit = Math.min(length, bounds[next]);
      const words = layout.words(next, nextLimit);
      const before = losers.count;
      if (nextLimit <= leafTop[next]) leaves.search(next, at, words, wins, deferred, own);
      else if (next === rowDepth) searchRows(nextLimit, at, wins, own, 0);
      else if (!unite(arena, winsAt[next], wins + at | 0, deferred + at | 0, shadow, words)) {
        const united = winsAt[next] - at | 0;
        searchBlock(next, nextLimit, at, united, united, false);
      }
      if (isLast) break;
      if (losers.count > before) losers.mark(arena, own, before);
      else if (allOnes(arena, shadow, words)) return false; // a full shadow only ever grows full
    }
    return true;
  }

  /** Implements `Blocks.searchRows`. */
  function searchRows(limit: number, here: number, a: number, b: number, counts: number): void {
    const top = Math.min(limit, leafTop[rowDepth]);
    leaves.search(rowDepth, here, layout.words(rowDepth, top), a, b, b);
    if (top === limit) return;
    leaves.castShadow(rowDepth, shadowAt[rowDepth]);
    scanRows(limit, here, a, b, counts);
  }

  return {
    search: (depth, limit, isFront) =>
      searchBlock(depth, limit, 0, winsAt[depth], winsAt[depth], isFront),
    searchRows,
  };
}
