/** Carrying out a plan: its memory, its threads and its results. */

import { hasRoomForThread, startThread } from "../../common/threads.ts";
import * as bits from "./bits.ts";
import * as jobs from "./job.ts";
import type { Job } from "./job.ts";
import * as layouts from "./layout.ts";
import * as leaves from "./leaves.ts";
import type { Plan } from "./plan.ts";
import * as relay from "./relay.ts";
import * as rows from "./rows.ts";
import * as sweeps from "./sweep.ts";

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

/** Starts a thread that works on each `Job` posted to it. */
export function startHelper(): Worker {
  const scope = { ...bits, ...jobs, ...layouts, ...leaves, ...relay, ...rows, ...sweeps };
  return startThread(sweeps.sweep, scope);
}

/** Sweeps as `plan` says, and returns the finished job. See `createJob` and `sweep`. */
export function launch(
  plan: Plan,
  wanted: Float64Array,
  onProgress?: relay.OnProgress,
): Job {
  const job = createJob(plan, wanted);
  const helpers: Worker[] = [];
  while (helpers.length < plan.threads - 1 && hasRoomForThread()) helpers.push(startHelper());
  try {
    for (const helper of helpers) helper.postMessage(job);
    sweeps.sweep(job, onProgress);
  } finally {
    for (const helper of helpers) helper.terminate();
  }
  return job;
}
