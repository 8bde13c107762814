import { LF } from "../table/bytes.ts";
import { HashTable } from "../table/hash_table.ts";
import { NONE } from "../table/records.ts";
import type { Hasher } from "../table/hasher.ts";
import { Keys } from "./keys.ts";
import { Speller } from "./speller.ts";
import type { Words } from "./words.ts";

const SPARE_KEYS = 1000; // in a sparse table, the first probe nearly always settles a search

/**
 * Picks, from entries that stream past, those that answer a few words known beforehand, so that
 * the rest take no memory. Here it is the asked words that are in a hash table.
 */
export class Selection {
  readonly #wanted = new HashTable(); // its values are indexes of asked words
  readonly #hasher: Hasher;
  readonly #speller: Speller;
  readonly #prefix: boolean;
  /** The lengths of the wanted keys. */
  readonly #lengths: readonly number[];

  /** Prepares to pick the entries for the `asked` words, taken whole or each as a `prefix`. */
  constructor(asked: Words, prefix: boolean) {
    const keys = new Keys(asked, false);
    const lengths = new Set<number>();
    for (let k = 0; k < keys.count; k++) {
      const source = keys.sourceOf(k), start = keys.starts[k], end = keys.ends[k];
      this.#wanted.add(keys.hashes[k], this.#wanted.records.link(source, start, end, k));
      lengths.add(end - start);
    }
    this.#wanted.fit(keys.count + SPARE_KEYS);
    this.#hasher = asked.hasher;
    this.#speller = new Speller(prefix ? undefined : keys);
    this.#prefix = prefix;
    this.#lengths = [...lengths];
  }

  /**
   * Appends the wanted lines among `entries` to the text of `picked`, and lists only them there.
   */
  pick(entries: Words, picked: Words): void {
    const keys = new Keys(entries, true);
    const isPicked = new Uint8Array(entries.count);
    for (let k = 0; k < keys.count; k++) {
      const isWanted = this.#prefix ? this.#startsWithWanted(keys, k) : this.#isWanted(keys, k);
      if (isWanted) isPicked[keys.ownerOf(k)] = 1;
    }
    picked.count = 0;
    for (let owner = isPicked.indexOf(1); owner >= 0; owner = isPicked.indexOf(1, owner + 1)) {
      const start = entries.starts[owner], end = entries.ends[owner];
      const address = picked.text.length;
      picked.text.appendField(entries.text, start, entries.text.find(LF, end), LF);
      picked.push(address, address + end - start);
    }
  }

  /** Returns the nearest spellings seen of the asked word at `index`, if it was not found. */
  spellings(index: number): readonly string[] {
    return this.#speller.spellings(index);
  }

  /** Tells whether the key at `index` of `keys` is wanted, and keeps the speller told. */
  #isWanted(keys: Keys, index: number): boolean {
    const source = keys.sourceOf(index), start = keys.starts[index], end = keys.ends[index];
    const record = this.#wanted.find(source, start, end, keys.hashes[index]);
    if (record !== NONE && this.#speller.isSeeking) {
      for (const asked of this.#wanted.records.values(record, end - start)) {
        this.#speller.drop(asked);
      }
    }
    this.#speller.offer(source, start, end);
    return record !== NONE;
  }

  /** Tells whether the key at `index` of `keys` starts with a wanted one. */
  #startsWithWanted(keys: Keys, index: number): boolean {
    const source = keys.sourceOf(index), start = keys.starts[index];
    for (const length of this.#lengths) {
      const end = start + length;
      if (end > keys.ends[index]) continue;
      const hash = this.#hasher.hash(source, start, end);
      if (this.#wanted.find(source, start, end, hash) !== NONE) return true;
    }
    return false;
  }
}
