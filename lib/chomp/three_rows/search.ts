/**
 * Every loser of three rows, a pass at a time (`sheet.ts`), in quadratic time and linear memory.
 *
 * A sheet is held in one of three forms. It starts plain, and is packed into the band (`band.ts`)
 * once its two ends have drawn apart. When the lower end comes down to q it is plain again, and
 * either ends or turns periodic. Most periods are 1: a sheet with no hole takes the same p - q in
 * every pass unless an earlier sheet takes that first. Such a constant sheet is not stepped at all.
 * Its p is marked before each pass, and it turns plain if an earlier sheet does want that p.
 */

import { Band, NO_BIT } from "./band.ts";
import { NONE, Pass, type Sheet } from "./sheet.ts";

/** Guesses that change the search's speed, but never its results. */
export interface Tuning {
  /** How fast the upper ends rise with q, from 0 to 1. If it is wrong, few sheets fit the band. */
  readonly slope?: number;
  /** The repeats before a sheet is held as constant. With few, periodic sheets come and go. */
  readonly repeats?: number;
}

const SPARE_VALUES = 64; // for windows that reach past the limit
const BYTES_PER_VALUE = 14;
const BYTES_PER_SHEET = 24;

/** Returns about how many bytes a search of the three `rows` takes. */
export function searchBytes(rows: readonly number[]): number {
  return sizeFor(rows) * BYTES_PER_VALUE + rows[2] * BYTES_PER_SHEET;
}

/** Returns the greatest p that can lose inside `rows`: the rules bar at most q + r values. */
function limitFor([p, q, r]: readonly number[]): number {
  return Math.min(p, 2 * q + r + 1);
}

/** Returns how many values of p a search of `rows` can touch. */
function sizeFor(rows: readonly number[]): number {
  return Math.max(limitFor(rows), rows[1] + rows[2]) + SPARE_VALUES;
}

/** The search of one board of three rows. */
export class ThreeRowSearch {
  readonly #rows: readonly number[];
  readonly #repeats: number;
  readonly #pass: Pass;
  readonly #band: Band;
  /** For each sheet, f(q, r) - q, or else a negative number for `Band.decode`. */
  readonly #results: Int32Array;
  /** For each sheet that has ended, the q at which f(q, r) = q. */
  readonly #ends: Int32Array;
  /** The plain sheets from `#bandStart` on, by r. */
  readonly #unpacked = new Map<number, Sheet>();
  /** The plain sheets before `#bandStart` that can still take a p, in order. */
  readonly #early: Sheet[] = [];
  /** For each p - q, 1 if a constant sheet takes it. */
  readonly #constant: Uint8Array;
  #constantCount = 0;
  #constantEnd = 0;
  #bandStart = 0;
  #sheetCount = 0;
  #highestDiagonal = 0;
  #lastDiagonal = NONE;
  #unpackedLosers = 0;
  /** The latest sheet whose plain step took the greatest p. */
  #plainAtLimit = 0;

  /** Starts on the board with the three positive, non-increasing lengths `rows`. */
  constructor(rows: readonly number[], { slope = Math.SQRT1_2, repeats = 12 }: Tuning = {}) {
    this.#repeats = repeats;
    this.#rows = rows;
    this.#pass = new Pass(limitFor(rows), sizeFor(rows));
    this.#band = new Band(this.#pass, rows[2] + 1, slope);
    this.#results = new Int32Array(rows[2] + 1).fill(NO_BIT);
    this.#ends = new Int32Array(rows[2] + 1);
    this.#constant = new Uint8Array(sizeFor(rows));
  }

  /** The q of the latest pass. */
  get q(): number {
    return this.#pass.q;
  }

  /** How many losers the passes so far have found. */
  get losers(): number {
    return this.#unpackedLosers + this.#band.losers;
  }

  /** How many of those were found in the band. */
  get packedLosers(): number {
    return this.#band.losers;
  }

  /** Returns f(q, r) for the latest pass, or `NONE`. `r` is at most the board's top row. */
  loser(r: number): number {
    const result = this.#results[r];
    if (result < 0) return this.#band.decode(r, result);
    return result === 0 && this.#ends[r] !== this.q ? NONE : this.q + result;
  }

  /** Returns the q at which f(q, `r`) = q, if a pass so far has found one, or else 0. */
  end(r: number): number {
    return this.#ends[r];
  }

