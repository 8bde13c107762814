import { countOf, formatCount } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { type Box, checkCoordinate, isInside, stepThrough, volumeOf } from "./box.ts";
import type { KeyLayout } from "./key_layout.ts";
import { PointStore } from "./point_store.ts";
import { BATCH_RECORDS } from "./point_table.ts";
import { type Repeat, REPEATS } from "./record.ts";
import { sortRecords } from "./sort.ts";
import { type Entry, largestRecords, type Statistics, statisticsOf } from "./statistics.ts";

/** The most dimensions of an array. */
export const MAX_DIMENSIONS = 1000;

const ROWS_PER_BLOCK = 1024;
/** Looking one cell up costs about as much as scanning this many points. */
const LOOKUP_COST = 16;
/** Under each rule, no reading can be refused until the magnitudes of all add up to this. */
const SAFE_MAGNITUDE: Partial<Record<Repeat, number>> = {
  error: 0,
  sum: Number.MAX_SAFE_INTEGER,
  mean: Number.MAX_VALUE / 2,
};

/**
 * An array of numbers in any number of dimensions that grows as it is written. A cell that was
 * never written is 0. Memory follows the number of stored points, never the shape: 16 bytes each
 * while the coordinates total at most 53 bits. `set` and `get` take constant time on average, and
 * reads and writes may be mixed freely. Bad arguments throw an `InputError` and change nothing.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { SparseArray } from "../mod.ts";
 *
 * const array = new SparseArray(3);
 * array.set([3, 4, 5], 1.5);
 * array.set([2 ** 40, 0, 0], -2);
 * assert.equal(array.get([3, 4, 5]), 1.5);
 * assert.equal(array.get([9, 9, 9]), 0);
 * assert.deepEqual(array.shape, [2 ** 40 + 1, 5, 6]);
 * assert.deepEqual([...array.box([0, 0, 0], [9, 9, 9])], [[[3, 4, 5], 1.5]]);
 * ```
 */
export class SparseArray {
  /** The number of coordinates of a point. */
  readonly dimensions: number;
  readonly #repeat: Repeat;
  readonly #store: PointStore;
  readonly #low: Float64Array;
  readonly #high: Float64Array;
  /** The point that a caller last passed. */
  readonly #point: Float64Array;
  /** The low and then the high corner of the bounds that a batch would give. */
  readonly #corners: Float64Array;
  #readings = 0;
  /** What is left of the rule's `SAFE_MAGNITUDE`, if it has one. */
  #headroom: number;

  /**
   * Starts an empty array with up to 1,000 `dimensions`. `repeat` says what a second reading of a
   * point does; by default the last one stays.
   */
  constructor(dimensions: number, { repeat = "last" }: { readonly repeat?: Repeat } = {}) {
    if (!Number.isInteger(dimensions) || dimensions < 0 || dimensions > MAX_DIMENSIONS) {
      const most = formatCount(MAX_DIMENSIONS);
      throw new InputError(`an array has from 0 to ${most} dimensions, not ${dimensions}`);
    }
    if (!REPEATS.includes(repeat)) {
      throw new InputError(`repeat must be one of ${REPEATS.join(", ")}, not ${repeat}`);
    }
    this.dimensions = dimensions;
    this.#repeat = repeat;
    this.#store = new PointStore(dimensions, repeat);
    this.#low = new Float64Array(dimensions).fill(Infinity);
    this.#high = new Float64Array(dimensions).fill(-1);
    this.#point = new Float64Array(dimensions);
    this.#corners = new Float64Array(2 * dimensions);
    this.#headroom = SAFE_MAGNITUDE[repeat] ?? Infinity;
  }

  /** The number of stored points. A reading of 0 is stored like any other. */
  get size(): number {
    return this.#store.size;
  }

  /** The number of readings taken in, repeats included. */
  get readings(): number {
    return this.#readings;
  }

