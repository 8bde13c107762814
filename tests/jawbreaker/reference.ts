/** The rules written plainly, sharing no logic with the engine, and with faults to switch on. */

import { newColumn } from "../../lib/jawbreaker/board.ts";
import { type Board, type Cell, InputError } from "../../lib/jawbreaker/mod.ts";

/** The mistakes that the test list has to catch. */
export const FAULTS = [
  "diagonal-joins",
  "no-falling",
  "square-scoring",
  "wrap-around",
  "falls-one-row",
  "whole-colour",
  "no-closing",
  "early-bonus",
  "no-sliding",
  "no-new-columns",
] as const;

const SIDES = [[0, 1], [1, 0], [0, -1], [-1, 0]];
const CORNERS = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

/** A game held as a list of columns, each from the top down, with 0 for an empty cell. */
export class ReferenceGame {
  #columns: number[][];
  #points = 0;
  /** How many new columns have been asked for. */
  columnsAdded = 0;

  /** Starts on `start` under the named `rules`, with a `seed` for new columns and any `fault`. */
  constructor(
    readonly start: Board,
    readonly rules: string,
    readonly seed = 0,
    readonly fault?: string,
  ) {
    const { rows, columns, cells } = start;
    this.#columns = range(columns).map((x) => range(rows).map((y) => cells[y * columns + x]));
  }

  /** Every cell, in reading order. */
  get cells(): Cell[] {
    const { rows, columns } = this.start;
    return range(rows).flatMap((y) => range(columns).map((x) => ({ row: y + 1, column: x + 1 })));
  }

  /** The board as it is now. */
  get board(): Board {
    return { ...this.start, cells: Uint8Array.from(this.cells, (cell) => this.#colorAt(cell)) };
  }

  /** Whether no move is left. */
  get isOver(): boolean {
    return !this.cells.some((cell) => this.isLegal(cell));
  }

  /** The score, with the end bonus or penalty once it is due. */
  get score(): number {
    if (this.rules !== "samegame") return this.#points;
    if (!this.isOver && this.fault !== "early-bonus") return this.#points;
    const items = this.#columns.flat().filter(Boolean);
    let score = this.#points + (items.length === 0 ? 1000 : 0);
    for (const color of new Set(items)) score -= (items.filter((c) => c === color).length - 2) ** 2;
    return score;
  }

  /** Tells whether `cell` may be played. */
  isLegal(cell: Cell): boolean {
    return this.setAt(cell).length >= (this.rules === "jawbreaker" ? 1 : 2);
  }

  /** Returns the set at `cell`. */
  setAt(cell: Cell): Cell[] {
    const color = this.#colorAt(cell);
    if (color === 0) return [];
    if (this.fault === "whole-colour") return this.cells.filter((c) => this.#colorAt(c) === color);
    const set = [cell];
    for (const next of set) {
      for (const { row, column } of this.#neighbors(next)) {
        const isNew = !set.some((member) => member.row === row && member.column === column);
        if (isNew && this.#colorAt({ row, column }) === color) set.push({ row, column });
      }
    }
    return set;
  }

  /** Removes the set at `cell` and returns its score, or throws an `InputError`. */
  play(cell: Cell): number {
    if (!this.isLegal(cell)) throw new InputError("that is not a move");
    const set = this.setAt(cell);
    for (const { row, column } of set) this.#columns[column - 1][row - 1] = 0;
    this.#columns = this.#columns.map((column) => this.#fallen(column));
    const filled = this.#columns.filter((column) => column.some(Boolean));
    const empty = this.#columns.filter((column) => !column.some(Boolean));
    if (this.fault !== "no-closing") {
      if (this.rules === "samegame") this.#columns = [...filled, ...empty];
      else if (this.rules !== "jawbreaker") this.#columns = [...empty, ...filled];
    }
    this.#slide();
    if (["continuous", "megashift"].includes(this.rules) && this.fault !== "no-new-columns") {
      for (const _ of this.#columns.filter((column) => !column.some(Boolean))) this.#addColumn();
    }
    const points = this.#scoreFor(set.length);
    this.#points += points;
    return points;
  }

  /** Slides each row to the right, if the rules say so. */
  #slide(): void {
    if (!["shifter", "megashift"].includes(this.rules) || this.fault === "no-sliding") return;
    for (const y of range(this.start.rows)) {
      const row = this.#columns.map((column) => column[y]);
      const slid = [...row.filter((color) => color === 0), ...row.filter(Boolean)];
      slid.forEach((color, x) => this.#columns[x][y] = color);
    }
  }

  /** Brings the next column in from the left, as far as it can go. */
  #addColumn(): void {
    const items = newColumn(this.start, this.seed, this.columnsAdded++);
    const x = this.#columns.findLastIndex((column) => !column.some(Boolean));
    if (x >= 0) this.#columns[x] = range(this.start.rows).map((y) => items[y] ?? 0).reverse();
    this.#slide();
  }

  /** Returns the colour at a cell, or 0. */
  #colorAt({ row, column }: Cell): number {
    return this.#columns[column - 1]?.[row - 1] ?? 0;
  }

  /** Returns the cells that a cell is joined to. */
  #neighbors({ row, column }: Cell): Cell[] {
    const steps = this.fault === "diagonal-joins" ? [...SIDES, ...CORNERS] : SIDES;
    const width = this.start.columns;
    const wrap = (x: number): number => this.fault === "wrap-around" ? (x + width) % width : x;
    return steps.map(([dy, dx]) => ({ row: row + dy, column: wrap(column - 1 + dx) + 1 }));
  }

  /** Returns `column` after its items have fallen. */
  #fallen(column: number[]): number[] {
    if (this.fault === "no-falling") return column;
    if (this.fault === "falls-one-row" && column.includes(0)) {
      return [0, ...column.toSpliced(column.lastIndexOf(0), 1)];
    }
    return [...column.filter((color) => color === 0), ...column.filter(Boolean)];
  }

  /** Returns what a set of `n` scores. */
  #scoreFor(n: number): number {
    if (this.fault === "square-scoring") return n * n;
    if (this.rules === "samegame") return (n - 2) ** 2;
    return this.rules === "jawbreaker" ? n * n - 1 : n * (n - 1);
  }
}

/** Returns the numbers from 0 to `length` - 1. */
function range(length: number): number[] {
  return Array.from({ length }, (_, i) => i);
}
