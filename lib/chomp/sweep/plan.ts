/** The cost of sweeping a board, worked out before anything large is allocated. */

import { formatBytes, formatCount } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { MAX_INDEX } from "./bits.ts";
import type { Orders } from "./job.ts";
import { Layout } from "./layout.ts";
import { Placement } from "./placement.ts";

/** What a sweep may use. */
export interface Budget {
  readonly bytes: number;
  readonly threads: number;
  /** How many of the `bytes` the caller holds already. */
  readonly reserved?: number;
}

/** How a board will be swept, and the memory that takes. */
export interface Plan {
  readonly bounds: readonly number[];
  readonly layout: Layout;
  readonly orders: Orders;
  readonly budget: Budget;
  readonly arenaWords: number;
  readonly tableWords: number;
}

/** What a sweep is for: counts and wanted verdicts, a table of all verdicts, or Grundy values. */
export type Goal = "verdicts" | "table" | "grundy";

/** Choices that change a sweep's path and speed, but not its results. */
export type Tuning = Partial<Pick<Orders, "leafBits" | "smallWords" | "threads">>;

export const WORD_BYTES = 4;
const MAX_POSITIONS = 2 ** 50; // so that a rank, with its padding, is exact
const SMALL_WORDS = 8192;
const THREAD_BYTES = 20 * 2 ** 20; // what the runtime takes for a worker
const LONG_LINE = 40;
const WORK_FOR_TWO_THREADS = 4e8; // below this, a worker starts too late to help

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
  return planFor(withTable ? "table" : "verdicts", bounds, budget);
}

/** Does `planSweep` for any `goal`, keeping to whatever `tuning` chooses. */
export function planFor(
  goal: Goal,
  bounds: readonly number[],
  budget: Budget,
  tuning: Tuning = {},
): Plan | InputError {
  const positions = countPositions(bounds);
  const { reserved = 0 } = budget;
  const grundy = goal === "grundy";
  // The shadows take at least as much as a slice of average size.
  const leastBytes = reserved + positions / 8 / (goal === "verdicts" ? bounds[0] : 1);
  if (leastBytes > budget.bytes || positions > MAX_POSITIONS) {
    return refusal(positions, leastBytes, budget);
  }
  // Work is counted in positions of a square board. A long last line is searched far faster.
  const passes = grundy ? bounds.length * bounds[0] / 2 : 1;
  const work = positions * passes * Math.min(1, LONG_LINE / bounds.at(-1)!);
  const { leafBits = bestLeafBits(bounds.length, work), smallWords = SMALL_WORDS } = tuning;
  const layout = new Layout(bounds, leafBits);
  const placement = new Placement(layout, smallWords);
  const allWords = layout.words(0, bounds[0]);
  const tableWords = goal === "table" ? allWords : 0;
  for (let threads = tuning.threads ?? usefulThreads(layout, work, grundy, budget);; threads--) {
    const stackAt: number[] = [];
    let end = threads * placement.workspaceWords;
    for (let thread = 0; thread < threads; thread++) {
      if (thread === 0 || grundy) end += placement.hintWords + placement.firstWords;
      stackAt.push(end);
      end += placement.stackWords(grundy ? bounds[0] : bounds[0] - thread);
    }
    const arenaWords = end + (grundy ? allWords : 0) + 1; // a search reads words in pairs
    const bytes = reserved + (arenaWords + tableWords) * WORD_BYTES + (threads - 1) * THREAD_BYTES;
    // Rows that are read in place, on three or four lines, need plain indexes.
    if (bytes <= budget.bytes && (bounds.length > 4 || arenaWords < MAX_INDEX)) {
      const orders = { bounds, leafBits, smallWords, grundy, threads, stackAt, removedAt: end };
      return { bounds, layout, orders, budget, arenaWords, tableWords };
    }
    if (threads === 1) return refusal(positions, bytes, budget);
  }
}

/** Returns the size of leaf for that many `lines` and that much `work`. */
function bestLeafBits(lines: number, work: number): number {
  // A larger leaf is faster, unless rows have hints, but its tables take longer to build.
  return lines <= 4 || work < 3e4
    ? 32
    : work < 1e6
    ? 128
    : work < 1e8
    ? 256
    : work < 1e9
    ? 768
    : 1024;
}

/** Returns how many of the threads in `budget` can be kept busy by that much `work` on `layout`. */
function usefulThreads(layout: Layout, work: number, grundy: boolean, budget: Budget): number {
  const most = Math.min(
    budget.threads,
    1 + Math.floor(Math.sqrt(work / WORK_FOR_TWO_THREADS)),
  );
  if (grundy) return most;
  if (layout.lines === 3) return 1; // a slice is one block, which the next cannot enter early
  const length = layout.bounds[0];
  return Math.min(most, Math.ceil(layout.extent(0, length) / layout.extent(1, length)));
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
