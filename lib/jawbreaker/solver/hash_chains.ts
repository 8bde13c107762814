/** The chained hash table behind the solver's sets of columns and of positions. */

import { resized } from "../../common/memory.ts";

/** What ends a chain. */
export const NO_ENTRY = -1;

/**
 * Finds entries by a 32-bit hash. They are numbered from 0 with no gaps; the owner stores their
 * keys, and compares those along a chain. Every operation takes constant time on average.
 */
export class HashChains {
  #heads = new Int32Array(128).fill(NO_ENTRY);
  #links = new Int32Array(64);
  #hashes = new Int32Array(64);

  /** Returns the first entry that has `hash`, or `NO_ENTRY`. */
  first(hash: number): number {
    return this.#seek(this.#heads[hash & (this.#heads.length - 1)], hash);
  }

  /** Returns the next entry that has the same hash as `entry`, or `NO_ENTRY`. */
  next(entry: number): number {
    return this.#seek(this.#links[entry], this.#hashes[entry]);
  }

  /** Adds `entry`, which is the next number or one that was removed, under `hash`. */
  add(entry: number, hash: number): void {
    if (entry === this.#links.length) this.#grow();
    const chain = hash & (this.#heads.length - 1);
    this.#hashes[entry] = hash;
    this.#links[entry] = this.#heads[chain];
    this.#heads[chain] = entry;
  }

  /** Removes `entry`, which must be present. */
  remove(entry: number): void {
    const links = this.#links, chain = this.#hashes[entry] & (this.#heads.length - 1);
    let before = this.#heads[chain];
    if (before === entry) {
      this.#heads[chain] = links[entry];
    } else {
      while (links[before] !== entry) before = links[before];
      links[before] = links[entry];
    }
  }

  /** Removes all the entries, of which there are `count`. */
  clear(count: number): void {
    const heads = this.#heads;
    for (let i = 0; i < count; i++) heads[this.#hashes[i] & (heads.length - 1)] = NO_ENTRY;
  }

  /** Follows a chain from `entry` to the first that has `hash`. */
  #seek(entry: number, hash: number): number {
    while (entry !== NO_ENTRY && this.#hashes[entry] !== hash) entry = this.#links[entry];
    return entry;
  }

  /** Makes room for four times as many entries. */
  #grow(): void {
    const count = this.#links.length;
    this.#heads = new Int32Array(count * 8).fill(NO_ENTRY);
    this.#links = new Int32Array(count * 4);
    this.#hashes = resized(this.#hashes, count * 4);
    for (let entry = 0; entry < count; entry++) this.add(entry, this.#hashes[entry]);
  }
}

/** Two odd numbers for `hashWords`, which together give 64 bits. */
export const SALTS = [0x2c1b3c6d, 0x297a2d39] as const;

/** Returns a hash, which depends on the odd `salt`, of `words` from `start` to before `end`. */
export function hashWords(words: Int32Array, start: number, end: number, salt: number): number {
  let hash = salt;
  for (let i = start; i < end; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ words[i], salt);
  return hash ^ (hash >>> 16);
}
