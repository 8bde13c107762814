/**
 * A sparse array in any number of dimensions that grows as it is written, with a reader for
 * scattered readings and exports for other programs. It does no I/O.
 *
 * @module
 */

export { InputError } from "../common/input_error.ts";
export type { Box } from "./array/box.ts";
export { exportArray, type Format } from "./export.ts";
export { type Loaded, type ReadOptions, readPoints } from "./read/reader.ts";
export type { Repeat } from "./array/record.ts";
export { SparseArray } from "./array/sparse_array.ts";
export type { Entry, Statistics } from "./array/statistics.ts";
