/** The screen of `chomp --play`. */

import type { Canvas } from "../../terminal/canvas.ts";
import type { Point } from "../../terminal/geometry.ts";
import { cellArea, fitGrid, type Grid, point } from "../../terminal/grid.ts";
import type { Input } from "../../terminal/input.ts";
import type { App, Host } from "../../terminal/session.ts";
import { cube, gray, type Style } from "../../terminal/style.ts";
import {
  drawCentered,
  drawTooSmall,
  type KeyHelp,
  keyLine,
  THEME,
} from "../../terminal/widgets.ts";
import { Match, type Player } from "./match.ts";
import { covers, isPoison, type Position, type Square } from "../position.ts";
import type { Solver } from "../solver.ts";

/** How a square is drawn. Each kind has its own character, so none depends on colour. */
const TILES = {
  chocolate: { fill: "█", style: { color: cube(2, 1, 0) } },
  poison: { fill: "▓", style: { color: cube(1, 4, 0) } },
  bitten: { fill: "▒", style: { color: cube(5, 3, 0) } },
  reply: { fill: "░", style: { color: cube(1, 2, 4) } },
  gone: { fill: " ", style: { color: gray(7) } },
} as const satisfies Record<string, { fill: string; style: Style }>;

const KEYS: readonly KeyHelp[] = [
  ["q", "quit"],
  ["Enter", "bite"],
  ["t", "hint"],
  ["u", "undo"],
  ["n", "new game"],
  ["s", "swap who starts"],
];

const ROWS_ABOVE = 2;
const ROWS_BELOW = 3;
const TALLEST_CELL = 4;

/** A person playing the machine with mouse and keyboard. */
export class ChompScreen implements App {
  readonly #host: Host;
  readonly #solver: Solver;
  readonly #board: Position;
  #first: Player;
  #match: Match;
  #pointer: Point;
  #hint?: string;
  #grid?: Grid;

  /** Starts a game in `host` on `board`, which `solver` has tabulated, with `first` to move. */
  constructor(host: Host, solver: Solver, board: Position, first: Player) {
    this.#host = host;
    this.#solver = solver;
    this.#board = board;
    this.#first = first;
    this.#match = new Match(solver, board, first);
    this.#pointer = { x: board.lastIndexOf(board[0]), y: 0 };
  }

  /** See `App`. */
  draw(canvas: Canvas): void {
    const cells = { width: this.#board.findLastIndex(Boolean) + 1, height: this.#board[0] };
    const margin = ROWS_ABOVE + ROWS_BELOW;
    const room = { x: 0, y: ROWS_ABOVE, width: canvas.width, height: canvas.height - margin };
    this.#grid = fitGrid(cells, room, TALLEST_CELL);
    if (!this.#grid) return drawTooSmall(canvas, { ...cells, height: cells.height + margin });
    for (let y = 0; y < cells.height; y++) {
      for (let x = 0; x < cells.width; x++) this.#drawSquare(canvas, this.#grid, { x, y });
    }
    const rule = "  whoever takes the poison, P, loses";
    drawCentered(canvas, 0, [["CHOMP", THEME.accent], [rule, THEME.muted]]);
    drawCentered(canvas, canvas.height - 2, [[this.#hint ?? this.#status(), THEME.strong]]);
    drawCentered(canvas, canvas.height - 1, keyLine(KEYS, canvas.width));
  }

  /** See `App`. */
  handle(input: Input): void {
    const key = input.kind === "key" ? input.key : undefined;
    if (key === "q") return this.#host.quit();
    if (!this.#grid) return;
    this.#hint = undefined;
    if (key === "s") this.#first = this.#first === "you" ? "machine" : "you";
    if (key === "s" || key === "n") this.#match = new Match(this.#solver, this.#board, this.#first);
    if (key === "u") this.#match.undo();
    if (key === "t" && !this.#match.loser) this.#showHint();
    const pointing = point(input, this.#pointer, this.#grid);
    if (pointing) this.#pointer = pointing.pointer;
    if (pointing?.picks) this.#match.take(this.#squareAt(this.#pointer));
  }

  /** Moves the pointer to the best bite, and says what that is worth. */
  #showHint(): void {
    const { row, column } = this.#match.bestBite();
    this.#pointer = { x: column, y: this.#board[0] - 1 - row };
    this.#hint = this.#match.canWin()
      ? "This bite wins."
      : "No bite wins. This one plays for time.";
  }

  /** Returns the sentence that says how the game stands. */
  #status(): string {
    const { loser, turns } = this.#match;
    if (loser === "you") return "You took the poison. The machine wins.";
    if (loser === "machine") return "The machine took the poison. You win!";
    return turns.length > 0 ? "The machine took ░. Your turn." : "You start. Point at a square.";
  }

  /** Draws the square at `place` in `grid`, leaving a gap at its right and below if there is room. */
  #drawSquare(canvas: Canvas, grid: Grid, place: Point): void {
    const { x, y, width, height } = cellArea(grid, place);
    const square = this.#squareAt(place);
    const { fill, style } = TILES[this.#kindOf(square)];
    const inner = {
      width: Math.max(1, width - (height > 1 ? 2 : 0)),
      height: Math.max(1, height - 1),
    };
    for (let row = 0; row < inner.height; row++) {
      canvas.write(x, y + row, fill.repeat(inner.width), style);
    }
    const isPointed = place.x === this.#pointer.x && place.y === this.#pointer.y;
    const label = isPoison(square) && this.#match.has(square) ? "P" : isPointed ? "+" : "";
    const middle = { x: x + (inner.width - 1 >> 1), y: y + (inner.height - 1 >> 1) };
    canvas.write(middle.x, middle.y, label, { ...style, inverse: true, bold: true });
  }

  /** Tells how `square` is drawn. */
  #kindOf(square: Square): keyof typeof TILES {
    if (this.#match.has(square)) {
      const pointed = this.#squareAt(this.#pointer);
      if (covers(pointed, square)) return "bitten";
      return isPoison(square) ? "poison" : "chocolate";
    }
    const last = this.#match.turns.at(-1);
    return last?.player === "machine" && square.row < last.before[square.column] ? "reply" : "gone";
  }

  /** Returns the square at `place`, which is counted from the top. */
  #squareAt({ x, y }: Point): Square {
    return { row: this.#board[0] - 1 - y, column: x };
  }
}
