/** The cost of sweeping a board, worked out before anything large is allocated. */

import { formatBytes, formatCount } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { WORD_BITS } from "./bits.ts";
import { planHeap } from "./job.ts";
import { Layout } from "./layout.ts";

/** What a sweep may use. */
export interface Budget {
  readonly bytes: number;
  readonly threads: number;
}

/** How a board will be swept. The names match those of `Job`. */
export interface Plan {
  readonly bounds: readonly number[];
  readonly layout: Layout;
  readonly leafBits: number;
  readonly mergeWords: number;
  readonly firstWords: number;
  readonly hintWords: number;
  readonly tableWords: number;
  readonly threads: number;
}

const WORD_BYTES = 4;
const MAX_WORDS = 2 ** 31 - 2; // in one array, so that an index is a 32-bit integer
const MERGE_WORDS = 8192;
const THREAD_BYTES = 20 * 2 ** 20; // what the runtime takes for a worker
const POSITIONS_FOR_TWO_THREADS = 4e8; // below this, a worker starts too late to help

/** Returns how many positions fit inside `bounds`, the empty one included, or Infinity. */
export function countPositions(bounds: readonly number[]): number {
  // counts[length] is the number of ways to fill the lines so far, with none above that length.
  const counts = [1];
  for (let line = bounds.length - 1; line >= 0 && counts.at(-1)! < Infinity; line--) {
    while (counts.length <= bounds[line]) counts.push(counts[counts.length - 1]);
    for (let length = 1; length < counts.length; length++) counts[length] += counts[length - 1];
  }
  return counts.at(-1)!;
}

/**
 * Plans the sweep of `bounds`, at least three lines, with a table of all verdicts or without one.
 * Returns an error that gives the board's size, and does not throw it, if `budget` is too small.
 */
export function planSweep(
  bounds: readonly number[],
  withTable: boolean,
  budget: Budget,
): Plan | InputError {
  const positions = countPositions(bounds);
  const leastWords = positions / WORD_BITS / (withTable ? 1 : bounds[0]);
  if (leastWords > MAX_WORDS) return refusal(positions, leastWords * WORD_BYTES, budget);
  // A larger leaf is faster, but its tables take longer to build.
  const leafBits = positions < 3e4 ? 32 : positions < 1e6 ? 128 : positions < 1e8 ? 256 : 768;
  const layout = new Layout(bounds, leafBits);
  const firstWords = Math.ceil(layout.extent(1, bounds[1]) / WORD_BITS) + 1;
  const hintWords = bounds.length <= 4 ? firstWords : 0;
  const tableWords = withTable ? Math.ceil(layout.extent(0, bounds[0]) / WORD_BITS) : 0;
  const heapWords = firstWords > MAX_WORDS ? 0 : planHeap(layout, MERGE_WORDS).words;
  const least = (firstWords + hintWords / 2 + tableWords + heapWords) * WORD_BYTES;
  if (least > budget.bytes || Math.max(firstWords, tableWords, heapWords) > MAX_WORDS) {
    return refusal(positions, least, budget);
  }
  const helperBytes = heapWords * WORD_BYTES + THREAD_BYTES;
  const helpers = Math.min(
    budget.threads - 1,
    Math.floor((budget.bytes - least) / helperBytes),
    usefulThreads(layout, positions) - 1,
  );
  const sizes = { leafBits, mergeWords: MERGE_WORDS, firstWords, hintWords, tableWords };
  return { bounds, layout, ...sizes, threads: helpers + 1 };
}

/** Returns how many threads `layout`, with that many `positions`, can keep busy. */
function usefulThreads(layout: Layout, positions: number): number {
  if (layout.lines === 3) return 1; // a slice is one block, which the next cannot enter early
  const length = layout.bounds[0];
  const lastSlices = layout.extent(0, length) / layout.extent(1, length);
  return Math.min(
    Math.ceil(lastSlices),
    1 + Math.floor(Math.sqrt(positions / POSITIONS_FOR_TWO_THREADS)),
  );
}

/** Explains that a board with `positions` inside needs at least `bytes`, which is too much. */
function refusal(positions: number, bytes: number, budget: Budget): InputError {
  const exceeded = bytes > budget.bytes
    ? `--max-memory allows ${formatBytes(budget.bytes)}`
    : "that is more than the solver can address";
  const size = positions === Infinity
    ? "over 1e+308 positions fit inside this one"
    : `${positions < 1e15 ? formatCount(positions - 1) : positions.toPrecision(3)} positions fit ` +
      `inside this one, which takes at least ${formatBytes(bytes)}`;
  return new InputError(`too large: ${size}; ${exceeded}`);
}
