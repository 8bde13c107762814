/** Putting keys in the order of their code points, which in UTF-8 is that of their bytes. */

import { TAB } from "../../common/bytes.ts";
import type { Records } from "../table/records.ts";
import { Scratch } from "../table/scratch.ts";

const SORTED_BYTES = 4; // as many as fit in 64 bits beside an address

/** Sorts the keys and the entries of one table. */
export class KeySorter {
  readonly #store: Records;
  readonly #pairs = new Scratch();
  readonly #entries = new Scratch();

  /** Prepares to sort the records of `store`, whose values are records too. */
  constructor(store: Records) {
    this.#store = store;
  }

  /**
   * Sorts `records` by the code points of their keys and then by address, and returns them. Each is
   * paired with four bytes of its key in a 64-bit integer for the built-in sort; those that tie are
   * sorted again on the next four.
   */
  sort(records: Uint32Array): Uint32Array {
    const store = this.#store;
    const halves = this.#pairs.take(2 * records.length); // the address, then the bytes of the key
    const pairs = new BigUint64Array(halves.buffer, 0, records.length);
    const pending = [{ first: 0, end: records.length, depth: 0 }];
    while (pending.length > 0) {
      const { first, end, depth } = pending.pop()!;
      for (let i = first; i < end; i++) {
        store.prefetch(records, first, end, i);
        halves[2 * i] = records[i];
        halves[2 * i + 1] = asNumber(store.text.bytes, records[i] + depth, SORTED_BYTES);
      }
      pairs.subarray(first, end).sort();
      for (let i = first, tied = first; i < end; i++) {
        records[i] = halves[2 * i];
        const dword = halves[2 * i + 1];
        if (i + 1 < end && dword === halves[2 * i + 3]) continue;
        const keysGoOn = (dword & 0xff) !== 0;
        if (i > tied && keysGoOn) {
          pending.push({ first: tied, end: i + 1, depth: depth + SORTED_BYTES });
        }
        tied = i + 1;
      }
    }
    return records;
  }

  /**
   * Returns the entries under the sorted `records`, each once and sorted by word. They last until
   * the next call.
   */
  entriesByWord(records: Uint32Array): Uint32Array {
    const store = this.#store;
    for (let i = 0; i < records.length; i++) {
      if (records.length > 1) store.prefetch(records, 0, records.length, i);
      if (store.soleValue(records[i], store.keyLength(records[i])) === records[i]) continue;
      const entries = this.entriesByAddress(records);
      return entries.length > 1 ? this.sort(entries) : entries;
    }
    return records;
  }

  /**
   * Like `entriesByWord`, for `records` in any order, but in the order of the entries' addresses.
   */
  entriesByAddress(records: Uint32Array): Uint32Array {
    const store = this.#store;
    let count = 0;
    for (const record of records) count += store.valueCount(record, store.keyLength(record));
    const entries = this.#entries.take(count);
    for (let i = 0, filled = 0; i < records.length; i++) {
      store.prefetch(records, 0, records.length, i);
      const values = store.values(records[i], store.keyLength(records[i]));
      entries.set(values, filled);
      filled += values.length;
    }
    return count > 1 ? withoutRepeats(entries.sort()) : entries;
  }
}

/**
 * Returns `count` bytes from `at` as a number that sorts as they do. From a tab or `end`, all are
 * 0.
 */
export function asNumber(bytes: Uint8Array, at: number, count: number, end = at + count): number {
  let value = 0;
  for (let i = 0; i < count; i++) {
    const byte = at < end && bytes[at] !== TAB ? bytes[at++] : -1;
    value = value * 256 + (byte < TAB ? byte + 1 : byte);
  }
  return value;
}

/** Drops each of the non-empty `items` that equals the one before, in place; returns the rest. */
function withoutRepeats(items: Uint32Array): Uint32Array {
  let count = 1;
  for (let i = 1; i < items.length; i++) if (items[i] !== items[i - 1]) items[count++] = items[i];
  return items.subarray(0, count);
}
