import { LF } from "./bytes.ts";
import { HashTable, NONE } from "./hash_table.ts";
import { Keys } from "./keys.ts";
import { Speller } from "./speller.ts";
import type { Words } from "./words.ts";

/** How asked words are compared with those of entries. */
export interface Matching {
  readonly ignoreCase: boolean;
  /** Whether an asked word need only start the entry's. */
  readonly prefix: boolean;
}

/**
 * Picks, from entries that stream past, those that answer a few words known beforehand, so that
 * the rest take no memory. Here it is the asked words that are in a hash table.
 */
export class Selection {
  readonly #wanted = new HashTable(); // its values are indexes of asked words
  readonly #keys: Keys;
  readonly #speller: Speller;
  readonly #prefix: boolean;
  /** The lengths of the wanted keys. */
  readonly #lengths: readonly number[];

  /** Prepares to pick the entries for the `asked` words, compared by `matching`. */
  constructor(asked: Words, { ignoreCase, prefix }: Matching) {
    const keys = new Keys(this.#wanted, { ignoreCase, withParts: false });
    keys.derive(asked);
    const lengths = new Set<number>(), folded = [];
    for (let k = 0; k < keys.count; k++) {
      const source = keys.sourceOf(k), start = keys.starts[k], end = keys.ends[k];
      this.#wanted.add(source, start, end, keys.hashes[k], k);
      lengths.add(end - start);
      folded.push(source.decode(start, end));
    }
    this.#keys = new Keys(this.#wanted, { ignoreCase, withParts: true });
    this.#speller = new Speller(prefix ? [] : folded);
    this.#prefix = prefix;
    this.#lengths = [...lengths];
  }

  /** Appends the wanted lines among `entries` to the text of `picked`, and lists only them there. */
  pick(entries: Words, picked: Words): void {
    const keys = this.#keys;
    keys.derive(entries);
    picked.count = 0;
    for (let k = 0, lastOwner = -1; k < keys.count; k++) {
      const isWanted = this.#prefix ? this.#startsWithWanted(k) : this.#isWanted(k);
      if (!isWanted || keys.owners[k] === lastOwner) continue;
      lastOwner = keys.owners[k];
      const start = entries.starts[lastOwner], end = entries.ends[lastOwner];
      picked.push(picked.text.length, picked.text.length + end - start);
      picked.text.appendField(entries.text, start, entries.text.find(LF, end), LF);
    }
  }

  /** Returns the nearest spellings seen of the asked word at `index`, if it was not found. */
  spellings(index: number): readonly string[] {
    return this.#speller.spellings(index);
  }

  /** Tells whether the key at `index` of the current batch is wanted, and keeps the speller told. */
  #isWanted(index: number): boolean {
    const keys = this.#keys;
    const source = keys.sourceOf(index), start = keys.starts[index], end = keys.ends[index];
    const record = this.#wanted.find(source, start, end, keys.hashes[index]);
    if (record !== NONE) {
      for (const asked of this.#wanted.values(record, end - start)) this.#speller.drop(asked);
    }
    this.#speller.offer(source, start, end);
    return record !== NONE;
  }

  /** Tells whether the key at `index` of the current batch starts with a wanted one. */
  #startsWithWanted(index: number): boolean {
    const keys = this.#keys, wanted = this.#wanted;
    const source = keys.sourceOf(index), start = keys.starts[index];
    for (const length of this.#lengths) {
      const end = start + length;
      if (end > keys.ends[index]) continue;
      if (wanted.find(source, start, end, wanted.hash(source, start, end)) !== NONE) return true;
    }
    return false;
  }
}
