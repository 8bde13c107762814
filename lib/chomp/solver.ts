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
  /**
   * Called about ten times a second during a long search, with the share of it that is done and
   * the seconds that it has taken. It may throw to stop the search.
   */
  readonly onProgress?: (fraction: number, seconds: number) => void;
}

/** The memory that a `Solver` may use unless it is told otherwise. */
export const DEFAULT_MAX_MEMORY = 4 * 2 ** 30;

const SETUP_COST = 100_000; // of any sweep, as the number of positions that take as long
const ROUNDING_COST = 1.25;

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
  readonly #onProgress: SolverOptions["onProgress"];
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
    return this.#solution(position, checkedShape(position));
  }

  /**
   * Yields what `solve` returns for each of `positions`, in order. First it tabulates boards that
   * hold several of them, where that beats searching each, and drops the tables that hold none.
   */
  *solveAll(positions: readonly Position[]): Generator<Solution, void> {
    const shapes = positions.map(checkedShape);
    const used = new Set<VerdictTable>();
    const pending: (readonly number[])[] = [];
    for (const { lines } of shapes) {
      if (provenCuts(lines)) continue;
      const table = this.#tableFor(lines);
      if (table) used.add(table);
      else pending.push(lines);
    }
    this.#tables = [...used];
    this.#tabulateGroups(pending);
    for (let i = 0; i < shapes.length; i++) yield this.#solution(positions[i], shapes[i]);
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

  /** Tabulates the envelope of `boards` if that pays and fits, or else tries each half of them. */
  #tabulateGroups(boards: (readonly number[])[]): void {
    if (boards.length < 2) return;
    const outer = roundUp(envelope(boards));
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

  /** Solves `position`, which has the given `shape`. */
  #solution(position: Position, shape: Shape): Solution {
    let cuts = this.#knownCuts(shape.lines);
    if (!cuts) {
      const flipped = flip(shape);
      cuts = this.#knownCuts(flipped.lines);
      shape = cuts ? flipped : shallower(shape);
      cuts ??= sweepForCuts(this.#demand(shape.lines, false), this.#onProgress);
    }
    const moves = cuts.map((cut) => {
      const square = squareOf(shape, cut);
      return { square, position: bite(position, square) };
    });
    if (moves.length > 1) moves.sort((a, b) => a.square.column - b.square.column);
    return { position, verdict: moves.length > 0 ? "WIN" : "LOSS", moves };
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

/** Returns the rectangle around `lines` if it costs little more, since later batches may fill it. */
function roundUp(lines: readonly number[]): readonly number[] {
  const rectangle = lines.map(() => lines[0]);
  return countPositions(rectangle) <= ROUNDING_COST * countPositions(lines) ? rectangle : lines;
}
