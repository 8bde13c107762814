/** Scanning on a second thread while this one stores. */

import { clamp } from "../common/clamp.ts";
import { SPACE } from "../common/bytes.ts";
import { WorkerPool } from "../common/threads.ts";
import { newBatch } from "./read/batch.ts";
import { type Dialect, nextLine } from "./read/dialect.ts";
import type { Batch, Scan } from "./read/line_scanner.ts";
import type { PointReader } from "./read/reader.ts";
import * as worker from "./read/worker.ts";

type Scanners = WorkerPool<{ batch: Batch; dialect: Dialect }, Scan>;

/** A batch is handed over once it holds this much. It has room for twice as much. */
const BATCH_BYTES = 3 << 17;
/** Copying into shared memory is eight times as fast when it starts at a multiple of this. */
const ALIGNMENT = 8;
/** The share of a batch that this thread scans: at first, at most, and how fast it adapts. */
const SHARE = { first: 1 / 16, max: 1 / 2, step: 1 / 64 } as const;
/** A longer wait than it takes to pass a message means that the other thread is behind. */
const MESSAGE_MS = 0.2;

/** Starts a thread that scans lines in `dialect` for `reader`, if memory has room for one. */
export function startPipeline(reader: PointReader, dialect: Dialect): ScanPipeline | undefined {
  const thread = new WorkerPool(worker, 1);
  return thread.size > 0 ? new ScanPipeline(reader, dialect, thread) : undefined;
}

/**
 * Double buffering: the thread scans one batch while the other is stored and filled again. Long
 * numbers take more time to scan than to store, so the tail of each batch is scanned here, as much
 * of it as keeps both threads busy.
 */
export class ScanPipeline {
  readonly #reader: PointReader;
  readonly #dialect: Dialect;
  readonly #thread: Scanners;
  #filling = newBatch(2 * BATCH_BYTES, SharedArrayBuffer);
  #filled = 0;
  #spare = newBatch(2 * BATCH_BYTES, SharedArrayBuffer);
  /** The part of `#spare` that the thread is scanning, and the lines after it. */
  #job: { batch: Batch; scan: Promise<Scan>; tail: Uint8Array } | undefined;
  #share: number = SHARE.first;

  /** Has `thread` scan lines in `dialect` for `reader`. */
  constructor(reader: PointReader, dialect: Dialect, thread: Scanners) {
    this.#thread = thread;
    this.#reader = reader;
    this.#dialect = dialect;
  }

  /** Copies the next `block` of whole lines, and tells whether it is time to `swap`. */
  push(block: Uint8Array): boolean {
    const start = Math.ceil(this.#filled / ALIGNMENT) * ALIGNMENT, old = this.#filling.bytes;
    if (start + block.length > old.length) {
      this.#filling = newBatch(2 * (start + block.length), SharedArrayBuffer);
      this.#filling.bytes.set(old);
    }
    // Spaces at the start of a line mean nothing.
    this.#filling.bytes.fill(SPACE, this.#filled, start).set(block, start);
    this.#filled = start + block.length;
    return this.#filled >= BATCH_BYTES;
  }

  /** Resolves once the reader has every line that was pushed. */
  async drain(): Promise<void> {
    await this.swap();
    await this.swap();
  }

  /** Stops the thread. */
  close(): void {
    this.#thread.close();
  }

  /** Waits for the thread, gives it the batch being filled, and stores the one it has scanned. */
  async swap(): Promise<void> {
    const start = performance.now(), done = this.#job, scan = await done?.scan;
    const step = performance.now() - start > MESSAGE_MS ? SHARE.step : -SHARE.step;
    this.#share = clamp(this.#share + step, 0, SHARE.max);
    this.#job = undefined;
    if (this.#filled > 0) {
      const bytes = this.#filling.bytes.subarray(0, this.#filled);
      const cut = nextLine(bytes, Math.floor((bytes.length - 1) * (1 - this.#share)));
      const batch = { ...this.#filling, bytes: bytes.subarray(0, cut) };
      const scan = this.#thread.run({ batch, dialect: this.#dialect });
      this.#job = { batch, scan, tail: bytes.subarray(cut) };
    }
    [this.#spare, this.#filling, this.#filled] = [this.#filling, this.#spare, 0];
    if (!done) return;
    this.#reader.take(done.batch, scan!, this.#dialect);
    this.#reader.push(done.tail);
  }
}
