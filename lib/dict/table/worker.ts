/** What the thread that prefaults a large dictionary's memory runs. */

export const PAGE_BYTES = 4096;

/** A buffer, and the start and end of a range of its bytes. */
export type Range = [buffer: SharedArrayBuffer, start: number, end: number];

/** Writes to each page of `buffer` from `start` to `end`, leaving its contents as they are. */
export function workerMain([buffer, start, end]: Range): void {
  const bytes = new Uint8Array(buffer, 0, end);
  for (let at = end - 1; at >= start; at -= PAGE_BYTES) Atomics.compareExchange(bytes, at, 0, 0);
}
