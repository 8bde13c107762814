/** A plane drawn for a terminal, with axes and a legend. */

import { cube, paint } from "../../terminal/style.ts";
import { formatValue } from "../number_text.ts";
import { binRange, EMPTY, type Plane, type Ruler } from "./plane.ts";

/** How a map is labelled and drawn. */
export interface Look {
  readonly title: string;
  /** The names of all the axes of the array. */
  readonly axes: readonly string[];
  readonly color: boolean;
  /** The most characters that the cells may take, across and down. */
  readonly room: Room;
}

/** A size in characters. */
export interface Room {
  readonly columns: number;
  readonly rows: number;
}

/** From cold to hot, getting lighter at each step: colours, and for a plain terminal characters. */
const COLORS = "001 002 102 202 302 402 501 510 520 530 540 551 553 555".split(" ")
  .map(([red, green, blue]) => cube(Number(red), Number(green), Number(blue)));
const SHADES = [..."·:-=+*#%@"];
/** The lines around the cells: title, axis name, axis, ticks, legend, its note and the prompt. */
const FRAME_ROWS = 7;
const LARGEST_ZOOM = 4;
const TICK_GAP = 3;
const ROWS_PER_LABEL = 2;

/** Returns the part of `window` left between row labels up to `label` and the axis `name`. */
export function roomIn(window: Room, label: number, name: string): Room {
  const beside = String(label).length + name.length + 4;
  return {
    columns: Math.max(window.columns - beside, 1),
    rows: Math.max(window.rows - FRAME_ROWS, 1),
  };
}

/** Returns the most squares that fit in `room`: two a character in `color`, else half of one. */
export function binsIn(room: Room, color: boolean): Room {
  return color
    ? { ...room, rows: 2 * room.rows }
    : { ...room, columns: Math.max(room.columns >> 1, 1) };
}

/** Returns the lines that draw `plane`, which fits the room of `look` and is not all empty. */
export function heatMap(plane: Plane, { title, axes, color, room }: Look): string[] {
  const { across, up } = plane, bins = binsIn(room, color);
  const zoom = Math.floor(
    Math.min(bins.columns / across.count, bins.rows / up.count, LARGEST_ZOOM),
  );
  const scale = new Scale(plane.cells, color ? COLORS.length : SHADES.length);
  const rows = drawRows(plane, scale, zoom, color);
  const labels = verticalAxis(up, rows.length, color ? zoom / 2 : zoom);
  const margin = " ".repeat(labels[0].length - 1);
  const { rule, ticks } = horizontalAxis(across, color ? zoom : 2 * zoom);
  const isBinned = across.step > 1 || up.step > 1;
  return [
    title,
    ...up.axis === undefined ? [] : [margin + axes[up.axis]],
    ...rows.map((row, i) => labels[i] + row).reverse(),
    `${margin}└${rule} ${axes[across.axis ?? 0]}`,
    `${margin} ${ticks}`,
    legend(scale, color, room.columns),
    ...isBinned ? [`each square: largest of ${across.step} x ${up.step} cells`] : [],
  ].map((line) => line.trimEnd());
}

/** Equal steps from the least value of a plane to the greatest. */
class Scale {
  readonly least: number;
  readonly greatest: number;
  readonly #levels: number;

  /** Spans the `cells` that are not empty with `levels` steps. */
  constructor(cells: Float64Array, levels: number) {
    const values = cells.filter((value) => value !== EMPTY).sort();
    this.least = values[0];
    this.greatest = values[values.length - 1];
    this.#levels = levels;
  }

  /** Returns the step of `value`, from 0, or nothing for an empty cell. */
  level(value: number): number | undefined {
    if (value === EMPTY) return undefined;
    // Halves cannot overflow when they are subtracted.
    const share = (value / 2 - this.least / 2) / (this.greatest / 2 - this.least / 2);
    return share < 1 ? Math.floor(share * this.#levels) : this.#levels - 1;
  }
}

/** Returns the lines of `plane` from the bottom up, each bin `zoom` squares a side, on `scale`. */
function drawRows(
  { across, up, cells }: Plane,
  scale: Scale,
  zoom: number,
  color: boolean,
): string[] {
  const width = across.count * zoom, height = up.count * zoom;
  /** Returns the level of the square at column `x` and row `y`, counted from the bottom left. */
  const levelAt = (x: number, y: number): number | undefined =>
    scale.level(
      y < height ? cells[Math.floor(y / zoom) * across.count + Math.floor(x / zoom)] : EMPTY,
    );
  const rows: string[] = [];
  for (let y = 0; y < height; y += color ? 2 : 1) {
    let row = "";
    for (let x = 0; x < width; x++) {
      row += color ? halfBlocks(levelAt(x, y + 1), levelAt(x, y)) : shade(levelAt(x, y));
    }
    rows.push(row);
  }
  return rows;
}

/** Returns one character that shows the levels `upper` and `lower` in its two halves. */
function halfBlocks(upper: number | undefined, lower: number | undefined): string {
  if (lower === undefined) return upper === undefined ? " " : paint("▀", { color: COLORS[upper] });
  return paint("▄", {
    color: COLORS[lower],
    background: upper === undefined ? undefined : COLORS[upper],
  });
}

/** Returns two characters that show `level` without colour. */
function shade(level: number | undefined): string {
  return (level === undefined ? " " : SHADES[level]).repeat(2);
}

/** Returns the left edge of `count` lines, bottom first; a bin of `ruler` is `cellHeight` tall. */
function verticalAxis(ruler: Ruler, count: number, cellHeight: number): string[] {
  const edges = new Array<string>(count).fill("│");
  if (ruler.axis === undefined) return edges;
  for (let bin = 0; bin < ruler.count; bin += Math.ceil(ROWS_PER_LABEL / cellHeight)) {
    edges[Math.floor(bin * cellHeight)] = `${binRange(ruler, bin)[0]} ┤`;
  }
  return edges.map((edge) => edge.padStart(`${ruler.high} ┤`.length));
}

/** Returns the line under the cells of `ruler`, each `cellWidth` wide, and its labels. */
function horizontalAxis(ruler: Ruler, cellWidth: number): { rule: string; ticks: string } {
  const width = ruler.count * cellWidth;
  const least = (String(ruler.high).length + TICK_GAP) / cellWidth;
  const every = least <= 2 ? Math.ceil(least) : 5 * Math.ceil(least / 5);
  let rule = "", ticks = "";
  for (let bin = 0; bin < ruler.count; bin += every) {
    const label = String(binRange(ruler, bin)[0]), column = bin * cellWidth;
    if (bin > 0 && column + label.length > width + 2) break;
    rule = `${rule.padEnd(column, "─")}┬`;
    ticks = ticks.padEnd(column) + label;
  }
  return { rule: rule.padEnd(width, "─"), ticks };
}

/** Returns the steps of `scale`, in `color` or not, between its ends; wide if `columns` allow. */
function legend({ least, greatest }: Scale, color: boolean, columns: number): string {
  const steps = color ? COLORS.map((_, level) => halfBlocks(level, level)) : SHADES;
  const [low, high] = [least, greatest].map(formatValue);
  if (least === greatest) return `${steps[steps.length - 1]} ${high}`;
  const width = low.length + 2 * steps.length + high.length + 2 <= columns ? 2 : 1;
  return `${low} ${steps.map((step) => step.repeat(width)).join("")} ${high}`;
}
