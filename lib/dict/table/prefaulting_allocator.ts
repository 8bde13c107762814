import { WorkerPool } from "../../common/threads.ts";
import { type Allocator, MAX_TEXT_BYTES, PLAIN_ALLOCATOR } from "./text_buffer.ts";
import * as worker from "./worker.ts";

const MIN_SHARED_BYTES = 4 << 20;
const LEAD_BYTES = 8 << 20;

/**
 * Memory for a large dictionary. The system supplies a page only when it is first touched, and
 * that wait is much of the cost of loading, so a second thread touches the pages ahead of their
 * use. Text grows in place. Small arrays are ordinary ones and start no thread.
 */
export class PrefaultingAllocator implements Allocator {
  #thread?: WorkerPool<worker.Range, void>;

  /** See `Allocator.allocate`. */
  allocate(size: number): Uint8Array {
    if (size < MIN_SHARED_BYTES) return PLAIN_ALLOCATOR.allocate(size);
    const buffer = new SharedArrayBuffer(size);
    this.#prefault(buffer, size / 2);
    return new Uint8Array(buffer).fill(0, 0, size / 2);
  }

  /** See `Allocator.enlarge`. */
  enlarge(bytes: Uint8Array, size: number): Uint8Array {
    if (size < MIN_SHARED_BYTES) return PLAIN_ALLOCATOR.enlarge(bytes, size);
    const buffer = bytes.buffer instanceof SharedArrayBuffer
      ? bytes.buffer
      : new SharedArrayBuffer(0, { maxByteLength: MAX_TEXT_BYTES });
    const prepared = buffer.byteLength;
    // The caller is given half the lead, so it comes back while the other half is still unused.
    buffer.grow(Math.min(size + LEAD_BYTES, MAX_TEXT_BYTES));
    this.#prefault(buffer, prepared);
    const larger = new Uint8Array(buffer, 0, Math.min(size + LEAD_BYTES / 2, MAX_TEXT_BYTES));
    if (buffer !== bytes.buffer) larger.set(bytes);
    return larger;
  }

  /** Stops the thread. The arrays handed out remain valid. */
  close(): void {
    this.#thread?.close();
    this.#thread = undefined;
  }

  /** Has the thread touch `buffer` from the byte `start` to its end. Nothing waits for it. */
  #prefault(buffer: SharedArrayBuffer, start: number): void {
    this.#thread ??= new WorkerPool(worker, 1);
    this.#thread.broadcast([buffer, start, buffer.byteLength]);
  }
}
