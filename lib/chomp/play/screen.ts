/** Where everything goes on the screen of `chomp --play`. */

import type { Canvas } from "../../terminal/canvas.ts";
import type { Area } from "../../terminal/geometry.ts";
import { fitGrid, type Grid } from "../../terminal/grid.ts";
import {
  drawCentered,
  drawLine,
  drawTooSmall,
  keyLine,
  type Line,
  THEME,
} from "../../terminal/widgets.ts";
import { formatSquare } from "../notation.ts";
import type { Match } from "./match.ts";
import { keysOf, moveLines, opponentLine, positionText, type Scene, statusLines } from "./text.ts";
import { drawBoard } from "./tiles.ts";

const TALLEST_CELL = 7;
const LEFT_COLUMNS = 4; // the row numbers and the frame
const TEXT_ROWS = 3; // the status and the keys
const PANEL_WIDTH = 24;
const PANEL_GAP = 3; // the frame, and a margin
const PANEL_HEIGHT = 17; // at least, if the window has room
const POSITION_ROWS = 3;

/** Draws `scene`, and returns where the squares are, or nothing if the window is too small. */
export function drawScreen(canvas: Canvas, scene: Scene): Grid | undefined {
  const { match } = scene;
  const { board } = match.setup;
  const cells = { width: board.findLastIndex(Boolean) + 1, height: board[0] };
  const fit = (right: number): Grid | undefined => {
    const size = {
      width: canvas.width - LEFT_COLUMNS - right,
      height: canvas.height - TEXT_ROWS - 2,
    };
    return fitGrid(cells, { x: LEFT_COLUMNS, y: 1, ...size }, TALLEST_CELL);
  };
  const [alone, beside] = [fit(1), fit(PANEL_GAP + PANEL_WIDTH)];
  if (!alone) {
    const needed = { width: cells.width + LEFT_COLUMNS + 1, height: cells.height + TEXT_ROWS + 2 };
    return void drawTooSmall(canvas, needed);
  }
  // The panel gives way only if it would squeeze the squares to one character each.
  const grid = beside && (beside.cell.width > 1 || alone.cell.width === 1) ? beside : alone;
  drawBoard(canvas, grid, scene);
  const height = Math.min(Math.max(grid.height + 2, PANEL_HEIGHT), canvas.height - TEXT_ROWS);
  const y = Math.min(grid.y - 1, (canvas.height - TEXT_ROWS - height) >> 1);
  if (grid === beside) {
    drawPanel(canvas, { x: grid.x + grid.width + PANEL_GAP, y, width: PANEL_WIDTH, height }, match);
  } else drawHeader(canvas, grid, match);
  const lines = [...statusLines(scene), keyLine(keysOf(match), canvas.width)];
  const top = Math.min(
    Math.max(y + height, grid.y + grid.height + 1) + 1,
    canvas.height - TEXT_ROWS,
  );
  lines.forEach((line, i) => drawCentered(canvas, top + i, line));
  return grid;
}

/** Draws the title, the position and as many of the latest moves of `match` as fit in `area`. */
function drawPanel(canvas: Canvas, { x, y, width, height }: Area, match: Match): void {
  const position = wrap(positionText(match), width, POSITION_ROWS);
  const number = match.losingTurn ? match.turns.indexOf(match.losingTurn) + 1 : 1;
  const lines: Line[] = [
    [["C H O M P", THEME.accent]],
    [],
    opponentLine(match),
    [],
    [[match.isOver ? `Position before move ${number}` : "Position", THEME.muted]],
    ...position.map((text): Line => [[text, THEME.strong]]),
    [],
    [["Moves, as row,column", THEME.muted]],
  ];
  const moves = moveLines(match);
  lines.push(...moves.slice(Math.max(0, lines.length + moves.length - height)));
  lines.slice(0, height).forEach((line, i) => drawLine(canvas, x, y + i, line));
}

/** Draws the position of `match` on the frame above `grid`, and above that the latest moves. */
function drawHeader(canvas: Canvas, { x, y, width }: Grid, match: Match): void {
  canvas.write(x, y - 1, wrap(positionText(match), width, 1)[0], THEME.strong);
  const moves = match.turns.map(({ square }) => formatSquare(square));
  while (`Moves  ${moves.join("  ")}`.length > width && moves.length > 1) moves.shift();
  drawLine(canvas, x, y - 2, [["Moves  ", THEME.muted], [moves.join("  "), THEME.text]]);
}

/** Breaks `text` into at most `count` lines of `width`, with an ellipsis if some is left out. */
function wrap(text: string, width: number, count: number): string[] {
  const shown = text.length > width * count ? `${text.slice(0, width * count - 1)}…` : text;
  return shown.match(new RegExp(`.{1,${width}}`, "g"))!;
}
