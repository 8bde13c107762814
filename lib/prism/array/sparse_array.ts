import { formatCount } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { type Box, isInside, stepThrough, volumeOf } from "./box.ts";
import { Indexer, onePerAxis } from "./indexer.ts";
import type { KeyLayout } from "./key_layout.ts";
import { defaultAxes } from "./names.ts";
import { PointStore } from "./point_store.ts";
import { BATCH_RECORDS } from "./point_table.ts";
import { RecordFormat } from "./record.ts";
import { type Repeat, repeatFault, REPEATS, SAFE_MAGNITUDE } from "./repeat.ts";
import { sortRecords } from "./sort.ts";
import { type Entry, type Statistics, statisticsOf, topRecords } from "./statistics.ts";

/** The most dimensions of an array. */
export const MAX_DIMENSIONS = 1000;

/** How an array is laid out. */
export interface ArrayOptions {
  /** What a second reading of a point does: by default "last", or with `cell` "mean". */
  readonly repeat?: Repeat;
  /**
   * A cell size, for all the axes or for each. Coordinates may then be negative and fractional, and
   * a point is named by the low corner of its cell.
   */
  readonly cell?: number | readonly number[];
  /** The names of the axes. By default they are x, y, z, w, x5, x6 and so on. */
  readonly axes?: readonly string[];
  /** The name of the value. By default it is "value". */
  readonly valueName?: string;
  /** The first coordinate when there is no `cell`: 0 by default, or 1. */
  readonly base?: 0 | 1;
  /** A box that the array covers even where it has no points. */
  readonly extent?: Box;
}

