/** A heat map as an SVG figure, with axes and a legend. Lengths are in pixels. */

import { printable } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { planOf, type Selection } from "../array/select.ts";
import type { SparseArray } from "../array/sparse_array.ts";
import { axesOf, type Bins, brief, type Raster, rasterize, shrink } from "../view/raster.ts";
import { axisTicks, ColorScale, EMPTY, NOT_POSITIVE, type Tick } from "../view/scale.ts";

/** The longest and the shortest side of the plot. A bin is a whole number of pixels. */
const MAX_SIDE = 640, MIN_SIDE = 40;
const FONT_SIZE = 13, CHARACTER_WIDTH = 8, LINE = 20, TICK = 5, GAP = 8;
const BAR_WIDTH = 16, MIN_BAR_HEIGHT = 160;
/** The least distance between two ticks on an upright axis. */
const TICK_SPACING = 40;
/** Red, green and blue from cold to hot, getting lighter, and never the white of an empty bin. */
const GRADIENT = [[12, 10, 80], [96, 16, 140], [190, 40, 110], [245, 120, 40], [250, 230, 80]];
const LEVELS = 128;
const NOT_POSITIVE_COLOR = "#5fb0a8";

/** Returns the figure of the `selection` of `array`, on a scale that is logarithmic if `log`. */
export function svg(array: SparseArray, selection: Selection, log: boolean): string {
  if (array.readings === 0) throw new InputError("there are no readings to draw");
  const plan = planOf(array, selection);
  const raster = rasterize(array, plan, shrink(axesOf(array, plan), [MAX_SIDE, MAX_SIDE], true));
  if (raster.values.every(Number.isNaN)) throw new InputError("no readings are left to draw");
  const { across, up } = raster, scale = new ColorScale(raster.values, LEVELS, log);
  const zoom = Math.floor(MAX_SIDE / Math.max(across.count, up.count));
  const [binWidth, binHeight] = [across, up]
    .map(({ count }) => Math.max(zoom, Math.ceil(MIN_SIDE / count)));
  const width = across.count * binWidth, height = up.count * binHeight;
  const xTicks = ticksOf(across, binWidth, (length) => (length + 4) * CHARACTER_WIDTH);
  const yTicks = up.name === undefined ? [] : ticksOf(up, binHeight, () => TICK_SPACING);
  const labelsWidth = textWidth(yTicks.map(({ label }) => label)) + TICK + GAP;
  const valueName = plan.reduce === "count" ? "count" : array.valueName;
  const bar = legend(scale, valueName, Math.max(height, MIN_BAR_HEIGHT));
  const notesTop = Math.max(height + 3.5 * LINE, bar.height + 1.5 * LINE);

  // The plot's top left corner is at 0,0.
  const left = labelsWidth + 2 * LINE, top = 2.5 * LINE;
  const right = Math.max(
    width + 1.5 * LINE + bar.width,
    textWidth([raster.title, ...raster.notes]),
  );
  const size = [left + right + GAP, top + notesTop + (raster.notes.length - 0.5) * LINE];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${size[0]}" height="${size[1]}" ` +
    `viewBox="0 0 ${size.join(" ")}" font-family="sans-serif" font-size="${FONT_SIZE}">`,
    `<title>${escapeText(raster.title)}</title>`,
    `<rect width="100%" height="100%" fill="#fff"/>`,
    `<g transform="translate(${left} ${top})">`,
    text(raster.title, 0, -LINE, 'font-weight="bold"'),
    `<g transform="translate(0 ${height}) scale(${binWidth} ${-binHeight})" ` +
    `shape-rendering="crispEdges">`,
    ...squares(raster, scale),
    "</g>",
    stroke(`M0 0H${width}V${height}H0z`),
    ...xTicks.flatMap(({ label, position }) => [
      stroke(`M${position} ${height}v${TICK}`),
      text(label, position, height + LINE, 'text-anchor="middle"'),
    ]),
    ...uprightTicks(yTicks, 0, height, -1),
    text(across.name!, width / 2, height + 2.2 * LINE, 'text-anchor="middle"'),
    uprightText(up.name ?? "", -labelsWidth - GAP, height / 2),
    `<g transform="translate(${width + 1.5 * LINE} 0)">`,
    ...bar.elements,
    "</g>",
    ...raster.notes.map((note, i) => text(note, 0, notesTop + i * LINE, 'fill="#555"')),
    "</g>",
    "</svg>\n",
  ].join("\n");
}

/** Returns `axisTicks`, with that of a whole coordinate in the middle of its cell. */
function ticksOf(bins: Bins, binLength: number, room: (length: number) => number): Tick[] {
  const shift = bins.grid.size ? 0 : binLength / bins.step / 2;
  return axisTicks(bins, binLength, room)
    .map(({ label, position }) => ({ label, position: rounded(position + shift) }));
}

