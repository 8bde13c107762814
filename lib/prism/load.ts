/** Loading a stream. Once it has proved long, a second thread scans while this one stores. */

import type { Source } from "../cli/io.ts";
import { lineBlocks } from "../cli/lines.ts";
import type { Progress } from "../cli/progress.ts";
import { countOf, formatBytes } from "../common/format.ts";
import { WorkerPool } from "../common/threads.ts";
import { newBatch } from "./read/batch.ts";
import { type Batch, type Dialect, nextLine, type Scan } from "./read/line_scanner.ts";
import type { PointReader } from "./read/reader.ts";
import * as worker from "./read/worker.ts";

type Scanners = WorkerPool<{ batch: Batch; dialect: Dialect }, Scan>;

/** A thread pays for its start only on inputs longer than this. */
const THREAD_BYTES = 2 << 20;
const BATCH_BYTES = 1 << 19;
/** The share of a batch that this thread scans: at first, at most, and how fast it adapts. */
const SHARE = { first: 1 / 16, most: 1 / 2, step: 1 / 64 } as const;
/** A longer wait than it takes to pass a message means that the other thread is behind. */
const PROMPT_MS = 0.2;

/** Gives all of `source` to `reader`, reporting to `progress`. */
export async function load(source: Source, reader: PointReader, progress: Progress): Promise<void> {
  let relay: Relay | undefined;
  let bytes = 0, mayStart = true;
  try {
    for (const block of lineBlocks(source)) {
      if (mayStart && bytes > THREAD_BYTES && reader.dialect) {
        mayStart = false;
        const thread = new WorkerPool(worker, 1);
        if (thread.size > 0) relay = new Relay(reader, reader.dialect, thread);
      }
      if (relay) await relay.push(block);
      else reader.push(block);
      bytes += block.length;
      progress.update(() => `reading: ${countOf(reader.lines, "line")}, ${formatBytes(bytes)}`);
    }
    await relay?.finish();
  } finally {
    relay?.close();
  }
}

/**
 * Two batches that take turns: the thread scans one while the other is stored and filled again.
 * Long numbers take more time to scan than to store, so the end of each batch is kept back and
 * scanned here, as much of it as keeps both threads busy.
 */
class Relay {
  readonly #reader: PointReader;
  readonly #dialect: Dialect;
  readonly #thread: Scanners;
  #filling = newBatch(BATCH_BYTES, SharedArrayBuffer);
  #filled = 0;
  #scanning = newBatch(BATCH_BYTES, SharedArrayBuffer);
  #scan: Promise<Scan> | undefined;
  /** The lines at the end of `#scanning` that the thread was not given. */
  #keptBack = this.#scanning.bytes.subarray(0, 0);
  #share: number = SHARE.first;

  /** Has `thread` scan lines in `dialect` for `reader`. */
  constructor(reader: PointReader, dialect: Dialect, thread: Scanners) {
    this.#thread = thread;
    this.#reader = reader;
    this.#dialect = dialect;
  }

  /** Takes the next `block` of whole lines. */
  async push(block: Uint8Array): Promise<void> {
    if (this.#filled + block.length > this.#filling.bytes.length) await this.#swap();
    if (block.length > this.#filling.bytes.length) {
      this.#filling = newBatch(2 * block.length, SharedArrayBuffer);
    }
    this.#filling.bytes.set(block, this.#filled);
    this.#filled += block.length;
  }

  /** Sees the last lines through to the reader. */
  async finish(): Promise<void> {
    await this.#swap();
    await this.#swap();
  }

  /** Stops the thread. */
  close(): void {
    this.#thread.close();
  }

  /** Waits for the thread, gives it the batch being filled, and stores the one it has scanned. */
  async #swap(): Promise<void> {
    const start = performance.now();
    const scan = await this.#scan, scanned = this.#scanning, keptBack = this.#keptBack;
    const step = performance.now() - start > PROMPT_MS ? SHARE.step : -SHARE.step;
    this.#share = Math.min(Math.max(this.#share + step, 0), SHARE.most);
    this.#scan = this.#filled > 0 ? this.#handOver() : undefined;
    [this.#scanning, this.#filling, this.#filled] = [this.#filling, scanned, 0];
    if (!scan) return;
    this.#reader.take(scanned, scan, this.#dialect);
    this.#reader.push(keptBack);
  }

  /** Has the thread scan its share of the batch being filled, and keeps back the other lines. */
  #handOver(): Promise<Scan> {
    const bytes = this.#filling.bytes.subarray(0, this.#filled);
    const cut = nextLine(bytes, Math.floor((bytes.length - 1) * (1 - this.#share)));
    const batch: Batch = { ...this.#filling, bytes: bytes.subarray(0, cut) };
    this.#keptBack = bytes.subarray(cut);
    return this.#thread.run({ batch, dialect: this.#dialect });
  }
}
