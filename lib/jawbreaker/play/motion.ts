/** Where items are drawn while they fall. The rules never wait for it. */

import type { Point } from "../../terminal/geometry.ts";
import { type Board, type Cell, EMPTY } from "../board.ts";

const FRAMES = 9;
const AT_REST: Point = { x: 0, y: 0 };

/** The time between the frames of a fall. */
export const FRAME_MS = 16;

/** The items of a board on their way from where they were before a move. */
export class Motion {
  /** For each item that moved, by its index among the cells: its old place less its new one. */
  readonly #journeys = new Map<number, Point>();
  #frame = 1;

  /** Starts the motion from `before` to `after`, the boards around the removal of `set`. */
  constructor(before: Board, set: readonly Cell[], after: Board) {
    const survivors = before.cells.slice();
    for (const cell of set) survivors[indexOf(before, cell)] = EMPTY;
    // Falling and closing both keep the items in order, so the nth of one is the nth of the other.
    const origins = placesOfItems({ ...before, cells: survivors });
    placesOfItems(after).forEach(({ x, y }, n) => {
      const journey = { x: origins[n].x - x, y: origins[n].y - y };
      if (journey.x !== 0 || journey.y !== 0) this.#journeys.set(y * after.columns + x, journey);
    });
  }

  /** Whether every item has arrived. */
  get isDone(): boolean {
    return this.#frame >= FRAMES || this.#journeys.size === 0;
  }

  /** Goes on to the next frame. */
  advance(): void {
    this.#frame++;
  }

  /** Returns how far, in cells, the item at `index` still is from its place. Items accelerate. */
  offsetOf(index: number): Point {
    const journey = this.#journeys.get(index) ?? AT_REST;
    const share = 1 - (this.#frame / FRAMES) ** 2;
    return { x: journey.x * share, y: journey.y * share };
  }
}

/** Returns the index of `cell` among the cells of `board`. */
export function indexOf(board: Board, cell: Cell): number {
  return (cell.row - 1) * board.columns + cell.column - 1;
}

/** Returns the places of the items of a board, column by column. */
function placesOfItems({ rows, columns, cells }: Board): Point[] {
  const places: Point[] = [];
  for (let x = 0; x < columns; x++) {
    for (let y = 0; y < rows; y++) if (cells[y * columns + x] !== EMPTY) places.push({ x, y });
  }
  return places;
}
