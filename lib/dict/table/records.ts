/**
 * The keys and values of a hash table. They lie in one text, as records of two kinds:
 *
 *     line    key TAB definition LF                   its one value is its own address
 *     link    key TAB mark value previous             1 + 4 + 4 bytes after the tab
 *
 * A line of a data file is a record as it stands, so most words cost a slot and nothing more. A
 * link serves a repeated word, or a key that is not spelled out at the start of its line. Its mark
 * is a byte that UTF-8 never uses, and holds a rank; `previous` is the key's next older record. A
 * link that stands for an entry of its own has a label before it: 4 bytes, and another such mark.
 */

import { TAB } from "../../common/bytes.ts";
import { CACHE_LINE, keepReads, PREFETCH_GROUP } from "./prefetch.ts";
import { bytesEqual } from "./swar.ts";
import { Scratch } from "./scratch.ts";
import { type Allocator, TextBuffer } from "./text_buffer.ts";

/** Stands for no record. No text is long enough to have one at this address. */
export const NONE = -1;

/** The values of a missing key. */
export const NO_VALUES: Uint32Array = new Uint32Array();

const FIRST_MARK = 0xf8;
const LAST_RANK = 2;
const VALUE_OFFSET = 1;
const PREVIOUS_OFFSET = 5;
const TRAILER_BYTES = 9;
const LABEL_BYTES = 5;
const LABEL_MARK = 0xff;

/** Records, each known by its address. */
export class Records {
  /** Callers may append lines to it. */
  readonly text: TextBuffer;
  readonly #values = new Scratch();
  #hasLabels = false;

  /** Starts with no records, in memory from `allocator`. */
  constructor(allocator: Allocator) {
    this.text = new TextBuffer(allocator);
  }

  /**
   * Appends a link from the key in `source` between `start` and `end` to `value`, and returns it.
   * `rank`, 0 to 2, orders a key's values.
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

  /**
   * Appends the 32-bit `label`, and then a link from the key in `source` to itself; returns that.
   */
  labelledLink(source: TextBuffer, label: number): number {
    const text = this.text;
    text.reserve(LABEL_BYTES);
    text.view.setUint32(text.length, label, true);
    text.length += LABEL_BYTES;
    text.bytes[text.length - 1] = LABEL_MARK;
    this.#hasLabels = true;
    return this.link(source, 0, source.length, text.length);
  }

  /** Returns the label before `record`, or `NONE`. */
  labelOf(record: number): number {
    if (!this.#hasLabels || this.text.bytes[record - 1] !== LABEL_MARK) return NONE;
    return this.text.view.getUint32(record - LABEL_BYTES, true);
  }

  /**
   * Makes `record` follow `previous` if they have the same key, and returns that key's newest
   * record; else returns `NONE`. A value that the key has just been given is not given again.
   */
  extend(previous: number, record: number): number {
    const text = this.text, keyLength = this.keyLength(record), tab = record + keyLength;
    if (!this.holdsKey(previous, text, record, tab)) return NONE;
    const value = this.#valueOf(record, keyLength);
    if (value === this.#valueOf(previous, keyLength)) return previous;
    const link = text.bytes[tab + 1] < FIRST_MARK ? this.link(text, record, tab, value) : record;
    text.view.setUint32(link + keyLength + 1 + PREVIOUS_OFFSET, previous - NONE, true);
    return link;
  }

  /** Returns the number of bytes in the key of `record`. */
  keyLength(record: number): number {
    return this.text.find(TAB, record) - record;
  }

  /** Tells whether the key of `record` is the text in `source` from `start` to `end`. */
  holdsKey(record: number, source: TextBuffer, start: number, end: number): boolean {
    return this.keyLength(record) === end - start &&
      bytesEqual(source.view, start, end, this.text.view, record);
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

  /**
   * Brings a group of `records`, which may be `NONE`, into the cache if one starts at `index`.
   * Groups are counted from `first` and stop at `end`, so a loop over those can call it every time.
   */
  prefetch(records: ArrayLike<number>, first: number, end: number, index = first): void {
    if ((index - first) % PREFETCH_GROUP !== 0) return;
    const { bytes, length } = this.text;
    let seen = 0;
    for (let i = index; i < Math.min(index + PREFETCH_GROUP, end); i++) {
      const record = Math.max(records[i], 0);
      seen |= bytes[record] | bytes[Math.min(record + CACHE_LINE, length)];
    }
    keepReads(seen);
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
}
