/**
 * What spares the row search most of its reading on a board of three or four lines. Hints only
 * repeat what the shadows say, so one that is missing costs time and nothing else.
 *
 * - Bits of the first shadow are never cleared, so each of its rows has a count of full words.
 * - A cut that clips the third line too reaches the same position from every later row, so it
 *   closes a whole column. A shadow's newest row, just after it has grown, holds only such cuts.
 *   On four lines every 32nd of those rows is kept, for the stripe of 32 rows that it starts.
 */

import type { Layout } from "./layout.ts";

/** The hints of one thread. Those about the first shadow lie just before it in the arena. */
export interface RowHints {
  /**
   * Gets ready for the rows whose first two lines are `slice` and `second`, which start at `a` in
   * the shadow at `first`, and at `b` in the second line's. Returns where their counts are.
   */
  prepare(first: number, slice: number, second: number, a: number, b: number): number;
  /** Returns the last row up to `limit` that `counts` shows to be full, with all before it. */
  lastFullRow(counts: number, limit: number): number;
  /**
   * Adds the closed columns of `stripe` to the words `from` to `to - 1` of the row at `row`. Tells
   * whether every column past the stripe's first row is closed too.
   */
  close(stripe: number, row: number, from: number, to: number): boolean;
}

/** Returns the words of the arena that the hints about the first shadow of `layout` take. */
export function hintWords(layout: Layout): number {
  const { lines, bounds } = layout;
  if (lines > 4) return 0;
  return closedWords(layout) + (bounds[1] + 1) * (lines === 4 ? bounds[2] + 1 : 1);
}

/** Returns the words that the closed columns take: a row of full width for each stripe. */
export function closedWords({ lines, bounds }: Layout): number {
  return lines === 4 ? ((bounds[2] >> 5) + 1) * ((bounds[3] >> 5) + 1) : 0;
}

/** Returns empty hints for the board of `layout`, which is swept in `arena`. */
export function createRowHints(layout: Layout, arena: Int32Array): RowHints {
  const { lines, bounds } = layout;
  const top = layout.leafTop[lines - 2];
  const lastColumn = bounds[lines - 1];
  const closed = new Int32Array(closedWords(layout));
  const width = (lastColumn >> 5) + 1;
  const size = hintWords(layout);

  return {
    prepare(first, slice, second, a, b): number {
      const start = first - size;
      if (lines === 3) return start;
      if (second % 32 === 0 && second > top && second <= bounds[2]) {
        const stripe = second / 32;
        const row = layout.words(2, second - 1);
        // The row ends in one column and its padding. Later rows clip their tails to that column.
        const read = (at: number, w: number): number => w < stripe ? arena[at] : -(arena[at] & 1);
        for (let w = 0, to = stripe * width; w <= stripe && w < width; w++) {
          if (second === slice) arena[start + to + w] = read(a + row + w, w);
          closed[to + w] = arena[start + to + w] | read(b + row + w, w);
        }
      }
      return start + closed.length + second * (bounds[2] + 1);
    },

    lastFullRow(counts, limit): number {
      let row = Math.max(top, arena[counts]); // row 0 is in the leaf, so its count is free for this
      while (row < limit && arena[counts + row + 1] > Math.min(row + 1, lastColumn) >> 5) row++;
      return arena[counts] = row;
    },

    close(stripe, row, from, to): boolean {
      if (lines === 3) return false;
      const words = arena, columns = closed;
      const start = stripe * width;
      for (let w = from; w < to; w++) words[row + w | 0] |= columns[start + w | 0];
      return stripe < to && columns[start + stripe] === -1;
    },
  };
}
