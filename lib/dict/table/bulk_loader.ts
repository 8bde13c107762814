import type { HashTable } from "../hash_table.ts";
import { PREFETCH_GROUP } from "./prefetch.ts";
import { type Allocator, TextBuffer } from "./text_buffer.ts";

const PARTITION_BITS = 8;
const PARTITIONS = 1 << PARTITION_BITS;
const HASH_BYTES = 4;
const PAIR_BYTES = 8;
const PAGE_BYTES = 4096;
const MANY_REPEATS = 0.1; // as a share of a page

/**
 * Adds many records to a table at once. Added as they come, each would miss the cache, and move
 * again whenever the table grew. So they are first radix-partitioned by the top bits of their
 * hashes. The table is then sized once, and each partition fills a part of it that fits the cache.
 */
export class BulkLoader {
  readonly #pairs: TextBuffer; // of a hash and a record, in pages that each belong to one partition
  readonly #pages: number[][] = Array.from({ length: PARTITIONS }, () => []);
  readonly #ends = new Uint32Array(PARTITIONS); // the address after each partition's last pair
  readonly #records = new Uint32Array(PAGE_BYTES / PAIR_BYTES); // those of one page
  #count = 0;
  #meetsRepeats = false;

  /** Starts with no records, in memory from `allocator`. */
  constructor(allocator: Allocator) {
    this.#pairs = new TextBuffer(allocator);
  }

  /** Holds `record`, whose key has the given `hash`. */
  push(hash: number, record: number): void {
    const partition = hash >>> (32 - PARTITION_BITS);
    const at = (this.#ends[partition] & (PAGE_BYTES - 1)) === 0
      ? this.#addPage(partition)
      : this.#ends[partition];
    this.#pairs.view.setInt32(at, hash, true);
    this.#pairs.view.setUint32(at + HASH_BYTES, record, true);
    this.#ends[partition] = at + PAIR_BYTES;
    this.#count++;
  }

  /** Adds the records to `table`, those of one key in the order that they came. */
  insertInto(table: HashTable): void {
    table.fit(table.size + this.#count);
    for (const [partition, pages] of this.#pages.entries()) {
      for (const page of pages) {
        this.#addPairs(table, page, Math.min(page + PAGE_BYTES, this.#ends[partition]));
      }
    }
    table.fit(table.size);
  }

  /** Gives `partition` a new page, and returns its address. */
  #addPage(partition: number): number {
    const pairs = this.#pairs, page = pairs.length;
    pairs.reserve(PAGE_BYTES);
    pairs.length += PAGE_BYTES;
    this.#pages[partition].push(page);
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
