/**
 * The hash table: open addressing with linear probing, from keys of UTF-8 text to lists of values.
 *
 * A slot is two integers, a key's hash and the address of its newest record. Records lie in one
 * `TextBuffer`, and are of two kinds:
 *
 *     line    key TAB definition LF                   its one value is its own address
 *     link    key TAB mark value previous             1 + 4 + 4 bytes after the tab
 *
 * A line of a data file is a record as it stands, so most words cost a slot and nothing more. A
 * link serves a repeated word, or a key that is not spelled out at the start of its line. Its mark
 * is a byte that UTF-8 never uses, and holds a rank; `previous` is the key's next older record.
 *
 * A large table spends its time waiting for memory. So some loops here only read what is about to
 * be needed: as no such read depends on another, their waits overlap.
 */

import { TAB } from "./bytes.ts";
import { type Memory, PLAIN_MEMORY } from "./memory.ts";
import { isRepeated } from "./quads.ts";
import { Scratch } from "./scratch.ts";
import { TextBuffer } from "./text_buffer.ts";

/** Stands for no record. No text is long enough to have one at this address. */
export const NONE = -1;

/** The most keys for each slot. The table doubles rather than pass it. */
export const MOST_LOAD = 0.75;

/** The slots of a new table. */
export const FIRST_SLOTS = 8;

/** The most keys to prefetch at once: enough to overlap the waits, and few enough to stay cached. */
export const PREFETCH_GROUP = 256;

const SLOT_BYTES = 8;
const EMPTY = 0;
const FIRST_MARK = 0xf8;
const LAST_RANK = 2;
const VALUE_OFFSET = 1;
const PREVIOUS_OFFSET = 5;
const TRAILER_BYTES = 9;
const CACHE_LINE = 64;
const LIKELY_PROBES = 4;
const prefetched = new Int32Array(1); // keeps the compiler from dropping reads that only prefetch

/**
 * Maps keys, which hold no tab, to values from 0 to 2^32 - 1. Callers supply each key's hash, an odd
 * 32-bit integer. If the hashes are well spread, adding and finding take O(1).
 */
export class HashTable {
  /** The records. Callers may append lines to it. */
  readonly text: TextBuffer;
  readonly #memory: Memory;
  readonly #values = new Scratch();
  #slots: Int32Array = new Int32Array(2 * FIRST_SLOTS);
  #lastSlot = FIRST_SLOTS - 1;
  #shift = Math.clz32(FIRST_SLOTS - 1); // a hash's top bits choose its home slot
  #size = 0;
  #mostKeys = FIRST_SLOTS * MOST_LOAD;

  /** Starts an empty table in `memory`. */
  constructor(memory: Memory = PLAIN_MEMORY) {
    this.text = new TextBuffer(memory);
    this.#memory = memory;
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
    return this.#slots.byteLength + this.text.length;
  }

  /**
   * Appends a link from the key in `source` between `start` and `end` to `value`, and returns it for
   * `add`. `rank`, 0 to 2, orders a key's values.
   */
  link(source: TextBuffer, start: number, end: number, value: number, rank = 0): number {
    const text = this.text, record = text.length;
    text.appendField(source, start, end, TAB);
    text.reserve(TRAILER_BYTES);
    text.bytes[text.length] = FIRST_MARK + rank;
    text.view.setUint32(text.length + VALUE_OFFSET, value, true);
    text.view.setUint32(text.length + PREVIOUS_OFFSET, 0, true);
    text.length += TRAILER_BYTES;
    return record;
  }

