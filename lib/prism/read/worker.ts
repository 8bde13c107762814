/** What the scanning thread runs. */

import { type Batch, type Dialect, type Scan, scanBatch } from "./line_scanner.ts";

export * from "./line_scanner.ts";
export * from "./number_scanner.ts";

/** Scans the `batch` of `job` in its `dialect`. */
export function workerMain(job: { batch: Batch; dialect: Dialect }): Scan {
  return scanBatch(job);
}
