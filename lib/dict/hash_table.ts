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

import { freshSeed } from "../common/random.ts";
import { QUAD, TAB } from "./bytes.ts";
import { hashText } from "./hash.ts";
import { type Memory, PLAIN_MEMORY } from "./memory.ts";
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
const PREVIOUS_OFFSET = VALUE_OFFSET + QUAD;
const TRAILER_BYTES = PREVIOUS_OFFSET + QUAD;
const CACHE_LINE = 64;
const likely = new Uint32Array(PREFETCH_GROUP); // working space for prefetchRecords

/** Maps keys, which hold no tab, to values from 0 to 2^32 - 1. Adding and finding take O(1). */
export class HashTable {
  /** The records. Callers may append lines to it. */
  readonly text: TextBuffer;
  readonly #memory: Memory;
  readonly #seed: number;
  #slots: Int32Array = new Int32Array(2 * FIRST_SLOTS);
  #lastSlot = FIRST_SLOTS - 1;
  #shift = Math.clz32(FIRST_SLOTS - 1); // a hash's top bits choose its home slot
  #size = 0;

  /** Starts an empty table in `memory`, whose hash is chosen by the 32-bit integer `seed`. */
  constructor(memory: Memory = PLAIN_MEMORY, seed: number = freshSeed()) {
    this.text = new TextBuffer(memory);
    this.#memory = memory;
    this.#seed = seed | 0;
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

  /** Returns this table's hash of the key in `source` from `start` to `end`. */
  hash(source: TextBuffer, start: number, end: number): number {
    return hashText(source, start, end, this.#seed);
  }

  /**
   * Adds `value` to the key in `source` from `start` to `end`, whose hash is `hash`, unless that
   * is the key's newest value already. `rank`, 0 to 7, orders a key's values. If `source` is the
   * table's own text, the key must start a line, at the address `value` and with rank 0.
   */
  add(source: TextBuffer, start: number, end: number, hash: number, value: number, rank = 0): void {
    if (this.#size >= this.capacity * MOST_LOAD) this.#resize(2 * this.capacity);
    const slot = this.#probe(source, start, end, hash);
    const previous = this.#recordIn(slot);
    if (previous === NONE) this.#size++;
    else if (this.#valueOf(previous, end - start) === value) return;
    const isLine = previous === NONE && source === this.text;
    const record = isLine ? start : this.#link(source, start, end, value, rank, previous);
    this.#slots[2 * slot] = hash;
    this.#slots[2 * slot + 1] = record;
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
   * Brings the home slots of `hashes` from `first` to `end` into the cache. No read here depends
   * on another, so their waits overlap. The result means nothing, but keeps the reads alive.
   */
  prefetchSlots(hashes: readonly number[], first: number, end: number): number {
    const slots = this.#slots, shift = this.#shift;
    let seen = 0;
    for (let i = first; i < end; i++) seen |= slots[2 * (hashes[i] >>> shift)];
    return seen;
  }

  /** Like `prefetchSlots`, and after it, for the start of the records those slots lead to. */
  prefetchRecords(hashes: readonly number[], first: number, end: number): number {
    const { bytes, length } = this.text;
    let count = 0;
    for (let i = first; i < end; i++) {
      const slot = this.#seek(hashes[i], hashes[i] >>> this.#shift);
      likely[count] = this.#slots[2 * slot + 1];
      count += this.#slots[2 * slot] & 1;
    }
    let seen = 0;
    for (let i = 0; i < count; i++) {
      seen |= bytes[likely[i]] | bytes[Math.min(likely[i] + CACHE_LINE, length)];
    }
    return seen;
  }

  /** Returns the slot of the key in `source` from `start` to `end`, or the empty one it would take. */
  #probe(source: TextBuffer, start: number, end: number, hash: number): number {
    for (let slot = hash >>> this.#shift;; slot = (slot + 1) & this.#lastSlot) {
      slot = this.#seek(hash, slot);
      const record = this.#recordIn(slot);
      if (record === NONE || this.#holdsKey(record, source, start, end)) return slot;
    }
  }

  /** Returns the first slot from `slot` on, wrapping around, that is empty or holds `hash`. */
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

  /** Tells whether the key of `record` is the text in `source` from `start` to `end`. */
  #holdsKey(record: number, source: TextBuffer, start: number, end: number): boolean {
    const stored = this.text.bytes, asked = source.bytes;
    let at = record;
    for (let i = start; i < end; i++, at++) {
      if (stored[at] !== asked[i] || stored[at] === TAB) return false;
    }
    return stored[at] === TAB;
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
  }
}