  /** The largest coordinate plus 1 on each axis; all 0 while the array is empty. */
  get shape(): number[] {
    return Array.from(this.#high, (high) => high + 1);
  }

  /** The smallest box around the stored points, if there are any. */
  get bounds(): Box | undefined {
    return this.#readings > 0 ? { low: [...this.#low], high: [...this.#high] } : undefined;
  }

  /**
   * Takes a reading of the finite `value` at `point`, whose coordinates are whole numbers from 0 to
   * 2^53 - 1. It refuses a repeat under the rule "error", a reading that would make its point's
   * total infinite, and under "sum" one that would round a total of whole numbers.
   */
  set(point: ArrayLike<number>, value: number): void {
    this.#add(this.#checked(point), 0, value);
  }

  /**
   * Takes many readings, faster than `set` does. `rows` holds each one's coordinates and then its
   * value. If one is refused, those before it have been taken.
   */
  setRows(rows: Float64Array): void {
    const width = this.dimensions + 1;
    if (rows.length % width !== 0) {
      throw new InputError(`${rows.length} numbers are not whole rows of ${width}`);
    }
    for (let start = 0; start < rows.length; start += BATCH_RECORDS * width) {
      const end = Math.min(start + BATCH_RECORDS * width, rows.length);
      if (this.#admit(rows, start, end)) this.#store.addRows(rows, start, end);
      else this.#addEach(rows, start, end);
    }
  }

  /** Returns the value at `point`, or 0 if it was never written. */
  get(point: ArrayLike<number>): number {
    const checked = this.#checked(point);
    return this.#isInBounds(checked, 0) ? this.#store.value(checked, 0) ?? 0 : 0;
  }

  /**
   * Returns a new array of the points from the corner `low` to the corner `high`, both included, at
   * the same coordinates. The time follows the cells of the box or the points, whichever is less.
   */
  box(low: ArrayLike<number>, high: ArrayLike<number>): SparseArray {
    const box = {
      low: Array.from(this.#checked(low), (least, axis) => Math.max(least, this.#low[axis])),
      high: Array.from(this.#checked(high), (most, axis) => Math.min(most, this.#high[axis])),
    };
    const part = new SparseArray(this.dimensions, { repeat: this.#repeat });
    const cells = volumeOf(box);
    if (cells === 0) return part;
    if (cells * LOOKUP_COST < this.size) {
      const point = Float64Array.from(box.low);
      do {
        const value = this.#store.value(point, 0);
        if (value !== undefined) part.#add(point, 0, value);
      } while (stepThrough(box, point));
    } else {
      for (const rows of this.rows({ sorted: false })) part.#addInside(box, rows);
    }
    return part;
  }

  /** Returns the extremes, sum and mean of the stored points, if there are any. */
  statistics(): Statistics | undefined {
    return this.#readings > 0 ? statisticsOf(this.#store.records(), this.dimensions) : undefined;
  }

  /** Yields the `count` points with the largest values, largest first, and equal ones in order. */
  top(count: number): IterableIterator<Entry> {
    return this.#entries(this.topRows(count));
  }

  /** Yields what `top` does in blocks of rows, as `rows` has them. */
  topRows(count: number): IterableIterator<Float64Array> {
    if (!Number.isInteger(count) || count < 1) {
      throw new InputError(`the count must be a positive whole number, not ${count}`);
    }
    const records = this.#store.records();
    const largest = largestRecords(records, count);
    return this.#unpack([largest], records.format.words + 1, records.layout);
  }

  /** Yields the points stored now, in order of their coordinates, whatever is written later. */
  [Symbol.iterator](): IterableIterator<Entry> {
    return this.#entries(this.rows());
  }

  /**
   * Yields the points in blocks of rows, as `setRows` takes them: much faster than iterating. Each
   * block is valid until the next. With `sorted` false there is no order and no copy of the array
   * is made, so it must not be written meanwhile.
   */
  rows({ sorted = true }: { readonly sorted?: boolean } = {}): IterableIterator<Float64Array> {
    const { pages, layout, format: { length, words } } = this.#store.records();
    return this.#unpack(sorted ? [sortRecords([...pages], length, words)] : pages, length, layout);
  }

  /** Yields as blocks of rows the `runs` of records, `length` doubles each, keyed by `layout`. */
  *#unpack(
    runs: Iterable<Float64Array>,
    length: number,
    layout: KeyLayout,
  ): Generator<Float64Array> {
    const { dimensions } = this;
    const most = Math.min(ROWS_PER_BLOCK, this.#readings);
    const rows = new Float64Array(most * (dimensions + 1));
    for (const run of runs) {
      for (let at = 0; at < run.length; at += most * length) {
        yield layout.unpackAll(run.subarray(at, at + most * length), length, rows);
      }
    }
  }

  /** Yields each row of `blocks` as an entry. */
  *#entries(blocks: Iterable<Float64Array>): Generator<Entry> {
    for (const rows of blocks) {
      for (let at = 0; at < rows.length; at++) {
        const point = new Array<number>(this.dimensions);
        for (let axis = 0; axis < point.length; axis++) point[axis] = rows[at++];
        yield [point, rows[at]];
      }
    }
  }

  /** Returns a copy of a caller's `point`, valid until the next call, or refuses it. */
  #checked(point: ArrayLike<number>): Float64Array {
    if (point.length !== this.dimensions) {
      const needed = countOf(this.dimensions, "coordinate");
      throw new InputError(`a point of this array has ${needed}, not ${point.length}`);
    }
    for (let axis = 0; axis < point.length; axis++) {
      checkCoordinate(point[axis]);
      this.#point[axis] = point[axis];
    }
    return this.#point;
  }

  /** Takes those of `rows` that lie in `box`. */
  #addInside(box: Box, rows: Float64Array): void {
    for (let at = 0; at < rows.length; at += this.dimensions + 1) {
      if (isInside(box, rows, at)) this.#add(rows, at, rows[at + this.dimensions]);
    }
  }

  /**
   * If none of the readings from `rows[start]` up to `rows[end]` can be refused, counts them in,
   * grows to hold them and returns true. It goes column by column, which keeps the loops tight.
   */
  #admit(rows: Float64Array, start: number, end: number): boolean {
    const { dimensions } = this, width = dimensions + 1, corners = this.#corners;
    let magnitude = 0;
    for (let at = start + dimensions; at < end; at += width) magnitude += Math.abs(rows[at]);
    if (!(magnitude < this.#headroom)) return false;
    for (let axis = 0; axis < dimensions; axis++) {
      let low = this.#low[axis], high = this.#high[axis];
      for (let at = start + axis; at < end; at += width) {
        const coordinate = rows[at];
        if (coordinate !== Math.floor(coordinate)) return false;
        if (coordinate < low) low = coordinate;
        if (coordinate > high) high = coordinate;
      }
      if (low < 0 || high > Number.MAX_SAFE_INTEGER) return false;
      corners[axis] = low;
      corners[dimensions + axis] = high;
    }
    this.#grow(corners, dimensions);
    this.#grow(corners, 0);
    this.#headroom -= magnitude;
    this.#readings += (end - start) / width;
    return true;
  }

  /** Takes the readings from `rows[start]` up to `rows[end]` one by one, until one is refused. */
  #addEach(rows: Float64Array, start: number, end: number): void {
    const { dimensions } = this;
    this.#store.prefetch(rows, start, end);
    for (let at = start; at < end; at += dimensions + 1) this.#add(rows, at, rows[at + dimensions]);
  }

  /** Takes a reading of `value` at the point at `points[at]`, or refuses it. */
  #add(points: Float64Array, at: number, value: number): void {
    if (!Number.isFinite(value)) throw new InputError(`a value must be finite, not ${value}`);
    if (!this.#isInBounds(points, at)) this.#grow(points, at);
    if ((this.#headroom -= Math.abs(value)) <= 0) this.#checkRepeat(points, at, value);
    this.#store.add(points, at, value);
    this.#readings++;
  }

  /** Tells whether the numbers at `points[at]` are whole and within the bounds. */
  #isInBounds(points: Float64Array, at: number): boolean {
    const low = this.#low, high = this.#high;
    for (let axis = 0; axis < low.length; axis++) {
      const coordinate = points[at + axis];
      if (coordinate < low[axis] || coordinate > high[axis]) return false;
      if (coordinate !== Math.floor(coordinate)) return false;
    }
    return true;
  }

  /** Stretches the bounds to the point at `points[at]`, or refuses it. */
  #grow(points: Float64Array, at: number): void {
    for (let axis = 0; axis < this.dimensions; axis++) checkCoordinate(points[at + axis]);
    for (let axis = 0; axis < this.dimensions; axis++) {
      const coordinate = Math.abs(points[at + axis]); // -0 is 0
      this.#low[axis] = Math.min(this.#low[axis], coordinate);
      this.#high[axis] = Math.max(this.#high[axis], coordinate);
    }
    this.#store.reserve(this.#high);
  }

  /** Refuses a reading of `value` if the point at `points[at]` is stored and cannot take it. */
  #checkRepeat(points: Float64Array, at: number, value: number): void {
    const total = this.#store.total(points, at);
    if (total === undefined) return;
    const fault = repeatFault(this.#repeat, total, value);
    if (!fault) return;
    throw new InputError(
      `the point ${points.subarray(at, at + this.dimensions).join(",")} ${fault}`,
    );
  }
}

/** Says why, under `repeat`, a point that holds `total` cannot take `value`, if it cannot. */
function repeatFault(repeat: Repeat, total: number, value: number): string | undefined {
  if (repeat === "error") return "was read before";
  const sum = total + value;
  if (!Number.isFinite(sum)) return "would total more than the largest number";
  const smaller = Math.min(Math.abs(total), Math.abs(value));
  const areWhole = Number.isInteger(total) && Number.isInteger(value) &&
    Number.isSafeInteger(smaller);
  const isRounded = sum - total !== value || sum - value !== total;
  if (repeat === "sum" && areWhole && isRounded) {
    return "would total more than 2^53, and be rounded";
  }
}
