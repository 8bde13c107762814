/** What the threads of one sweep share, and the memory that each keeps for itself. */

import type { Layout } from "./layout.ts";

/** A sweep's orders and results. With several threads, every array is on shared memory. */
export interface Job {
  /** The board: at least three positive, non-increasing line lengths. */
  readonly bounds: readonly number[];
  readonly leafBits: number;
  /** The most words of a block that are merged at once. */
  readonly mergeWords: number;
  /** The shadow of depth 0, with one spare word. */
  readonly first: Int32Array;
  /** For the word of `first` that starts a row, how many of the row's words are known full. */
  readonly fullWords: Uint16Array;
  /** For each slice, the word of `first` that it has reached. Entry 0 hands out slices. */
  readonly reached: Int32Array;
  /** For each slice, the losing positions in it. */
  readonly counts: Float64Array;
  /** The ranks whose verdict is wanted, ascending. */
  readonly wanted: Float64Array;
  /** For each of `wanted`, 1 if it loses. */
  readonly loses: Uint8Array;
  /** A bit for every rank, set if it loses; or no words, if only `wanted` matters. */
  readonly table: Int32Array;
}

/** Where a thread's bitsets lie in its one array of words. */
export interface HeapPlan {
  /** For each depth from 1, where its shadow starts. */
  readonly shadowAt: Int32Array;
  /** For each depth from 1, where the merged shadows of the depths above it start. */
  readonly knownAt: Int32Array;
  /** The length of the array. */
  readonly words: number;
}

/**
 * Tells whether a block of `words` words at `depth` has the shadows above it merged before it is
 * searched. That pays when the result stays in the cache. The scan of the last two lines reads
 * two bitsets itself, so it never merges, and needs the depth above it to do so.
 */
export function isMerged(layout: Layout, depth: number, words: number, most: number): boolean {
  const linesLeft = layout.lines - depth;
  return depth > 1 && (linesLeft === 3 || (linesLeft > 3 && words <= most));
}

/** Places a thread's bitsets for `layout`, given the job's `mergeWords`. */
export function planHeap(layout: Layout, mergeWords: number): HeapPlan {
  const shadowAt = new Int32Array(layout.lines);
  const knownAt = new Int32Array(layout.lines);
  let words = 0;
  for (let depth = 1; depth < layout.lines; depth++) {
    const bound = layout.bounds[depth];
    const block = layout.words(depth, bound);
    const leaf = layout.words(depth, layout.leafTop[depth]);
    knownAt[depth] = words;
    words += isMerged(layout, depth, block, mergeWords)
      ? block
      : Math.max(leaf, Math.min(block, mergeWords));
    shadowAt[depth] = words;
    if (bound > layout.leafTop[depth]) words += layout.words(depth + 1, bound) + 1;
  }
  return { shadowAt, knownAt, words };
}
