/** A radix sort of records by key, most significant part first. */

import { allocate } from "./allocate.ts";
import { compareKeys, copyRecord } from "./record.ts";

const MAX_BUCKETS = 1 << 11;
/** Up to this many records, insertion is faster than distributing into buckets. */
const FEW_RECORDS = 16;

/**
 * Returns the records of `pages` in one new array, in order. Each is `length` doubles and starts
 * with a key of `words` whole numbers from 0 to 2^53 - 1. No two keys may be equal.
 */
export function sortRecords(
  pages: readonly Float64Array[],
  length: number,
  words: number,
): Float64Array {
  const sorted = allocate(Float64Array, pages.reduce((sum, page) => sum + page.length, 0));
  new Sorter(length, words).sortInto(pages, sorted, 0);
  return sorted;
}

/** The steps of the sort, for records of one shape. */
class Sorter {
  readonly #length: number;
  readonly #words: number;
  #scratch = new Float64Array(0);

  /** Prepares for records of `length` doubles whose keys have `words` words. */
  constructor(length: number, words: number) {
    this.#length = length;
    this.#words = words;
  }

  /** Fills `target` with the records of `pages`, whose keys agree before `word`, in order. */
  sortInto(pages: readonly Float64Array[], target: Float64Array, word: number): void {
    let [least, most] = this.#range(pages, word);
    while (least === most && word + 1 < this.#words) [least, most] = this.#range(pages, ++word);
    const buckets = Math.min(target.length / this.#length, MAX_BUCKETS);
    const ends = this.#distribute(
      pages,
      target,
      word,
      least,
      buckets / (most - least + 1),
      buckets,
    );
    for (let bucket = 0, end = 0; bucket < buckets; bucket++) {
      const start = end;
      end = ends[bucket] * this.#length;
      if (end - start <= FEW_RECORDS * this.#length) this.#insertionSort(target, start, end);
      else this.#sortInPlace(target.subarray(start, end), word);
    }
  }

  /** Sorts `records`, whose keys agree before `word`. */
  #sortInPlace(records: Float64Array, word: number): void {
    if (this.#scratch.length < records.length) {
      this.#scratch = allocate(Float64Array, records.length);
    }
    this.#scratch.set(records);
    this.sortInto([this.#scratch.subarray(0, records.length)], records, word);
  }

  /** Returns the least and the greatest key `word` in `pages`. */
  #range(pages: readonly Float64Array[], word: number): [number, number] {
    let least = Infinity, most = -Infinity;
    for (const page of pages) {
      for (let at = word; at < page.length; at += this.#length) {
        if (page[at] < least) least = page[at];
        if (page[at] > most) most = page[at];
      }
    }
    return [least, most];
  }

  /**
   * Copies the records of `pages` to `target`, each into bucket `(key word - least) * scale`, and
   * returns the records up to the end of each of the `buckets`. Rounding never reorders two.
   */
  #distribute(
    pages: readonly Float64Array[],
    target: Float64Array,
    word: number,
    least: number,
    scale: number,
    buckets: number,
  ): Uint32Array {
    const length = this.#length, last = buckets - 1;
    const cursors = new Uint32Array(buckets + 1);
    for (const page of pages) {
      for (let at = 0; at < page.length; at += length) {
        cursors[Math.min(((page[at + word] - least) * scale) | 0, last) + 1]++;
      }
    }
    for (let bucket = 1; bucket < buckets; bucket++) cursors[bucket] += cursors[bucket - 1];
    for (const page of pages) {
      for (let at = 0; at < page.length; at += length) {
        const bucket = Math.min(((page[at + word] - least) * scale) | 0, last);
        copyRecord(page, at, target, cursors[bucket]++ * length, length);
      }
    }
    return cursors;
  }

  /** Sorts the few records from `records[start]` up to `records[end]`. */
  #insertionSort(records: Float64Array, start: number, end: number): void {
    const length = this.#length;
    for (let next = start + length; next < end; next += length) {
      for (let at = next; at > start; at -= length) {
        if (compareKeys(records, at - length, records, at, this.#words) < 0) break;
        for (let i = at; i < at + length; i++) {
          const moved = records[i];
          records[i] = records[i - length];
          records[i - length] = moved;
        }
      }
    }
  }
}
