/** Laying out and drawing the game's screen. */

import { formatCount } from "../../common/format.ts";
import type { Canvas } from "../../terminal/canvas.ts";
import { type Area, centered } from "../../terminal/geometry.ts";
import { cellArea, fitGrid, type Grid } from "../../terminal/grid.ts";
import { gray } from "../../terminal/style.ts";
import {
  drawCentered,
  drawDialog,
  drawFrame,
  drawLine,
  drawTooSmall,
  keyLine,
  type Line,
  THEME,
} from "../../terminal/widgets.ts";
import type { Board } from "../board.ts";
import type { Match } from "../match.ts";
import { evaluate } from "../rules.ts";
import {
  type Ending,
  ENDING_HEIGHT,
  endingHeader,
  endingKeys,
  endingPanel,
  matchHeader,
  matchPanel,
  PANEL_WIDTH,
} from "./panel.ts";
import { KEYS, pointingStatus } from "./status.ts";
import { drawScene, middleOf, needsShapes, type Scene } from "./tiles.ts";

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
const MARGIN = 2;
/** The columns that the panel takes, with the box that an end screen has. */
const PANEL_ROOM = PANEL_WIDTH + 4;
/** The columns between the next column and the board. */
const PREVIEW_GAP = 2;
const MIN_WINDOW_WIDTH = 40;
const MAX_CELL_HEIGHT = 10;
/** Cells this large never grow at the cost of the panel, the frame or the status line. */
const AMPLE_CELL = { width: 6, height: 3 } as const;
const FRAME_AND_STATUS = 3;
/** A cell one row high with room to spare for its shape. */
const WIDE_CELL = { width: 3, height: 1 } as const;
const WELL = gray(2);
const POINTS_LABEL = { ...THEME.accent, background: gray(0) } as const;

/** Everything that the screen shows of a match. */
export interface View {
  readonly match: Match;
  readonly scene: Scene;
  /** The best score, or what to say in its place. */
  readonly best: string;
  /** What the player needs to be told, if anything. */
  readonly status?: Line;
  /** Given while the end screen is open. */
  readonly ending?: Ending;
}

/** Where the parts of the screen go. */
interface Layout {
  readonly grid: Grid;
  readonly hasPanel: boolean;
  readonly hasStatusRow: boolean;
  readonly hasFrame: boolean;
}

/** Draws `view` and any `dialog` on `canvas`, and returns where the cells are, if they fit. */
export function drawScreen(canvas: Canvas, view: View, dialog?: readonly Line[]): Grid | undefined {
  const { match, best, scene: { board } } = view;
  const panel = matchPanel(match, best);
  const hasPreview = match.setup.rules.refill ?? false;
  const withHeader = layOut(canvas, board, hasPreview, false);
  const isPanelShort = Math.max(panel.length, ENDING_HEIGHT + 2) <= canvas.height - 2;
  const withPanel = isPanelShort ? layOut(canvas, board, hasPreview, true) : undefined;
  const merit = (layout?: Layout): number =>
    Math.min(layout?.grid.cell.width ?? 0, AMPLE_CELL.width);
  const layout = merit(withPanel) >= merit(withHeader) ? withPanel : withHeader;
  if (layout) {
    drawBoard(canvas, layout, view);
    if (!dialog) drawFooter(canvas, layout, view);
    drawFigures(canvas, layout, dialog ? { ...view, ending: undefined } : view, panel);
    if (!dialog) drawPoints(canvas, layout.grid, view);
  } else if (!dialog) {
    const width = board.columns + MARGIN + (hasPreview ? 1 + PREVIEW_GAP : MARGIN);
    const needed = { width: Math.max(MIN_WINDOW_WIDTH, width), height: board.rows + 2 };
    drawTooSmall(canvas, needed, [["m", "menu"], ["q", "quit"]]);
  }
  if (dialog) drawDialog(canvas, dialog, layout?.grid);
  return layout?.grid;
}

