/** What the games share: their colours, frames, buttons and dialogs. */

import { clamp } from "../common/clamp.ts";
import type { Canvas } from "./canvas.ts";
import { type Area, centered, type Size } from "./geometry.ts";
import { cube, gray, type Style } from "./style.ts";

/** The games' styles. They paint their own backdrop, so a light terminal shows the same. */
export const THEME = {
  backdrop: { background: gray(1) },
  dialog: { background: gray(4) },
  text: { color: gray(20) },
  strong: { color: gray(23), bold: true },
  muted: { color: gray(13) },
  border: { color: gray(7) },
  accent: { color: cube(5, 4, 1), bold: true },
} as const satisfies Record<string, Style>;

/** A key as the player sees it, such as "u", "Enter" or "Esc", and what it does. */
export type KeyHelp = readonly [key: string, action: string];

/** A piece of text in one style. With a `key` it is a button: a click on it presses that key. */
export type Span = readonly [text: string, style: Style, key?: string];

/** One line of styled text. */
export type Line = readonly Span[];

const KEY_GAP: Span = ["  ", {}];
/** What `KeyPress` calls the keys that the player sees under another name. */
const KEY_NAMES: Readonly<Record<string, string>> = {
  "Enter": "enter",
  "Esc": "escape",
  "←": "left",
  "→": "right",
};
const DIALOG_MARGIN = { x: 3, y: 1 } as const;

/** Returns how many columns `line` takes. */
export function widthOf(line: Line): number {
  return line.reduce((sum, [text]) => sum + text.length, 0);
}

/** Writes `line` on `canvas` from `x`, `y` rightwards. */
export function drawLine(canvas: Canvas, x: number, y: number, line: Line): void {
  for (const [text, style, key] of line) x = canvas.write(x, y, text, style, key);
}

/** Writes `line` in the middle of the row `y` of `canvas`, or from its left edge if too long. */
export function drawCentered(canvas: Canvas, y: number, line: Line): void {
  drawLine(canvas, Math.max(0, (canvas.width - widthOf(line)) >> 1), y, line);
}

/** Returns a line of buttons for as many of the leading `keys` as fit in `width` columns. */
export function keyLine(keys: readonly KeyHelp[], width = Infinity): Line {
  const line = keys.flatMap(([key, action]): Line => [
    KEY_GAP,
    [key, THEME.accent, KEY_NAMES[key] ?? key],
    [` ${action}`, THEME.muted, KEY_NAMES[key] ?? key],
  ]).slice(1);
  return widthOf(line) <= width ? line : keyLine(keys.slice(0, -1), width);
}

/** Draws a rounded frame on `canvas`, in the characters just outside `area`. */
export function drawFrame(canvas: Canvas, { x, y, width, height }: Area): void {
  canvas.write(x - 1, y - 1, `╭${"─".repeat(width)}╮`, THEME.border);
  for (let row = y; row < y + height; row++) {
    canvas.write(x - 1, row, "│", THEME.border);
    canvas.write(x + width, row, "│", THEME.border);
  }
  canvas.write(x - 1, y + height, `╰${"─".repeat(width)}╯`, THEME.border);
}

/**
 * Draws the lines of `text` in a box, as near to the middle of `over` as the edges of `canvas`
 * allow. Where they do not all fit, it keeps the first few and the last, which has the buttons.
 */
export function drawDialog(canvas: Canvas, text: readonly Line[], over: Area = canvas): void {
  const room = canvas.height - 2 * DIALOG_MARGIN.y;
  const lines = text.filter((_, i) => i < room - 1 || i === text.length - 1);
  const width = Math.max(...lines.map(widthOf)) + 2 * DIALOG_MARGIN.x;
  const height = lines.length + 2 * DIALOG_MARGIN.y;
  const wanted = centered({ width, height }, over);
  const x = clamp(wanted.x, 0, canvas.width - width);
  const y = clamp(wanted.y, 0, canvas.height - height);
  canvas.fill({ x, y, width, height }, THEME.dialog);
  drawFrame(canvas, { x: x + 1, y: y + 1, width: width - 2, height: height - 2 });
  lines.forEach((line, i) => drawLine(canvas, x + DIALOG_MARGIN.x, y + DIALOG_MARGIN.y + i, line));
}

/** Says on `canvas` that the board needs a window of the size `needed`, and offers `keys`. */
export function drawTooSmall(
  canvas: Canvas,
  needed: Size,
  keys: readonly KeyHelp[] = [["q", "quit"]],
): void {
  const texts = [
    "This board needs",
    `${needed.width} columns, ${needed.height} rows.`,
    `The window has ${canvas.width}, ${canvas.height}.`,
  ];
  const lines = [...texts.map((text): Line => [[text, THEME.text]]), keyLine(keys)];
  const top = Math.max(0, (canvas.height - lines.length) >> 1);
  lines.forEach((line, i) => drawCentered(canvas, top + i, line));
}
