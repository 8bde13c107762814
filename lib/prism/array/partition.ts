/**
 * A log of records, small enough to be worked on in the processor's cache:
 *
 *     | compacted: one record a point | pending: as they arrived |
 *
 * Writing only appends. Compacting merges the pending records into the others, with the help of an
 * open-addressed index. A slot is 0 when free. Otherwise its low bits, as many as pick a slot, hold
 * a record's number plus 1, and the rest repeat that record's hash, which spares most visits to the
 * records of other points:
 *
 *     | high bits of the hash | record + 1 |
 */

import { highestBitIndex } from "../../common/bits.ts";
import { allocate } from "./allocate.ts";
import { compareKeys, copyRecord, type RecordFormat } from "./record.ts";
import type { Arena } from "./arena.ts";

const PAGE_BITS = 10;
/** The number of records in a page. */
export const PAGE_RECORDS = 1 << PAGE_BITS;
const IN_PAGE = PAGE_RECORDS - 1;
const FREE = 0;
/** The least slots for each record in an index that is kept, and in one that is used once. */
const KEPT_SLOTS = 2;
const SCRATCH_SLOTS = 4;
const NO_PAGE = new Float64Array(0);

/** The records of the points whose hashes start with the same bits. */
export class Partition {
  readonly #format: RecordFormat;
  readonly #arena: Arena;
  /** Records lie in pages of a fixed size, so growing neither copies nor leaves garbage. */
  readonly #pages: Float64Array[] = [];
  #lastPage: Float64Array = NO_PAGE;
  #length = 0;
  #compacted = 0;
  /** The index of the compacted records, once reads between writes have made it worth keeping. */
  #slots: Int32Array | undefined;

  /** Starts an empty log of records in `format`, which draws on `arena`. */
  constructor(format: RecordFormat, arena: Arena) {
    this.#format = format;
    this.#arena = arena;
  }

  /** The number of records, which after compacting is the number of points. */
  get length(): number {
    return this.#length;
  }

  /** Adds a copy of the record of `length` doubles at `records[at]`; returns the new count. */
  append(records: Float64Array, at: number, length: number): number {
    const place = this.#length & IN_PAGE;
    if (place === 0) this.#nextPage();
    copyRecord(records, at, this.#lastPage, place * length, length);
    return ++this.#length;
  }

  /** Returns the double at `offset` in the record of `key`, whose `hash` is given, if any. */
  find(key: Float64Array, hash: number, offset: number): number | undefined {
    const slots = this.#index(), mask = slots.length - 1, { length, words } = this.#format;
    for (let slot = hash & mask; slots[slot] !== FREE; slot = (slot + 1) & mask) {
      if ((slots[slot] ^ hash) & ~mask) continue;
      const record = (slots[slot] & mask) - 1;
      const page = this.#pages[record >> PAGE_BITS], at = (record & IN_PAGE) * length;
      if (compareKeys(page, at, key, 0, words) === 0) return page[at + offset];
    }
  }

  /** Returns what is in the slot where a search for `hash` would start. */
  firstSlot(hash: number): number {
    return this.#slots ? this.#slots[hash & (this.#slots.length - 1)] : FREE;
  }

  /**
   * Leaves one record for each point. A scratch index costs a pass over all the records,
   * so it serves only when a fair share of them are pending.
   */
  compact(): void {
    const pending = this.#length - this.#compacted;
    if (pending === 0) return;
    if (this.#slots || pending * 4 < this.#compacted) this.#index();
    else this.#compactFrom(this.#arena.scratchIndex(powerOfTwo(this.#length * SCRATCH_SLOTS)), 0);
  }

  /** Returns the used part of each page. */
  pages(): Float64Array[] {
    return this.#pages.slice(0, Math.ceil(this.#length / PAGE_RECORDS)).map((page, i) =>
      page.subarray(0, (this.#length - i * PAGE_RECORDS) * this.#format.length)
    );
  }

  /** Moves on to the page for the next record, reusing one that compacting emptied. */
  #nextPage(): void {
    this.#lastPage = this.#pages[this.#length >> PAGE_BITS] ??= this.#arena.newPage();
  }

  /** Compacts the records with an index that is kept, and returns it. */
  #index(): Int32Array {
    if (!this.#slots || this.#slots.length < this.#length * KEPT_SLOTS) {
      this.#slots = allocate(Int32Array, powerOfTwo(this.#length * KEPT_SLOTS));
      this.#compactFrom(this.#slots, 0);
    } else if (this.#compacted < this.#length) {
      this.#compactFrom(this.#slots, this.#compacted);
    }
    return this.#slots;
  }

  /** Compacts the records from number `first` on, given `slots` that index those before it. */
  #compactFrom(slots: Int32Array, first: number): void {
    this.#compacted = first;
    for (let start = first; start < this.#length; start = (start | IN_PAGE) + 1) {
      const count = Math.min(this.#length, (start | IN_PAGE) + 1) - start;
      const at = (start & IN_PAGE) * this.#format.length;
      this.#compactRun(slots, this.#pages[start >> PAGE_BITS], at, count);
    }
    this.#length = this.#compacted;
    this.#lastPage = this.#pages[this.#length >> PAGE_BITS] ?? NO_PAGE;
  }

  /**
   * Compacts the `count` records that start at `page[at]`, and enters them in `slots`. Most of the
   * array's time goes here; sharing the search with `find` would make it a third slower.
   */
  #compactRun(slots: Int32Array, page: Float64Array, at: number, count: number): void {
    const format = this.#format, pages = this.#pages, { hashes } = this.#arena;
    const length = format.length | 0, words = format.words | 0, mask = (slots.length - 1) | 0;
    let compacted = this.#compacted | 0, target = pages[compacted >> PAGE_BITS];
    format.hashAll(page, at, count, hashes);
    nextRecord: for (let i = 0; i < count; i++, at += length) {
      const hash = hashes[i];
      let slot = hash & mask;
      for (let entry; (entry = slots[slot]) !== FREE; slot = (slot + 1) & mask) {
        if ((entry ^ hash) & ~mask) continue;
        const earlier = (entry & mask) - 1;
        const home = pages[earlier >> PAGE_BITS], start = (earlier & IN_PAGE) * length;
        if (compareKeys(home, start, page, at, words) !== 0) continue;
        format.merge(home, start, page, at);
        continue nextRecord;
      }
      if ((compacted & IN_PAGE) === 0) target = pages[compacted >> PAGE_BITS];
      copyRecord(page, at, target, Math.imul(compacted & IN_PAGE, length), length);
      slots[slot] = (hash & ~mask) | ++compacted;
    }
    this.#compacted = compacted;
  }
}

/** Returns the least power of two above `count`. */
function powerOfTwo(count: number): number {
  return 1 << (highestBitIndex(count) + 1);
}
