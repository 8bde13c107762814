/**
 * Points packed into keys. A key is a few words, each a double holding a 53-bit whole number, so
 * that any coordinate fits in one word. Axes take only the bits they need, first axis highest,
 * which makes the order of keys the order of points. With three axes of 17 bits:
 *
 *     bit  50      34 33      17 16       0
 *         |    x     |    y     |    z     |      (3, 4, 5) is 3 * 2^34 + 4 * 2^17 + 5
 *
 * An axis that can grow downward is stored less an offset, which leaves it room on both sides.
 */

import type { Box } from "./box.ts";

const WORD_BITS = 53;

/** Where each axis lies in a key. */
export class KeyLayout {
  /** The number of words in a key. */
  readonly words: number;
  /** For each axis: its word, the weight of its lowest bit, and the coordinates that fit. */
  readonly #word: Int32Array;
  readonly #weight: Float64Array;
  readonly #offset: Float64Array;
  readonly #count: Float64Array;

  /** Makes room for `box` and shares out the spare bits. Axes that start at 0 get no offset. */
  constructor({ low, high }: Box) {
    this.#word = new Int32Array(low.length);
    this.#weight = new Float64Array(low.length);
    this.#offset = new Float64Array(low.length);
    this.#count = new Float64Array(low.length);
    const spans = low.map((least, axis) => least === 0 ? high[axis] : 2 * (high[axis] - least));
    const groups = groupIntoWords(spans.map((span) => span.toString(2).length));
    this.words = groups.length;
    let axis = 0;
    groups.forEach((widths, word) => {
      const used = widths.reduce((sum, bits) => sum + bits, 0);
      const spare = Math.floor((WORD_BITS - used) / widths.length);
      let shift = used + spare * widths.length;
      for (const bits of widths) {
        shift -= bits + spare;
        this.#word[axis] = word;
        this.#weight[axis] = 2 ** shift;
        this.#count[axis] = 2 ** (bits + spare);
        const margin = Math.floor((this.#count[axis] - 1 - (high[axis] - low[axis])) / 2);
        this.#offset[axis] = low[axis] === 0 ? 0 : low[axis] - margin;
        axis++;
      }
    });
  }

  /** Tells whether every coordinate of `point` has room. */
  fits(point: Float64Array): boolean {
    for (let axis = 0; axis < point.length; axis++) {
      const stored = point[axis] - this.#offset[axis];
      if (stored < 0 || stored >= this.#count[axis]) return false;
    }
    return true;
  }

  /** Writes the key of `point`, which must fit, at `keys[to]`. */
  pack(point: Float64Array, keys: Float64Array, to: number): void {
    const words = this.#word, weights = this.#weight, offsets = this.#offset;
    let word = 0, packed = 0;
    for (let axis = 0; axis < words.length; axis++) {
      if (words[axis] !== word) {
        keys[to + word++] = packed;
        packed = 0;
      }
      packed += (point[axis] - offsets[axis]) * weights[axis];
    }
    keys[to + word] = packed;
  }

  /**
   * Does what `pack` does for `rows` of a point and a value, into `records` that are `length`
   * doubles long; axis by axis, the loops are tighter. It stops and returns false at a coordinate
   * that is not whole, or not within any `lows` and `highs`.
   */
  packAll(
    rows: Float64Array,
    records: Float64Array,
    length: number,
    lows?: Float64Array,
    highs?: Float64Array,
  ): boolean {
    const width = this.#word.length + 1, end = rows.length;
    for (let axis = 0; axis < width - 1; axis++) {
      const word = this.#word[axis], weight = this.#weight[axis], offset = this.#offset[axis];
      const low = lows ? lows[axis] : -Infinity, high = highs ? highs[axis] : Infinity;
      const isFirst = axis === 0 || word !== this.#word[axis - 1];
      for (let at = axis, to = word; at < end; at += width, to += length) {
        const coordinate = rows[at];
        if (coordinate < low || coordinate > high || coordinate !== Math.floor(coordinate)) {
          return false;
        }
        records[to] = (isFirst ? 0 : records[to]) + (coordinate - offset) * weight;
      }
    }
    return true;
  }

  /** Writes the point whose key starts at `keys[at]` into `points` from index `to` on. */
  unpack(keys: Float64Array, at: number, points: Float64Array, to: number): void {
    const words = this.#word, weights = this.#weight, offsets = this.#offset;
    let word = 0, rest = keys[at];
    for (let axis = 0; axis < words.length; axis++) {
      if (words[axis] !== word) rest = keys[at + ++word];
      const coordinate = Math.floor(rest / weights[axis]);
      rest -= coordinate * weights[axis];
      points[to + axis] = coordinate + offsets[axis];
    }
  }

  /** Writes `records`, each a key and a value, into `rows`; returns the part that they fill. */
  unpackAll(records: Float64Array, rows: Float64Array): Float64Array {
    const length = this.words + 1;
    let to = 0;
    for (let at = 0; at < records.length; at += length) {
      this.unpack(records, at, rows, to);
      to += this.#word.length;
      rows[to++] = records[at + this.words];
    }
    return rows.subarray(0, to);
  }
}

/** Splits `widths`, in bits and in order, into the fewest runs that each fit a word. */
function groupIntoWords(widths: readonly number[]): number[][] {
  const groups: number[][] = [[]];
  let used = 0;
  for (const bits of widths) {
    if (used + bits > WORD_BITS) {
      groups.push([]);
      used = 0;
    }
    groups[groups.length - 1].push(bits);
    used += bits;
  }
  return groups;
}
