import { HashTable, PREFETCH_GROUP } from "./hash_table.ts";
import { Keys } from "./keys.ts";
import type { Memory } from "./memory.ts";
import type { Words } from "./words.ts";

/**
 * The entries of a data file, held as its lines and filed in a hash table, batch by batch. An
 * entry is known by the address of its line, which is the table's value. No string is made for it.
 * All the words that it is given must have the same hasher.
 */
export class Glossary {
  readonly table: HashTable;
  /** The number of entries. */
  size = 0;
  readonly #guesses: number[] = [];

  /** Starts an empty glossary in `memory`. */
  constructor(memory: Memory) {
    this.table = new HashTable(memory);
  }

  /** Files `entries`, whose lines have been appended to the table's text. */
  add(entries: Words): void {
    const table = this.table, keys = new Keys(entries, true);
    const { starts, ends, hashes, count } = keys;
    for (let first = 0; first < count; first += PREFETCH_GROUP) {
      const end = Math.min(first + PREFETCH_GROUP, count);
      table.prefetch(hashes, first, end);
      for (let k = first; k < end; k++) {
        const entry = entries.starts[keys.ownerOf(k)];
        table.add(keys.sourceOf(k), starts[k], ends[k], hashes[k], entry, keys.rankOf(k));
      }
    }
    this.size += entries.count;
  }

  /**
   * Calls `visit` for each of the `asked` words in turn, with its index, its record in the table
   * or `NONE`, and the length of its key.
   */
  findEach(asked: Words, visit: (word: number, record: number, keyLength: number) => void): void {
    const table = this.table, keys = new Keys(asked, false);
    const { starts, ends, hashes, count } = keys;
    const guesses = this.#guesses;
    for (let first = 0; first < count; first += PREFETCH_GROUP) {
      const end = Math.min(first + PREFETCH_GROUP, count);
      table.guess(hashes, first, end, guesses);
      for (let k = first; k < end; k++) {
        const record = table.confirm(guesses[k], keys.sourceOf(k), starts[k], ends[k], hashes[k]);
        visit(k, record, ends[k] - starts[k]);
      }
    }
  }
}
