/** Figures about the stored points. Ties go to the first point in order, so results repeat. */

import { ExactSum } from "./exact_sum.ts";
import { allocate } from "./allocate.ts";
import type { RecordPages } from "./point_store.ts";
import { compareKeys, copyRecord } from "./record.ts";
import { sortRecords } from "./sort.ts";

/** A stored point and its value. */
export type Entry = [point: number[], value: number];

/** Figures about the stored points; cells that were never written do not count. */
export interface Statistics {
  /** The smallest value, at the first point that has it. */
  readonly min: Entry;
  /** The largest value, at the first point that has it. */
  readonly max: Entry;
  /** The exact sum, rounded once. A whole sum beyond 2^53 is a bigint, and is not rounded. */
  readonly sum: number | bigint;
  /** The exact sum divided by the number of points, rounded once. */
  readonly mean: number;
}

/** A ranked record starts with this many words that order it by value, largest first. */
const RANK_WORDS = 2;
const MIN_CANDIDATES = 1 << 12;

/** Returns the statistics of `records`, which must not be empty, in `dimensions` dimensions. */
export function statisticsOf(records: RecordPages, dimensions: number): Statistics {
  const { pages, format, layout } = records, { words } = format, length = words + 1;
  const sum = new ExactSum();
  const min = new Float64Array(length).fill(Infinity), max = min.map(() => -Infinity);
  let points = 0;
  for (const stored of pages) {
    const page = format.resolve(stored);
    sum.add(page, words, length);
    updateExtremes(page, words, min, max);
    points += page.length / length;
  }
  const [least, greatest] = [min, max].map((record): Entry => {
    const point = new Float64Array(dimensions);
    layout.unpack(record, 0, point, 0);
    return [[...point], record[words]];
  });
  return { min: least, max: greatest, sum: sum.result(), mean: sum.dividedBy(points) };
}

/**
 * Returns the `count` records whose values times `sign` are largest, in that order, each as its key
 * and value. Candidates gather in a buffer; whenever it fills, the best stay and set a threshold.
 */
export function topRecords(records: RecordPages, count: number, sign: 1 | -1): Float64Array {
  const { format } = records, { words } = format, length = words + 1, pages = [...records.pages];
  const ranked = RANK_WORDS + words + 1, keptEnd = count * ranked;
  const points = pages.reduce((sum, page) => sum + page.length / format.length, 0);
  const buffer = allocate(
    Float64Array,
    Math.min(2 * count + MIN_CANDIDATES, points + 1) * ranked,
  );
  const best = (end: number): Float64Array =>
    sortRecords([buffer.subarray(0, end)], ranked, RANK_WORDS + words).subarray(0, keptEnd);
  let end = 0, threshold = -Infinity;
  for (const stored of pages) {
    const page = format.resolve(stored);
    for (let at = 0; at < page.length; at += length) {
      const value = sign * page[at + words];
      if (value < threshold) continue;
      if (value === threshold && compareKeys(page, at, buffer, keptEnd - words - 1, words) > 0) {
        continue;
      }
      writeRank(value, buffer, end);
      copyRecord(page, at, buffer, end + RANK_WORDS, words + 1);
      end += ranked;
      if (end < buffer.length) continue;
      buffer.set(best(end));
      end = keptEnd;
      threshold = sign * buffer[end - 1];
    }
  }
  return withoutRanks(best(end), words + 1);
}

/** Replaces the records `min` and `max` by any better in `page`; keys have `words` words. */
function updateExtremes(
  page: Float64Array,
  words: number,
  min: Float64Array,
  max: Float64Array,
): void {
  const { length } = min;
  let least = min[words], greatest = max[words];
  for (let at = 0; at < page.length; at += length) {
    const value = page[at + words];
    if (value > least && value < greatest) continue;
    if (value <= least && (value < least || compareKeys(page, at, min, 0, words) < 0)) {
      copyRecord(page, at, min, 0, length);
      least = value;
    }
    if (value >= greatest && (value > greatest || compareKeys(page, at, max, 0, words) < 0)) {
      copyRecord(page, at, max, 0, length);
      greatest = value;
    }
  }
}

const bits = new DataView(new ArrayBuffer(8));

/** Writes two 32-bit words at `target[at]` that sort lower the larger `value` is. */
function writeRank(value: number, target: Float64Array, at: number): void {
  bits.setFloat64(0, value + 0); // -0 ranks as 0
  // The bits of a negative number grow as it falls; those of the others must be turned over.
  const flip = value < 0 ? 0 : -1;
  target[at] = (bits.getInt32(0) ^ (flip >>> 1)) >>> 0;
  target[at + 1] = (bits.getInt32(4) ^ flip) >>> 0;
}

/** Strips the ranks from `ranked`, in place, leaving records of `length` doubles. */
function withoutRanks(ranked: Float64Array, length: number): Float64Array {
  let end = 0;
  for (let at = RANK_WORDS; at < ranked.length; at += RANK_WORDS + length, end += length) {
    copyRecord(ranked, at, ranked, end, length);
  }
  return ranked.subarray(0, end);
}
