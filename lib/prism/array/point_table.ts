/**
 * A radix-partitioned hash table. One large table would miss the cache on every write; this
 * one appends each record to the partition that its hash names, and finds the repeats later, one
 * partition at a time.
 */

import { PAGE_RECORDS, Partition } from "./partition.ts";
import type { RecordFormat } from "./record.ts";
import { Arena } from "./arena.ts";

/** The most records that one call may add. */
export const BATCH_RECORDS = PAGE_RECORDS;

const PARTITION_BITS = 8;
/** A table has a single partition until it holds this many points. */
const SPLIT_POINTS = 1 << 15;
/** The first limit of the single partition, and of each of the many. */
const SINGLE_LIMIT = 1 << 14;
const SPLIT_LIMIT = 1 << 10;

/** Records by key. Repeats are merged before any record is read. */
export class PointTable {
  /** The shape of the records. */
  readonly format: RecordFormat;
  readonly #arena: Arena;
  readonly #hashes = new Int32Array(BATCH_RECORDS);
  #partitions: Partition[];
  /**
   * The length at which a partition is compacted: twice the most points found in any. Hashing gives
   * each about as many, so repeats never take much over half the memory; and while they are few,
   * compacting one partition raises the limit for all the others.
   */
  #limit = SINGLE_LIMIT;

  /** Starts an empty table of records in `format`. */
  constructor(format: RecordFormat) {
    this.format = format;
    this.#arena = new Arena(PAGE_RECORDS, format.length);
    this.#partitions = [new Partition(format, this.#arena)];
  }

  /** Adds copies of the first `count` of `records`, at most `BATCH_RECORDS`. */
  add(records: Float64Array, count: number): void {
    const hashes = this.#hashes, partitions = this.#partitions, { length } = this.format;
    this.format.hashAll(records, 0, count, hashes);
    for (let i = 0, at = 0; i < count; i++, at += length) {
      const partition = partitionOf(partitions, hashes[i]);
      if (partition.append(records, at, length) < this.#limit) continue;
      partition.compact();
      this.#limit = Math.max(this.#limit, 2 * partition.length);
    }
    if (this.#partitions.length === 1 && this.#limit >= 2 * SPLIT_POINTS) this.#split();
  }

  /** Reads the slots of the first `count` of `records`, so that their cache misses overlap. */
  prefetch(records: Float64Array, count: number): void {
    const hashes = this.#hashes;
    this.format.hashAll(records, 0, count, hashes);
    // Each is stored only so that the compiler keeps the read.
    for (let i = 0; i < count; i++) {
      hashes[i] = partitionOf(this.#partitions, hashes[i]).firstSlot(hashes[i]);
    }
  }

  /** Returns the double at `offset` in the record of `key`, if there is one. */
  find(key: Float64Array, offset: number): number | undefined {
    const hash = this.format.hash(key, 0);
    return partitionOf(this.#partitions, hash).find(key, hash, offset);
  }

  /** Compacts every partition and returns the number of points. */
  compact(): number {
    let points = 0;
    for (const partition of this.#partitions) {
      partition.compact();
      points += partition.length;
    }
    return points;
  }

  /**
   * Yields runs of records, one record for each point, which are valid until the next write. A
   * partition is compacted only when its turn comes, so that the caller finds it in the cache.
   */
  *pages(): Generator<Float64Array> {
    for (const partition of this.#partitions) {
      partition.compact();
      yield* partition.pages();
    }
  }

  /** Moves the records of the single partition into the full number of partitions. */
  #split(): void {
    const pages = [...this.pages()];
    this.#partitions = Array.from(
      { length: 1 << PARTITION_BITS },
      () => new Partition(this.format, this.#arena),
    );
    this.#limit = SPLIT_LIMIT;
    for (const page of pages) this.add(page, page.length / this.format.length);
  }
}

/** Returns the one of `partitions` named by the top bits of `hash`; an index uses the others. */
function partitionOf(partitions: readonly Partition[], hash: number): Partition {
  return partitions[(hash >>> (32 - PARTITION_BITS)) & (partitions.length - 1)];
}
