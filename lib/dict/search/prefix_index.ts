/** Finding entries by the start of their words. */

import { TAB } from "../table/bytes.ts";
import type { HashTable } from "../table/hash_table.ts";
import { PREFETCH_GROUP } from "../table/prefetch.ts";
import type { Records } from "../table/records.ts";
import { Scratch } from "../table/scratch.ts";
import { NO_ENTRIES, type Visitor } from "./glossary.ts";
import { asNumber, sortByKey } from "./key_order.ts";
import { Keys } from "./keys.ts";
import type { Words } from "./words.ts";

const HEAD_BYTES = 6; // as many as a float holds exactly
const GALLOP = 8;

/** The keys of a finished table, in order. Building takes O(n log n), and a search O(log n). */
export class PrefixIndex {
  readonly #store: Records;
  readonly #records: Uint32Array;
  readonly #heads: Float64Array; // each key's first bytes, which spare most reads of the text
  readonly #gathered = new Scratch();

  /** Sorts the keys of `table`, whose values are the addresses of lines in its text. */
  constructor(table: HashTable) {
    const store = this.#store = table.records;
    const records = this.#records = sortByKey(store, table.newestRecords());
    this.#heads = new Float64Array(records.length);
    for (let i = 0; i < records.length; i++) {
      store.prefetch(records, 0, records.length, i);
      this.#heads[i] = asNumber(store.text.bytes, records[i], HEAD_BYTES);
    }
  }

  /** Does what `Glossary.findEach` does, for prefixes. Entries are sorted by word, each once. */
  findEach(asked: Words, isVerdict: boolean, visit: Visitor): void {
    const keys = new Keys(asked, false);
    for (let group = 0; group < keys.count; group += PREFETCH_GROUP) {
      const guesses = this.#guess(keys, group, Math.min(PREFETCH_GROUP, keys.count - group));
      for (let i = 0, k = group; i < guesses.length; i++, k++) {
        const first = this.#gallop(keys, k, guesses[i], 0);
        if (this.#compare(first, keys, k) !== 0) visit(k, NO_ENTRIES);
        else if (isVerdict) visit(k, this.#records);
        else visit(k, this.#entries(first, this.#gallop(keys, k, first + 1, 1)));
      }
    }
  }

  /**
   * For `count` of `keys` from `first`, returns the first index whose head is not below the key's.
   * The binary searches move in step and do not branch, so that their waits for memory overlap.
   */
  #guess(keys: Keys, first: number, count: number): Uint32Array {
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
  #gallop(keys: Keys, k: number, low: number, order: number): number {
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
  #compare(index: number, keys: Keys, k: number): number {
    if (index >= this.#records.length) return 1;
    const key = this.#store.text.bytes, prefix = keys.sourceOf(k).bytes, end = keys.ends[k];
    for (let at = this.#records[index], i = keys.starts[k]; i < end; at++, i++) {
      if (key[at] === TAB) return -1;
      if (key[at] !== prefix[i]) return key[at] - prefix[i];
    }
    return 0;
  }

  /** Returns the entries of the keys from the index `first` to `end`, each once and in order. */
  #entries(first: number, end: number): Uint32Array {
    const store = this.#store, records = this.#records.subarray(first, end);
    let count = 0, areLines = true;
    for (let i = 0; i < records.length; i++) {
      if (records.length > 1) store.prefetch(records, 0, records.length, i);
      const keyLength = store.keyLength(records[i]);
      count += store.valueCount(records[i], keyLength);
      areLines &&= store.soleValue(records[i], keyLength) === records[i];
    }
    if (areLines) return records;
    const entries = this.#gathered.take(count);
    for (let i = 0, filled = 0; i < records.length; i++) {
      store.prefetch(records, 0, records.length, i);
      const values = store.values(records[i], store.keyLength(records[i]));
      entries.set(values, filled);
      filled += values.length;
    }
    return count === 1 ? entries : withoutRepeats(sortByKey(store, entries));
  }
}

/** Drops each of the non-empty `items` that equals the one before, in place; returns the rest. */
function withoutRepeats(items: Uint32Array): Uint32Array {
  let count = 1;
  for (let i = 1; i < items.length; i++) if (items[i] !== items[i - 1]) items[count++] = items[i];
  return items.subarray(0, count);
}
