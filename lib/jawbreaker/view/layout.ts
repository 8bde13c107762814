/** Where the parts of the game's screen go. */

import type { Canvas } from "../../terminal/canvas.ts";
import { centered, type Size } from "../../terminal/geometry.ts";
import { fitGrid, type Grid } from "../../terminal/grid.ts";
import type { Setup } from "../setup.ts";
import { PANEL_WIDTH } from "./panel.ts";
import { needsShapes } from "./tiles.ts";

/*
 * The board gets the largest cells that leave a row for the keys. Its figures go in a panel, or in
 * a header where that makes the cells larger. Rows to spare go to the status line and then to a
 * frame. With no row of its own, a status that has news takes the place of the keys.
 *
 *     next ╭───────╮  panel            header
 *        ▲ │ board │                  ╭───────╮
 *        ● ╰───────╯                  │ board │
 *            status                   ╰───────╯
 *             keys                   status, keys
 */
/** The columns on each side of the board, for the frame and a space. */
export const MARGIN = 2;
/** The columns that the panel takes, with the box that an end screen has. */
export const PANEL_ROOM = PANEL_WIDTH + 4;
/** The columns between the next column and the board. */
export const PREVIEW_GAP = 2;
const MIN_WINDOW_WIDTH = 40;
const MAX_CELL_HEIGHT = 10;
/** Cells this large never grow at the cost of the panel, the frame or the status line. */
const AMPLE_CELL = { width: 6, height: 3 } as const;
const FRAME_AND_STATUS = 3;
/** A cell one row high with room to spare for its shape. */
const WIDE_CELL = { width: 3, height: 1 } as const;

/** The place of the board, and which parts there is room for around it. */
export interface Layout {
  readonly grid: Grid;
  readonly hasPanel: boolean;
  readonly hasStatusRow: boolean;
  readonly hasFrame: boolean;
}

/** Returns the best layout, if any, of `setup` on `canvas`. A panel needs `panelHeight` rows. */
export function chooseLayout(
  canvas: Canvas,
  setup: Setup,
  panelHeight: number,
): Layout | undefined {
  const withHeader = layOut(canvas, setup, false);
  const withPanel = panelHeight <= canvas.height - 2 ? layOut(canvas, setup, true) : undefined;
  const merit = (layout?: Layout): number =>
    Math.min(layout?.grid.cell.width ?? 0, AMPLE_CELL.width);
  return merit(withPanel) >= merit(withHeader) ? withPanel : withHeader;
}

/** Returns the smallest window in which a setup has a layout. */
export function smallestWindow({ board, rules }: Setup): Size {
  const width = board.columns + MARGIN + (rules.refill ? 1 + PREVIEW_GAP : MARGIN);
  return { width: Math.max(MIN_WINDOW_WIDTH, width), height: board.rows + 2 };
}

/** Fits the board of a setup on `canvas`, with or without a panel, if it can. */
function layOut(
  canvas: Canvas,
  { board, rules }: Setup,
  hasPanel: boolean,
): Layout | undefined {
  const previewCells = rules.refill ? 1 : 0;
  const top = hasPanel ? 0 : 1;
  const left = rules.refill ? PREVIEW_GAP : MARGIN;
  const width = canvas.width - left - MARGIN - (hasPanel ? PANEL_ROOM : 0);
  const height = canvas.height - top - 1;
  const cells = { width: board.columns, height: board.rows };
  const all = { width: cells.width + previewCells, height: cells.height };
  // Cells that end in half a row are not used where each must have a row for its shape.
  const step = needsShapes(canvas, board) ? 1 : 0.5;
  const fit = (height: number): Grid | undefined => {
    const room = { x: left, y: top, width, height };
    const grid = fitGrid(all, room, MAX_CELL_HEIGHT, step);
    if (step < 1 || grid?.cell.width !== 2 || all.width * WIDE_CELL.width > width) return grid;
    const size = { width: all.width * WIDE_CELL.width, height: grid.height };
    return { ...grid, ...centered(size, room), cell: WIDE_CELL };
  };
  const framed = fit(height - FRAME_AND_STATUS);
  const fitted = framed && framed.cell.height >= AMPLE_CELL.height ? framed : fit(height);
  if (!fitted || canvas.width < MIN_WINDOW_WIDTH) return undefined;
  const spare = height - fitted.height;
  const inset = previewCells * fitted.cell.width;
  const y = top + (Math.max(0, spare - 1) >> 1);
  const grid = { ...fitted, cells, x: fitted.x + inset, y, width: fitted.width - inset };
  return { grid, hasPanel, hasStatusRow: spare >= 1, hasFrame: spare >= FRAME_AND_STATUS };
}
