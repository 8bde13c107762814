/** A sparse array as a file for other programs. */

import { formatBytes } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { allocate } from "./array/memory.ts";
import type { SparseArray } from "./array/sparse_array.ts";
import { formatRows } from "./number_text.ts";
import { axisNames } from "./read/headers.ts";

/** The formats of an export. */
export const FORMATS: readonly Format[] = ["tns", "csv", "npy", "vtk"];

/** A coordinate list, CSV with a header, a dense NumPy array, or a legacy VTK point cloud. */
export type Format = "tns" | "csv" | "npy" | "vtk";

const LARGEST_NPY = 2 ** 31;
const MAX_NPY_DIMENSIONS = 64;
const NPY_MAGIC = [0x93, ...new TextEncoder().encode("NUMPY"), 1, 0];
const NPY_ALIGNMENT = 64;
const CELLS_PER_CHUNK = 1 << 15;
const VTK_AXES = 3;
const encoder = new TextEncoder();

/**
 * Yields the bytes of `array` in `format`, in chunks, with the points in order and no coordinate
 * shifted. `axes` names the axes in `csv` and `vtk`, each with one word. An `npy` over 2 GiB
 * throws an `InputError` before any is yielded. The array must not be written meanwhile.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { exportArray, readPoints } from "./mod.ts";
 *
 * const { array } = readPoints("7 0 1e21\n2 5 0.1\n");
 * const text = await new Blob([...exportArray(array, "csv")]).text();
 * assert.equal(text, "x,y,value\n2,5,0.1\n7,0,1e+21\n");
 * ```
 */
export function exportArray(
  array: SparseArray,
  format: Format,
  axes: readonly string[] = axisNames(array.dimensions),
): Iterable<Uint8Array<ArrayBuffer>> {
  if (axes.length !== array.dimensions || !axes.every((name) => /^[a-z]\w*$/i.test(name))) {
    throw new InputError(`the axes need ${array.dimensions} names of letters and digits`);
  }
  switch (format) {
    case "tns":
      return pointList(array, " ");
    case "csv":
      return csv(array, axes);
    case "npy":
      return npy(array);
    case "vtk":
      return vtk(array, axes);
    default:
      throw new InputError(`the format must be one of ${FORMATS.join(", ")}, not ${format}`);
  }
}

/** Yields a line for each point of `array`, with `separator` between the fields. */
function* pointList(array: SparseArray, separator: string): Generator<Uint8Array<ArrayBuffer>> {
  for (const rows of array.rows()) yield formatRows(rows, array.dimensions + 1, separator);
}

/** Yields `array` as CSV under a header of `axes`; with no axes, there is nothing to name. */
function* csv(array: SparseArray, axes: readonly string[]): Generator<Uint8Array<ArrayBuffer>> {
  if (axes.length > 0) yield encoder.encode(`${axes.join(",")},value\n`);
  yield* pointList(array, ",");
}

/** Yields every cell of `array` from the origin on, as doubles with the last axis fastest. */
function* npy(array: SparseArray): Generator<Uint8Array<ArrayBuffer>> {
  const { dimensions } = array;
  const shape = dimensions > 0 ? array.shape : [array.size];
  const cells = shape.reduce((product, side) => product * side, 1);
  checkNpySize(shape, cells * Float64Array.BYTES_PER_ELEMENT);
  yield npyHeader(shape);
  let start = 0, chunk = new Float64Array(Math.min(cells, CELLS_PER_CHUNK));
  /** Returns the finished chunk, and starts the next. */
  const nextChunk = (): Uint8Array<ArrayBuffer> => {
    const { buffer } = chunk;
    start += chunk.length;
    chunk = new Float64Array(Math.min(cells - start, CELLS_PER_CHUNK));
    return new Uint8Array(buffer);
  };
  for (const rows of array.rows()) {
    for (let at = 0; at < rows.length; at++) {
      let cell = 0;
      for (let axis = 0; axis < dimensions; axis++) cell = cell * shape[axis] + rows[at++];
      while (cell >= start + chunk.length) yield nextChunk();
      chunk[cell - start] = rows[at];
    }
  }
  while (start < cells) yield nextChunk();
}

