/** A board's cells on the screen: fitting them to the window, and pointing at them. */

import { type Area, centered, contains, type Point, type Size } from "./geometry.ts";
import type { Input } from "./input.ts";

/** The area of the screen that a board's cells cover. */
export interface Grid extends Area {
  /** The size of one cell, in characters. Its height may end in a half. */
  readonly cell: Size;
  /** How many cells there are across and down. */
  readonly cells: Size;
}

/** Where an input leaves the pointer, and whether it also picks the cell there. */
export interface Pointing {
  readonly pointer: Point;
  readonly picks: boolean;
}

const STEPS: Readonly<Record<string, Point>> = {
  left: { x: -1, y: 0 },
  down: { x: 0, y: 1 },
  up: { x: 0, y: -1 },
  right: { x: 1, y: 0 },
};
const LETTER_ARROWS: Readonly<Record<string, string>> = {
  h: "left",
  j: "down",
  k: "up",
  l: "right",
};

/**
 * Centres a board of `cells` in `room`, with the largest cells that fit: twice as wide as high,
 * which looks square, at most `tallest` high, and a multiple of `step`, which is 1 or a half; or
 * else one character each. Returns nothing if even those do not fit.
 */
export function fitGrid(cells: Size, room: Area, tallest: number, step = 1): Grid | undefined {
  if (cells.width > room.width || cells.height > room.height) return undefined;
  const most = Math.min(tallest, room.width / (2 * cells.width), room.height / cells.height);
  const scale = step * Math.floor(most / step);
  const cell = scale < 1 ? { width: 1, height: 1 } : { width: 2 * scale, height: scale };
  const size = { width: cells.width * cell.width, height: Math.ceil(cells.height * cell.height) };
  return { ...centered(size, room), cell, cells };
}

/** Returns the area of the screen that the cell at `place` in `grid` covers. */
export function cellArea({ x, y, cell: { width, height } }: Grid, place: Point): Area {
  return { x: x + place.x * width, y: y + place.y * height, width, height };
}

/**
 * Applies `input` to a `pointer` at a cell of `grid`. The mouse, the arrows and `hjkl` move it; a
 * click, Enter and Space pick. Returns nothing for other keys, or for the mouse outside the grid.
 */
export function point(input: Input, pointer: Point, grid: Grid): Pointing | undefined {
  if (input.kind !== "key") {
    if (!contains(grid, input)) return undefined;
    const x = Math.floor((input.x - grid.x) / grid.cell.width);
    // A character that two cells share belongs to the lower one.
    const y = Math.floor((input.y + 0.5 - grid.y) / grid.cell.height);
    return { pointer: { x, y: Math.min(y, grid.cells.height - 1) }, picks: input.kind === "click" };
  }
  if (input.key === "enter" || input.key === " ") return { pointer, picks: true };
  const step = STEPS[LETTER_ARROWS[input.key] ?? input.key];
  if (!step) return undefined;
  const next = { x: pointer.x + step.x, y: pointer.y + step.y };
  return { pointer: contains({ x: 0, y: 0, ...grid.cells }, next) ? next : pointer, picks: false };
}
