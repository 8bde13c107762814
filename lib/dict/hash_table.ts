/**
 * The hash table: open addressing with linear probing, from keys of UTF-8 text to lists of values.
 * A slot is two integers, a key's hash and the address of its newest record.
 */

import { keepReads } from "./table/prefetch.ts";
import { NONE, Records } from "./table/records.ts";
import { type Allocator, PLAIN_ALLOCATOR, type TextBuffer } from "./table/text_buffer.ts";

/** The most keys for each slot. The table doubles rather than pass it. */
export const MAX_LOAD = 0.75;

/** The slots of a new table. */
export const FIRST_SLOTS = 8;

const SLOT_BYTES = 8;
const EMPTY = 0;
const LIKELY_PROBES = 4;

/**
 * Maps keys, which hold no tab, to values from 0 to 2^32 - 1. Callers supply each key's hash, an
 * odd 32-bit integer. If the hashes are well spread, adding and finding take O(1).
 */
export class HashTable {
  /** The keys and values, to which the slots point. */
  readonly records: Records;
  readonly #allocator: Allocator;
  #slots: Int32Array = new Int32Array(2 * FIRST_SLOTS);
  #lastSlot = FIRST_SLOTS - 1;
  #shift = Math.clz32(FIRST_SLOTS - 1); // a hash's top bits choose its home slot
  #size = 0;
  #maxKeys = FIRST_SLOTS * MAX_LOAD;

  /** Starts an empty table that gets its memory from `allocator`. */
  constructor(allocator: Allocator = PLAIN_ALLOCATOR) {
    this.records = new Records(allocator);
    this.#allocator = allocator;
  }

  /** The number of distinct keys. */
  get size(): number {
    return this.#size;
  }

  /** The number of slots, a power of two. */
  get capacity(): number {
    return this.#lastSlot + 1;
  }

  /** The bytes taken by the slots and the records. */
  get byteLength(): number {
    return this.#slots.byteLength + this.records.text.length;
  }

  /**
   * Adds the line or link at `record`, whose key has `hash`, unless its value is the key's last.
   */
  add(hash: number, record: number): void {
    let slot = this.#seek(hash, hash >>> this.#shift);
    while (this.#slots[2 * slot] !== EMPTY) {
      const newest = this.records.extend(this.#recordIn(slot), record);
      if (newest !== NONE) {
        this.#slots[2 * slot + 1] = newest;
        return;
      }
      slot = this.#seek(hash, (slot + 1) & this.#lastSlot);
    }
    this.#slots[2 * slot] = hash;
    this.#slots[2 * slot + 1] = record;
    if (++this.#size > this.#maxKeys) this.fit(this.#size);
  }

  /** Returns the newest record of the key in `source` from `start` to `end`, or `NONE`. */
  find(source: TextBuffer, start: number, end: number, hash: number): number {
    for (let slot = hash >>> this.#shift;; slot = (slot + 1) & this.#lastSlot) {
      slot = this.#seek(hash, slot);
      const record = this.#recordIn(slot);
      if (record === NONE || this.records.holdsKey(record, source, start, end)) return record;
    }
  }

  /** Moves to the fewest slots that hold `count` keys, which must be no fewer than it has. */
  fit(count: number): void {
    let capacity = FIRST_SLOTS;
    while (count > capacity * MAX_LOAD) capacity *= 2;
    if (capacity !== this.capacity) this.#resize(capacity);
  }

  /** Returns the newest record of every key, in no useful order. */
  newestRecords(): Uint32Array {
    const records = new Uint32Array(this.#size);
    for (let slot = 0, count = 0; slot <= this.#lastSlot; slot++) {
      if (this.#slots[2 * slot] !== EMPTY) records[count++] = this.#slots[2 * slot + 1];
    }
    return records;
  }

  /** Returns how many keys are found at the first slot probed, at the second, and so on. */
  probeCounts(): number[] {
    const counts: number[] = [];
    for (let slot = 0; slot <= this.#lastSlot; slot++) {
      const hash = this.#slots[2 * slot];
      if (hash === EMPTY) continue;
      const distance = (slot - (hash >>> this.#shift)) & this.#lastSlot;
      while (counts.length <= distance) counts.push(0);
      counts[distance]++;
    }
    return counts;
  }

  /**
   * For each of `hashes` from `first` to `end`, sets that item of `records` to the first record
   * with that hash, or `NONE`, and brings it into the cache. `confirm` finishes the search.
   */
  probe(hashes: readonly number[], first: number, end: number, records: number[]): void {
    const slots = this.#slots, shift = this.#shift, lastSlot = this.#lastSlot;
    let seen = 0;
    for (let i = first; i < end; i++) {
      const home = hashes[i] >>> shift;
      seen |= slots[2 * home] | slots[2 * ((home + LIKELY_PROBES) & lastSlot)];
    }
    for (let i = first; i < end; i++) {
      records[i] = this.#recordIn(this.#seek(hashes[i], hashes[i] >>> shift));
    }
    keepReads(seen);
    this.records.prefetch(records, first, end);
  }

  /** Returns what `find` does for the other parameters, given the `candidate` from `probe`. */
  confirm(candidate: number, source: TextBuffer, start: number, end: number, hash: number): number {
    if (candidate === NONE || this.records.holdsKey(candidate, source, start, end)) {
      return candidate;
    }
    return this.find(source, start, end, hash);
  }

  /** Returns the first slot from `slot` on that is empty or holds `hash`. */
  #seek(hash: number, slot: number): number {
    const slots = this.#slots;
    while (slots[2 * slot] !== EMPTY && slots[2 * slot] !== hash) {
      slot = (slot + 1) & this.#lastSlot;
    }
    return slot;
  }

  /** Returns the record in `slot`, or `NONE`. */
  #recordIn(slot: number): number {
    return this.#slots[2 * slot] === EMPTY ? NONE : this.#slots[2 * slot + 1] >>> 0;
  }

  /** Moves to `capacity` slots. Hashes lie nearly in order, so both arrays are passed over once. */
  #resize(capacity: number): void {
    const old = this.#slots;
    const slots = new Int32Array(this.#allocator.allocate(capacity * SLOT_BYTES).buffer);
    const lastSlot = capacity - 1, shift = Math.clz32(lastSlot);
    for (let i = 0; i < old.length; i += 2) {
      if (old[i] === EMPTY) continue;
      let slot = old[i] >>> shift;
      while (slots[2 * slot] !== EMPTY) slot = (slot + 1) & lastSlot;
      slots[2 * slot] = old[i];
      slots[2 * slot + 1] = old[i + 1];
    }
    this.#slots = slots;
    this.#lastSlot = lastSlot;
    this.#shift = shift;
    this.#maxKeys = capacity * MAX_LOAD;
  }
}
