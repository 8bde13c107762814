/** A position as lines of text, for `--show`. */

import { InputError } from "../common/input_error.ts";
import { cube, paint } from "../terminal/style.ts";
import { covers, isPoison, type Position, type Square } from "./position.ts";

const MAX_DRAWN_SIDE = 1000;

/** The character for each kind of square, and its colour. */
const MARKS = {
  poison: { mark: "P", color: cube(1, 4, 0) },
  kept: { mark: "#", color: cube(3, 2, 1) },
  bitten: { mark: "X", color: cube(5, 0, 0) },
  removed: { mark: "x", color: cube(4, 1, 1) },
} as const;

/** Throws an `InputError` if `position` has too many rows or columns to draw. */
export function checkDrawable(position: Position): void {
  if (Math.max(position[0], position.length) <= MAX_DRAWN_SIDE) return;
  throw new InputError(`--show draws at most ${MAX_DRAWN_SIDE} rows and columns`);
}

/** Draws `position`, top row first, marking the bite at `bitten` if given, in `color` or not. */
export function draw(position: Position, bitten: Square | undefined, color: boolean): string {
  const rows: string[] = [];
  for (let row = position[0] - 1; row >= 0; row--) {
    const squares = position.filter((height) => height > row).map((_, column) => {
      const style = MARKS[kindOf({ row, column }, bitten)];
      return color ? paint(style.mark, style) : style.mark;
    });
    rows.push(squares.join(" "));
  }
  return rows.join("\n");
}

/** Tells what becomes of a square when the bite, if any, is at `bitten`. */
function kindOf(square: Square, bitten?: Square): keyof typeof MARKS {
  if (isPoison(square)) return "poison";
  if (!bitten || !covers(bitten, square)) return "kept";
  return covers(square, bitten) ? "bitten" : "removed";
}
