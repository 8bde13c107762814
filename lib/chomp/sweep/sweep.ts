/**
 * The sweep: finds every losing position inside a board, in order of rank (see `layout.ts`).
 *
 * A move picks a line and a shorter length, and clips that line and all later ones to it, so it
 * always leads to a lower rank. The sweep fixes the lines one at a time, depth first. Each depth
 * keeps a shadow: a bitset over the later lines, marking the ways to complete the position in which
 * some cut of this depth's line reaches a loser. A position loses when no depth's shadow has it.
 * Shadows are combined a word at a time, and a block with no zero left is skipped whole.
 *
 * A thread runs these modules from their source text, so they export all their top-level names.
 * Their state lives in closures because V8 compiles a closure's constants into its code.
 */

import { allOnes, appendBits, bitIndex, FULL, onesAbove, WORD_BITS } from "./bits.ts";
import { isMerged, type Job, planHeap } from "./job.ts";
import { Layout } from "./layout.ts";
import { createLeaves } from "./leaves.ts";
import { FINISHED, type OnProgress, Relay } from "./relay.ts";
import { createRowSearch } from "./rows.ts";

/**
 * Extends the shadow in `words` at `base`, over the lines from `depth` on, to the positions whose
 * first line has `length`. A shadow comes from cuts to less than `length`, so it has such a
 * position exactly when it has its clip to `length - 1`. Those with the same number of lines at
 * `length` are adjacent, and so are their clips: one copy for each number.
 */
export function growShadow(
  layout: Layout,
  words: Int32Array,
  base: number,
  depth: number,
  length: number,
): void {
  for (let line = depth, from = 0, to = 0; layout.bounds[line] >= length; line++) {
    from += layout.offset(line, length - 1);
    to += layout.offset(line, length);
    appendBits(words, base, from, to, layout.extent(line + 1, length - 1));
  }
}

