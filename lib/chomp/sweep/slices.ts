/**
 * The search of a slice: the positions with one length of the first line. Its large blocks are
 * split, a line at a time, until they are small enough for `blocks.ts`. The shadows of those lines
 * lie on a stack. They are united for each small block, and its losers are marked in them all.
 */

import { allOnes, MAX_INDEX, onesAbove, unite } from "./bits.ts";
import { createBlocks } from "./blocks.ts";
import { createRowHints } from "./hints.ts";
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
  const hints = createRowHints(layout, arena);
  const blocks = createBlocks(layout, arena, workspace, losers, hints);
  /** The word `here` of the slice is at `here + shifts[i]` in shadow number `i`. */
  const shifts = new Array<number>(lines + 1).fill(0);
  let firstAt = 0; // where the first shadow is
  let slice = 0; // the length of the first line
  let second = 0; // and that of the second, on a board of four lines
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
    let view = move(workspace.shadowAt[depth], shadow, layout.words(next, top));
    for (let length = top + 1; length <= limit; length++) {
      const at = here + layout.words(depth, length - 1);
      if (length === limit && deferred) {
        claim(at, at + 1);
        const place = shifts[--count] + here;
        foldShadow(layout, arena, shadow, place, depth, limit);
        view = move(shadow, place, layout.words(next, limit - 1));
        shadow = place;
      }
      const defers = length === limit && placement.defers(next, limit);
      if (!defers) growShadow(layout, view, 0, next, length);
      const nextLimit = Math.min(length, bounds[next]);
      const words = layout.words(next, defers ? limit - 1 : nextLimit);
      if (allOnes(view, 0, words)) return; // a full shadow only ever grows full
      shifts[count] = shadow - at;
      if (nextLimit > smallTop[next]) {
        yield* searchLarge(next, nextLimit, at, count + 1, defers, shadow + words + 1);
      } else {
        second = length;
        searchSmall(next, nextLimit, at, count + 1, false);
        if (events.report(losers, at)) yield;
      }
    }
  }

  /** Copies `words` words of the arena from `from` to `to`, and returns a view from there on. */
  function move(from: number, to: number, words: number): Int32Array {
    return arena.copyWithin(to, from, from + words).subarray(to);
  }

  /** Does `Blocks.search` at the word `here`, under `count` shadows, and marks them. */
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
      const last = shifts[count - 1] + here;
      if (count === 3) unite(arena, wins, shifts[1] + here, last, last, words);
      const counts = hints.prepare(firstAt, slice, second, firstAt + here, last);
      blocks.searchRows(limit, 0, firstAt + here, count === 3 ? wins : last, counts);
    } else {
      gather(arena.subarray(wins, wins + words), here, count);
      isOpen = blocks.search(depth, limit, isFront);
    }
    scatter(here, count, words);
    return isOpen;
  }

  /** Fills `wins` with the union of the first `count` shadows, from the word `here`. */
  function gather(wins: Int32Array, here: number, count: number): void {
    const view = (i: number): Int32Array => i < count ? arena.subarray(shifts[i] + here) : wins;
    wins.set(view(0).subarray(0, wins.length));
    for (let i = 1; i < count; i += 3) {
      const a = view(i), b = view(i + 1), c = view(i + 2);
      for (let w = 0, words = wins.length; w < words; w++) wins[w] |= a[w] | b[w] | c[w];
    }
  }

  /** Marks the losers of the block of `words` words at `here` in the first `count` shadows. */
  function scatter(here: number, count: number, words: number): void {
    const { words: loserWords, bits, count: found } = losers;
    for (let i = 0; i < count; i++) {
      const isFar = shifts[i] + here + words > MAX_INDEX;
      const shadow = isFar ? arena.subarray(shifts[i] + here) : arena;
      const start = isFar ? 0 : shifts[i] + here | 0;
      for (let j = 0; j < found; j++) shadow[start + loserWords[j] | 0] |= bits[j];
    }
  }

  /** Does `SliceEvents.claim`, and grows the first shadow before its end is marked. */
  function claim(from: number, to: number): void {
    if (growTo > 0 && to > copiedFrom) {
      events.claim(Math.min(from, copiedFrom), layout.words(1, growTo - 1) + 1);
      if (growTo === 1) arena[firstAt] = onesAbove(0); // the empty board is not a loser
      growShadow(layout, arena, firstAt, 1, growTo);
      growTo = 0;
    }
    events.claim(from, to);
  }

  return function* (length, first, stack, removed): Generator<void, void> {
    slice = length;
    const limit = Math.min(slice, bounds[1]);
    const defers = slice === bounds[0] && placement.defers(1, slice);
    const count = removed === undefined ? 1 : 2;
    shifts[0] = shifts[1] = firstAt = first;
    if (removed !== undefined) shifts[defers ? 0 : 1] = removed; // a deferred shadow comes last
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
