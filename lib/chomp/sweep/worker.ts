/** What a helper thread of the sweep runs. */

import type { Job } from "./job.ts";
import { sweep } from "./sweep.ts";

export * from "./bits.ts";
export * from "./job.ts";
export * from "./layout.ts";
export * from "./leaves.ts";
export * from "./relay.ts";
export * from "./rows.ts";
export * from "./sweep.ts";

/** Works on `job` until it is finished. */
export function workerMain(job: Job): void {
  sweep(job);
}
