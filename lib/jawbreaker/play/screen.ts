/** Laying out and drawing the game's screen. */

import { formatCount } from "../../common/format.ts";
import type { Canvas } from "../../terminal/canvas.ts";
import { type Area, centered, type Size } from "../../terminal/geometry.ts";
import { fitGrid, type Grid } from "../../terminal/grid.ts";
import type { Style } from "../../terminal/style.ts";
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
import type { Match } from "./match.ts";
import { flavorsOf, TITLE } from "./palette.ts";
import { drawScene, type Scene } from "./tiles.ts";
import { KEYS } from "./wording.ts";

/*
 * The figures go in a panel beside the board, or in a header when that makes the cells larger:
 *
 *     ╭───────╮  panel                header
 *     │ board │                      ╭───────╮
 *     ╰───────╯                      │ board │
 *       status                       ╰───────╯
 *        keys                      status, keys
 */
const PANEL_WIDTH = 22;
const PANEL_GAP = 3;
const HEADER_ROWS = 2;
const FOOTER_ROWS = 2;
/** What the frame adds to the board: a line all round, and a margin on the left. */
const FRAME: Size = { width: 3, height: 2 };
const WIDEST_DIALOG = 40;
const TALLEST_CELL = 4;
const BAR_WIDTH = 13;

/** Everything that the screen shows. */
export interface View {
  readonly match: Match;
  readonly scene: Scene;
  /** The best score, or what to say in its place. */
  readonly best: string;
  readonly status: Line;
  readonly dialog?: readonly Line[];
}

/** Draws `view` on `canvas`, and returns where the board's cells are, unless they do not fit. */
export function drawScreen(canvas: Canvas, view: View): Grid | undefined {
  const grid = drawGame(canvas, view);
  if (view.dialog) drawDialog(canvas, view.dialog, grid);
  return grid;
}

/** Draws all of `view` but its dialog, and returns what `drawScreen` does. */
function drawGame(canvas: Canvas, view: View): Grid | undefined {
  const cells = { width: view.scene.board.columns, height: view.scene.board.rows };
  const underHeader = fitGrid(cells, roomFor(canvas, HEADER_ROWS, 0), TALLEST_CELL);
  if (!underHeader || canvas.width < WIDEST_DIALOG) {
    drawTooSmall(canvas, {
      width: Math.max(WIDEST_DIALOG, cells.width + FRAME.width),
      height: cells.height + FRAME.height + HEADER_ROWS + FOOTER_ROWS,
    });
    return undefined;
  }
  const grid = drawPanel(canvas, view, cells, underHeader.cell) ?? underHeader;
  if (grid === underHeader) headerLines(view).forEach((line, i) => drawCentered(canvas, i, line));
  drawFrame(canvas, { ...grid, x: grid.x - 1, width: grid.width + 1 });
  drawScene(canvas, grid, view.scene);
  drawCentered(canvas, canvas.height - 2, view.status);
  drawCentered(canvas, canvas.height - 1, keyLine(KEYS, canvas.width));
  return grid;
}

/**
 * Draws the panel of `view` and returns the grid beside it, if that leaves room for a board of
 * `cells` that are each as large as `cell`. Otherwise it does nothing.
 */
function drawPanel(canvas: Canvas, view: View, cells: Size, cell: Size): Grid | undefined {
  const lines = panelLines(view);
  const room = roomFor(canvas, 0, PANEL_GAP + PANEL_WIDTH);
  const grid = fitGrid(cells, room, TALLEST_CELL);
  const spareRows = canvas.height - FOOTER_ROWS - lines.length;
  if (!grid || grid.cell.width < cell.width || spareRows < 0) return undefined;
  // The panel stands clear of the dialogs, which cover more than a small board does.
  const width = Math.min(room.width, Math.max(grid.width, WIDEST_DIALOG));
  const x = centered({ ...grid, width }, room).x + width + 1 + PANEL_GAP;
  lines.forEach((line, i) => drawLine(canvas, x, Math.min(grid.y, spareRows >> 1) + i, line));
  return grid;
}

/** Returns the room for cells on `canvas`, less some rows `above` and some columns `beside`. */
function roomFor(canvas: Canvas, above: number, beside: number): Area {
  return {
    x: FRAME.width - 1,
    y: above + 1,
    width: canvas.width - FRAME.width - beside,
    height: canvas.height - FRAME.height - above - FOOTER_ROWS,
  };
}

/** Returns the lines of the panel for `view`. */
function panelLines({ match: { game, setup, done }, best }: View): Line[] {
  const { counts } = game;
  const flavors = flavorsOf(setup.board);
  const fullBar = Math.max(...counts, setup.board.cells.length / counts.length);
  const bars = flavors.map(({ shape, face }, i): Line => {
    const length = Math.ceil(BAR_WIDTH * counts[i] / fullBar);
    return [
      [`${shape} ${"━".repeat(length).padEnd(BAR_WIDTH)}`, { color: face }],
      [formatCount(counts[i]).padStart(PANEL_WIDTH - BAR_WIDTH - 2), THEME.text],
    ];
  });
  return [
    TITLE,
    [],
    figure("Score", formatCount(game.score), THEME.accent),
    figure("Best", best),
    [],
    ...bars,
    [],
    figure("Moves", formatCount(done)),
    figure("Rules", setup.rules.name),
    figure("Seed", `${setup.seed ?? "none"}`),
  ];
}

/** Returns a line of the panel with a `label` on the left and a `value` in `style` on the right. */
function figure(label: string, value: string, style: Style = THEME.text): Line {
  return [[label, THEME.muted], [value.padStart(PANEL_WIDTH - label.length), style]];
}

/** Returns the lines of the header for `view`. */
function headerLines({ match: { game, setup }, best }: View): Line[] {
  const { counts } = game;
  return [
    [
      ["Score ", THEME.muted],
      [formatCount(game.score), THEME.accent],
      ["  Best ", THEME.muted],
      [best, THEME.text],
      ["  Seed ", THEME.muted],
      [`${setup.seed ?? "none"}`, THEME.text],
    ],
    flavorsOf(setup.board).flatMap(({ shape, face }, i): Line => [
      [` ${shape} `, { color: face }],
      [formatCount(counts[i]), THEME.text],
    ]),
  ];
}
