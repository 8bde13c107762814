/** The exports that place a point by its index in a block of cells: NumPy and Matrix Market. */

import { formatBytes } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { gridsOf } from "../array/grid.ts";
import type { SparseArray } from "../array/sparse_array.ts";
import { formatRows } from "../number_text.ts";
import { checkMatrix } from "./format.ts";

/** The cells that an export covers. */
export interface Block {
  /** The coordinates of the first cell. */
  readonly origin: readonly number[];
  readonly shape: readonly number[];
}

const MAX_NPY_BYTES = 2 ** 31;
const MAX_NPY_DIMENSIONS = 64;
const NPY_MAGIC = [0x93, ...new TextEncoder().encode("NUMPY"), 1, 0];
const NPY_ALIGNMENT = 64;
const CELLS_PER_CHUNK = 1 << 15;

/** Returns the cells of `array` to export: its shape, or if `crop` only its bounds. */
export function blockOf(array: SparseArray, crop: boolean): Block {
  if (!crop) return { origin: array.origin, shape: array.shape };
  const { bounds } = array;
  const shape = gridsOf(array).map((grid, axis) =>
    bounds ? grid.index(bounds.high[axis]) - grid.index(bounds.low[axis]) + 1 : 0
  );
  return { origin: bounds?.low ?? array.origin, shape };
}

/** Yields every cell of `blockOf(array, crop)`, as doubles with the last axis fastest. */
export function* npy(array: SparseArray, crop: boolean): Generator<Uint8Array<ArrayBuffer>> {
  const { dimensions } = array, block = blockOf(array, crop);
  const shape = dimensions + array.readings > 0 ? block.shape : [0];
  const cells = shape.reduce((product, side) => product && side && product * side, 1);
  checkNpySize(shape, cells * Float64Array.BYTES_PER_ELEMENT, crop);
  yield npyHeader(shape);
  let start = 0, chunk = new Float64Array(Math.min(cells, CELLS_PER_CHUNK));
  /** Returns the finished chunk, and starts the next. */
  const nextChunk = (): Uint8Array<ArrayBuffer> => {
    const { buffer } = chunk;
    start += chunk.length;
    chunk = new Float64Array(Math.min(cells - start, CELLS_PER_CHUNK));
    return new Uint8Array(buffer);
  };
  for (const rows of indexedRows(array, block, 0)) {
    for (let at = 0; at < rows.length; at++) {
      let cell = 0;
      for (let axis = 0; axis < dimensions; axis++) cell = cell * shape[axis] + rows[at++];
      while (cell >= start + chunk.length) yield nextChunk();
      chunk[cell - start] = rows[at];
    }
  }
  while (start < cells) yield nextChunk();
}

/** Yields the matrix that `npy` would, for the same `array` and `crop`, as a list of entries. */
export function* matrixMarket(
  array: SparseArray,
  crop: boolean,
): Generator<string | Uint8Array<ArrayBuffer>> {
  const block = blockOf(array, crop), isUnknown = array.dimensions + array.readings === 0;
  if (!isUnknown) checkMatrix(array.dimensions);
  const [rows = 0, columns = 0] = block.shape;
  yield `%%MatrixMarket matrix coordinate real general\n${rows} ${columns} ${array.size}\n`;
  for (const entries of indexedRows(array, block, 1)) yield formatRows(entries, 3, " ");
}

/** Yields the rows of `array` with each coordinate as its index in `block`, from `first`. */
function* indexedRows(array: SparseArray, block: Block, first: number): Generator<Float64Array> {
  const grids = gridsOf(array), width = array.dimensions + 1;
  for (const rows of array.rows()) {
    grids.forEach((grid, axis) => {
      const offset = grid.index(block.origin[axis]) - first;
      for (let at = axis; at < rows.length; at += width) rows[at] = grid.index(rows[at]) - offset;
    });
    yield rows;
  }
}

/** Throws an `InputError` if a dense array of `shape` and `bytes`, cropped or not, is too much. */
function checkNpySize(shape: readonly number[], bytes: number, isCropped: boolean): void {
  if (shape.length > MAX_NPY_DIMENSIONS) {
    throw new InputError(
      `NumPy takes at most ${MAX_NPY_DIMENSIONS} dimensions, not ${shape.length}`,
    );
  }
  if (bytes <= MAX_NPY_BYTES) return;
  const size = Number.isFinite(bytes) ? formatBytes(bytes) : "over 1e+308 bytes";
  throw new InputError(
    `a dense array of shape ${shape.join(" x ")} would take ${size}, and the limit is ` +
      `${formatBytes(MAX_NPY_BYTES)}; ${isCropped ? "" : "--crop it, or "}export tns, csv or vtk`,
  );
}

/** Returns the header of a version 1.0 `.npy` file of doubles in `shape`. */
function npyHeader(shape: readonly number[]): Uint8Array<ArrayBuffer> {
  const sides = shape.map((side) => `${side},`).join(" ");
  const fields = `{'descr': '<f8', 'fortran_order': False, 'shape': (${sides})}`;
  const start = NPY_MAGIC.length + Uint16Array.BYTES_PER_ELEMENT;
  const length = Math.ceil((start + fields.length + 1) / NPY_ALIGNMENT) * NPY_ALIGNMENT - start;
  const text = new TextEncoder().encode(`${fields.padEnd(length - 1)}\n`);
  return Uint8Array.of(...NPY_MAGIC, length & 0xff, length >> 8, ...text);
}
