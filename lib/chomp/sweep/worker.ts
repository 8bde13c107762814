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

/** A job with buffers for its large arrays: Deno 2.1 cannot send a view of 4 GiB or more. */
export interface Message extends Omit<Job, "arena" | "table"> {
  readonly arena: ArrayBufferLike;
  readonly arenaWords: number;
  readonly table: ArrayBufferLike;
}

/** Returns `job`, which is on shared memory, in the form that a helper is sent. */
export function toMessage(job: Job): Message {
  return { ...job, arena: job.arena.buffer, arenaWords: job.arena.length, table: job.table.buffer };
}

/** Works on the job in `message` until it is finished. */
export function workerMain(message: Message): void {
  const arena = new Int32Array(message.arena, 0, message.arenaWords);
  sweep({ ...message, arena, table: new Int32Array(message.table) }).next();
}
