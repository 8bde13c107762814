/** Answering positions by the cheapest means: a theorem, a table in hand, or a sweep. */

import { InputError } from "../common/input_error.ts";
import { bite, checkPosition, type Position, type Square } from "./position.ts";
import {
  type Cut,
  envelope,
  fitsInside,
  flip,
  shallower,
  type Shape,
  shapeOf,
  squareOf,
} from "./shape.ts";
import { countPositions, type Plan, planSweep } from "./sweep/plan.ts";
import { provenCount, provenCuts } from "./theorems.ts";
import { countLosers, sweepForCuts, VerdictTable } from "./verdicts.ts";

/** A winning move. */
export interface Move {
  /** The square taken. */
  readonly square: Square;
  /** What is left, with as many columns as before. */
  readonly position: Position;
}

/** The answer for a position. */
export interface Solution {
  /** The position asked about. */
  readonly position: Position;
  /** What best play gives the player to move. */
  readonly verdict: "WIN" | "LOSS";
  /** Every winning move, leftmost first. */
  readonly moves: readonly Move[];
}

/** What a `Solver` may use, and whom it tells. */
export interface SolverOptions {
  /** The most bytes to allocate. The default is 4 GiB. */
  readonly maxMemory?: number;
  /** The most threads. The default is 1; more need `Worker` and `SharedArrayBuffer`. */
  readonly threads?: number;
  /** Called about ten times a second in a long search, with the share done. It may throw to stop. */
  readonly onProgress?: (fraction: number) => void;
}

/** The memory that a `Solver` may use unless it is told otherwise. */
export const DEFAULT_MAX_MEMORY = 4 * 2 ** 30;

const SETUP_COST = 100_000; // of any sweep, as the number of positions that take as long

/**
 * An exact Chomp solver. A search takes time in proportion to the positions that fit inside the
 * given one. Every method throws an `InputError` for a position that is invalid, or too large for
 * `maxMemory`, before it allocates anything large.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { Solver } from "./mod.ts";
 *
 * const solver = new Solver();
 * assert.deepEqual(solver.solve([3, 3, 3, 2, 1]).moves, [
 *   { square: { row: 2, column: 0 }, position: [2, 2, 2, 2, 1] },
 * ]);
 * assert.equal(solver.countLosing([3, 3, 3, 3, 3]), 10);
 * ```
 */
export class Solver {
  readonly #maxMemory: number;
  readonly #threads: number;
  readonly #onProgress?: (fraction: number) => void;
  #tables: VerdictTable[] = [];

  /** Creates a solver that keeps within `options`. */
  constructor({ maxMemory = DEFAULT_MAX_MEMORY, threads = 1, onProgress }: SolverOptions = {}) {
    if (!(maxMemory > 0)) throw new InputError(`maxMemory must be above 0, not ${maxMemory}`);
    if (!Number.isInteger(threads) || threads < 1) {
      throw new InputError(`threads must be a whole number from 1, not ${threads}`);
    }
    this.#maxMemory = maxMemory;
    this.#threads = threads;
    this.#onProgress = onProgress;
  }

  /** Returns the verdict of `position` and all its winning moves. */
  solve(position: Position): Solution {
    const moves = this.#winningSquares(checkedShape(position))
      .sort((a, b) => a.column - b.column)
      .map((square) => ({ square, position: bite(position, square) }));
    return { position, verdict: moves.length > 0 ? "WIN" : "LOSS", moves };
  }

  /** Returns how many losing positions fit inside `position`. The lone poisoned square is one. */
  countLosing(position: Position): number {
    const shape = checkedShape(position);
    return provenCount(shape.lines) ??
      countLosers(this.#demand(shallower(shape).lines, false), this.#onProgress);
  }

  /** Searches `board` once, keeping a bit for each position inside it, so that `solve` is instant. */
  tabulate(board: Position): void {
    const { lines } = checkedShape(board);
    if (provenCount(lines) !== undefined || this.#tableFor(lines)) return;
    this.#tables.push(new VerdictTable(this.#demand(lines, true), this.#onProgress));
  }

  /**
   * Gets ready to `solve` all of `positions`, by tabulating boards that hold several of them where
   * that beats searching each. Drops the earlier tables that hold none. Never refuses for size.
   */
  prepare(positions: readonly Position[]): void {
    const used = new Set<VerdictTable>();
    const pending: (readonly number[])[] = [];
    for (const position of positions) {
      const { lines } = checkedShape(position);
      if (provenCuts(lines)) continue;
      const table = this.#tableFor(lines);
      if (table) used.add(table);
      else pending.push(lines);
    }
    this.#tables = [...used];
    this.#tabulateGroups(pending);
  }

  /** Tabulates the envelope of `boards` if that pays and fits, or else tries each half of them. */
  #tabulateGroups(boards: (readonly number[])[]): void {
    if (boards.length < 2) return;
    const outer = envelope(boards);
    let excess = countPositions(outer); // over the cost of searching them one by one
    const pays = boards.some((lines) => (excess -= countPositions(lines) + SETUP_COST) < 0);
    const plan = pays ? this.#plan(outer, true) : undefined;
    if (plan && !(plan instanceof InputError)) {
      this.#tables.push(new VerdictTable(plan, this.#onProgress));
      return;
    }
    boards.sort((a, b) => a.length - b.length || a[0] - b[0]);
    this.#tabulateGroups(boards.slice(0, boards.length >> 1));
    this.#tabulateGroups(boards.slice(boards.length >> 1));
  }

  /** Returns the squares whose bite wins on `shape`, in any order. */
  #winningSquares(shape: Shape): Square[] {
    const known = this.#knownCuts(shape.lines);
    if (known) return known.map((cut) => squareOf(shape, cut));
    const flipped = flip(shape);
    const mirrored = this.#knownCuts(flipped.lines);
    if (mirrored) return mirrored.map((cut) => squareOf(flipped, cut));
    const swept = shallower(shape);
    return sweepForCuts(this.#demand(swept.lines, false), this.#onProgress)
      .map((cut) => squareOf(swept, cut));
  }

  /** Returns the winning cuts of `lines` if a theorem or a table gives them. */
  #knownCuts(lines: readonly number[]): Cut[] | undefined {
    return provenCuts(lines) ?? this.#tableFor(lines)?.winningCuts(lines);
  }

  /** Returns a table that holds `lines`, if there is one. */
  #tableFor(lines: readonly number[]): VerdictTable | undefined {
    return this.#tables.find((table) => fitsInside(lines, table.bounds));
  }

  /** Plans a sweep, as `planSweep` does, in the memory that the tables leave. */
  #plan(lines: readonly number[], withTable: boolean): Plan | InputError {
    const bytes = this.#tables.reduce((free, table) => free - table.bytes, this.#maxMemory);
    return planSweep(lines, withTable, { bytes, threads: this.#threads });
  }

  /** Plans a sweep that has to happen: gives up the tables if need be, and throws if it must. */
  #demand(lines: readonly number[], withTable: boolean): Plan {
    const plan = this.#plan(lines, withTable);
    if (!(plan instanceof InputError)) return plan;
    if (this.#tables.length === 0) throw plan;
    this.#tables = [];
    return this.#demand(lines, withTable);
  }
}

/** Returns the shape of `position`, or throws an `InputError` if it is not valid. */
function checkedShape(position: Position): Shape {
  checkPosition(position);
  return shapeOf(position);
}
