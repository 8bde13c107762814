/** Carrying out a plan: its memory, its threads and its results. */

import { WorkerPool } from "../../common/threads.ts";
import type { Job } from "./job.ts";
import type { Plan } from "./plan.ts";
import type { OnProgress } from "./relay.ts";
import { sweep } from "./sweep.ts";
import * as worker from "./worker.ts";

/** Allocates the job for `plan`, asking for the verdicts of the ascending ranks `wanted`. */
export function createJob(plan: Plan, wanted: Float64Array): Job {
  const slices = plan.bounds[0] + 1;
  const allocate = (bytes: number): ArrayBufferLike =>
    plan.threads > 1 ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
  return {
    bounds: plan.bounds,
    leafBits: plan.leafBits,
    mergeWords: plan.mergeWords,
    first: new Int32Array(allocate(plan.firstWords * Int32Array.BYTES_PER_ELEMENT)),
    fullWords: new Uint16Array(allocate(plan.hintWords * Uint16Array.BYTES_PER_ELEMENT)),
    reached: new Int32Array(allocate(slices * Int32Array.BYTES_PER_ELEMENT)),
    counts: new Float64Array(allocate(slices * Float64Array.BYTES_PER_ELEMENT)),
    wanted,
    loses: new Uint8Array(allocate(wanted.length)),
    table: new Int32Array(allocate(plan.tableWords * Int32Array.BYTES_PER_ELEMENT)),
  };
}

/** Sweeps as `plan` says, and returns the finished job. See `createJob` and `sweep`. */
export function launch(plan: Plan, wanted: Float64Array, onProgress?: OnProgress): Job {
  const job = createJob(plan, wanted);
  const helpers = new WorkerPool(worker, plan.threads - 1);
  try {
    helpers.broadcast(job);
    sweep(job, (fraction, seconds) => {
      helpers.throwIfFailed(); // or this thread would wait for its slice for ever
      onProgress?.(fraction, seconds);
    });
  } finally {
    helpers.close();
  }
  return job;
}
