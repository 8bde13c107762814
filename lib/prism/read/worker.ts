/** What the scanning thread runs. */

import type { Dialect } from "./dialect.ts";
import { type Batch, LineScanner, type Scan } from "./line_scanner.ts";

export * from "../../common/bytes.ts";
export * from "./dialect.ts";
export * from "./line_scanner.ts";
export * from "./number_scanner.ts";

/** Scans `batch`, which is in `dialect`. */
export function workerMain({ batch, dialect }: { batch: Batch; dialect: Dialect }): Scan {
  return new LineScanner(dialect).scan(batch);
}
