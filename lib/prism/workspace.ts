/** Records lie in pages of a fixed size, so that growing neither copies nor leaves garbage. */
export const PAGE_BITS = 10;
export const PAGE_RECORDS = 1 << PAGE_BITS;

/** In doubles. */
const LARGEST_SLAB = 1 << 22;

/** The memory that the partitions of one table draw on. */
export class Workspace {
  /** Room for the hashes of a page of records. */
  readonly hashes = new Int32Array(PAGE_RECORDS);
  readonly #pageLength: number;
  #slots = new Int32Array(0);
  #slab = new Float64Array(0);
  #slabUsed = 0;

  /** Serves records that are `length` doubles long. */
  constructor(length: number) {
    this.#pageLength = PAGE_RECORDS * length;
  }

  /** Lends a zeroed index of `length` slots, until the next call. */
  scratchIndex(length: number): Int32Array {
    if (this.#slots.length < length) this.#slots = new Int32Array(length);
    return this.#slots.subarray(0, length).fill(0);
  }

  /** Returns a new page. Pages are cut from slabs, which double in size up to a point. */
  newPage(): Float64Array {
    const length = this.#pageLength;
    if (this.#slabUsed + length > this.#slab.length) {
      this.#slab = new Float64Array(
        Math.max(length, Math.min(2 * this.#slab.length, LARGEST_SLAB)),
      );
      this.#slabUsed = 0;
    }
    return this.#slab.subarray(this.#slabUsed, this.#slabUsed += length);
  }
}
