/** A sparse array as a point cloud in the legacy VTK format. */

import { allocate } from "../array/allocate.ts";
import { type Names, placesOf, SPATIAL } from "../array/names.ts";
import type { SparseArray } from "../array/sparse_array.ts";
import { formatRows } from "../number_text.ts";

const NUMBERS_PER_CHUNK = 1 << 15;
/** VTK reads at most 255 bytes of a name, and an escaped character takes up to 12. */
const MAX_NAME_BYTES = 240;
/** A line that starts with one of these is not taken for the name of an array. */
const KEYWORD = /^(metadata|null_array)/i;

/**
 * Yields `array` as a cloud of points. The axes that `names` calls x, y and z are the position, or
 * with none of those the first three. The others become data on the points.
 */
export function* vtk(
  array: SparseArray,
  { axes, valueName }: Names,
): Generator<string | Uint8Array<ArrayBuffer>> {
  const { size, dimensions } = array, width = dimensions + 1;
  const named = SPATIAL.map((name): number | undefined => placesOf(name, axes)[0]);
  const position = named.some((axis) => axis !== undefined) ? named : [...axes.keys()].slice(0, 3);
  const others = [...axes.keys()].filter((axis) => !position.includes(axis));
  yield `# vtk DataFile Version 3.0\nprism\nASCII\nDATASET POLYDATA\nPOINTS ${size} double\n`;
  // The sections after the positions want the columns one by one, so they are kept from one sort.
  const sources = [dimensions, ...others],
    columns = sources.map(() => allocate(Float64Array, size));
  let done = 0;
  for (const rows of array.rows()) {
    const count = rows.length / width, places = new Float64Array(3 * count);
    /** Copies column `from` of the rows to every `step`th place of `target` from `to` on. */
    const copy = (from: number, target: Float64Array, to: number, step: number): void => {
      for (let at = from; at < rows.length; at += width, to += step) target[to] = rows[at];
    };
    position.forEach((axis, i) => axis !== undefined && copy(axis, places, i, 3));
    sources.forEach((source, i) => copy(source, columns[i], done, 1));
    done += count;
    yield formatRows(places, 3, " ");
  }
  if (size === 0) return;
  yield `VERTICES ${size} ${2 * size}\n`;
  yield* vertices(size);
  yield `POINT_DATA ${size}\nSCALARS ${escapeName(valueName)} double 1\nLOOKUP_TABLE default\n`;
  yield* numberList(columns[0]);
  if (others.length > 0) yield `FIELD axes ${others.length}\n`;
  for (const [i, axis] of others.entries()) {
    yield `${escapeName(axes[axis])} 1 ${size} double\n`;
    yield* numberList(columns[i + 1]);
  }
}

/** Writes `name` as one word that is no keyword, with the `%20` escapes that VTK undoes. */
function escapeName(name: string): string {
  let word = "";
  for (const character of name.toWellFormed()) {
    if (word.length < MAX_NAME_BYTES) word += encodeURIComponent(character);
  }
  return KEYWORD.test(word) ? `%${word.charCodeAt(0).toString(16)}${word.slice(1)}` : word || "_";
}

/** Yields a cell of one point for each of `count` points; without cells a viewer draws nothing. */
function* vertices(count: number): Generator<Uint8Array<ArrayBuffer>> {
  for (let first = 0; first < count; first += NUMBERS_PER_CHUNK) {
    const cells = new Float64Array(2 * Math.min(count - first, NUMBERS_PER_CHUNK)).fill(1);
    for (let i = 0; 2 * i < cells.length; i++) cells[2 * i + 1] = first + i;
    yield formatRows(cells, 2, " ");
  }
}

/** Yields `numbers`, one a line. */
function* numberList(numbers: Float64Array): Generator<Uint8Array<ArrayBuffer>> {
  for (let at = 0; at < numbers.length; at += NUMBERS_PER_CHUNK) {
    yield formatRows(numbers.subarray(at, at + NUMBERS_PER_CHUNK), 1, " ");
  }
}
