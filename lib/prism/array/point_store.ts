import { KeyLayout } from "./key_layout.ts";
import { BATCH_RECORDS, PointTable } from "./point_table.ts";
import { RecordFormat, type Repeat } from "./record.ts";

/** The records of a store, one for each point, and what is needed to read them. */
export interface Records {
  /** It can be gone through once. */
  readonly pages: Iterable<Float64Array>;
  readonly format: RecordFormat;
  readonly layout: KeyLayout;
}

/** How many times over the points may be repacked, besides a few while the store is small. */
const REPACKS_PER_POINT = 3;
const FREE_REPACKS = 1 << 17;

/** Values by point, with keys that widen as the coordinates grow. It trusts its arguments. */
export class PointStore {
  readonly #dimensions: number;
  readonly #repeat: Repeat;
  #layout: KeyLayout;
  #table: PointTable;
  /** The latest records, which go to the table together. */
  #batch: Float64Array;
  #batched = 0;
  #repacked = 0;

  /** Starts an empty store of points with `dimensions` coordinates, merged by `repeat`. */
  constructor(dimensions: number, repeat: Repeat) {
    this.#dimensions = dimensions;
    this.#repeat = repeat;
    this.#layout = new KeyLayout(new Array(dimensions).fill(0));
    this.#table = new PointTable(new RecordFormat(this.#layout.words, repeat));
    this.#batch = new Float64Array(BATCH_RECORDS * this.#table.format.length);
  }

  /** The number of points. */
  get size(): number {
    this.#flush();
    return this.#table.settle();
  }

  /** Makes sure that the keys have room for coordinates up to those of `largest`. */
  reserve(largest: Float64Array): void {
    if (this.#layout.fits(largest)) return;
    // Coordinates that keep outgrowing a large store get a whole word each, once and for all.
    const { size } = this;
    this.#repacked += size;
    const restless = this.#repacked > REPACKS_PER_POINT * size + FREE_REPACKS;
    this.#repack(Array.from(largest, (high) => restless ? Number.MAX_SAFE_INTEGER : high));
  }

  /** Adds a reading of `value` at the point at `points[at]`, for which room is reserved. */
  add(points: Float64Array, at: number, value: number): void {
    const { format } = this.#table;
    const to = this.#batched * format.length;
    this.#layout.pack(points, at, this.#batch, to);
    format.setValue(this.#batch, to, value);
    if (++this.#batched === BATCH_RECORDS) this.#flush();
  }

  /** Adds at most a batch of readings, from `rows[start]` up to `rows[end]`, which have room. */
  addRows(rows: Float64Array, start: number, end: number): void {
    this.#flush();
    const { format } = this.#table, batch = this.#batch, width = this.#dimensions + 1;
    this.#layout.packAll(rows, start, end, batch, format.length);
    for (let at = start + this.#dimensions, to = 0; at < end; at += width, to += format.length) {
      format.setValue(batch, to, rows[at]);
    }
    this.#table.add(batch, 0, (end - start) / width);
  }

  /** Readies the cache for looking up the points of the rows that `addRows` would take. */
  prefetch(rows: Float64Array, start: number, end: number): void {
    this.#flush();
    this.#layout.packAll(rows, start, end, this.#batch, this.#table.format.length);
    this.#table.prefetch(this.#batch, (end - start) / (this.#dimensions + 1));
  }

  /** Returns the value of the point at `points[at]`, which has room, if it is stored. */
  value(points: Float64Array, at: number): number | undefined {
    return this.#find(points, at, this.#table.format.words);
  }

  /** Like `value`, but under the rule "mean" returns the sum of the point's readings. */
  total(points: Float64Array, at: number): number | undefined {
    return this.#find(points, at, this.#table.format.totalOffset);
  }

  /** Returns the records, in no particular order. They are valid until the next write. */
  records(): Records {
    this.#flush();
    return { pages: this.#table.pages(), format: this.#table.format, layout: this.#layout };
  }

  /** Returns the double at `offset` in the record of the point at `points[at]`, if there is one. */
  #find(points: Float64Array, at: number, offset: number): number | undefined {
    this.#flush();
    this.#layout.pack(points, at, this.#batch, 0);
    return this.#table.find(this.#batch, offset);
  }

  /** Passes the batch to the table. */
  #flush(): void {
    if (this.#batched > 0) this.#table.add(this.#batch, 0, this.#batched);
    this.#batched = 0;
  }

  /** Moves every record to a new table, whose keys have room for the coordinates in `largest`. */
  #repack(largest: readonly number[]): void {
    const old = this.records();
    this.#layout = new KeyLayout(largest);
    const format = new RecordFormat(this.#layout.words, this.#repeat);
    this.#table = new PointTable(format);
    this.#batch = new Float64Array(BATCH_RECORDS * format.length);
    const point = new Float64Array(this.#dimensions);
    for (const page of old.pages) {
      for (let at = 0; at < page.length; at += old.format.length) {
        const to = this.#batched * format.length;
        old.layout.unpack(page, at, point, 0);
        this.#layout.pack(point, 0, this.#batch, to);
        for (let i = 0; i < format.length - format.words; i++) {
          this.#batch[to + format.words + i] = page[at + old.format.words + i];
        }
        if (++this.#batched === BATCH_RECORDS) this.#flush();
      }
    }
  }
}
