/** A position as lines of text, for `--show`. */

import { InputError } from "../common/input_error.ts";
import type { Position, Square } from "./position.ts";

const LARGEST_DRAWING = 1000;

/** The character for each kind of square, and the SGR code of its colour. */
const MARKS = {
  poison: { mark: "P", color: 32 },
  kept: { mark: "#", color: 33 },
  bitten: { mark: "X", color: 91 },
  removed: { mark: "x", color: 31 },
} as const;

/** Throws an `InputError` if `position` has too many rows or columns to draw. */
export function checkDrawable(position: Position): void {
  if (Math.max(position[0], position.length) <= LARGEST_DRAWING) return;
  throw new InputError(`--show draws at most ${LARGEST_DRAWING} rows and columns`);
}

/** Draws `position`, top row first, marking the bite at `bitten` if given, in `color` or not. */
export function draw(position: Position, bitten: Square | undefined, color: boolean): string {
  const rows: string[] = [];
  for (let row = position[0] - 1; row >= 0; row--) {
    const squares = position.filter((height) => height > row).map((_, column) => {
      const style = MARKS[kindOf({ row, column }, bitten)];
      return color ? `\x1b[${style.color}m${style.mark}\x1b[0m` : style.mark;
    });
    rows.push(squares.join(" "));
  }
  return rows.join("\n");
}

/** Tells what becomes of a square when the bite, if any, is at `bitten`. */
export function kindOf({ row, column }: Square, bitten?: Square): keyof typeof MARKS {
  if (row === 0 && column === 0) return "poison";
  if (!bitten || row < bitten.row || column < bitten.column) return "kept";
  return row === bitten.row && column === bitten.column ? "bitten" : "removed";
}
