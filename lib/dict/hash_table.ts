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
 */

import { TAB } from "./bytes.ts";
import { type Memory, PLAIN_MEMORY } from "./memory.ts";
import { isRepeated } from "./quads.ts";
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
   * Adds `value` to the key in `source` from `start` to `end`, whose hash is `hash`, unless that
   * is the key's newest value already. `rank`, 0 to 7, orders a key's values. If `source` is the
   * table's own text, the key must start a line, at the address `value` and with rank 0.
   */
  add(source: TextBuffer, start: number, end: number, hash: number, value: number, rank = 0): void {
    const slots = this.#slots, slot = this.#probe(source, start, end, hash);
    if (slots[2 * slot] === EMPTY) {
      slots[2 * slot + 1] = source === this.text
        ? start
        : this.#link(source, start, end, value, rank, NONE);
      slots[2 * slot] = hash;
      if (++this.#size > this.#mostKeys) this.reserve(this.#size);
      return;
    }
    const previous = this.#recordIn(slot);
    if (this.#valueOf(previous, end - start) === value) return;
    slots[2 * slot + 1] = this.#link(source, start, end, value, rank, previous);
  }

  /** Makes room for `count` keys in all. */
  reserve(count: number): void {
    let capacity = this.capacity;
    while (count > capacity * MOST_LOAD) capacity *= 2;
    if (capacity > this.capacity) this.#resize(capacity);
  }

  /** Returns the newest record of the key in `source` from `start` to `end`, or `NONE`. */
  find(source: TextBuffer, start: number, end: number, hash: number): number {
    return this.#recordIn(this.#probe(source, start, end, hash));
  }

  /** Returns the only value under `record`, whose key has `keyLength` bytes, or else `NONE`. */
  soleValue(record: number, keyLength: number): number {
    return this.#previousOf(record, keyLength) === NONE ? this.#valueOf(record, keyLength) : NONE;
  }

  /** Returns the values under `record`, whose key has `keyLength` bytes: by rank, oldest first. */
  values(record: number, keyLength: number): number[] {
    const records = [];
    let lastRank = 0;
    for (let at = record; at !== NONE; at = this.#previousOf(at, keyLength)) {
      records.push(at);
      lastRank = Math.max(lastRank, this.#rankOf(at, keyLength));
    }
    const values = [];
    for (let rank = 0; rank <= lastRank; rank++) {
      for (let i = records.length - 1; i >= 0; i--) {
        if (this.#rankOf(records[i], keyLength) !== rank) continue;
        values.push(this.#valueOf(records[i], keyLength));
      }
    }
    return values;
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

  /**
   * Brings the slots for `hashes` from `first` to `end` into the cache. No read here depends on
   * another, so their waits for memory overlap.
   */
  prefetch(hashes: readonly number[], first: number, end: number): void {
    const slots = this.#slots, shift = this.#shift, lastSlot = this.#lastSlot;
    let seen = 0;
    for (let i = first; i < end; i++) {
      const home = hashes[i] >>> shift;
      seen |= slots[2 * home] | slots[2 * ((home + LIKELY_PROBES) & lastSlot)];
    }
    prefetched[0] = seen;
  }

  /**
   * For each of `hashes` from `first` to `end`, sets that item of `records` to the first record
   * with that hash, or `NONE`, and brings it into the cache. `confirm` finishes the search.
   */
  guess(hashes: readonly number[], first: number, end: number, records: number[]): void {
    this.prefetch(hashes, first, end);
    for (let i = first; i < end; i++) {
      records[i] = this.#recordIn(this.#seek(hashes[i]));
    }
    const { bytes, length } = this.text;
    let seen = 0;
    for (let i = first; i < end; i++) {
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

  /** Returns the slot of the key in `source` from `start` to `end`, or the empty one it would take. */
  #probe(source: TextBuffer, start: number, end: number, hash: number): number {
    const slots = this.#slots;
    for (let slot = hash >>> this.#shift;; slot = (slot + 1) & this.#lastSlot) {
      const found = slots[2 * slot];
      if (found === EMPTY) return slot;
      if (found === hash && this.#holdsKey(slots[2 * slot + 1] >>> 0, source, start, end)) {
        return slot;
      }
    }
  }

  /** Returns the first slot that is probed for `hash` and is empty or holds it. */
  #seek(hash: number): number {
    const slots = this.#slots;
    let slot = hash >>> this.#shift;
    while (slots[2 * slot] !== EMPTY && slots[2 * slot] !== hash) {
      slot = (slot + 1) & this.#lastSlot;
    }
    return slot;
  }

  /** Returns the record in `slot`, or `NONE`. */
  #recordIn(slot: number): number {
    return this.#slots[2 * slot] === EMPTY ? NONE : this.#slots[2 * slot + 1] >>> 0;
  }

  /** Tells whether the key of `record` is the text in `source` from `start` to `end`. */
  #holdsKey(record: number, source: TextBuffer, start: number, end: number): boolean {
    return this.text.find(TAB, record) - record === end - start &&
      isRepeated(source.view, start, end, this.text.view, record);
  }

  /** Appends a link with the given fields, its key from `source`, and returns its address. */
  #link(
    source: TextBuffer,
    start: number,
    end: number,
    value: number,
    rank: number,
    previous: number,
  ): number {
    const text = this.text, record = text.length;
    text.appendField(source, start, end, TAB);
    text.reserve(TRAILER_BYTES);
    text.bytes[text.length] = FIRST_MARK + rank;
    text.view.setUint32(text.length + VALUE_OFFSET, value, true);
    text.view.setUint32(text.length + PREVIOUS_OFFSET, previous - NONE, true);
    text.length += TRAILER_BYTES;
    return record;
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
