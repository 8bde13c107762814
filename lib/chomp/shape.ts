/** A position as the solver sees it: a list of lines, which are its columns or its rows. */

import { type Position, type Square, transpose } from "./position.ts";

/** The positive, non-increasing lengths of a position's rows, or of its columns. */
export type Lines = readonly number[];

/** A position or its transpose, which has the same verdict and mirrored moves. */
export interface Shape {
  readonly lines: Lines;
  readonly linesAreRows: boolean;
}

/** A move on a shape: it clips `line` and all later lines to `length`. */
export interface Cut {
  readonly line: number;
  readonly length: number;
}

/** One cut, or two of which neither covers the other, so that they can be made in either order. */
export type Route = readonly [Cut] | readonly [Cut, Cut];

/** Returns the valid `position` as whichever of its two shapes has fewer lines. */
export function shapeOf(position: Position): Shape {
  const width = position.at(-1) === 0 ? position.indexOf(0) : position.length;
  return position[0] < width
    ? { lines: transpose(position), linesAreRows: true }
    : { lines: position.slice(0, width), linesAreRows: false };
}

/** Returns the other shape of the same position. */
export function flip(shape: Shape): Shape {
  return { lines: transpose(shape.lines), linesAreRows: !shape.linesAreRows };
}

/**
 * Returns `shape` or its flip, whichever sweeps faster alone. Every line adds a pass over the
 * positions, except that all the lines of length 1 together add one. Three lines stay as
 * they are, since they have their own search.
 */
export function shallower(shape: Shape): Shape {
  const longLines = shape.lines.findLastIndex((length) => length > 1) + 1;
  return shape.lines.length > 3 && shape.lines[1] < longLines ? flip(shape) : shape;
}

/** Returns the square that `cut` takes on `shape`. */
export function squareOf(shape: Shape, { line, length }: Cut): Square {
  return shape.linesAreRows ? { row: line, column: length } : { row: length, column: line };
}

/** Returns the cuts that turn `lines` into those in `inner` from `at`, if it takes one or two. */
export function routeTo(lines: Lines, inner: ArrayLike<number>, at = 0): Route | undefined {
  let first = -1;
  let second = -1;
  for (
    let line = 0, above = lines[0];
    line < lines.length && above > 0;
    above = inner[at + line++]
  ) {
    if (inner[at + line] === Math.min(lines[line], above)) continue;
    if (second >= 0) return undefined;
    if (first >= 0) second = line;
    else first = line;
  }
  if (first < 0) return undefined;
  const cut = { line: first, length: inner[at + first] };
  return second < 0 ? [cut] : [cut, { line: second, length: inner[at + second] }];
}

/** Returns the cut at `index` in the order of `Layout.listMoves` for `lines`. */
export function cutAt(lines: Lines, index: number): Cut {
  let line = lines.length - 1;
  while (index >= lines[line]) index -= lines[line--];
  return { line, length: index };
}

/** Tells whether the lines `inner` fit inside the lines `outer`. */
export function fitsInside(inner: Lines, outer: Lines): boolean {
  return inner.length <= outer.length && inner.every((length, line) => length <= outer[line]);
}

/** Returns the least lines that all of `boards` fit inside. */
export function envelope(boards: readonly Lines[]): number[] {
  const outer: number[] = [];
  for (const lines of boards) {
    for (let line = 0; line < lines.length; line++) {
      if (line === outer.length || outer[line] < lines[line]) outer[line] = lines[line];
    }
  }
  return outer;
}