/** Fits `board` on `canvas`, with or without a next column and a panel, if it can. */
function layOut(
  canvas: Canvas,
  board: Board,
  hasPreview: boolean,
  hasPanel: boolean,
): Layout | undefined {
  const previewCells = hasPreview ? 1 : 0;
  const top = hasPanel ? 0 : 1;
  const left = hasPreview ? PREVIEW_GAP : MARGIN;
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

/** Draws the board of `view` in its well, and the next column to the left of it. */
function drawBoard(canvas: Canvas, { grid, hasFrame }: Layout, { match, scene }: View): void {
  const well: Area = { ...grid, x: grid.x - 1, width: grid.width + 1 };
  canvas.fill(well, { background: WELL });
  if (hasFrame) drawFrame(canvas, well);
  const column = match.game.nextColumn;
  if (column.length > 0) {
    const { rows } = scene.board;
    const cells = new Uint8Array(rows).map((_, y) => column[rows - 1 - y] ?? 0);
    const strip = { ...grid, x: grid.x - PREVIEW_GAP - grid.cell.width };
    const board = { ...scene.board, columns: 1, cells };
    drawScene(canvas, strip, { board, pointed: [], hinted: [] });
    const top = cellArea(strip, { x: 0, y: rows - column.length });
    const x = Math.min(top.x, grid.x - PREVIEW_GAP - "next".length);
    canvas.write(Math.max(0, x), Math.floor(top.y) - 1, "next", THEME.muted);
  }
  drawScene(canvas, grid, scene);
}

/** Draws the figures of `view`, or its end screen, as `panel` or in the header. */
function drawFigures(canvas: Canvas, layout: Layout, view: View, panel: readonly Line[]): void {
  const { match, best, ending } = view;
  const { grid, hasPanel, hasFrame } = layout;
  if (!hasPanel) {
    const header = ending ? endingHeader(match, ending) : matchHeader(match, best);
    return drawCentered(canvas, grid.y - (hasFrame ? 2 : 1), header);
  }
  const x = grid.x + grid.width + MARGIN + 2;
  const lines = ending ? endingPanel(match, ending) : panel;
  const height = ending ? ENDING_HEIGHT : lines.length;
  const y = Math.max(ending ? 1 : 0, Math.min(grid.y, (canvas.height - 2 - height) >> 1));
  if (ending) {
    canvas.fill({ x: x - 2, y: y - 1, width: PANEL_ROOM, height: height + 2 }, THEME.dialog);
    drawFrame(canvas, { x: x - 1, y, width: PANEL_ROOM - 2, height });
  }
  lines.forEach((line, i) => drawLine(canvas, x, y + i, line));
}

/** Draws the status of `view` and the keys. */
function drawFooter(canvas: Canvas, { hasPanel, hasStatusRow }: Layout, view: View): void {
  const { match, scene, status, ending } = view;
  const keys = keyLine(ending && !hasPanel ? endingKeys(ending) : KEYS, canvas.width);
  if (hasStatusRow) {
    drawCentered(canvas, canvas.height - 2, status ?? pointingStatus(match, scene.pointed));
  }
  drawCentered(canvas, canvas.height - 1, hasStatusRow ? keys : status ?? keys);
}

/** Writes what the set under the pointer would score, just above the pointer and to its right. */
function drawPoints(canvas: Canvas, grid: Grid, { match, scene }: View): void {
  const { smallestSet, setScore } = match.setup.rules;
  if (!scene.pointer || scene.animation || scene.pointed.length < smallestSet) return;
  const text = ` +${formatCount(evaluate(setScore, scene.pointed.length))} `;
  const middle = middleOf(cellArea(grid, scene.pointer));
  const x = Math.min(middle.x + 2, grid.x + grid.width + MARGIN - text.length);
  const y = middle.y > grid.y ? middle.y - 1 : middle.y + 1;
  canvas.write(x, y, text, { ...POINTS_LABEL, inverse: !canvas.color && grid.cell.height === 1 });
}
