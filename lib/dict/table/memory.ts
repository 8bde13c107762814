import { resized } from "../../common/memory.ts";

/** Where a table and its text get their memory. */
export interface Memory {
  /** Returns `size` zero bytes, at the start of a buffer of their own. */
  allocate(size: number): Uint8Array;
  /** Returns at least `size` bytes that start with `bytes`, which must not be used again. */
  enlarge(bytes: Uint8Array, size: number): Uint8Array;
}

/** The most bytes of text that one dictionary holds, since an address has 32 bits. */
export const MAX_TEXT_BYTES = 2 ** 32;

/** Ordinary arrays, which grow by doubling. */
export const PLAIN_MEMORY: Memory = {
  allocate: (size: number): Uint8Array => new Uint8Array(size),
  /** Copies `bytes` to an array twice as long, or of `size` if that is more. */
  enlarge(bytes: Uint8Array, size: number): Uint8Array {
    return resized(bytes, Math.max(size, Math.min(2 * bytes.length, MAX_TEXT_BYTES)));
  },
};
