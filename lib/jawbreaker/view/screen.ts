/** Drawing the game's screen. */

import { formatCount } from "../../common/format.ts";
import type { Canvas } from "../../terminal/canvas.ts";
import type { Area } from "../../terminal/geometry.ts";
import { cellArea, type Grid } from "../../terminal/grid.ts";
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
import type { Match } from "../match.ts";
import { evaluate } from "../rules.ts";
import {
  chooseLayout,
  type Layout,
  MARGIN,
  PANEL_ROOM,
  PREVIEW_GAP,
  smallestWindow,
} from "./layout.ts";
import {
  type Ending,
  ENDING_HEIGHT,
  endingHeader,
  endingKeys,
  endingPanel,
  matchHeader,
  matchPanel,
} from "./panel.ts";
import { KEYS, pointingStatus } from "./status.ts";
import { drawScene, middleOf, type Scene } from "./tiles.ts";

/** The background of the board. */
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

/** Draws `view` and any `dialog` on `canvas`, and returns where the cells are, if they fit. */
export function drawScreen(canvas: Canvas, view: View, dialog?: readonly Line[]): Grid | undefined {
  const { match, best } = view;
  const panel = matchPanel(match, best);
  const layout = chooseLayout(canvas, match.setup, Math.max(panel.length, ENDING_HEIGHT + 2));
  if (layout) {
    drawBoard(canvas, layout, view);
    if (!dialog) drawFooter(canvas, layout, view);
    drawFigures(canvas, layout, dialog ? { ...view, ending: undefined } : view, panel);
    if (!dialog) drawPoints(canvas, layout.grid, view);
  } else if (!dialog) {
    drawTooSmall(canvas, smallestWindow(match.setup), [["m", "menu"], ["q", "quit"]]);
  }
  if (dialog) drawDialog(canvas, dialog, layout?.grid);
  return layout?.grid;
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
