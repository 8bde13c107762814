import type { Box } from "./box.ts";
import { MAX_CELL_INDEX } from "./grid.ts";
import { KeyLayout } from "./key_layout.ts";
import { BATCH_RECORDS, PointTable } from "./point_table.ts";
import { RecordFormat } from "./record.ts";
import type { Repeat } from "./repeat.ts";

/** The records of a store, one for each point, and what is needed to read them. */
export interface RecordPages {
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
    this.#layout = new KeyLayout(cube(dimensions, 0, 0));
    this.#table = new PointTable(new RecordFormat(this.#layout.words, repeat));
    this.#batch = new Float64Array(BATCH_RECORDS * this.#table.format.length);
  }

  /** The number of points. */
  get size(): number {
    this.#flush();
    return this.#table.compact();
  }

  /** Makes sure that the keys have room for the cells from `low` to `high`. */
  reserve(low: Float64Array, high: Float64Array): void {
    if (this.#layout.fits(low) && this.#layout.fits(high)) return;
    const { size } = this, isSigned = low.some((least) => least < 0);
    this.#repacked += size;
    if (this.#repacked <= REPACKS_PER_POINT * size + FREE_REPACKS) {
      return this.#repack({
        low: Array.from(low, (least) => isSigned ? least : 0),
        high: [...high],
      });
    }
    // Coordinates that keep outgrowing a large store get a whole word each, once and for all.
    const far = isSigned ? MAX_CELL_INDEX : Number.MAX_SAFE_INTEGER;
    this.#repack(cube(this.#dimensions, isSigned ? -far : 0, far));
  }

  /** Adds a reading of `value` at `point`, for which room is reserved. */
  add(point: Float64Array, value: number): void {
    const { format } = this.#table;
    const to = this.#batched * format.length;
    this.#layout.pack(point, this.#batch, to);
    format.setValue(this.#batch, to, value);
    if (++this.#batched === BATCH_RECORDS) this.#flush();
  }

  /** Adds `rows`, at most a batch, and returns true if all are in the reserved `low` to `high`. */
  addRows(rows: Float64Array, low: Float64Array, high: Float64Array): boolean {
    this.#flush();
    const { format } = this.#table, batch = this.#batch, width = this.#dimensions + 1;
    if (!this.#layout.packAll(rows, batch, format.length, low, high)) return false;
    for (let at = width - 1, to = 0; at < rows.length; at += width, to += format.length) {
      format.setValue(batch, to, rows[at]);
    }
    this.#table.add(batch, rows.length / width);
    return true;
  }

  /** Loads into the cache the slots of the points in `rows`, which are at most a batch. */
  prefetch(rows: Float64Array): void {
    this.#flush();
    this.#layout.packAll(rows, this.#batch, this.#table.format.length);
    this.#table.prefetch(this.#batch, rows.length / (this.#dimensions + 1));
  }

  /** Returns the value of `point`, which has room, if it is stored. */
  value(point: Float64Array): number | undefined {
    const total = this.total(point), { words } = this.#table.format;
    return total && this.#repeat === "mean" ? total / this.#find(point, words + 1)! : total;
  }

  /** Like `value`, but under the rule "mean" returns the sum of the point's readings. */
  total(point: Float64Array): number | undefined {
    return this.#find(point, this.#table.format.words);
  }

  /** Returns the records, in no particular order. They are valid until the next write. */
  records(): RecordPages {
    this.#flush();
    return { pages: this.#table.pages(), format: this.#table.format, layout: this.#layout };
  }

  /** Returns the double at `offset` in the record of `point`, if there is one. */
  #find(point: Float64Array, offset: number): number | undefined {
    this.#flush();
    this.#layout.pack(point, this.#batch, 0);
    return this.#table.find(this.#batch, offset);
  }

  /** Passes the batch to the table. */
  #flush(): void {
    if (this.#batched > 0) this.#table.add(this.#batch, this.#batched);
    this.#batched = 0;
  }

  /** Moves every record to a new table, whose keys have room for `box`. */
  #repack(box: Box): void {
    const old = this.records();
    this.#layout = new KeyLayout(box);
    const format = new RecordFormat(this.#layout.words, this.#repeat);
    this.#table = new PointTable(format);
    this.#batch = new Float64Array(BATCH_RECORDS * format.length);
    const point = new Float64Array(this.#dimensions);
    for (const page of old.pages) {
      for (let at = 0; at < page.length; at += old.format.length) {
        const to = this.#batched * format.length;
        old.layout.unpack(page, at, point, 0);
        this.#layout.pack(point, this.#batch, to);
        for (let i = 0; i < format.length - format.words; i++) {
          this.#batch[to + format.words + i] = page[at + old.format.words + i];
        }
        if (++this.#batched === BATCH_RECORDS) this.#flush();
      }
    }
  }
}

/** Returns the box from `low` to `high` on each of `dimensions` axes. */
function cube(dimensions: number, low: number, high: number): Box {
  return { low: new Array(dimensions).fill(low), high: new Array(dimensions).fill(high) };
}
