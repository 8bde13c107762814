import { allocate } from "./allocate.ts";

/** In doubles. */
const LARGEST_SLAB = 1 << 22;

/** The memory that the partitions of one table draw on. */
export class Arena {
  /** Room for the hashes of a page of records. */
  readonly hashes: Int32Array;
  readonly #pageLength: number;
  #slots = new Int32Array(0);
  #slab = new Float64Array(0);
  #slabUsed = 0;

  /** Serves pages of `records` records, each `length` doubles long. */
  constructor(records: number, length: number) {
    this.hashes = new Int32Array(records);
    this.#pageLength = records * length;
  }

  /** Lends a zeroed index of `length` slots, until the next call. */
  scratchIndex(length: number): Int32Array {
    if (this.#slots.length < length) this.#slots = allocate(Int32Array, length);
    return this.#slots.subarray(0, length).fill(0);
  }

  /** Returns a new page. Pages are cut from slabs, which double in size up to a point. */
  newPage(): Float64Array {
    const length = this.#pageLength;
    if (this.#slabUsed + length > this.#slab.length) {
      const doubled = Math.min(2 * this.#slab.length, LARGEST_SLAB);
      this.#slab = allocate(Float64Array, Math.max(length, doubled));
      this.#slabUsed = 0;
    }
    return this.#slab.subarray(this.#slabUsed, this.#slabUsed += length);
  }
}
