/** Finding entries by the start of their words. */

import { TAB } from "../table/bytes.ts";
import { type HashTable, NONE } from "../table/hash_table.ts";
import type { TextBuffer } from "../table/text_buffer.ts";

const SORTED_BYTES = 4; // as many as fit in 64 bits beside an address
const FEW_KEYS = 32;
const HEAD_BYTES = 6; // as many as a float holds exactly

/** The keys of a finished table, in order. Building takes O(n log n), and a search O(log n). */
export class PrefixIndex {
  readonly #table: HashTable;
  readonly #records: Uint32Array;
  readonly #heads: Float64Array; // each key's first bytes, which spare most reads of the text

  /** Sorts the keys of `table`, whose values are the addresses of lines in its text. */
  constructor(table: HashTable) {
    this.#table = table;
    const records = this.#records = sortByKey(table, table.records());
    this.#heads = new Float64Array(records.length).map((_, i) => {
      table.prefetchRecords(records, 0, records.length, i);
      return asNumber(table.text.bytes, records[i], HEAD_BYTES);
    });
  }

  /**
   * Returns the entries with a key that starts with the text in `source` from `start` to `end`:
   * each once, in the order of their words and then of the file. Only `mostKeys` keys are used.
   */
  entries(source: TextBuffer, start: number, end: number, mostKeys: number): number[] {
    const table = this.#table, records = this.#records, entries = [];
    let isSorted = true;
    const first = this.#firstFrom(source, start, end);
    for (let i = first; i < records.length && i - first < mostKeys; i++) {
      if (i - first >= FEW_KEYS) {
        table.prefetchRecords(records, first + FEW_KEYS, records.length, i);
      }
      const record = records[i];
      if (compareStart(table.text, record, source, start, end) !== 0) break;
      const keyLength = table.text.find(TAB, record) - record;
      const sole = table.soleValue(record, keyLength);
      isSorted &&= sole === record;
      if (sole !== NONE) entries.push(sole);
      else for (const entry of table.values(record, keyLength)) entries.push(entry);
    }
    if (isSorted || entries.length === 1) return entries;
    const sorted = sortByKey(table, new Uint32Array(entries));
    return Array.from(sorted).filter((entry, i) => i === 0 || entry !== sorted[i - 1]);
  }

  /** Returns the index of the first key not before the text in `source` from `start` to `end`. */
  #firstFrom(source: TextBuffer, start: number, end: number): number {
    const head = asNumber(source.bytes, start, HEAD_BYTES, end);
    let low = 0, high = this.#records.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const order = this.#heads[middle] - head ||
        compareStart(this.#table.text, this.#records[middle], source, start, end);
      if (order < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/**
 * Compares the key at `record` of `text` with the prefix in `source` from `start` to `end`. The
 * result is 0 if the key starts with it, and otherwise negative if the key comes before it.
 */
function compareStart(
  text: TextBuffer,
  record: number,
  source: TextBuffer,
  start: number,
  end: number,
): number {
  for (let i = 0; i < end - start; i++) {
    const byte = text.bytes[record + i];
    if (byte === TAB) return -1;
    if (byte !== source.bytes[start + i]) return byte - source.bytes[start + i];
  }
  return 0;
}

/**
 * Sorts some `records` of `table` by the code points of their keys and then by address,
 * and returns them. Each is paired with four bytes of its key in a 64-bit integer for the built-in
 * sort; those that tie are sorted again on the next four.
 */
function sortByKey(table: HashTable, records: Uint32Array): Uint32Array {
  const pairs = new BigUint64Array(records.length);
  const halves = new Uint32Array(pairs.buffer); // the address, then the bytes of the key
  const pending = [{ first: 0, end: records.length, depth: 0 }];
  while (pending.length > 0) {
    const { first, end, depth } = pending.pop()!;
    for (let i = first; i < end; i++) {
      table.prefetchRecords(records, first, end, i);
      halves[2 * i] = records[i];
      halves[2 * i + 1] = asNumber(table.text.bytes, records[i] + depth, SORTED_BYTES);
    }
    pairs.subarray(first, end).sort();
    for (let i = first, tied = first; i < end; i++) {
      records[i] = halves[2 * i];
      const quad = halves[2 * i + 1];
      if (i + 1 < end && quad === halves[2 * i + 3]) continue;
      const keysGoOn = (quad & 0xff) !== 0;
      if (i > tied && keysGoOn) {
        pending.push({ first: tied, end: i + 1, depth: depth + SORTED_BYTES });
      }
      tied = i + 1;
    }
  }
  return records;
}

/** Returns `count` bytes from `at` as a number that sorts as they do. From a tab or `end`, all are 0. */
function asNumber(bytes: Uint8Array, at: number, count: number, end = at + count): number {
  let value = 0;
  for (let i = 0; i < count; i++) {
    const byte = at < end && bytes[at] !== TAB ? bytes[at++] : -1;
    value = value * 256 + (byte < TAB ? byte + 1 : byte);
  }
  return value;
}
