/**
 * A sparse array in any number of dimensions that grows as it is written, with a reader for
 * scattered readings, slices and projections, and exports for other programs. It does no I/O.
 *
 * @module
 */

export { InputError } from "../common/input_error.ts";
export type { Box } from "./array/box.ts";
export type { Repeat } from "./array/repeat.ts";
export { type Reduction, select, type Selection } from "./array/select.ts";
export { type ArrayOptions, SparseArray } from "./array/sparse_array.ts";
export type { Entry, Statistics } from "./array/statistics.ts";
export { exportArray, type ExportOptions } from "./export/export.ts";
export type { Format } from "./export/format.ts";
export type { ReadOptions } from "./read/options.ts";
export type { Loaded } from "./read/reader.ts";
export { PointStream, readPoints } from "./read/stream.ts";
