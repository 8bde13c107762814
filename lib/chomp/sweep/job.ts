/** What the threads of one sweep share. */

/** How a board is to be swept. */
export interface Orders {
  /** The board: at least three positive, non-increasing line lengths. */
  readonly bounds: readonly number[];
  /** The most positions in a leaf. */
  readonly leafBits: number;
  /** The most words in a small block. */
  readonly smallWords: number;
  /** Whether to find Grundy values, and not only the losers. */
  readonly grundy: boolean;
  readonly threads: number;
  /** Where each thread's stack starts in the arena. See `placement.ts`. */
  readonly stackAt: readonly number[];
  /** Where the stacks end, and the bits of the positions with a known Grundy value start. */
  readonly removedAt: number;
}

/** A sweep's orders, memory and results. With several threads, every array is on shared memory. */
export interface Job extends Orders {
  readonly arena: Int32Array;
  /** What `Wavefront` keeps. A task is a slice, or for Grundy values a value plus 1. */
  readonly reached: Int32Array;
  /** How many threads have joined. */
  readonly joined: Int32Array;
  /** For each task, the losing positions in it. */
  readonly counts: Float64Array;
  /** The ranks that are asked about, ascending. */
  readonly wanted: Float64Array;
  /** For each of `wanted`, 1 if it loses. */
  readonly loses: Uint8Array;
  /** If Grundy values are wanted, the value of each of `wanted`, and then how many are known. */
  readonly values: Int32Array;
  /** A bit for every rank, set if it loses; or no words, if only `wanted` matters. */
  readonly table: Int32Array;
}
