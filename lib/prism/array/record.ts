/**
 * A record is one reading, as consecutive doubles in a `Float64Array`:
 *
 *     | key word | ... | value |             under most repeat rules
 *     | key word | ... | total | count |     under "mean"
 */

import { freshSeed } from "../../common/random.ts";
import type { Repeat } from "./repeat.ts";

const HIGH_HALF = 2 ** -32;

/** The shape of the records in one table, and the operations on them. */
export class RecordFormat {
  /** The number of key words, which is also the offset of the value. */
  readonly words: number;
  /** The number of doubles in a record. */
  readonly length: number;
  readonly #repeat: Repeat;
  /** Unpredictable, so that no input is slow every time. */
  readonly #seed = freshSeed() | 1;
  #resolved = new Float64Array(0);

  /** Describes records with keys of `words` words, merged by the rule `repeat`. */
  constructor(words: number, repeat: Repeat) {
    this.words = words;
    this.length = words + (repeat === "mean" ? 2 : 1);
    this.#repeat = repeat;
  }

  /** Makes the record at `records[at]` a single reading of `value`. */
  setValue(records: Float64Array, at: number, value: number): void {
    records[at + this.words] = value;
    if (this.length > this.words + 1) records[at + this.words + 1] = 1;
  }

  /** Returns `records` as keys and values: under "mean" a copy, valid until the next call. */
  resolve(records: Float64Array): Float64Array {
    const { words, length } = this;
    if (length === words + 1) return records;
    if (this.#resolved.length < records.length) this.#resolved = new Float64Array(records.length);
    const resolved = this.#resolved;
    let end = 0;
    for (let at = 0; at < records.length; at += length) {
      for (let word = 0; word < words; word++) resolved[end++] = records[at + word];
      resolved[end++] = records[at + words] / records[at + words + 1];
    }
    return resolved.subarray(0, end);
  }

  /** Returns a 32-bit hash of the key of the record at `records[at]`. */
  hash(records: Float64Array, at: number): number {
    let hash = 0;
    for (let word = 0; word < this.words; word++) {
      hash = hashWord(hash, records[at + word], this.#seed);
    }
    return hash;
  }

  /**
   * Writes the hashes of the `count` records from `records[at]` on into `hashes`. Done ahead of the
   * loop that uses them, the multiplications overlap instead of delaying its branches.
   */
  hashAll(records: Float64Array, at: number, count: number, hashes: Int32Array): void {
    const { length } = this, seed = this.#seed;
    for (let i = 0, from = at; i < count; i++, from += length) {
      hashes[i] = hashWord(0, records[from], seed);
    }
    for (let word = 1; word < this.words; word++) {
      for (let i = 0, from = at + word; i < count; i++, from += length) {
        hashes[i] = hashWord(hashes[i], records[from], seed);
      }
    }
  }

  /** Merges the single reading at `later[from]` into the record of its point at `kept[to]`. */
  merge(kept: Float64Array, to: number, later: Float64Array, from: number): void {
    const at = to + this.words;
    const value = later[from + this.words];
    switch (this.#repeat) {
      case "last":
        kept[at] = value;
        break;
      case "sum":
        kept[at] += value;
        break;
      case "mean":
        kept[at] += value;
        kept[at + 1]++;
        break;
      case "min":
        kept[at] = Math.min(kept[at], value);
        break;
      case "max":
        kept[at] = Math.max(kept[at], value);
    }
  }
}

/** Mixes both halves of the 53-bit `word` into `hash`, with the help of the odd `seed`. */
function hashWord(hash: number, word: number, seed: number): number {
  hash = (Math.imul(hash + (word | 0), 0x21f0aaad) + Math.imul(word * HIGH_HALF, seed)) | 0;
  hash = Math.imul(hash ^ (hash >>> 16), 0x735a2d97);
  return hash ^ (hash >>> 15);
}

/** Compares the `words` doubles at `a[i]` with those at `b[j]`: negative, zero or positive. */
export function compareKeys(
  a: Float64Array,
  i: number,
  b: Float64Array,
  j: number,
  words: number,
): number {
  if (a[i] !== b[j]) return a[i] < b[j] ? -1 : 1;
  for (let word = 1; word < words; word++) {
    if (a[i + word] !== b[j + word]) return a[i + word] < b[j + word] ? -1 : 1;
  }
  return 0;
}

/** Copies a record of `length` doubles, at least 2, from `source[from]` to `target[to]`. */
export function copyRecord(
  source: Float64Array,
  from: number,
  target: Float64Array,
  to: number,
  length: number,
): void {
  target[to] = source[from];
  target[to + 1] = source[from + 1];
  for (let i = 2; i < length; i++) target[to + i] = source[from + i];
}
