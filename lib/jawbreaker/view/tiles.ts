/** Drawing the items of a board. */

import type { Canvas } from "../../terminal/canvas.ts";
import type { Area, Point } from "../../terminal/geometry.ts";
import { cellArea, type Grid } from "../../terminal/grid.ts";
import { type Color, cube, type Style } from "../../terminal/style.ts";
import { THEME } from "../../terminal/widgets.ts";
import { type Board, type Cell, EMPTY, LIMITS } from "../board.ts";
import { type Animation, indexOf } from "./animation.ts";
import { type TileStyle, tileStylesOf } from "./palette.ts";

/*
 * A tile has a gap on its right and below, which is filled in towards a neighbour of the same
 * colour, so that a set reads as one shape. Here is a set of three, with # for the face:
 *
 *     #●###●#     #####     ###▕
 *     ###▀▀▀▀     ##        #▕‾‾
 *     #●#         ▀▀        ‾‾
 *     ▀▀▀
 *
 * Tiles two rows high or more (left) have a shape and a darker lower edge. Smaller ones are easier
 * to read plain, so they have a shape only if `needsShapes`. In those one row high (right), the
 * gaps are thin lines.
 */
const HALF = 0.5;
/** The face of a lit tile, where there is no colour. */
const SHADE = "░";
const WHITE = cube(5, 5, 5);

/** A board and what is going on over it. */
export interface Scene {
  readonly board: Board;
  readonly pointer?: Point;
  /** The set under the pointer. */
  readonly pointed: readonly Cell[];
  /** The set that the solver or a replay would take next. */
  readonly hinted: readonly Cell[];
  readonly animation?: Animation;
}

/** One item, ready to draw. */
interface Tile extends Area {
  readonly color: number;
  readonly style: TileStyle;
  readonly face: Color;
  readonly isLit: boolean;
  /** The shape to show on its face, if any. */
  readonly shape?: string;
}

/** Whether a tile is joined to the one on its right, the one below, and the one between those. */
interface Joins {
  readonly right: boolean;
  readonly below: boolean;
  readonly corner: boolean;
}

/** Draws `scene` in the cells of `grid` on `canvas`. */
export function drawScene(canvas: Canvas, grid: Grid, scene: Scene): void {
  const { board: { columns }, pointer } = scene;
  const tiles = placeTiles(grid, scene, grid.cell.height >= 2 || needsShapes(canvas, scene.board));
  const draw = grid.cell.height > 1 ? drawTile : drawSmallTile;
  tiles.forEach((tile, i) => {
    if (!tile) return;
    const joins = (across: number, down: number): boolean => {
      const other = tiles[i + down * columns + across];
      return other?.color === tile.color && other.x === tile.x + across * tile.width &&
        other.y === tile.y + down * tile.height;
    };
    draw(canvas, tile, { right: joins(1, 0), below: joins(0, 1), corner: joins(1, 1) });
  });
  if (pointer) drawPointer(canvas, cellArea(grid, pointer), tiles[pointer.y * columns + pointer.x]);
}

/** Tells whether shades alone cannot tell the colours of `board` apart on `canvas`. */
export function needsShapes(canvas: Canvas, board: Board): boolean {
  return !canvas.color || board.symbols.length > LIMITS.colors[1];
}

/** Returns the tile, if any, of each cell of `scene`, where it is now in `grid`. */
function placeTiles(grid: Grid, scene: Scene, withShapes: boolean): (Tile | undefined)[] {
  const { board, animation } = scene;
  const styles = tileStylesOf(board);
  const [pointed, hinted] = [scene.pointed, scene.hinted].map((set) =>
    new Set(set.map((cell) => indexOf(board, cell)))
  );
  const step = grid.cell.height > 1 ? HALF : 1;
  return [...board.cells].map((color, i) => {
    if (color === EMPTY) return undefined;
    const offset = animation?.offsetOf(i);
    const area = cellArea(grid, {
      x: i % board.columns + (offset?.x ?? 0),
      y: Math.floor(i / board.columns) + (offset?.y ?? 0),
    });
    const x = Math.round(area.x);
    const y = step * Math.round(area.y / step);
    const style = styles[color - 1];
    const face = hinted.has(i) ? WHITE : pointed.has(i) ? style.lit : style.face;
    const { width, height } = area;
    const shape = withShapes ? style.shape : undefined;
    return { x, y, width, height, color, style, face, isLit: face !== style.face, shape };
  });
}

/** Draws `tile`, more than one row high, with gaps except towards the tiles that it `joins`. */
function drawTile(canvas: Canvas, tile: Tile, { right, below, corner }: Joins): void {
  const { x, y, height, face, style, shape } = tile;
  const width = right ? tile.width : tile.width - 1;
  const joined = !below ? 0 : corner ? width : tile.width - 1;
  if (canvas.color || !tile.isLit) {
    canvas.paint({ x, y, width, height: height - HALF }, face);
    const edge = { x: x + joined, y: y + height - 1, width: width - joined, height: HALF };
    if (shape) canvas.paint(edge, style.edge);
    canvas.paint({ x, y: y + height - HALF, width: joined, height: HALF }, face);
  } else {
    for (let row = 0; row < height; row++) {
      canvas.write(x, Math.floor(y) + row, SHADE.repeat(row < height - 1 ? width : joined));
    }
  }
  const middle = middleOf(tile);
  if (shape) canvas.write(middle.x, middle.y, shape, inkOf(canvas, tile));
}

/** Draws `tile`, one row high, with a line on each side where it `joins` nothing. */
function drawSmallTile(canvas: Canvas, tile: Tile, { right, below }: Joins): void {
  const { x, y, width, shape = " " } = tile;
  const text = `${width > 2 ? " " : ""}${shape}${right ? " " : "▕"}`.slice(0, width);
  const { color, background, inverse } = inkOf(canvas, tile);
  canvas.write(x, y, text, { color, background, inverse, underline: width > 1 && !below });
}

/** Marks the pointer's cell, which covers `area`. Its `tile`, if it has one, may be on its way. */
function drawPointer(canvas: Canvas, area: Area, tile?: Tile): void {
  const { x, y, width, height } = tile ?? area;
  const middle = middleOf(tile ?? area);
  const ink = { ...(tile ? inkOf(canvas, tile) : THEME.strong), bold: true };
  if (tile && !tile.shape && height > 1) {
    canvas.paint({ x: x - 1, y: y - HALF, width: width + 1, height: height + HALF }, WHITE);
    canvas.paint({ x, y, width: width - 1, height: height - HALF }, tile.style.face);
  } else if (width > 2) {
    canvas.write(middle.x - 1, middle.y, `[${tile?.shape ?? " "}]`, ink);
  } else if (width === 2) {
    canvas.write(x, y, tile?.shape ? `${tile.shape}‹` : "[]", ink);
  } else {
    canvas.write(x, y, tile?.shape ?? "+", { ...ink, underline: true });
  }
}

/** Returns the style of text on the face of a tile, on a `canvas` that may have no colour. */
function inkOf(canvas: Canvas, { style, face, isLit, height }: Tile): Style {
  if (canvas.color) return { color: style.ink, background: face };
  return { inverse: height > 1 ? !isLit : isLit };
}

/** Returns where the shape goes in a cell that covers `area`. */
export function middleOf({ x, y, width, height }: Area): Point {
  return { x: x + ((width - 1) >> 1), y: Math.floor(y + (height - 1) / 2) };
}
