/** A sparse array as a file for other programs. */

import { printable } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import type { Names } from "../array/names.ts";
import { select, type Selection } from "../array/select.ts";
import type { SparseArray } from "../array/sparse_array.ts";
import { formatRows } from "../number_text.ts";
import { matrixMarket, npy } from "./dense.ts";
import { type Format, FORMATS } from "./format.ts";
import { svg } from "./svg.ts";
import { vtk } from "./vtk.ts";

/** What part of an array to export, and how. */
export interface ExportOptions extends Selection {
  /** Whether `npy` and `mtx` cover only the `bounds`, and do not start at the `origin`. */
  readonly crop?: boolean;
  /** Whether the colours of `svg` follow a logarithmic scale. */
  readonly log?: boolean;
}

const encoder = new TextEncoder();

/**
 * Yields the bytes of `array` in `format`, in chunks, with the points in order. In place of
 * `options` there may be other names for the axes in `csv` and `vtk`. An export that is refused
 * throws an `InputError` before any chunk. The array must not be written meanwhile.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { exportArray, readPoints } from "../mod.ts";
 *
 * const { array } = readPoints("7 0 1e21\n2 5 0.1\n");
 * const text = await new Blob([...exportArray(array, "csv")]).text();
 * assert.equal(text, "x,y,value\n2,5,0.1\n7,0,1e+21\n");
 * ```
 */
export function exportArray(
  array: SparseArray,
  format: Format,
  options: ExportOptions | readonly string[] = {},
): Iterable<Uint8Array<ArrayBuffer>> {
  const { axes, ...settings }: ExportOptions & Partial<Names> = "length" in options
    ? { axes: options }
    : options;
  if (format === "svg") return [encoder.encode(svg(array, settings, settings.log ?? false))];
  const part = settings.range || settings.slice || settings.project
    ? select(array, settings)
    : array;
  const names = { axes: axes ?? part.axes, valueName: part.valueName };
  if (names.axes.length !== part.dimensions) {
    throw new InputError(`the axes need ${part.dimensions} names`);
  }
  switch (format) {
    case "tns":
      return asBytes(pointList(part, " "));
    case "csv":
      return asBytes(csv(part, names));
    case "npy":
      return npy(part, settings.crop ?? false);
    case "mtx":
      return asBytes(matrixMarket(part, settings.crop ?? false));
    case "vtk":
      return asBytes(vtk(part, names));
    default:
      throw new InputError(`the format must be one of ${FORMATS.join(", ")}, not ${format}`);
  }
}

/** Writes `name` between `separator`s so that no reader takes it for a formula or a comment. */
export function asTextCell(name: string, separator: string): string {
  const text = printable(name).replace(/^\s*[=+\-@#%]/, "'$&");
  return text.includes(separator) || text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Yields `chunks`, with any text encoded. */
function* asBytes(
  chunks: Iterable<string | Uint8Array<ArrayBuffer>>,
): Generator<Uint8Array<ArrayBuffer>> {
  for (const chunk of chunks) yield typeof chunk === "string" ? encoder.encode(chunk) : chunk;
}

/** Yields a line for each point of `array`, with `separator` between the fields. */
function* pointList(array: SparseArray, separator: string): Generator<Uint8Array<ArrayBuffer>> {
  for (const rows of array.rows()) yield formatRows(rows, array.dimensions + 1, separator);
}

/** Yields `array` as CSV under a header of `names`, unless nothing at all is known of it. */
function* csv(array: SparseArray, names: Names): Generator<string | Uint8Array<ArrayBuffer>> {
  if (array.dimensions + array.readings === 0) return;
  yield `${[...names.axes, names.valueName].map((name) => asTextCell(name, ",")).join(",")}\n`;
  yield* pointList(array, ",");
}
