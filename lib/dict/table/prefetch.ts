/**
 * A large table spends its time waiting for memory. So some loops only read what is about to be
 * needed: as no such read depends on another, their waits overlap.
 */

/**
 * The most keys to prefetch at once: enough to overlap the waits, and few enough to stay cached.
 */
export const PREFETCH_GROUP = 256;

/** The bytes that one read brings into the cache. */
export const CACHE_LINE = 64;

const kept = new Int32Array(1);

/** Keeps the compiler from dropping the reads that went into the integer `seen`. */
export function keepReads(seen: number): void {
  kept[0] = seen;
}
