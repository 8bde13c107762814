import { HashTable, PREFETCH_GROUP } from "./hash_table.ts";
import { Keys } from "./keys.ts";
import type { Memory } from "./memory.ts";
import type { Words } from "./words.ts";

/**
 * The entries of a data file, held as its lines and filed in a hash table, batch by batch. An
 * entry is known by the address of its line, which is the table's value. No string is made for it.
 */
export class Glossary {
  readonly table: HashTable;
  /** The number of entries. */
  size = 0;
  readonly #entryKeys: Keys;
  readonly #askedKeys: Keys;

  /** Starts an empty glossary in `memory`, whose words may `ignoreCase`. */
  constructor(ignoreCase: boolean, memory: Memory) {
    this.table = new HashTable(memory);
    this.#entryKeys = new Keys(this.table, { ignoreCase, withParts: true });
    this.#askedKeys = new Keys(this.table, { ignoreCase, withParts: false });
  }

  /** Files `entries`, whose lines have been appended to the table's text. */
  add(entries: Words): void {
    const table = this.table, keys = this.#entryKeys;
    keys.derive(entries);
    const { starts, ends, hashes, owners, ranks, count } = keys;
    for (let first = 0; first < count; first += PREFETCH_GROUP) {
      const end = Math.min(first + PREFETCH_GROUP, count);
      table.prefetchSlots(hashes, first, end);
      for (let k = first; k < end; k++) {
        const entry = entries.starts[owners[k]];
        table.add(keys.sourceOf(k), starts[k], ends[k], hashes[k], entry, ranks[k]);
      }
    }
    this.size += entries.count;
  }

  /** Returns one key for each of the `asked` words, valid until the next call. */
  keysOf(asked: Words): Keys {
    this.#askedKeys.derive(asked);
    return this.#askedKeys;
  }

  /**
   * Calls `visit` for each of the `asked` words in turn, with its index, its record in the table
   * or `NONE`, and the length of its key.
   */
  findEach(asked: Words, visit: (word: number, record: number, keyLength: number) => void): void {
    const table = this.table, keys = this.keysOf(asked);
    const { starts, ends, hashes, count } = keys;
    for (let first = 0; first < count; first += PREFETCH_GROUP) {
      const end = Math.min(first + PREFETCH_GROUP, count);
      table.prefetchSlots(hashes, first, end);
      table.prefetchRecords(hashes, first, end);
      for (let k = first; k < end; k++) {
        visit(k, table.find(keys.sourceOf(k), starts[k], ends[k], hashes[k]), ends[k] - starts[k]);
      }
    }
  }
}
