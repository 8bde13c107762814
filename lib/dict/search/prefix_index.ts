/** Finding entries by the start of their words. */

import { TAB } from "../table/bytes.ts";
import { type HashTable, NONE } from "../table/hash_table.ts";
import type { TextBuffer } from "../table/text_buffer.ts";

const QUAD = 4;

/** The keys of a finished table, in order. Building takes O(n log n), and a search O(log n). */
export class PrefixIndex {
  readonly #table: HashTable;
  readonly #records: Uint32Array;

  /** Sorts the keys of `table`, whose values are the addresses of lines in its text. */
  constructor(table: HashTable) {
    this.#table = table;
    this.#records = sortByKey(table.text, table.records());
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
      const record = records[i];
      if (compareStart(table.text, record, source, start, end) !== 0) break;
      const keyLength = table.text.find(TAB, record) - record;
      const sole = table.soleValue(record, keyLength);
      isSorted &&= sole === record;
      if (sole !== NONE) entries.push(sole);
      else for (const entry of table.values(record, keyLength)) entries.push(entry);
    }
    if (isSorted || entries.length === 1) return entries;
    const sorted = sortByKey(table.text, new Uint32Array(entries));
    return Array.from(sorted).filter((entry, i) => i === 0 || entry !== sorted[i - 1]);
  }

  /** Returns the index of the first key not before the text in `source` from `start` to `end`. */
  #firstFrom(source: TextBuffer, start: number, end: number): number {
    let low = 0, high = this.#records.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const order = compareStart(this.#table.text, this.#records[middle], source, start, end);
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
 * Sorts `records`, addresses in `text` of keys that end in a tab, by code point and then address,
 * and returns them. Each is paired with four bytes of its key in a 64-bit integer for the built-in
 * sort; those that tie are sorted again on the next four.
 */
function sortByKey(text: TextBuffer, records: Uint32Array): Uint32Array {
  const pairs = new BigUint64Array(records.length);
  const halves = new Uint32Array(pairs.buffer); // the address, then the bytes of the key
  const pending = [{ first: 0, end: records.length, depth: 0 }];
  while (pending.length > 0) {
    const { first, end, depth } = pending.pop()!;
    for (let i = first; i < end; i++) {
      halves[2 * i] = records[i];
      halves[2 * i + 1] = sortingQuad(text.bytes, records[i] + depth);
    }
    pairs.subarray(first, end).sort();
    for (let i = first, tied = first; i < end; i++) {
      records[i] = halves[2 * i];
      const quad = halves[2 * i + 1];
      if (i + 1 < end && quad === halves[2 * i + 3]) continue;
      const keysGoOn = (quad & 0xff) !== 0;
      if (i > tied && keysGoOn) pending.push({ first: tied, end: i + 1, depth: depth + QUAD });
      tied = i + 1;
    }
  }
  return records;
}

/** Returns four bytes of a key from `at`, as a number that sorts as they do. Its end counts as 0. */
function sortingQuad(bytes: Uint8Array, at: number): number {
  let quad = 0;
  for (let i = 0; i < QUAD && bytes[at + i] !== TAB; i++) {
    const byte = bytes[at + i];
    quad |= (byte < TAB ? byte + 1 : byte) << (8 * (QUAD - 1 - i));
  }
  return quad;
}
