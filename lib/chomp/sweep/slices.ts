/**
 * The search of a slice: the positions with one length of the first line. Its large blocks are
 * split, a line at a time, until they are small enough for `blocks.ts`. The shadows of those lines
 * lie on a stack. They are united for each small block, and its losers are marked in them all.
 */

import { allOnes, onesAbove, unite } from "./bits.ts";
import { createBlocks } from "./blocks.ts";
import type { Layout } from "./layout.ts";
import { Losers } from "./losers.ts";
import type { Placement } from "./placement.ts";
import { foldShadow, growShadow } from "./shadow.ts";

/** What the search of a slice asks of its caller. A word counts from the start of the slice. */
export interface SliceEvents {
  /** Gives up the words before `from`, and waits until those before `to` may be used. */
  claim(from: number, to: number): void;
  /** Hears the `losers` of the small block at the word `here`. Returns whether to yield. */
  report(losers: Losers, here: number): boolean;
}

/**
 * Searches `slice`, given the shadow of the slices before it at `first` in the arena, and room at
 * `stack`. If `removed` is given, it is where the slice has a bit for each position that is out of
 * the game. The losers are marked there and in `first`.
 */
export type SliceSearch = (
  slice: number,
  first: number,
  stack: number,
  removed?: number,
) => Generator<void, void>;

/** Returns the slice search of the thread numbered `thread`, from 0. */
export function createSliceSearch(
  layout: Layout,
  placement: Placement,
  arena: Int32Array,
  thread: number,
  events: SliceEvents,
): SliceSearch {
  const { lines, bounds, leafTop } = layout;
  const { smallTop } = placement;
  const workspace = placement.workspace(thread * placement.workspaceWords);
  const losers = new Losers(placement.maxLosers);
  const blocks = createBlocks(layout, arena, workspace, losers);
  /** The word `here` of the slice is at `here + shifts[i]` in shadow number `i`. */
  const shifts = new Array<number>(lines + 1).fill(0);
  let firstAt = 0; // where the first shadow is
  let hintsAt = 0; // and its hints for the block in hand, on a board of three or four lines
  let growTo = 0; // the length that it has yet to grow to, or 0
  let copiedFrom = 0; // the first of its words that the growth reads

  /**
   * Searches the large block at `depth`, whose next line is at most `limit`, and which starts at
   * the word `here`. There are `count` shadows above it, and the last of them may be `deferred`.
   * The stack is unused from `shadow` on.
   */
  function* searchLarge(
    depth: number,
    limit: number,
    here: number,
    count: number,
    deferred: boolean,
    shadow: number,
  ): Generator<void, void> {
    const top = smallTop[depth];
    const next = depth + 1;
    const isOpen = searchSmall(depth, top, here, count, true);
    if (events.report(losers, here)) yield;
    if (!isOpen) return;
    move(workspace.shadowAt[depth], shadow, layout.words(next, top));
    for (let length = top + 1; length <= limit; length++) {
      const at = here + layout.words(depth, length - 1);
      if (length === limit && deferred) {
        claim(at, at + 1);
        const place = shifts[--count] + here;
        foldShadow(layout, arena, shadow, place, depth, limit);
        move(shadow, place, layout.words(next, limit - 1));
        shadow = place;
      }
      const defers = length === limit && placement.defers(next, limit);
      if (!defers) growShadow(layout, arena, shadow, next, length);
      const nextLimit = Math.min(length, bounds[next]);
      const words = layout.words(next, defers ? limit - 1 : nextLimit);
      if (allOnes(arena, shadow, words)) return; // a full shadow only ever grows full
      shifts[count] = shadow - at;
      if (nextLimit > smallTop[next]) {
        yield* searchLarge(next, nextLimit, at, count + 1, defers, shadow + words + 1);
      } else {
        if (lines === 4) hintsAt = firstAt - placement.hintWords + length * (bounds[2] + 1);
        searchSmall(next, nextLimit, at, count + 1, false);
        if (events.report(losers, at)) yield;
      }
    }
  }

  /** Does `Blocks.search` at the word `here`, under `count` shadows, and marks the losers in them. */
  function searchSmall(
    depth: number,
    limit: number,
    here: number,
    count: number,
    isFront: boolean,
  ): boolean {
    const words = layout.words(depth, limit);
    const wins = workspace.winsAt[depth];
    let isOpen = true;
    claim(here, here + words);
    losers.count = 0;
    if (depth === lines - 2) {
      // Rows are read in place if they can be, since most of their words are never looked at.
      if (count > 2) gather(wins, here, count, words);
      const others = count > 2 ? wins : shifts[count - 1] + here;
      blocks.searchRows(limit, 0, firstAt + here, others, hintsAt);
    } else {
      gather(wins, here, count, words);
      isOpen = blocks.search(depth, limit, isFront);
    }
    for (let i = 0; i < count; i++) losers.mark(arena, shifts[i] + here, 0);
    return isOpen;
  }

  /** Writes at `to` the union of the first `count` shadows, for `words` words from `here`. */
  function gather(to: number, here: number, count: number, words: number): void {
    const at = (i: number): number => shifts[Math.min(i, count - 1)] + here;
    unite(arena, to, at(0), at(1), at(2), words);
    for (let i = 3; i < count; i += 2) unite(arena, to, to, at(i), at(i + 1), words);
  }

  /** Copies `count` words of the arena from `from` to `to`. */
  function move(from: number, to: number, count: number): void {
    arena.copyWithin(to, from, from + count);
  }

  /** Does `SliceEvents.claim`, and grows the first shadow before the words that it copies are used. */
  function claim(from: number, to: number): void {
    if (growTo > 0 && to > copiedFrom) {
      events.claim(Math.min(from, copiedFrom), layout.words(1, growTo - 1) + 1);
      if (growTo === 1) arena[firstAt] = onesAbove(0); // the empty board is not a loser
      growShadow(layout, arena, firstAt, 1, growTo);
      growTo = 0;
    }
    events.claim(from, to);
  }

  return function* (slice, first, stack, removed): Generator<void, void> {
    const limit = Math.min(slice, bounds[1]);
    const defers = slice === bounds[0] && placement.defers(1, slice);
    const count = removed === undefined ? 1 : 2;
    shifts[0] = shifts[1] = firstAt = first;
    if (removed !== undefined) shifts[defers ? 0 : 1] = removed; // a deferred shadow comes last
    hintsAt = first - placement.hintWords;
    growTo = defers || slice > limit ? 0 : slice;
    copiedFrom = slice - 2 < leafTop[1] ? 0 : layout.words(1, slice - 2);
    if (limit > smallTop[1]) yield* searchLarge(1, limit, 0, count, defers, stack);
    else {
      searchSmall(1, limit, 0, count, false);
      if (events.report(losers, 0)) yield;
    }
    if (growTo > 0) claim(copiedFrom, copiedFrom + 1);
  };
}
