/** One or two axes of an array: a heat map on a terminal, and a table of numbers elsewhere. */

import type { Context } from "../../cli/program.ts";
import { printable } from "../../common/format.ts";
import type { Plan } from "../array/select.ts";
import type { SparseArray } from "../array/sparse_array.ts";
import { formatRows, formatValue } from "../number_text.ts";
import { asTextCell } from "../export/export.ts";
import { heatMap } from "./heat_map.ts";
import { axesOf, type Bins, NOUNS, rasterize, shrink } from "./raster.ts";

/** A table has a number for each cell within these limits, and beyond them is scaled down. */
const MAX_TABLE_CELLS = 2 ** 24;
const MAX_TABLE_SIDE = 100_000;
const SCALED_TABLE_SIDE = 100;

/** Prints what `plan` leaves of `array`; as a map, on a scale that is logarithmic if `log`. */
export function showView(array: SparseArray, plan: Plan, log: boolean, context: Context): void {
  if (array.readings === 0) return context.note("there are no readings to show");
  if (!context.stdout.isTerminal()) return writeTable(array, plan, context);
  const lines = heatMap(array, plan, { window: context.windowSize(), color: context.color, log });
  if (lines.length === 0) context.note("there are no readings to show in that slice or range");
  for (const line of lines) context.out.line(line);
}

/** Prints what `plan` leaves of `array` with tabs, 0 for an empty cell, and labels on two sides. */
function writeTable(array: SparseArray, plan: Plan, { out, note }: Context): void {
  const axes = axesOf(array, plan), [width, height] = axes.map(({ count }) => count);
  const fits = width * height <= MAX_TABLE_CELLS && Math.max(width, height) <= MAX_TABLE_SIDE;
  if (!fits) {
    note(`the table is scaled down: each number is the ${NOUNS[plan.reduce]} in its ranges`);
  }
  const bins = fits ? axes : shrink(axes, [SCALED_TABLE_SIDE, SCALED_TABLE_SIDE], false);
  const { across, up, values } = rasterize(array, plan, bins);
  const cell = (name: string): string => asTextCell(printable(name).replaceAll("\t", " "), "\t");
  out.write(cell([up, across].flatMap(({ name }) => name ?? []).join("\\")));
  for (let column = 0; column < across.count; column++) out.write(`\t${binLabel(across, column)}`);
  out.line();
  for (let bin = 0; bin < values.length; bin++) if (Number.isNaN(values[bin])) values[bin] = 0;
  const valueName = plan.reduce === "count" ? "count" : array.valueName;
  for (let row = 0; row < up.count; row++) {
    out.write(`${up.name === undefined ? cell(valueName) : binLabel(up, row)}\t`);
    const numbers = values.subarray(row * across.count, (row + 1) * across.count);
    out.write(formatRows(numbers, across.count, "\t"));
  }
}

/** Writes the coordinate of number `bin` of `bins`, or those of its first and last cells. */
function binLabel({ grid, low, high, step }: Bins, bin: number): string {
  const first = low + bin * step, last = Math.min(first + (step - 1), high);
  return [...new Set([first, last])].map((index) => formatValue(grid.corner(index))).join(":");
}
