/** A raster drawn for a terminal, with axes and a legend. */

import { printable } from "../../common/format.ts";
import { cube, paint } from "../../terminal/style.ts";
import type { Plan } from "../array/select.ts";
import type { SparseArray } from "../array/sparse_array.ts";
import { axesOf, type Bins, brief, type Raster, rasterize, shrink } from "./raster.ts";
import { axisTicks, ColorScale, EMPTY, NOT_POSITIVE } from "./scale.ts";

/** How a map is drawn. */
export interface MapStyle {
  readonly window: { readonly columns: number; readonly rows: number };
  readonly color: boolean;
  readonly log: boolean;
}

/** From cold to hot, getting lighter at each step: colours, and for a plain terminal characters. */
const COLORS = "001 002 102 202 302 402 501 510 520 530 540 551 553 555".split(" ")
  .map(([red, green, blue]) => cube(Number(red), Number(green), Number(blue)));
const SHADES = [..."·:-=+*#%@"];
const NOT_POSITIVE_COLOR = cube(0, 2, 2), NOT_POSITIVE_SHADE = "o";
/** The other lines: title, axis name, axis, ticks, legend, two notes and the prompt. */
const FRAME_ROWS = 8;
/** The columns of the axis and the spaces that go with it. */
const FRAME_COLUMNS = 4;
const MAX_ZOOM = 4;
const TICK_GAP = 3;
const ROWS_PER_LABEL = 2;

/** Returns the lines that draw what `plan` leaves of `array`, or none if it leaves no point. */
export function heatMap(
  array: SparseArray,
  plan: Plan,
  { window, color, log }: MapStyle,
): string[] {
  // In colour a square is half of a character; otherwise it is two characters.
  const [width, height] = color ? [1, 1 / 2] : [2, 1];
  const axes = axesOf(array, plan),
    [xName, yName] = axes.map(({ name }) => name && printable(name));
  const columns = window.columns - longestLabel(axes[1]) - xName!.length - FRAME_COLUMNS;
  const limits = [columns / width, (window.rows - FRAME_ROWS) / height]
    .map((squares) => Math.max(Math.floor(squares), 1));
  const raster = rasterize(array, plan, shrink(axes, limits, true)), { across, up } = raster;
  if (raster.values.every(Number.isNaN)) return [];
  const zoom = Math.floor(Math.min(limits[0] / across.count, limits[1] / up.count, MAX_ZOOM));
  const scale = new ColorScale(raster.values, (color ? COLORS : SHADES).length, log);
  const rows = drawRows(raster, scale, zoom, color);
  const labels = verticalAxis(up, rows.length, zoom * height);
  const margin = " ".repeat(labels[0].length - 1);
  const { rule, ticks } = horizontalAxis(across, zoom * width);
  const notes = raster.notes.map(printable), joined = notes.join("; ");
  return [
    printable(raster.title),
    ...yName === undefined ? [] : [margin + yName],
    ...rows.map((row, i) => labels[i] + row).reverse(),
    `${margin}└${rule} ${xName}`,
    `${margin} ${ticks}`,
    legend(scale, color, window.columns),
    ...notes.length > 1 && joined.length <= window.columns ? [joined] : notes,
  ].map((line) => line.trimEnd());
}

/** Returns at least the length of any label on `bins`. */
function longestLabel({ grid, low, high }: Bins): number {
  const ends = Math.max(...[low, high + 1].map((index) => String(grid.corner(index)).length));
  return ends + (grid.size ? String(grid.size).length : 0);
}

/** Returns the lines of `raster` from the bottom up, each bin `zoom` squares a side, on `scale`. */
function drawRows(raster: Raster, scale: ColorScale, zoom: number, color: boolean): string[] {
  const { across, up, values } = raster;
  const width = across.count * zoom, height = up.count * zoom;
  /** Returns the level of the square at column `x` and row `y`, counted from the bottom left. */
  const levelAt = (x: number, y: number): number =>
    y < height
      ? scale.level(values[Math.floor(y / zoom) * across.count + Math.floor(x / zoom)])
      : EMPTY;
  const rows: string[] = [];
  for (let y = 0; y < height; y += color ? 2 : 1) {
    let row = "";
    for (let x = 0; x < width; x++) {
      row += color ? halfBlocks(levelAt(x, y + 1), levelAt(x, y)) : shade(levelAt(x, y)).repeat(2);
    }
    rows.push(row);
  }
  return rows;
}

/** Returns one character that shows the levels `upper` and `lower` in its two halves. */
function halfBlocks(upper: number, lower: number): string {
  const [top, bottom] = [upper, lower]
    .map((level) => level === NOT_POSITIVE ? NOT_POSITIVE_COLOR : COLORS[level]);
  if (lower === EMPTY) return upper === EMPTY ? " " : paint("▀", { color: top });
  return paint("▄", { color: bottom, background: top });
}

/** Returns the character that shows `level` without colour. */
function shade(level: number): string {
  return level === NOT_POSITIVE ? NOT_POSITIVE_SHADE : SHADES[level] ?? " ";
}

/** Returns the left edge of `count` lines, bottom first; each of `bins` is `binHeight` tall. */
function verticalAxis(bins: Bins, count: number, binHeight: number): string[] {
  const edges = new Array<string>(count).fill("│");
  if (bins.name === undefined) return edges;
  for (const { label, position } of axisTicks(bins, binHeight, () => ROWS_PER_LABEL)) {
    if (position < count) edges[Math.floor(position)] = `${label} ┤`;
  }
  const width = Math.max(...edges.map((edge) => edge.length));
  return edges.map((edge) => edge.padStart(width));
}

/** Returns the line under `bins`, each `binWidth` wide, and its labels. */
function horizontalAxis(bins: Bins, binWidth: number): { rule: string; ticks: string } {
  const width = bins.count * binWidth;
  let rule = "", ticks = "";
  for (const { label, position } of axisTicks(bins, binWidth, (length) => length + TICK_GAP)) {
    const column = Math.floor(position);
    if (column >= width || (ticks !== "" && column + label.length > width + 2)) break;
    rule = `${rule.padEnd(column, "─")}┬`;
    ticks = ticks.padEnd(column) + label;
  }
  return { rule: rule.padEnd(width, "─"), ticks };
}

/** Returns the steps of `scale`, in `color` or not, between its ends; wide if `columns` allow. */
function legend(scale: ColorScale, color: boolean, columns: number): string {
  const swatch = (level: number): string => color ? halfBlocks(level, level) : shade(level);
  const others = scale.hasNotPositive ? `${swatch(NOT_POSITIVE)} 0 or less   ` : "";
  if (scale.min > scale.max) return others;
  const steps = (color ? COLORS : SHADES).map((_, level) => swatch(level));
  const low = brief(scale.min), high = brief(scale.max) + (scale.isLog ? ", logarithmic" : "");
  if (scale.min === scale.max) return `${others}${steps.at(-1)} ${high}`;
  const text = `${scale.hasNotPositive ? "o 0 or less   " : ""}${low}  ${high}`;
  const width = text.length + 2 * steps.length <= columns ? 2 : 1;
  return `${others}${low} ${steps.map((step) => step.repeat(width)).join("")} ${high}`;
}
