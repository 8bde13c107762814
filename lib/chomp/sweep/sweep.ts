/**
 * The sweep: finds every losing position inside a board, in order of rank (see `layout.ts`).
 *
 * A move picks a line and a shorter length, and clips that line and all later ones to it, so it
 * always leads to a lower rank. The sweep fixes the lines one at a time, depth first, and each line
 * keeps a shadow (see `shadow.ts`). A position loses when no line's shadow has it. Shadows are
 * united a word at a time, and a block with no zero left is skipped whole.
 *
 * The positions of Grundy value g are the losers once all those of lower values are removed. So
 * the same sweep finds Grundy values, with one pass over the board for each.
 *
 * A thread runs these modules from their source text, so they export all their top-level names.
 * Their state lives in closures because V8 compiles a closure's constants into its code.
 */

import type { Job } from "./job.ts";
import { Layout } from "./layout.ts";
import type { Losers } from "./losers.ts";
import { Placement } from "./placement.ts";
import { createSliceSearch } from "./slices.ts";
import { type OnProgress, Wavefront } from "./wavefront.ts";

/** Hears the `losers` of the block at the word `start` of all ranks. Returns whether to yield. */
export type OnLosers = (losers: Losers, start: number) => boolean;

/**
 * Works on `job` until all its tasks are finished, telling `onProgress` how far it has got. Yields
 * only when `onLosers` says so.
 */
export function* sweep(
  job: Job,
  onProgress?: OnProgress,
  onLosers?: OnLosers,
): Generator<void, void> {
  const { arena, wanted, values, table, grundy, stackAt } = job;
  const layout = new Layout(job.bounds, job.leafBits);
  const placement = new Placement(layout, job.smallWords);
  const slices = job.bounds[0];
  const thread = Atomics.add(job.joined, 0, 1);
  const wordsOf = (task: number): number =>
    grundy ? layout.words(0, slices) : layout.words(1, task);
  const wavefront = new Wavefront(job.reached, wordsOf, onProgress);
  const searchSlice = createSliceSearch(layout, placement, arena, thread, { claim, report });
  const first = stackAt[grundy ? thread : 0] - placement.firstWords;
  let task = 0;
  let sliceWord = 0; // the rank that the slice starts at, in words
  let nextWanted = 0; // an index into `wanted`

  for (task of wavefront.tasks()) {
    if (grundy) findValue();
    else {
      sliceWord = layout.words(0, task - 1);
      yield* searchSlice(task, first, stackAt[(slices - task) % job.threads]);
    }
  }

  /** Finds the positions whose Grundy value is `task - 1`, or stops once no more are wanted. */
  function findValue(): void {
    if (hasAllValues()) return;
    arena.fill(0, first - placement.hintWords, first);
    nextWanted = 0;
    for (let slice = 1; slice <= slices; slice++) {
      sliceWord = layout.words(0, slice - 1);
      if (!searchSlice(slice, first, stackAt[thread], job.removedAt + sliceWord).next().done) {
        return;
      }
    }
  }

  /** Tells whether every wanted Grundy value is known. */
  function hasAllValues(): boolean {
    return Atomics.load(values, wanted.length) === wanted.length;
  }

  /** Implements `SliceEvents.claim`. Slices meet in the first shadow, and values in all ranks. */
  function claim(from: number, to: number): void {
    const start = grundy ? sliceWord : 0;
    wavefront.claim(start + from, start + to);
  }

  /** Implements `SliceEvents.report`. */
  function report(losers: Losers, here: number): boolean {
    const { count } = losers;
    const start = sliceWord + here;
    if (count === 0) return false;
    job.counts[task] += count;
    if (table.length > 0) losers.mark(table.subarray(start), 0, 0);
    while (nextWanted < wanted.length && wanted[nextWanted] < start * 32) nextWanted++;
    for (let i = 0; nextWanted < wanted.length; nextWanted++) {
      const rank = wanted[nextWanted];
      if (rank > losers.rank(count - 1, start)) break;
      while (losers.rank(i, start) < rank) i++;
      if (losers.rank(i, start) === rank) answer(nextWanted);
    }
    return grundy ? hasAllValues() : onLosers?.(losers, start) ?? false;
  }

  /** Records that this task has found the wanted rank at `index`. */
  function answer(index: number): void {
    if (grundy) {
      values[index] = task - 1;
      Atomics.add(values, wanted.length, 1);
    } else job.loses[index] = 1;
  }
}