/** Works on `job` until all its slices are finished, telling `onProgress` how far it has got. */
export function sweep(job: Job, onProgress?: OnProgress): void {
  const { first, table, wanted, mergeWords } = job;
  const layout = new Layout(job.bounds, job.leafBits);
  const { lines, bounds, leafTop } = layout;
  const { shadowAt, knownAt, words: heapWords } = planHeap(layout, mergeWords);
  const heap = new Int32Array(heapWords);
  // The word `here` of a slice is at `here + shift` in the shadow or the merged bits of a depth.
  const shadowShift = new Int32Array(lines);
  const knownShift = new Int32Array(lines);
  const leaves = createLeaves(layout, job.leafBits, heap, record);
  const searchRows = createRowSearch(job, layout, heap, shadowAt[lines - 2], record);
  const relay = new Relay(job, layout, onProgress);
  let slice = 0; // the length of the first line
  let sliceWord = 0; // the rank that the slice starts at, in words
  let ready = 0; // the words of `first` that this slice may use
  let losers = 0; // in this slice
  let nextWanted = 0; // an index into `wanted`
  let watchFrom = 0; // no loser before this word of the slice needs reporting

  while ((slice = relay.take()) <= bounds[0]) {
    sliceWord = layout.offset(0, slice) / WORD_BITS;
    ready = losers = 0;
    watchFrom = table.length > 0 ? 0 : watch(sliceWord * WORD_BITS);
    searchBlock(1, Math.min(slice, bounds[1]), 0, 0);
    claim(0, FINISHED);
    job.counts[slice] = losers;
    relay.pass(slice, FINISHED);
  }
  relay.follow(bounds[0], FINISHED);

  /**
   * Records the losers in the block at `depth` whose next line is at most `limit`, and which
   * starts at the word `here`. `merged` is the nearest depth above that has merged its shadows, or
   * 0. Returns false only if there were none.
   */
  function searchBlock(depth: number, limit: number, here: number, merged: number): boolean {
    const top = Math.min(limit, leafTop[depth]);
    const leafWords = layout.words(depth, top);
    const words = layout.words(depth, limit);
    const whole = isMerged(layout, depth, words, mergeWords);
    const known = knownAt[depth];
    if (depth === 1) claim(0, lines === 3 ? words : leafWords);
    const allWin = merge(depth, merged, here, whole ? words : leafWords);
    if (allWin && whole) return false;
    const any = leaves.search(depth, here, leafWords, known, known);
    if (top === limit) return any;
    leaves.castShadow(depth, shadowAt[depth]);
    if (depth === lines - 2) searchRows(limit, here, knownShift[merged], shadowShift[depth - 1]);
    else searchParts(depth, limit, here, whole ? depth : merged);
    return true;
  }

  /** Continues `searchBlock` past the leaf, one length of the next line at a time. */
  function searchParts(depth: number, limit: number, here: number, merged: number): void {
    const shadow = shadowAt[depth];
    for (let length = leafTop[depth] + 1; length <= limit; length++) {
      const at = here + layout.words(depth, length - 1) | 0;
      const innerLimit = Math.min(length, bounds[depth + 1]);
      const words = layout.words(depth + 1, innerLimit);
      if (merged === 0) claim(at, at + words);
      growShadow(layout, heap, shadow, depth + 1, length);
      shadowShift[depth] = shadow - at;
      const any = merged === depth && innerLimit <= leafTop[depth + 1]
        ? leaves.search(depth + 1, at, words, knownShift[depth] + at | 0, shadow)
        : searchBlock(depth + 1, innerLimit, at, merged);
      if (!any && allOnes(heap, shadow, words)) return; // a full shadow only ever grows full
    }
  }

  /**
   * Combines `count` words from `here` of all the shadows above `depth`, starting from the result
   * at the depth `merged`, into that depth's known bits. Returns true only if they have no zero.
   */
  function merge(depth: number, merged: number, here: number, count: number): boolean {
    const to = knownAt[depth];
    knownShift[depth] = to - here;
    if (depth === 1) {
      heap.set(first.subarray(here, here + count), to);
      return false;
    }
    let full = merged === 0
      ? or(to, first, here, shadowShift[1] + here | 0, count)
      : or(to, heap, knownShift[merged] + here | 0, shadowShift[merged] + here | 0, count);
    for (let above = Math.max(merged, 1) + 1; above < depth && !full; above++) {
      full = or(to, heap, to, shadowShift[above] + here | 0, count);
    }
    return full;
  }

  /** ORs `count` words of `source` at `a` and the heap at `b` into `to`. True if all are full. */
  function or(to: number, source: Int32Array, a: number, b: number, count: number): boolean {
    let all = FULL;
    for (let i = 0; i < count; i++) all &= heap[to + i | 0] = source[a + i | 0] | heap[b + i | 0];
    return all === FULL;
  }

  /** Adds a loser, `bit` of the word `here`, to the shadow of every depth above `depth`. */
  function record(depth: number, here: number, bit: number): void {
    first[here] |= bit;
    for (let above = 1; above < depth; above++) heap[shadowShift[above] + here | 0] |= bit;
    losers++;
    if (here >= watchFrom) report(here, bit);
  }

  /** Enters a loser, `bit` of the word `here`, in the job's table or its wanted verdicts. */
  function report(here: number, bit: number): void {
    if (table.length > 0) {
      table[sliceWord + here] |= bit;
      return;
    }
    const rank = (sliceWord + here) * WORD_BITS + bitIndex(bit);
    watchFrom = watch(rank);
    if (wanted[nextWanted] === rank) job.loses[nextWanted] = 1;
  }

  /** Moves on to the first wanted rank from `rank`, and returns its word within the slice. */
  function watch(rank: number): number {
    while (nextWanted < wanted.length && wanted[nextWanted] < rank) nextWanted++;
    if (nextWanted === wanted.length) return FINISHED;
    return Math.min(wanted[nextWanted] / WORD_BITS - sliceWord, FINISHED) | 0;
  }

  /**
   * Gives up the words of `first` before `from`, and waits until those before `to` hold the shadow
   * of all earlier slices. Growing it copies the end of the slice before, so that has to finish.
   */
  function claim(from: number, to: number): void {
    relay.pass(slice, from);
    if (to <= ready) return;
    const beforeCopied = slice - 2 < leafTop[1] ? 0 : layout.words(1, slice - 2);
    if (to <= beforeCopied) {
      ready = Math.min(relay.follow(slice - 1, to), beforeCopied);
      return;
    }
    ready = relay.follow(slice - 1, FINISHED);
    if (slice === 1) first[0] = onesAbove(0); // the empty board is not a loser: no shadow yet
    growShadow(layout, first, 0, 1, slice);
  }
}
