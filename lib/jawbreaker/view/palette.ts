/** How each colour of item looks. */

import { type Color, cube, gray } from "../../terminal/style.ts";
import type { Line } from "../../terminal/widgets.ts";
import { type Board, DEFAULT_DEAL } from "../board.ts";

/** The shape and the shades of one colour of item. */
export interface TileStyle {
  readonly shape: string;
  readonly face: Color;
  /** The face when its set is pointed at. */
  readonly lit: Color;
  /** The lower edge of a tile. */
  readonly edge: Color;
  /** The shape on the face. */
  readonly ink: Color;
}

const STYLES: readonly TileStyle[] = [
  { shape: "●", face: cube(5, 1, 1), lit: cube(5, 4, 4), edge: cube(3, 0, 0), ink: cube(1, 0, 0) },
  { shape: "▲", face: cube(1, 4, 1), lit: cube(4, 5, 4), edge: cube(0, 2, 0), ink: cube(0, 1, 0) },
  { shape: "■", face: cube(0, 3, 5), lit: cube(4, 5, 5), edge: cube(0, 1, 4), ink: cube(0, 0, 2) },
  { shape: "★", face: cube(5, 4, 0), lit: cube(5, 5, 4), edge: cube(3, 2, 0), ink: gray(4) },
  { shape: "◆", face: cube(3, 2, 5), lit: cube(4, 4, 5), edge: cube(2, 1, 4), ink: cube(1, 0, 2) },
  { shape: "✚", face: cube(5, 2, 0), lit: cube(5, 4, 3), edge: cube(3, 1, 0), ink: cube(1, 0, 0) },
  { shape: "▼", face: cube(0, 4, 4), lit: cube(3, 5, 5), edge: cube(0, 2, 2), ink: cube(0, 1, 1) },
  { shape: "♥", face: cube(5, 2, 4), lit: cube(5, 4, 5), edge: cube(3, 0, 2), ink: cube(2, 0, 1) },
  { shape: "○", face: gray(16), lit: gray(22), edge: gray(9), ink: gray(2) },
];

/** The game's name, in its colours. */
export const TITLE: Line = [..."JAWBREAKER"].map((letter, i) => [
  `${letter} `,
  { color: STYLES[i % DEFAULT_DEAL.colors].face, bold: true },
]);

/**
 * Returns the style of each colour of `board`: colour c is at index c - 1. With more colours than
 * shapes, the shades repeat and every item shows its own digit or letter.
 */
export function tileStylesOf({ symbols }: Board): readonly TileStyle[] {
  if (symbols.length <= STYLES.length) return STYLES.slice(0, symbols.length);
  return Array.from(symbols, (shape, i) => ({ ...STYLES[i % STYLES.length], shape }));
}
