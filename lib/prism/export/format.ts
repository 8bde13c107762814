import { InputError } from "../../common/input_error.ts";

/** The formats of an export. */
export const FORMATS: readonly Format[] = ["tns", "csv", "npy", "mtx", "vtk", "svg"];

/**
 * A coordinate list, CSV with a header, a dense NumPy array, a Matrix Market matrix, a legacy VTK
 * point cloud, or a heat map as a figure.
 */
export type Format = "tns" | "csv" | "npy" | "mtx" | "vtk" | "svg";

/** Throws an `InputError` unless an array of `dimensions` can be exported as `mtx`. */
export function checkMatrix(dimensions: number): void {
  if (dimensions === 2) return;
  const remedy = dimensions > 2 ? "; --slice or --project the others" : "";
  throw new InputError(`mtx holds two axes, not ${dimensions}${remedy}`);
}
