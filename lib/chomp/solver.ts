/** The solver, which turns questions about positions into questions about shapes. */

import { InputError } from "../common/input_error.ts";
import { bite, checkPosition, type Position, type Square } from "./position.ts";
import { Searches } from "./searches.ts";
import { type Cut, flip, type Lines, shallower, type Shape, shapeOf, squareOf } from "./shape.ts";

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

/** The winning first moves of a full rectangle. */
export interface Opening {
  /** The rectangle's height. */
  readonly rows: number;
  /** The rectangle's width. */
  readonly columns: number;
  /** The square of each winning move, leftmost first. */
  readonly bites: readonly Square[];
}

/** A move from a losing position, and a move that then wins. */
export interface Reply {
  /** The square taken first. */
  readonly move: Square;
  /** The leftmost square that wins after it. */
  readonly reply: Square;
}

/** Why a position has its verdict. */
export interface Explanation {
  /** The position asked about. */
  readonly position: Position;
  /** What best play gives the player to move. */
  readonly verdict: "WIN" | "LOSS";
  /** For a win, the leftmost winning move. */
  readonly move?: Move;
  /**
   * Every move but the poison, from the position or from what `move` leaves of it. They go row by
   * row if that is wider than it is tall, and otherwise column by column.
   */
  readonly replies: readonly Reply[];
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

/**
 * An exact Chomp solver. A search takes time in proportion to the positions that fit inside the
 * given one, or to the square of its length if it has three rows or columns. Every method throws an
 * `InputError` for a position that is invalid, or too large for `maxMemory`, before
 * it allocates anything large.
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
  readonly #searches: Searches;

  /** Creates a solver that keeps within `options`. */
  constructor({ maxMemory = DEFAULT_MAX_MEMORY, threads = 1, onProgress }: SolverOptions = {}) {
    if (!(maxMemory > 0)) throw new InputError(`maxMemory must be above 0, not ${maxMemory}`);
    if (!Number.isInteger(threads) || threads < 1) {
      throw new InputError(`threads must be a whole number from 1, not ${threads}`);
    }
    this.#searches = new Searches({ bytes: maxMemory, threads }, onProgress);
  }

  /** Returns the verdict of `position` and all its winning moves. */
  solve(position: Position): Solution {
    let shape = checkedShape(position);
    let cuts = this.#searches.knownCuts(shape.lines);
    if (!cuts) {
      const flipped = flip(shape);
      cuts = this.#searches.knownCuts(flipped.lines);
      shape = cuts ? flipped : shallower(shape);
      cuts ??= this.#searches.cuts(shape.lines);
    }
    const moves = squaresOf(shape, cuts).map((square) => ({
      square,
      position: bite(position, square),
    }));
    return { position, verdict: moves.length > 0 ? "WIN" : "LOSS", moves };
  }

  /** Yields what `solve` returns for each of `positions`, in order, after a `prepare` for them. */
  *solveAll(positions: readonly Position[]): Generator<Solution, void> {
    this.prepare(positions);
    for (const position of positions) yield this.solve(position);
  }

  /**
   * Does the searches that `positions` can share, so that `solve` need not search each, and drops
   * what was kept for other positions. It reads them once, and holds none of them.
   */
  prepare(positions: Iterable<Position>): void {
    this.#searches.prepare(linesOfEach(positions));
  }

  /** Searches `board` once, keeping a bit for each position inside, so `solve` is a look-up. */
  tabulate(board: Position): void {
    this.#searches.tabulate(checkedShape(board).lines);
  }

  /** Returns how many losing positions fit inside `position`. The lone poisoned square is one. */
  countLosing(position: Position): number {
    return this.#searches.count(shallower(checkedShape(position)).lines);
  }

  /**
   * Yields each losing position that fits inside `position`, with as many columns, as it is found.
   * They are sorted by their row lengths if `position` is wider than it is tall, and otherwise by
   * their column heights. Of exactly three such lengths, the second and third are compared first.
   */
  *listLosing(position: Position): Generator<Position, void> {
    for (const heights of this.listLosingFlat(position)) {
      for (let at = 0; at < heights.length;) yield position.map(() => heights[at++]);
    }
  }

