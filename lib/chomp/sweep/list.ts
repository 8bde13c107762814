/** Streaming the losing positions inside a board. */

import { createJob, releaseArena } from "./launch.ts";
import type { Layout } from "./layout.ts";
import type { Losers } from "./losers.ts";
import type { Plan } from "./plan.ts";
import { sweep } from "./sweep.ts";
import type { OnProgress } from "./wavefront.ts";

const BATCH_LENGTHS = 16_384;

/**
 * Yields the losers inside the board of `plan`, which has one thread, in lexicographic order. A
 * batch has the length of every line for each of its losers, and the next batch overwrites it.
 */
export function* listLosers(plan: Plan, onProgress?: OnProgress): Generator<Int32Array, void> {
  const { lines } = plan.layout;
  const job = createJob(plan, new Float64Array());
  const batch = new Int32Array(Math.ceil(BATCH_LENGTHS / lines) * lines);
  const cursor = new Cursor(plan.layout);
  let block: Losers;
  let blockStart = 0;
  let next = 0; // the first loser of the block that is not yet in a batch
  let used = 0;

  /** Moves losers from the block to the batch. Tells whether that is full. */
  function fill(): boolean {
    for (; next < block.count && used < batch.length; used += lines) {
      cursor.unrank(block.rank(next++, blockStart), batch, used);
    }
    return used === batch.length;
  }

  /** Implements `OnLosers`. */
  function onLosers(losers: Losers, start: number): boolean {
    block = losers;
    blockStart = start;
    next = 0;
    return fill();
  }

  try {
    for (const _ of sweep(job, onProgress, onLosers)) {
      do {
        yield batch;
        used = 0;
      } while (fill());
    }
    if (used > 0) yield batch.subarray(0, used);
  } finally {
    releaseArena(job);
  }
}

/** Turns ascending ranks into positions, moving only the lines that have changed. */
class Cursor {
  readonly #layout: Layout;
  readonly #lengths: Int32Array;
  /** For each line, the rank at which its block starts, and the one at which its length changes. */
  readonly #starts: Float64Array;
  readonly #ends: Float64Array;

  /** Starts before the first position of `layout`. */
  constructor(layout: Layout) {
    this.#layout = layout;
    this.#lengths = new Int32Array(layout.lines);
    this.#starts = new Float64Array(layout.lines);
    this.#ends = new Float64Array(layout.lines);
  }

  /** Writes the lengths of the position of `rank`, above any given before, in `out` at `at`. */
  unrank(rank: number, out: Int32Array, at: number): void {
    const layout = this.#layout;
    const lengths = this.#lengths;
    const last = layout.lines - 1;
    let line = 0;
    for (; line < last && rank < this.#ends[line]; line++) out[at + line] = lengths[line];
    let start = this.#starts[line];
    for (let length = lengths[line]; line < last; line++, length = 0) {
      while (start + layout.extent(line, length) <= rank) length++;
      out[at + line] = lengths[line] = length;
      this.#ends[line] = start + layout.extent(line, length);
      this.#starts[line + 1] = start += layout.offset(line, length);
    }
    out[at + last] = rank - start;
  }
}