const ROWS_PER_BLOCK = 1024;
/** Looking one cell up costs about as much as scanning this many points. */
const LOOKUP_COST = 16;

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
  /** The name of each axis. */
  readonly axes: readonly string[];
  /** The name of the value. */
  readonly valueName: string;
  /** The cell size on each axis, if coordinates are gathered into cells. */
  readonly cell: readonly number[] | undefined;
  /** The first coordinate, if there is no cell size. */
  readonly base: 0 | 1;
  readonly #repeat: Repeat;
  readonly #indexer: Indexer;
  /** All that is private counts in the indexes of cells, not in coordinates. */
  readonly #store: PointStore;
  readonly #low: Float64Array;
  readonly #high: Float64Array;
  readonly #leastExtent: Box | undefined;
  /** The low and then the high corner of the bounds that a batch would give. */
  readonly #corners: Float64Array;
  #readings = 0;
  /** What is left of the rule's `SAFE_MAGNITUDE`, if it has one. */
  #headroom: number;

  /** Starts an empty array with up to 1,000 `dimensions`. */
  constructor(dimensions: number, options: ArrayOptions = {}) {
    const { cell, extent, repeat = cell === undefined ? "last" : "mean" } = options;
    if (!Number.isInteger(dimensions) || dimensions < 0 || dimensions > MAX_DIMENSIONS) {
      const most = formatCount(MAX_DIMENSIONS);
      throw new InputError(`an array has from 0 to ${most} dimensions, not ${dimensions}`);
    }
    if (!REPEATS.includes(repeat)) {
      throw new InputError(`repeat must be one of ${REPEATS.join(", ")}, not ${repeat}`);
    }
    this.dimensions = dimensions;
    this.axes = onePerAxis(options.axes ?? defaultAxes(dimensions), dimensions, "name");
    this.valueName = options.valueName ?? "value";
    this.cell = typeof cell === "number"
      ? new Array(dimensions).fill(cell)
      : cell && onePerAxis(cell, dimensions, "cell size");
    this.base = options.base ?? 0;
    this.#repeat = repeat;
    this.#indexer = new Indexer(this);
    this.#store = new PointStore(dimensions, repeat);
    this.#low = new Float64Array(dimensions).fill(Infinity);
    this.#high = new Float64Array(dimensions).fill(-Infinity);
    // The high corner is not checked: on a side of no cells it lies below the base.
    this.#leastExtent = extent && {
      low: [...this.#indexer.indexes(extent.low)],
      high: this.#indexer.grids.map((grid, axis) => grid.index(extent.high[axis])),
    };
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

  /** The smallest box around the stored points, if there are any. */
  get bounds(): Box | undefined {
    return this.#readings > 0 ? this.#indexer.boxOf(this.#low, this.#high) : undefined;
  }

  /** The smallest box around the stored points and the `extent` option, if there is either. */
  get extent(): Box | undefined {
    if (!this.#leastExtent) return this.bounds;
    const { low, high } = this.#leastExtent;
    return this.#indexer.boxOf(
      low.map((least, axis) => Math.min(least, this.#low[axis])),
      high.map((most, axis) => Math.max(most, this.#high[axis])),
    );
  }

  /** Where `shape` starts: at the `base`, or with a cell size at the low corner of the `extent`. */
  get origin(): number[] {
    return [...(this.cell && this.extent?.low) ?? this.axes.map(() => this.cell ? 0 : this.base)];
  }

  /** The number of cells on each axis from the `origin` to the end of the `extent`, or else 0. */
  get shape(): number[] {
    const { origin, extent } = this;
    return this.#indexer.grids.map((grid, axis) =>
      extent ? grid.index(extent.high[axis]) - grid.index(origin[axis]) + 1 : 0
    );
  }

  /**
   * Takes a reading of the finite `value` at `point`. Without a cell size, coordinates are whole
   * numbers below 2^53. It refuses a repeat under the rule "error", a reading that would make its
   * point's total infinite, and under "sum" one that would round a total of whole numbers.
   */
  set(point: ArrayLike<number>, value: number): void {
    this.#add(this.#indexer.indexes(point), value);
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
      const batch = rows.subarray(start, start + BATCH_RECORDS * width);
      const indexed = this.#indexer.indexRows(batch);
      if (this.#addAll(indexed)) continue;
      this.#store.prefetch(indexed);
      for (let at = 0; at < batch.length; at += width) {
        this.#add(this.#indexer.indexesAt(batch, at), batch[at + this.dimensions]);
      }
    }
  }

  /** Returns the value at `point`, or 0 if it was never written. */
  get(point: ArrayLike<number>): number {
    const indexes = this.#indexer.indexes(point);
    return this.#isInBounds(indexes) ? this.#store.value(indexes) ?? 0 : 0;
  }

  /**
   * Returns a new array of the points from the corner `low` to the corner `high`, both included, at
   * the same coordinates. The time follows the cells of the box or the points, whichever is less.
   */
  box(low: ArrayLike<number>, high: ArrayLike<number>): SparseArray {
    const box = {
      low: Array.from(
        this.#indexer.indexes(low),
        (least, axis) => Math.max(least, this.#low[axis]),
      ),
      high: Array.from(
        this.#indexer.indexes(high),
        (most, axis) => Math.min(most, this.#high[axis]),
      ),
    };
    const { dimensions, axes, valueName, cell, base } = this;
    const part = new SparseArray(dimensions, { repeat: this.#repeat, axes, valueName, cell, base });
    const cells = volumeOf(box);
    if (cells === 0) return part;
    if (cells * LOOKUP_COST < this.size) {
      const point = Float64Array.from(box.low);
      do {
        const value = this.#store.value(point);
        if (value !== undefined) part.#add(point, value);
      } while (stepThrough(box, point));
    } else {
      const corners = this.#indexer.boxOf(box.low, box.high);
      for (const rows of this.rows({ sorted: false })) part.#addInside(corners, rows);
    }
    return part;
  }

  /** Returns the extremes, sum and mean of the stored points, if there are any. */
  statistics(): Statistics | undefined {
    if (this.#readings === 0) return undefined;
    const { min, max, sum, mean } = statisticsOf(this.#store.records(), this.dimensions);
    const named = ([indexes, value]: Entry): Entry => [this.#indexer.pointOf(indexes), value];
    return { min: named(min), max: named(max), sum, mean };
  }

  /** Yields the `count` points with the largest values, largest first, and equal ones in order. */
  top(count: number): IterableIterator<Entry> {
    return this.#entries(this.topRows(count));
  }

  /** Does what `top` does for the smallest values. */
  bottom(count: number): IterableIterator<Entry> {
    return this.#entries(this.bottomRows(count));
  }

  /** Yields what `top` does in blocks of rows, as `rows` has them. */
  topRows(count: number): IterableIterator<Float64Array> {
    return this.#rankedRows(count, 1);
  }

  /** Yields what `bottom` does in blocks of rows, as `rows` has them. */
  bottomRows(count: number): IterableIterator<Float64Array> {
    return this.#rankedRows(count, -1);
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
    const { pages, layout, format } = this.#store.records();
    const runs = sorted ? [sortRecords([...pages], format.length, format.words)] : pages;
    return this.#unpack(runs, format, layout);
  }

  /** Yields as blocks of rows the `count` points whose values times `sign` are largest. */
  #rankedRows(count: number, sign: 1 | -1): IterableIterator<Float64Array> {
    if (!Number.isInteger(count) || count < 1) {
      throw new InputError(`the count must be a positive whole number, not ${count}`);
    }
    const records = this.#store.records();
    const ranked = topRecords(records, count, sign);
    return this.#unpack([ranked], new RecordFormat(records.format.words, "last"), records.layout);
  }

  /** Yields as blocks of rows the `runs` of records in `format`, keyed by `layout`. */
  *#unpack(
    runs: Iterable<Float64Array>,
    format: RecordFormat,
    layout: KeyLayout,
  ): Generator<Float64Array> {
    const width = this.dimensions + 1, most = Math.min(ROWS_PER_BLOCK, this.#readings);
    const step = most * format.length;
    const rows = new Float64Array(most * width);
    for (const run of runs) {
      for (let at = 0; at < run.length; at += step) {
        const block = layout.unpackAll(format.resolve(run.subarray(at, at + step)), rows);
        yield this.#indexer.toCorners(block);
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

  /** Takes those of `rows` that lie in `box`. */
  #addInside(box: Box, rows: Float64Array): void {
    for (let at = 0; at < rows.length; at += this.dimensions + 1) {
      if (isInside(box, rows, at)) {
        this.#add(this.#indexer.indexesAt(rows, at), rows[at + this.dimensions]);
      }
    }
  }

  /** If none of the readings in `rows` of indexes can be refused, takes them and returns true. */
  #addAll(rows: Float64Array): boolean {
    const width = this.dimensions + 1;
    let magnitude = 0;
    for (let at = width - 1; at < rows.length; at += width) magnitude += Math.abs(rows[at]);
    if (!(magnitude < this.#headroom)) return false;
    while (!this.#store.addRows(rows, this.#low, this.#high)) {
      if (!this.#growToAll(rows)) return false;
    }
    this.#headroom -= magnitude;
    this.#readings += rows.length / width;
    return true;
  }

  /** If every index in `rows` is allowed, stretches the bounds to them and returns true. */
  #growToAll(rows: Float64Array): boolean {
    const { dimensions } = this, width = dimensions + 1, corners = this.#corners;
    for (let axis = 0; axis < dimensions; axis++) {
      let low = this.#low[axis], high = this.#high[axis];
      for (let at = axis; at < rows.length; at += width) {
        const index = rows[at];
        if (index !== Math.floor(index)) return false;
        if (index < low) low = index;
        if (index > high) high = index;
      }
      if ((!this.cell && low < this.base) || high > Number.MAX_SAFE_INTEGER) return false;
      corners[axis] = low;
      corners[dimensions + axis] = high;
    }
    this.#grow(corners, corners.subarray(dimensions));
    return true;
  }

  /** Takes a reading of `value` in the cell with `indexes`, or refuses it. */
  #add(indexes: Float64Array, value: number): void {
    if (!Number.isFinite(value)) throw new InputError(`a value must be finite, not ${value}`);
    if (!this.#isInBounds(indexes)) this.#grow(indexes, indexes);
    if ((this.#headroom -= Math.abs(value)) <= 0) this.#checkRepeat(indexes, value);
    this.#store.add(indexes, value);
    this.#readings++;
  }

  /** Tells whether the cell with `indexes` is within the bounds. */
  #isInBounds(indexes: Float64Array): boolean {
    const low = this.#low, high = this.#high;
    for (let axis = 0; axis < low.length; axis++) {
      if (indexes[axis] < low[axis] || indexes[axis] > high[axis]) return false;
    }
    return true;
  }

  /** Stretches the bounds to the cells with the indexes `low` and `high`. */
  #grow(low: Float64Array, high: Float64Array): void {
    for (let axis = 0; axis < this.dimensions; axis++) {
      this.#low[axis] = Math.min(this.#low[axis], low[axis] + 0); // adding 0 turns -0 into 0
      this.#high[axis] = Math.max(this.#high[axis], high[axis] + 0);
    }
    this.#store.reserve(this.#low, this.#high);
  }

  /** Refuses a reading of `value` if the cell with `indexes` has a point that cannot take it. */
  #checkRepeat(indexes: Float64Array, value: number): void {
    const total = this.#store.total(indexes);
    const fault = total !== undefined && repeatFault(this.#repeat, total, value);
    if (fault) throw new InputError(`the point ${this.#indexer.pointOf(indexes)} ${fault}`);
  }
}