  /** Adds the line or link at `record`, whose key has `hash`, unless its value is the key's last. */
  add(hash: number, record: number): void {
    let slot = this.#seek(hash, hash >>> this.#shift);
    while (this.#slots[2 * slot] !== EMPTY) {
      if (this.#extend(slot, record)) return;
      slot = this.#seek(hash, (slot + 1) & this.#lastSlot);
    }
    this.#slots[2 * slot] = hash;
    this.#slots[2 * slot + 1] = record;
    if (++this.#size > this.#mostKeys) this.fit(this.#size);
  }

  /** Moves to the fewest slots that hold `count` keys, which must be no fewer than it has. */
  fit(count: number): void {
    let capacity = FIRST_SLOTS;
    while (count > capacity * MOST_LOAD) capacity *= 2;
    if (capacity !== this.capacity) this.#resize(capacity);
  }

  /** Returns the newest record of the key in `source` from `start` to `end`, or `NONE`. */
  find(source: TextBuffer, start: number, end: number, hash: number): number {
    for (let slot = hash >>> this.#shift;; slot = (slot + 1) & this.#lastSlot) {
      slot = this.#seek(hash, slot);
      const record = this.#recordIn(slot);
      if (record === NONE || this.#holdsKey(record, source, start, end)) return record;
    }
  }

  /** Returns the only value under `record`, whose key has `keyLength` bytes, or else `NONE`. */
  soleValue(record: number, keyLength: number): number {
    return this.#previousOf(record, keyLength) === NONE ? this.#valueOf(record, keyLength) : NONE;
  }

  /** Returns the number of values under `record`, whose key has `keyLength` bytes. */
  valueCount(record: number, keyLength: number): number {
    let count = 0;
    for (let at = record; at !== NONE; at = this.#previousOf(at, keyLength)) count++;
    return count;
  }

  /**
   * Returns the values under `record`, whose key has `keyLength` bytes: by rank, oldest first. They
   * last until the next call.
   */
  values(record: number, keyLength: number): Uint32Array {
    const values = this.#values.take(this.valueCount(record, keyLength));
    for (let rank = LAST_RANK, left = values.length; left > 0; rank--) {
      for (let at = record; at !== NONE; at = this.#previousOf(at, keyLength)) {
        if (this.#rankOf(at, keyLength) === rank) values[--left] = this.#valueOf(at, keyLength);
      }
    }
    return values;
  }

  /** Returns the number of bytes in the key of `record`. */
  keyLength(record: number): number {
    return this.text.find(TAB, record) - record;
  }

  /** Returns the newest record of every key, in no useful order. */
  records(): Uint32Array {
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

  /** Brings the `index`th of `count` equal stretches of the slots into the cache. */
  prefetchStretch(index: number, count: number): void {
    const slots = this.#slots, size = Math.floor(slots.length / count);
    let seen = 0;
    for (let i = 0; i < size; i += CACHE_LINE / slots.BYTES_PER_ELEMENT) {
      seen |= slots[index * size + i];
    }
    prefetched[0] = seen;
  }

  /**
   * For each of `hashes` from `first` to `end`, sets that item of `records` to the first record
   * with that hash, or `NONE`, and brings it into the cache. `confirm` finishes the search.
   */
  guess(hashes: readonly number[], first: number, end: number, records: number[]): void {
    const slots = this.#slots, shift = this.#shift, lastSlot = this.#lastSlot;
    let seen = 0;
    for (let i = first; i < end; i++) {
      const home = hashes[i] >>> shift;
      seen |= slots[2 * home] | slots[2 * ((home + LIKELY_PROBES) & lastSlot)];
    }
    for (let i = first; i < end; i++) {
      records[i] = this.#recordIn(this.#seek(hashes[i], hashes[i] >>> shift));
    }
    prefetched[0] = seen;
    this.prefetchRecords(records, first, end);
  }

  /**
   * Brings a group of `records`, which may be `NONE`, into the cache if one starts at `index`.
   * Groups are counted from `first` and stop at `end`, so a loop over those can call it every time.
   */
  prefetchRecords(records: ArrayLike<number>, first: number, end: number, index = first): void {
    if ((index - first) % PREFETCH_GROUP !== 0) return;
    const { bytes, length } = this.text;
    let seen = 0;
    for (let i = index; i < Math.min(index + PREFETCH_GROUP, end); i++) {
      const record = Math.max(records[i], 0);
      seen |= bytes[record] | bytes[Math.min(record + CACHE_LINE, length)];
    }
    prefetched[0] = seen;
  }

  /** Returns what `find` does for the other parameters, given the result of `guess`. */
  confirm(guess: number, source: TextBuffer, start: number, end: number, hash: number): number {
    if (guess === NONE || this.#holdsKey(guess, source, start, end)) return guess;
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

  /** Adds `record` to the full `slot` if they have the same key, and tells whether they do. */
  #extend(slot: number, record: number): boolean {
    const text = this.text, previous = this.#recordIn(slot);
    const tab = text.find(TAB, record), keyLength = tab - record;
    if (!this.#holdsKey(previous, text, record, tab)) return false;
    const value = this.#valueOf(record, keyLength);
    if (value === this.#valueOf(previous, keyLength)) return true;
    const link = text.bytes[tab + 1] < FIRST_MARK ? this.link(text, record, tab, value) : record;
    text.view.setUint32(link + keyLength + 1 + PREVIOUS_OFFSET, previous - NONE, true);
    this.#slots[2 * slot + 1] = link;
    return true;
  }

  /** Returns the record in `slot`, or `NONE`. */
  #recordIn(slot: number): number {
    return this.#slots[2 * slot] === EMPTY ? NONE : this.#slots[2 * slot + 1] >>> 0;
  }

  /** Tells whether the key of `record` is the text in `source` from `start` to `end`. */
  #holdsKey(record: number, source: TextBuffer, start: number, end: number): boolean {
    return this.keyLength(record) === end - start &&
      isRepeated(source.view, start, end, this.text.view, record);
  }

  /** Returns the rank of `record`, whose key has `keyLength` bytes. */
  #rankOf(record: number, keyLength: number): number {
    return Math.max(this.text.bytes[record + keyLength + 1] - FIRST_MARK, 0);
  }

  /** Returns the value of `record`, whose key has `keyLength` bytes. */
  #valueOf(record: number, keyLength: number): number {
    const mark = record + keyLength + 1;
    if (this.text.bytes[mark] < FIRST_MARK) return record;
    return this.text.view.getUint32(mark + VALUE_OFFSET, true);
  }

  /** Returns the record before `record`, whose key has `keyLength` bytes, or `NONE`. */
  #previousOf(record: number, keyLength: number): number {
    const mark = record + keyLength + 1;
    if (this.text.bytes[mark] < FIRST_MARK) return NONE;
    return this.text.view.getUint32(mark + PREVIOUS_OFFSET, true) + NONE;
  }

  /** Moves to `capacity` slots. Hashes lie nearly in order, so both arrays are swept once. */
  #resize(capacity: number): void {
    const old = this.#slots;
    const slots = new Int32Array(this.#memory.allocate(capacity * SLOT_BYTES).buffer);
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
    this.#mostKeys = capacity * MOST_LOAD;
  }
}