  /** Returns the r for which f(q, r) is the board's whole bottom row in the latest pass, if any. */
  sheetAtLimit(): number | undefined {
    const { q, limit, constantSheet } = this.#pass;
    if (limit < this.#rows[0]) return undefined;
    if (this.#constant[limit - q] === 1) return constantSheet[limit - q];
    if (this.loser(this.#plainAtLimit) === limit) return this.#plainAtLimit;
    return this.#band.sheetAtLimit(this.#results);
  }

  /** Makes the pass for the next q, and returns true; or returns false if the board has no more. */
  nextPass(): boolean {
    if (this.q === this.#rows[1]) return false;
    this.#startPass();
    while (this.#bandStart < this.#sheetCount && !this.#band.covers(this.#bandStart)) {
      const r = this.#bandStart++;
      if (this.#ends[r] === 0) this.#early.push(this.#unpacked.get(r) ?? this.#band.unpack(r));
      this.#unpacked.delete(r);
    }
    this.#stepEarly();
    this.#stepBand();
    return true;
  }

  /** Moves on to the next q, with only the values of the constant sheets taken. */
  #startPass(): void {
    const pass = this.#pass;
    const q = ++pass.q;
    const pastLimit = pass.limit + 1 - q;
    if (this.#constant[pastLimit] === 1) this.#results[this.#dropConstant(pastLimit)] = NO_BIT;
    this.#constantEnd = Math.min(this.#constantEnd, pastLimit);
    pass.taken.fill(0, q + this.#constantEnd, pass.last + 1);
    pass.taken.set(this.#constant.subarray(0, this.#constantEnd), q);
    pass.first = Math.max(q, 1);
    pass.last = q + this.#constantEnd - 1;
    this.#unpackedLosers += this.#constantCount;
  }

  /** Steps the plain sheets before the band, and keeps those that are neither done nor constant. */
  #stepEarly(): void {
    const { q, constantSheet } = this.#pass;
    const sheets = this.#early;
    let kept = 0;
    for (let index = 0; index < sheets.length; index++) {
      const sheet = sheets[index];
      const before = this.#results[sheet.r];
      const p = this.#step(sheet);
      if (p !== NONE && constantSheet[p - q] > 0) this.#displace(p, index);
      if (p === q) continue;
      sheet.repeats = p - q === before ? sheet.repeats + 1 : 0;
      const isSolid = sheet.holes.length === 0 && sheet.low <= q;
      if (isSolid && sheet.repeats >= this.#repeats && sheet.high === p + 1) {
        this.#addConstant(p - q, sheet.r);
      } else if (!isSolid || p !== NONE) sheets[kept++] = sheet;
    }
    while (sheets.length > kept) sheets.pop();
  }

  /** Steps the sheets from `#bandStart` on, adding new ones while they can take a p. */
  #stepBand(): void {
    const last = Math.min(this.q, this.#rows[2]);
    for (let r = this.#bandStart; (r = this.#band.slide(r, this.#results)) <= last; r++) {
      if (r === this.#sheetCount) {
        if (this.#pass.leastFor(r) > this.#pass.limit) return;
        this.#addSheet();
      }
      if (this.#ends[r] > 0) continue;
      const known = this.#unpacked.get(r);
      const sheet = known ?? this.#band.unpack(r);
      const p = this.#step(sheet);
      if (r === this.q && p !== NONE) {
        this.#pass.diagonal[this.#lastDiagonal = p] = r;
        this.#highestDiagonal = Math.max(this.#highestDiagonal, p);
      }
      if (p !== this.q && this.#band.covers(r) && this.#band.pack(sheet)) this.#unpacked.delete(r);
      else if (!known) this.#unpacked.set(r, sheet);
    }
  }

  /** Adds the next sheet, which has used no p but the values f(a, a) before it. */
  #addSheet(): void {
    const r = this.#sheetCount++;
    const high = this.#highestDiagonal + 1;
    this.#unpacked.set(r, { r, low: high, holes: [], high, repeats: 0 });
    this.#band.admit(r, this.#lastDiagonal);
    this.#lastDiagonal = NONE;
  }

  /** Gives `sheet` the plain step, and records and returns the result. */
  #step(sheet: Sheet): number {
    const p = this.#pass.step(sheet);
    this.#results[sheet.r] = p === NONE ? NO_BIT : p - this.q;
    if (p !== NONE) this.#unpackedLosers++;
    if (p === this.#pass.limit) this.#plainAtLimit = sheet.r;
    if (p === this.q) this.#ends[sheet.r] = p;
    return p;
  }

  /** Makes the constant sheet that had `p` plain, to step after the early one at `index`. */
  #displace(p: number, index: number): void {
    const r = this.#dropConstant(p - this.q);
    this.#unpackedLosers--;
    while (index < this.#early.length && this.#early[index].r < r) index++;
    this.#early.splice(index, 0, { r, low: 0, holes: [], high: p, repeats: 0 });
  }

  /** Notes that sheet `r` takes q + `excess` in every later pass. */
  #addConstant(excess: number, r: number): void {
    this.#constant[excess] = 1;
    this.#pass.constantSheet[excess] = r;
    this.#constantCount++;
    this.#constantEnd = Math.max(this.#constantEnd, excess + 1);
  }

  /** Undoes `#addConstant` for `excess`, and returns the sheet's r. */
  #dropConstant(excess: number): number {
    const r = this.#pass.constantSheet[excess];
    this.#constant[excess] = this.#pass.constantSheet[excess] = 0;
    this.#constantCount--;
    return r;
  }
}
