/** Carrying out a plan: its memory, its threads and its results. */

import { WorkerPool } from "../../common/threads.ts";
import type { Job } from "./job.ts";
import { type Plan, WORD_BYTES } from "./plan.ts";
import { sweep } from "./sweep.ts";
import type { OnProgress } from "./wavefront.ts";
import * as worker from "./worker.ts";

/**
 * The last shared arena, if no sweep is using it. Shared memory cannot be freed on demand, so the
 * next sweep reuses it: otherwise a batch would hold an arena for each until they were collected.
 */
let spare: WeakRef<SharedArrayBuffer> | undefined;

/** Allocates the job for `plan`, asking about the ascending ranks `wanted`. */
export function createJob(plan: Plan, wanted: Float64Array): Job {
  const { orders } = plan;
  const Buffer = orders.threads > 1 ? SharedArrayBuffer : ArrayBuffer;
  const words = (count: number): Int32Array => new Int32Array(new Buffer(count * WORD_BYTES));
  // No Grundy value reaches the number of squares.
  const tasks = orders.grundy ? plan.bounds.reduce((sum, length) => sum + length) : plan.bounds[0];
  return {
    ...orders,
    arena: allocateArena(plan),
    reached: words(tasks + 1),
    joined: words(1),
    counts: new Float64Array(new Buffer((tasks + 1) * Float64Array.BYTES_PER_ELEMENT)),
    wanted,
    loses: new Uint8Array(new Buffer(wanted.length)),
    values: words(orders.grundy ? wanted.length + 1 : 0),
    table: words(plan.tableWords),
  };
}

/** Gives back the arena of `job`, which no thread is working on. */
export function releaseArena({ arena: { buffer } }: Job): void {
  if (buffer instanceof ArrayBuffer) buffer.transfer(0);
  else spare = new WeakRef(buffer);
}

/** Sweeps as `plan` says, and returns the finished job. See `createJob` and `sweep`. */
export function launch(plan: Plan, wanted: Float64Array, onProgress?: OnProgress): Job {
  const job = createJob(plan, wanted);
  const helpers = new WorkerPool(worker, job.threads - 1);
  try {
    helpers.broadcast(worker.toMessage(job));
    sweep(job, (fraction, seconds) => {
      helpers.throwIfFailed(); // or this thread would wait for its task for ever
      onProgress?.(fraction, seconds);
    }).next();
  } finally {
    helpers.close();
  }
  releaseArena(job);
  return job;
}

/** Returns an arena of zeros for `plan`. */
function allocateArena({ arenaWords, orders, budget }: Plan): Int32Array {
  const bytes = arenaWords * WORD_BYTES;
  const reused = spare?.deref();
  if (reused && reused.byteLength >= bytes) {
    spare = undefined;
    return new Int32Array(reused, 0, arenaWords).fill(0);
  }
  if (orders.threads === 1) return new Int32Array(arenaWords);
  try {
    // Untouched pages cost nothing, and any later sweep in the same budget will fit.
    return new Int32Array(new SharedArrayBuffer(budget.bytes), 0, arenaWords);
  } catch {
    return new Int32Array(new SharedArrayBuffer(bytes));
  }
}
