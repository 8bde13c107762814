import { Backlog } from "../table/backlog.ts";
import { HashTable } from "../table/hash_table.ts";
import type { Memory } from "../table/memory.ts";
import { PREFETCH_GROUP } from "../table/prefetch.ts";
import { NONE } from "../table/records.ts";
import type { TextBuffer } from "../table/text_buffer.ts";
import { Keys } from "./keys.ts";
import type { Words } from "./words.ts";

/** Takes the index of an asked word, and its entries, which last only for the call. */
export type Visitor = (word: number, entries: Uint32Array) => void;

/** The entries of a missing word. */
export const NO_ENTRIES: Uint32Array = new Uint32Array();

/**
 * The entries of a data file, held as its lines and filed in a hash table. An entry is known by the
 * address of its line, which is the table's value. No string is made for it. All the words that it
 * is given must have the same hasher.
 */
export class Glossary {
  readonly table: HashTable;
  /** The number of entries. */
  size = 0;
  readonly #guesses: number[] = [];

  /** Files the batches that `read` yields. It must append their lines to the text it is given. */
  constructor(read: (text: TextBuffer) => Iterable<Words>, memory: Memory) {
    this.table = new HashTable(memory);
    const backlog = new Backlog(memory);
    for (const entries of read(this.table.records.text)) this.#file(entries, backlog);
    backlog.emptyInto(this.table);
  }

  /**
   * Calls `visit` for each of the `asked` words in turn. If `isVerdict`, the entries that it gets
   * tell only whether there are any.
   */
  findEach(asked: Words, isVerdict: boolean, visit: Visitor): void {
    const table = this.table, keys = new Keys(asked, false);
    const { starts, ends, hashes, count } = keys;
    const guesses = this.#guesses, one = new Uint32Array(1);
    for (let first = 0; first < count; first += PREFETCH_GROUP) {
      const end = Math.min(first + PREFETCH_GROUP, count);
      table.guess(hashes, first, end, guesses);
      for (let k = first; k < end; k++) {
        const record = table.confirm(guesses[k], keys.sourceOf(k), starts[k], ends[k], hashes[k]);
        if (record === NONE) {
          visit(k, NO_ENTRIES);
        } else {
          const sole = isVerdict ? record : table.records.soleValue(record, ends[k] - starts[k]);
          one[0] = sole;
          visit(k, sole === NONE ? table.records.values(record, ends[k] - starts[k]) : one);
        }
      }
    }
  }

  /** Puts a record for each key of `entries` in `backlog`. */
  #file(entries: Words, backlog: Backlog): void {
    const table = this.table, keys = new Keys(entries, true);
    const { starts, ends, hashes, count } = keys;
    for (let k = 0; k < count; k++) {
      const source = keys.sourceOf(k), entry = entries.starts[keys.ownerOf(k)];
      const isLine = source === table.records.text;
      backlog.push(
        hashes[k],
        isLine ? entry : table.records.link(source, starts[k], ends[k], entry, keys.rankOf(k)),
      );
    }
    this.size += entries.count;
  }
}
