/** The board of `chomp --play`: its squares, its frame and its coordinates. */

import type { Canvas } from "../../terminal/canvas.ts";
import type { Point } from "../../terminal/geometry.ts";
import { cellArea, type Grid } from "../../terminal/grid.ts";
import { type Color, cube, gray } from "../../terminal/style.ts";
import { drawFrame, THEME } from "../../terminal/widgets.ts";
import { covers, isPoison, type Position, type Square } from "../position.ts";
import { type Scene, shownPosition } from "./text.ts";

/** How a square looks: two shades, or without colour a character to fill it with. */
interface Tile {
  readonly face: Color;
  readonly shade: Color;
  readonly fill: string;
}

const CHOCOLATE: Tile = { face: cube(3, 2, 1), shade: cube(2, 1, 0), fill: "█" };
const POISON: Tile = { face: cube(2, 4, 0), shade: cube(1, 3, 0), fill: "▓" };
const POINTED: Tile = { face: cube(5, 5, 3), shade: cube(5, 4, 1), fill: "▒" };
const JUST_EATEN: Tile = { face: gray(5), shade: gray(4), fill: "░" };
const LOSING: Tile = { face: cube(5, 1, 1), shade: cube(4, 0, 0), fill: "░" };
const WINNING: Tile = { face: cube(1, 5, 3), shade: cube(0, 4, 2), fill: "▒" };
const LABEL_STEP = 5; // where columns are too narrow to number each

/** Returns the square of `board` at `place`, which is counted from the top. */
export function squareAt(board: Position, { x, y }: Point): Square {
  return { row: board[0] - 1 - y, column: x };
}

/** Returns the place of `square` on `board`: the reverse of `squareAt`. */
export function placeOf(board: Position, { row, column }: Square): Point {
  return { x: column, y: board[0] - 1 - row };
}

/** Draws the board of `scene` in `grid`, with a frame, and numbers to its left and below. */
export function drawBoard(canvas: Canvas, grid: Grid, scene: Scene): void {
  const { board } = scene.match.setup;
  const margin = grid.cell.height > 1 ? 1 : 0; // to match the gap after the last tile
  drawFrame(canvas, { ...grid, x: grid.x - margin, width: grid.width + margin });
  for (let column = 0; column < grid.cells.width; column++) {
    for (let row = 0; row < board[column]; row++) {
      drawSquare(canvas, grid, placeOf(board, { row, column }), ...lookOf(scene, { row, column }));
    }
    if (grid.cell.width <= `${grid.cells.width - 1}`.length && column % LABEL_STEP > 0) continue;
    const style = column === scene.pointed?.column ? THEME.accent : THEME.muted;
    canvas.write(middleOf(grid, { x: column, y: 0 }).x, grid.y + grid.height, `${column}`, style);
  }
  for (let row = 0; row < board[0]; row++) {
    const { y } = middleOf(grid, placeOf(board, { row, column: 0 }));
    const style = row === scene.pointed?.row ? THEME.accent : THEME.muted;
    canvas.write(grid.x - margin - 1 - `${row}`.length, y, `${row}`, style);
  }
  if (!scene.pointed || scene.match.has(scene.pointed)) return;
  const { x, y } = middleOf(grid, placeOf(board, scene.pointed));
  canvas.write(x, y, "+", THEME.strong);
}

/** Returns the tile of `square` in `scene`, if it has one, and the character that marks it. */
function lookOf({ match, pointed }: Scene, square: Square): [Tile | undefined, string] {
  const { row, column } = square;
  const is = (other?: Square): boolean => other?.row === row && other.column === column;
  const [whole, mark] = isPoison(square) ? [POISON, "P"] : [CHOCOLATE, ""];
  if (match.isOver) {
    const turn = match.losingTurn;
    if (row >= shownPosition(match)[column]) return [undefined, "·"];
    return is(turn?.square) ? [LOSING, "×"] : is(turn?.missed) ? [WINNING, "★"] : [whole, mark];
  }
  if (match.has(square)) {
    return pointed && covers(pointed, square)
      ? [POINTED, mark || (is(pointed) ? "+" : "")]
      : [whole, mark];
  }
  const last = match.turns.at(-1)!;
  return row < last.before[column] ? [JUST_EATEN, is(last.square) ? "×" : ""] : [undefined, "·"];
}

/** Draws the square at `place` in `grid` as a `tile`, if it has one, and its `mark`. */
function drawSquare(
  canvas: Canvas,
  grid: Grid,
  place: Point,
  tile: Tile | undefined,
  mark: string,
): void {
  const middle = middleOf(grid, place);
  if (!tile) return void canvas.write(middle.x, middle.y, mark, THEME.border);
  const { x, y, width, height } = cellArea(grid, place);
  const gap = height > 1 ? 1 : 0;
  if (!canvas.color) {
    for (let line = y + gap; line < y + height; line++) {
      canvas.write(x, line, tile.fill.repeat(width - gap));
    }
  } else if (gap === 0) { // tiles that touch are told apart like those of a chessboard
    canvas.paint({ x, y, width, height }, (place.x + place.y) % 2 === 0 ? tile.face : tile.shade);
  } else {
    canvas.paint({ x, y: y + 0.5, width: width - gap, height: height - 0.5 }, tile.face);
    if (height > 2) {
      canvas.paint({ x, y: y + height - 0.5, width: width - gap, height: 0.5 }, tile.shade);
    }
  }
  const color = tile === JUST_EATEN ? THEME.text.color : gray(0);
  canvas.write(middle.x, middle.y, mark, { color, bold: true, inverse: !canvas.color });
}

/** Returns the character in the middle of the tile at `place` in `grid`. */
function middleOf(grid: Grid, place: Point): Point {
  const { x, y, width, height } = cellArea(grid, place);
  return { x: x + (width - 1 >> 1), y: y + (height >> 1) };
}
