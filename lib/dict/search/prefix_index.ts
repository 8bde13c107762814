/** Finding entries by the start of their words. */

import { TAB } from "../../common/bytes.ts";
import type { Visitor } from "../entry_table.ts";
import type { HashTable } from "../hash_table.ts";
import type { KeyBatch } from "../keys/key_batch.ts";
import { PREFETCH_GROUP } from "../table/prefetch.ts";
import { NO_VALUES, type Records } from "../table/records.ts";
import { asNumber, KeySorter } from "./key_order.ts";

const HEAD_BYTES = 6; // as many as a float holds exactly
const GALLOP = 8;

/**
 * The keys of a table, as it is now, in order. Building takes O(n log n), and a search O(log n).
 */
export class PrefixIndex {
  readonly #store: Records;
  readonly #records: Uint32Array;
  readonly #heads: Float64Array; // each key's first bytes, which spare most reads of the text
  readonly #sorter: KeySorter;

  /** Sorts the keys of `table`, whose values are the addresses of lines in its text. */
  constructor(table: HashTable) {
    const store = this.#store = table.records;
    this.#sorter = new KeySorter(store);
    const records = this.#records = this.#sorter.sort(table.newestRecords());
    this.#heads = new Float64Array(records.length);
    for (let i = 0; i < records.length; i++) {
      store.prefetch(records, 0, records.length, i);
      this.#heads[i] = asNumber(store.text.bytes, records[i], HEAD_BYTES);
    }
  }

  /** Does what `EntryTable.findEach` does, for the prefixes `keys`. */
  findEach(keys: KeyBatch, isVerdict: boolean, visit: Visitor): void {
    for (let group = 0; group < keys.count; group += PREFETCH_GROUP) {
      const lows = this.#searchHeads(keys, group, Math.min(PREFETCH_GROUP, keys.count - group));
      for (let i = 0, k = group; i < lows.length; i++, k++) {
        const first = this.#gallop(keys, k, lows[i], 0);
        if (this.#compare(first, keys, k) !== 0) visit(k, NO_VALUES);
        else if (isVerdict) visit(k, this.#records);
        else {
          const end = this.#gallop(keys, k, first + 1, 1);
          visit(k, this.#sorter.entriesByWord(this.#records.subarray(first, end)));
        }
      }
    }
  }

  /**
   * For `count` of `keys` from `first`, returns the first index whose head is not below the key's.
   * The binary searches move in step and do not branch, so that their waits for memory overlap.
   */
  #searchHeads(keys: KeyBatch, first: number, count: number): Uint32Array {
    const heads = this.#heads, lows = new Uint32Array(count), sought = new Float64Array(count);
    for (let i = 0, k = first; i < count; i++, k++) {
      sought[i] = asNumber(keys.sourceOf(k).bytes, keys.starts[k], HEAD_BYTES, keys.ends[k]);
    }
    for (let choices = heads.length + 1; choices > 1; choices -= choices >> 1) {
      const half = choices >> 1;
      for (let i = 0; i < count; i++) lows[i] += half * +(heads[lows[i] + half - 1] < sought[i]);
    }
    const records = new Uint32Array(count);
    for (let i = 0; i < count; i++) records[i] = this.#records[Math.min(lows[i], heads.length - 1)];
    this.#store.prefetch(records, 0, count);
    return lows;
  }

  /**
   * Returns the first index from `low` where `#compare` with the prefix at `k` of `keys` gives at
   * least `order`. Steps grow and then halve, so a near answer takes few of them.
   */
  #gallop(keys: KeyBatch, k: number, low: number, order: number): number {
    let high = low;
    for (let step = 1; this.#compare(high, keys, k) < order; step *= GALLOP) {
      low = high + 1;
      high += step;
    }
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#compare(middle, keys, k) < order) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * Compares the key at `index` with the prefix at `k` of `keys`. The result is 0 if the key starts
   * with it, negative if the key comes before it, and positive if after it or past the last.
   */
  #compare(index: number, keys: KeyBatch, k: number): number {
    if (index >= this.#records.length) return 1;
    const key = this.#store.text.bytes, prefix = keys.sourceOf(k).bytes, end = keys.ends[k];
    for (let at = this.#records[index], i = keys.starts[k]; i < end; at++, i++) {
      if (key[at] === TAB) return -1;
      if (key[at] !== prefix[i]) return key[at] - prefix[i];
    }
    return 0;
  }
}