  /** Does `listLosing` faster: yields many positions end to end, in one reused array. */
  *listLosingFlat(position: Position): Generator<Int32Array, void> {
    const { lines, linesAreRows } = checkedShape(position);
    const batches = this.#searches.losers(lines);
    if (!linesAreRows && lines.length === position.length) return yield* batches;
    const heights = new Int32Array(position.length);
    for (const batch of batches) {
      for (let at = 0; at < batch.length; at += lines.length) {
        for (let line = lines.length - 1, column = 0; line >= 0; line--) {
          if (!linesAreRows) heights[line] = batch[at + line];
          else while (column < batch[at + line]) heights[column++] = line + 1;
        }
        if (linesAreRows) heights.fill(0, batch[at]);
        yield heights;
      }
    }
  }

  /** Yields every rectangle inside the rectangle `board`, by rows and then columns. One search. */
  *openings(board: Position): Generator<Opening, void> {
    const shape = checkedShape(board);
    if (shape.lines.at(-1) !== shape.lines[0]) {
      throw new InputError("only a full rectangle, such as 10x42, has a table of openings");
    }
    const table = this.#searches.openings(shape.lines);
    for (let rows = 1; rows <= board[0]; rows++) {
      for (let columns = 1; board[columns - 1] > 0; columns++) {
        const [lines, length] = shape.linesAreRows ? [rows, columns] : [columns, rows];
        yield { rows, columns, bites: squaresOf(shape, table.winningCuts(lines, length)) };
      }
    }
  }

  /** Returns a winning move of `position`, if any, and a reply to every move of the loser. */
  explain(position: Position): Explanation {
    const shape = checkedShape(position);
    const searched = shallower(shape);
    const wins: Cut[] = [];
    const pairs: Square[] = [];
    for (const [first, second] of this.#searches.routes(searched.lines)) {
      if (second) pairs.push(squareOf(searched, first), squareOf(searched, second));
      else wins.push(first);
    }
    const [square] = squaresOf(searched, wins);
    if (!square) return { position, verdict: "LOSS", replies: repliesOn(shape, pairs) };
    const move = { square, position: bite(position, square) };
    return { position, verdict: "WIN", move, replies: this.explain(move.position).replies };
  }

  /** Returns the Grundy value (nim-value) of `position`. That of the lone poisoned square is 0. */
  grundy(position: Position): number {
    return this.grundyAll([position])[0];
  }

  /** Returns the Grundy value of each of `positions`. Those of similar shape share a search. */
  grundyAll(positions: Iterable<Position>): number[] {
    return this.#searches.grundyValues(linesOfEach(positions));
  }
}

/** Returns the shape of `position`, or throws an `InputError` if it is not valid. */
function checkedShape(position: Position): Shape {
  checkPosition(position);
  return shapeOf(position);
}

/** Yields the lines of the `checkedShape` of each of `positions`. */
function* linesOfEach(positions: Iterable<Position>): Generator<Lines, void> {
  for (const position of positions) yield checkedShape(position).lines;
}

/** Returns the squares that `cuts` take on `shape`, leftmost first. */
function squaresOf(shape: Shape, cuts: readonly Cut[]): Square[] {
  const squares = cuts.map((cut) => squareOf(shape, cut));
  return squares.length > 1 ? squares.sort((a, b) => a.column - b.column) : squares;
}

/** Returns the replies on a shape, line by line. `pairs[2i]` and `pairs[2i + 1]` are mutual. */
function repliesOn({ lines, linesAreRows }: Shape, pairs: readonly Square[]): Reply[] {
  let squares = 0;
  const starts = lines.map((length) => (squares += length) - length);
  const replies = new Array<Reply>(squares);
  pairs.forEach((move, i) => {
    const reply = pairs[i ^ 1];
    const index = linesAreRows ? starts[move.row] + move.column : starts[move.column] + move.row;
    if (replies[index] && replies[index].reply.column < reply.column) return;
    replies[index] = { move, reply };
  });
  return replies.slice(1); // the poison has no reply
}
