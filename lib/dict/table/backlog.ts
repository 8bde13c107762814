import type { HashTable } from "./hash_table.ts";
import { PREFETCH_GROUP } from "./prefetch.ts";
import type { Memory } from "./memory.ts";
import { TextBuffer } from "./text_buffer.ts";

const PILE_BITS = 8;
const PILES = 1 << PILE_BITS;
const HASH_BYTES = 4;
const PAIR_BYTES = 8;
const PAGE_BYTES = 4096;
const MANY_REPEATS = 0.1; // as a share of a page

/**
 * Records that wait to enter a table. Added as they come, each would wait for a slot far from the
 * last, and move again whenever the table grew. So they are piled by the top bits of their hashes.
 * Then the table is sized once, and each pile fills a stretch of it that fits in the cache.
 */
export class Backlog {
  readonly #pairs: TextBuffer; // of a hash and a record, in pages that each belong to one pile
  readonly #pages: number[][] = Array.from({ length: PILES }, () => []);
  readonly #ends = new Uint32Array(PILES); // the address after each pile's last pair
  readonly #records = new Uint32Array(PAGE_BYTES / PAIR_BYTES); // those of one page
  #count = 0;
  #meetsRepeats = false;

  /** Starts an empty backlog in `memory`. */
  constructor(memory: Memory) {
    this.#pairs = new TextBuffer(memory);
  }

  /** Holds `record`, whose key has the given `hash`. */
  push(hash: number, record: number): void {
    const pile = hash >>> (32 - PILE_BITS);
    const at = (this.#ends[pile] & (PAGE_BYTES - 1)) === 0 ? this.#addPage(pile) : this.#ends[pile];
    this.#pairs.view.setInt32(at, hash, true);
    this.#pairs.view.setUint32(at + HASH_BYTES, record, true);
    this.#ends[pile] = at + PAIR_BYTES;
    this.#count++;
  }

  /** Adds the records to the empty `table`, those of one key in the order that they came. */
  emptyInto(table: HashTable): void {
    table.fit(this.#count);
    for (const [pile, pages] of this.#pages.entries()) {
      table.prefetchStretch(pile, PILES);
      for (const page of pages) {
        this.#addPairs(table, page, Math.min(page + PAGE_BYTES, this.#ends[pile]));
      }
    }
    table.fit(table.size);
  }

  /** Gives `pile` a new page, and returns its address. */
  #addPage(pile: number): number {
    const pairs = this.#pairs, page = pairs.length;
    pairs.reserve(PAGE_BYTES);
    pairs.length += PAGE_BYTES;
    this.#pages[pile].push(page);
    return page;
  }

  /**
   * Adds the pairs from `start` to `end` to `table`. It reads a record only if the key is repeated,
   * so the records are prefetched only if the last page had many repeats.
   */
  #addPairs(table: HashTable, start: number, end: number): void {
    const view = this.#pairs.view, count = (end - start) / PAIR_BYTES, before = table.size;
    if (this.#meetsRepeats) this.#prefetch(table, start, count);
    for (let at = start; at < end; at += PAIR_BYTES) {
      table.add(view.getInt32(at, true), view.getUint32(at + HASH_BYTES, true));
    }
    this.#meetsRepeats = table.size - before < count * (1 - MANY_REPEATS);
  }

  /** Brings the records of the `count` pairs from `start` into the cache. */
  #prefetch(table: HashTable, start: number, count: number): void {
    const view = this.#pairs.view, records = this.#records;
    for (let i = 0; i < count; i++) {
      records[i] = view.getUint32(start + i * PAIR_BYTES + HASH_BYTES, true);
    }
    for (let i = 0; i < count; i += PREFETCH_GROUP) table.records.prefetch(records, i, count);
  }
}
