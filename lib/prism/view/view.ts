/** Slices and projections: a heat map on a terminal, and a table of numbers elsewhere. */

import type { Context } from "../../cli/program.ts";
import type { Box } from "../array/box.ts";
import { formatRows } from "../number_text.ts";
import type { Loaded } from "../read/reader.ts";
import { fitView, type Reduction, type View } from "../request.ts";
import { binsIn, heatMap, type Room, roomIn } from "./heat_map.ts";
import { binRange, EMPTY, flatten, type Plane, type Ruler, rulerOf } from "./plane.ts";

/** A table has a cell for each coordinate within these limits, and beyond them is scaled down. */
const MAX_TABLE_CELLS = 2 ** 24;
const MAX_TABLE_SIDE = 100_000;
const SCALED_TABLE_SIDE = 100;

/**
 * Prints what `reductions` leave of `loaded`. The view spans the bounds of the whole array, so that
 * slices line up.
 */
export function showView(
  { array, axes }: Loaded,
  reductions: readonly Reduction[],
  context: Context,
): void {
  const { bounds } = array;
  if (!bounds) return context.note("there are no readings to show");
  const view = fitView(reductions, axes);
  const [across, up] = view.shown;
  /** Returns the plane of the view in at most so many `columns` and `rows`. */
  const planeIn = ({ columns, rows }: Room): Plane =>
    flatten(array, cut(bounds, view), rulerOf(bounds, across, columns), rulerOf(bounds, up, rows));

  if (context.stdout.isTerminal()) {
    const { color } = context, title = titleOf(view, axes);
    const room = roomIn(context.windowSize(), bounds.high[up] ?? 0, axes[across]);
    const plane = planeIn(binsIn(room, color));
    if (plane.cells.every((value) => value === EMPTY)) return context.note(`${title}: no readings`);
    for (const line of heatMap(plane, { title, axes, color, room })) context.out.line(line);
  } else {
    const [width, height = 1] = view.shown.map((axis) => bounds.high[axis] - bounds.low[axis] + 1);
    const fits = width * height <= MAX_TABLE_CELLS && Math.max(width, height) <= MAX_TABLE_SIDE;
    if (!fits) context.note("the table is scaled down: each number is the largest in its ranges");
    const side = fits ? MAX_TABLE_SIDE : SCALED_TABLE_SIDE;
    writeTable(planeIn({ columns: side, rows: side }), axes, context);
  }
}

/** Returns the part of `bounds` that the slices of `view` leave. */
function cut(bounds: Box, view: View): Box {
  const low = [...bounds.low], high = [...bounds.high];
  for (const { axis, at } of view.reductions) {
    if (at !== undefined) low[axis] = high[axis] = at;
  }
  return { low, high };
}

/** Says what `view` of an array with `axes` shows. */
function titleOf({ shown, reductions }: View, axes: readonly string[]): string {
  const parts = reductions.map(({ name, at }) =>
    at === undefined ? `maximum along ${name}` : `${name} = ${at}`
  );
  return parts.join(", ") || `values by ${shown.map((axis) => axes[axis]).join(" and ")}`;
}

/** Prints `plane` with tabs between the cells, 0 for an empty one, and coordinates on two sides. */
function writeTable({ across, up, cells }: Plane, axes: readonly string[], { out }: Context): void {
  out.write([up, across].flatMap(({ axis }) => axis === undefined ? [] : axes[axis]).join("\\"));
  for (let column = 0; column < across.count; column++) out.write(`\t${binLabel(across, column)}`);
  out.line();
  for (let cell = 0; cell < cells.length; cell++) if (cells[cell] === EMPTY) cells[cell] = 0;
  for (let row = 0; row < up.count; row++) {
    out.write(`${up.axis === undefined ? "value" : binLabel(up, row)}\t`);
    out.write(
      formatRows(cells.subarray(row * across.count, (row + 1) * across.count), across.count, "\t"),
    );
  }
}

/** Writes the coordinate of bin number `bin` of `ruler`, or its range as `--box` takes one. */
function binLabel(ruler: Ruler, bin: number): string {
  const [first, last] = binRange(ruler, bin);
  return first === last ? String(first) : `${first}:${last}`;
}
