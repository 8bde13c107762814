/** Where items are drawn while they fall and slide. The rules never wait for it. */

import type { Point } from "../../terminal/geometry.ts";
import { type Board, type Cell, EMPTY } from "../board.ts";
import { Playfield, X_SHIFT } from "../playfield.ts";
import type { Rules } from "../rules.ts";

const FRAMES = 9;
const AT_REST: Point = { x: 0, y: 0 };

/** The time between frames. */
export const FRAME_MS = 16;

/** The items of a board on their way from where they were before a move. */
export class Animation {
  /** For each item that moved, by its index among the cells: its old place less its new one. */
  readonly #offsets = new Map<number, Point>();
  #frame = 1;

  /** Starts from `before` towards `after`, the boards around the removal of `set` under `rules`. */
  constructor(before: Board, set: readonly Cell[], after: Board, rules: Rules) {
    const { rows, columns } = before;
    // The same move, on items that hold their index plus one, shows where each came from.
    const origins = new Int32Array(before.cells).map((color, i) => color === EMPTY ? EMPTY : i + 1);
    for (const cell of set) origins[indexOf(before, cell)] = EMPTY;
    const field = new Playfield(before, origins, rules);
    field.collapse(set.map(({ row, column }) => column << X_SHIFT | rows + 1 - row), set.length);
    field.copyTo(origins).forEach((origin, i) => {
      if (after.cells[i] === EMPTY || origin === i + 1) return;
      const [x, y] = [i % columns, Math.floor(i / columns)];
      const from = origin === EMPTY
        ? { x: -1, y } // a new item
        : { x: (origin - 1) % columns, y: Math.floor((origin - 1) / columns) };
      this.#offsets.set(i, { x: from.x - x, y: from.y - y });
    });
  }

  /** Whether every item has arrived. */
  get isDone(): boolean {
    return this.#frame >= FRAMES || this.#offsets.size === 0;
  }

  /** Goes on to the next frame. */
  advance(): void {
    this.#frame++;
  }

  /** Returns how far, in cells, the item at `index` still is from its place. Items accelerate. */
  offsetOf(index: number): Point {
    const offset = this.#offsets.get(index) ?? AT_REST;
    const share = 1 - (this.#frame / FRAMES) ** 2;
    return { x: offset.x * share, y: offset.y * share };
  }
}

/** Returns the index of `cell` among the cells of `board`. */
export function indexOf(board: Board, cell: Cell): number {
  return (cell.row - 1) * board.columns + cell.column - 1;
}
