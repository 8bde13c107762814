/** Drawing the items of a board. */

import type { Canvas } from "../../terminal/canvas.ts";
import type { Area, Point } from "../../terminal/geometry.ts";
import { cellArea, type Grid } from "../../terminal/grid.ts";
import { cube, type Style } from "../../terminal/style.ts";
import { THEME } from "../../terminal/widgets.ts";
import { type Board, type Cell, EMPTY } from "../board.ts";
import { indexOf, type Motion } from "./motion.ts";
import { type Flavor, flavorsOf } from "./palette.ts";

/*
 * A cell two rows high or more holds a tile: a face with the shape on it, a half row of edge below,
 * and a gap on the right. The edge and the gap are filled in towards a neighbour of the same
 * colour, so that a set reads as one piece. Here are three cells of 4 by 2, with # for the face:
 *
 *     #●###●#
 *     ###▀▀▀▀
 *     #●#
 *     ▀▀▀
 *
 * A cell one row high holds only the shape.
 */
const EDGE = "▀";
const WHITE = cube(5, 5, 5);

/** A board and what is going on over it. */
export interface Scene {
  readonly board: Board;
  readonly pointer?: Point;
  /** The set under the pointer. */
  readonly pointed: readonly Cell[];
  /** The set that the solver suggests. */
  readonly hinted: readonly Cell[];
  readonly motion?: Motion;
}

/** One item, ready to draw. */
interface Tile extends Area {
  readonly color: number;
  readonly flavor: Flavor;
  readonly isLit: boolean;
}

/** Draws `scene` in the cells of `grid` on `canvas`. */
export function drawScene(canvas: Canvas, grid: Grid, scene: Scene): void {
  const { board: { columns }, pointer } = scene;
  const tiles = placeTiles(grid, scene);
  tiles.forEach((tile, i) => {
    if (!tile) return;
    if (tile.height === 1) return drawShape(canvas, tile);
    const joins = (across: number, down: number): boolean => {
      const other = tiles[i + down * columns + across];
      return other?.color === tile.color && other.x === tile.x + across * tile.width &&
        other.y === tile.y + down * tile.height;
    };
    drawTile(canvas, tile, joins(1, 0), joins(0, 1), joins(1, 1));
  });
  if (pointer) drawPointer(canvas, cellArea(grid, pointer), tiles[pointer.y * columns + pointer.x]);
}

/** Returns the tile, if any, of each cell of the `scene`, where it is now in `grid`. */
function placeTiles(grid: Grid, { board, pointed, hinted, motion }: Scene): (Tile | undefined)[] {
  const flavors = flavorsOf(board);
  const [isPointed, isHinted] = [pointed, hinted].map((set) =>
    new Set(set.map((cell) => indexOf(board, cell)))
  );
  return Array.from(board.cells, (color, i) => {
    if (color === EMPTY) return undefined;
    const offset = motion?.offsetOf(i);
    const { x, y, width, height } = cellArea(grid, {
      x: i % board.columns + (offset?.x ?? 0),
      y: Math.floor(i / board.columns) + (offset?.y ?? 0),
    });
    const flavor = isHinted.has(i) ? { ...flavors[color - 1], lit: WHITE } : flavors[color - 1];
    const isLit = isHinted.has(i) || isPointed.has(i);
    return { x: Math.round(x), y: Math.round(y), width, height, color, flavor, isLit };
  });
}

/** Returns the style of the face of `tile` on `canvas`, which may have no colour. */
function faceOf(canvas: Canvas, { flavor, isLit, height }: Tile): Style {
  if (!canvas.color) return { inverse: isLit };
  if (isLit) return { color: flavor.ink, background: flavor.lit };
  return height === 1 ? { color: flavor.face } : { color: flavor.ink, background: flavor.face };
}

/** Draws a `tile` that is one row high. */
function drawShape(canvas: Canvas, tile: Tile): void {
  canvas.write(tile.x, tile.y, tile.flavor.shape.padEnd(tile.width), faceOf(canvas, tile));
}

/** Draws `tile`, joined or not to the ones on its `right`, `below` it, and in the `corner`. */
function drawTile(
  canvas: Canvas,
  tile: Tile,
  right: boolean,
  below: boolean,
  corner: boolean,
): void {
  const face = faceOf(canvas, tile);
  const { x, y } = tile;
  const width = right ? tile.width : tile.width - 1;
  const bottom = y + tile.height - 1;
  const joined = !below ? 0 : corner ? width : tile.width - 1;
  canvas.fill({ x, y, width, height: tile.height - 1 }, face);
  canvas.write(x, bottom, " ".repeat(joined), face);
  if (canvas.color) {
    canvas.write(x + joined, bottom, EDGE.repeat(width - joined), { color: tile.flavor.edge });
  }
  const middle = middleOf(tile);
  canvas.write(middle.x, middle.y, tile.flavor.shape, face);
}

/** Marks the pointer's cell, which covers `area`. Its `tile`, if it has one, may be on its way. */
function drawPointer(canvas: Canvas, area: Area, tile?: Tile): void {
  const { x, y } = middleOf(tile ?? area);
  const style = { ...(tile ? faceOf(canvas, tile) : THEME.strong), bold: true };
  if (area.height > 1) {
    canvas.write(x - 1, y, `[${tile?.flavor.shape ?? " "}]`, style);
  } else if (!tile) {
    canvas.write(x, y, "+", style);
  } else if (area.width > 1) {
    canvas.write(x + 1, y, "‹", style);
  } else {
    canvas.write(x, y, tile.flavor.shape, { ...style, inverse: true });
  }
}

/** Returns where the shape goes in a cell that covers `area`. */
function middleOf({ x, y, width, height }: Area): Point {
  return { x: x + ((width - 1) >> 1), y: y + ((height - 1) >> 1) };
}