/** Throws an `InputError` if a dense array of `shape`, which takes `bytes`, is too much. */
function checkNpySize(shape: readonly number[], bytes: number): void {
  if (shape.length > MAX_NPY_DIMENSIONS) {
    throw new InputError(
      `NumPy takes at most ${MAX_NPY_DIMENSIONS} dimensions, not ${shape.length}`,
    );
  }
  if (bytes <= LARGEST_NPY) return;
  const size = Number.isFinite(bytes) ? formatBytes(bytes) : "over 1e+308 bytes";
  throw new InputError(
    `a dense array of shape ${shape.join(" x ")} would take ${size}, and the limit is ` +
      `${formatBytes(LARGEST_NPY)}; export tns, csv or vtk instead`,
  );
}

/** Returns the header of a version 1.0 `.npy` file of doubles in `shape`. */
function npyHeader(shape: readonly number[]): Uint8Array<ArrayBuffer> {
  const fields = `{'descr': '<f8', 'fortran_order': False, 'shape': (${shape.join(", ")},)}`;
  const start = NPY_MAGIC.length + Uint16Array.BYTES_PER_ELEMENT;
  const length = Math.ceil((start + fields.length + 1) / NPY_ALIGNMENT) * NPY_ALIGNMENT - start;
  const text = encoder.encode(`${fields.padEnd(length - 1)}\n`);
  return Uint8Array.of(...NPY_MAGIC, length & 0xff, length >> 8, ...text);
}

/** Yields `array` as a cloud of points. Any of `axes` past the third becomes data on the points. */
function* vtk(array: SparseArray, axes: readonly string[]): Generator<Uint8Array<ArrayBuffer>> {
  const { size, dimensions } = array;
  yield encoder.encode(
    `# vtk DataFile Version 3.0\nprism\nASCII\nDATASET POLYDATA\nPOINTS ${size} double\n`,
  );
  // The sections after the places want the columns one by one, so they are kept from one sort.
  const names = [...axes.slice(VTK_AXES), "value"];
  const columns = names.map(() => allocate(Float64Array, size));
  const placed = Math.min(dimensions, VTK_AXES);
  let point = 0;
  for (const rows of array.rows()) {
    const places = new Float64Array(rows.length / (dimensions + 1) * VTK_AXES);
    for (let at = 0, to = 0; at < rows.length; to += VTK_AXES, point++) {
      for (let axis = 0; axis < placed; axis++) places[to + axis] = rows[at++];
      for (const column of columns) column[point] = rows[at++];
    }
    yield formatRows(places, VTK_AXES, " ");
  }
  if (size === 0) return;
  yield encoder.encode(`VERTICES ${size} ${2 * size}\n`);
  yield* vtkVertices(size);
  yield encoder.encode(`POINT_DATA ${size}\nSCALARS value double 1\nLOOKUP_TABLE default\n`);
  yield* numberList(columns[columns.length - 1]);
  if (dimensions > VTK_AXES) yield encoder.encode(`FIELD axes ${dimensions - VTK_AXES}\n`);
  for (let i = 0; i < dimensions - VTK_AXES; i++) {
    yield encoder.encode(`${names[i]} 1 ${size} double\n`);
    yield* numberList(columns[i]);
  }
}

/** Yields a cell of one point for each of `count` points; without cells a viewer draws nothing. */
function* vtkVertices(count: number): Generator<Uint8Array<ArrayBuffer>> {
  for (let first = 0; first < count; first += CELLS_PER_CHUNK) {
    const cells = new Float64Array(2 * Math.min(count - first, CELLS_PER_CHUNK)).fill(1);
    for (let i = 0; 2 * i < cells.length; i++) cells[2 * i + 1] = first + i;
    yield formatRows(cells, 2, " ");
  }
}

/** Yields `numbers`, one a line. */
function* numberList(numbers: Float64Array): Generator<Uint8Array<ArrayBuffer>> {
  for (let at = 0; at < numbers.length; at += CELLS_PER_CHUNK) {
    yield formatRows(numbers.subarray(at, at + CELLS_PER_CHUNK), 1, " ");
  }
}