/** Returns a path for each colour of `raster` on `scale`. Neighbours in a row are joined. */
function squares({ across, values }: Raster, scale: ColorScale): string[] {
  const levels = Int16Array.from(values, (value) => scale.level(value));
  const paths = new Map<number, string>();
  for (let start = 0, end = 1; start < levels.length; start = end++) {
    const level = levels[start], x = start % across.count, y = Math.floor(start / across.count);
    while (end % across.count !== 0 && levels[end] === level) end++;
    if (level === EMPTY) continue;
    paths.set(level, `${paths.get(level) ?? ""}M${x} ${y}h${end - start}v1H${x}z`);
  }
  return Array.from(paths, ([level, path]) => `<path fill="${colorOf(level)}" d="${path}"/>`);
}

/** Returns the bar of `scale`, `height` tall, for the values called `name`, and its whole size. */
function legend(
  scale: ColorScale,
  name: string,
  height: number,
): { elements: string[]; width: number; height: number } {
  const swatch = (level: number, y: number, tall: number): string =>
    `<rect y="${rounded(y)}" width="${BAR_WIDTH}" height="${rounded(tall)}" ` +
    `fill="${colorOf(level)}" shape-rendering="crispEdges"/>`;
  const elements = [], labels = [];
  if (scale.min <= scale.max) {
    const round = scale.roundValues(Math.max(height / TICK_SPACING, 6));
    const ticks = [...new Set(round.length > 1 ? round : [scale.min, scale.max])]
      .map((value) => ({ label: brief(value), position: rounded(scale.share(value) * height) }));
    // Each step is drawn over the end of the one before, which leaves no seam.
    for (let level = scale.min < scale.max ? 0 : LEVELS - 1; level < LEVELS; level++) {
      elements.push(
        swatch(level, 0, scale.min < scale.max ? height * (1 - level / LEVELS) : height),
      );
    }
    elements.push(...uprightTicks(ticks, BAR_WIDTH, height, 1));
    labels.push(...ticks.map(({ label }) => label));
  }
  const nameX = BAR_WIDTH + GAP + textWidth(labels) + LINE;
  elements.push(uprightText(scale.isLog ? `${name} (log scale)` : name, nameX, height / 2));
  if (!scale.hasNotPositive) return { elements, width: nameX + GAP, height };
  const top = height + LINE, caption = "0 or less";
  elements.push(
    swatch(NOT_POSITIVE, top, BAR_WIDTH),
    text(caption, BAR_WIDTH + GAP, top + FONT_SIZE),
  );
  const width = Math.max(nameX, BAR_WIDTH + textWidth([caption])) + GAP;
  return { elements, width, height: top + BAR_WIDTH };
}

/** Returns `ticks` on an axis that rises from `x`,`y`, to its right if `side` is 1, or its left. */
function uprightTicks(ticks: readonly Tick[], x: number, y: number, side: 1 | -1): string[] {
  const anchor = `text-anchor="${side > 0 ? "start" : "end"}"`;
  return ticks.flatMap(({ label, position }) => [
    stroke(`M${x} ${rounded(y - position)}h${side * TICK}`),
    text(label, x + side * GAP, y - position + FONT_SIZE / 3, anchor),
  ]);
}

/** Returns the colour of `level`. */
function colorOf(level: number): string {
  if (level === NOT_POSITIVE) return NOT_POSITIVE_COLOR;
  const place = (level + 0.5) / LEVELS * (GRADIENT.length - 1), stop = Math.floor(place);
  const channels = GRADIENT[stop]
    .map((from, i) => Math.round(from + (GRADIENT[stop + 1][i] - from) * (place - stop)));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** Returns a thin line along `path`. */
function stroke(path: string): string {
  return `<path fill="none" stroke="#333" d="${path}"/>`;
}

/** Returns `content` at `x`,`y`, with any other `attributes`. */
function text(content: string, x: number, y: number, attributes = ""): string {
  return `<text x="${rounded(x)}" y="${rounded(y)}" ${attributes}>${escapeText(content)}</text>`;
}

/** Returns `content` running upward, with its middle at `x`,`y`. */
function uprightText(content: string, x: number, y: number): string {
  return text(content, -y, x, 'text-anchor="middle" transform="rotate(-90)"');
}

/** Returns enough width for any of `texts`. */
function textWidth(texts: readonly string[]): number {
  return Math.max(0, ...texts.map((content) => content.length)) * CHARACTER_WIDTH;
}

/** Writes any `content` as XML text. */
function escapeText(content: string): string {
  return printable(content.toWellFormed()).replace(/[\ufffe\uffff]/g, "\ufffd")
    .replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Returns `length` to a hundredth of a pixel. */
function rounded(length: number): number {
  return Math.round(length * 100) / 100;
}
