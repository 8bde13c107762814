/** What a helper thread of the sweep runs. */

import type { Job } from "./job.ts";
import { sweep } from "./sweep.ts";

export * from "../../common/bits.ts";
export * from "./bits.ts";
export * from "./blocks.ts";
export * from "./hints.ts";
export * from "./layout.ts";
export * from "./leaves.ts";
export * from "./losers.ts";
export * from "./placement.ts";
export * from "./rows.ts";
export * from "./shadow.ts";
export * from "./slices.ts";
export * from "./sweep.ts";
export * from "./wavefront.ts";

/** Works on `job` until it is finished. */
export function workerMain(job: Job): void {
  sweep(job).next();
}
