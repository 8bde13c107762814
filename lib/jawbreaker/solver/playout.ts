/** A game with its moves, and quick play with no search for boards of any size. */

import { type Board, type Cell, EMPTY } from "../board.ts";
import type { Game } from "../game.ts";
import { X_SHIFT, Y_MASK } from "../playfield.ts";
import { MAX_HEIGHT } from "./bitboard/columns.ts";
import type { Budget } from "./budget.ts";
import { Grid } from "./grid/grid.ts";

/** Looking at this many cells is one unit of work. */
export const CELLS_PER_WORK = 100;

/** Returns the cell of `board` at `place`, which is how the solver writes a move. */
export function cellAt({ rows }: Board, place: number): Cell {
  return { row: rows + 1 - (place & Y_MASK), column: place >> X_SHIFT };
}

/** Returns the place of `cell` on `board`. */
export function placeOf({ rows }: Board, { row, column }: Cell): number {
  return column << X_SHIFT | rows + 1 - row;
}

/** Returns the colours in falling order of their `ranks`: colour c has the one at c - 1. */
export function byRank(ranks: readonly number[]): number[] {
  return ranks.map((_, i) => i + 1).sort((a, b) => ranks[b - 1] - ranks[a - 1]);
}

/** How quick play goes about a game. */
export interface Policy {
  /** The colours, in the order in which they are worth keeping. */
  readonly order: readonly number[];
  /** It works down the board in this many bands of rows: from 1 to one a row. */
  readonly bands: number;
  /** The share of the second colour that is kept until the first has gone, if it can be. */
  readonly secondShare: number;
  /** Whether it takes small sets before large ones, which may then grow. */
  readonly smallFirst: boolean;
}

/** A game, and the moves played in it. Quick play looks only at the items that are on the board. */
export class Playout {
  readonly game: Game;
  /** The place of each move. One number passes between threads far faster than a `Cell`. */
  readonly moves: number[] = [];
  readonly #board: Board;

  /** Goes on with `game`, which is played on a board the size of `board`. */
  constructor(board: Board, game: Game) {
    this.game = game;
    this.#board = board;
  }

  /** Whether every column is low enough for bitboards. */
  get fitsBitboards(): boolean {
    return this.#isEmptyAbove(MAX_HEIGHT);
  }

  /** Returns the `width` columns after the first `offset`, as a board. */
  strip(offset: number, width: number): Board {
    const cells = new Uint8Array(this.#board.rows * width).map((_, i) =>
      this.game.colorAt({ row: 1 + Math.floor(i / width), column: offset + 1 + i % width })
    );
    return { ...this.#board, columns: width, cells };
  }

  /** How many columns have items. */
  get width(): number {
    let width = 0;
    for (let x = 1; x <= this.#board.columns; x++) if (this.#colorAt(x, 1) !== EMPTY) width++;
    return width;
  }

  /** Plays the move at `place`, which must be legal. */
  play(place: number): void {
    this.game.play(cellAt(this.#board, place));
    this.moves.push(place);
  }

  /** Plays the moves at `places`, up to the first that is not legal. */
  follow(places: Iterable<number>): void {
    for (const place of places) {
      if (this.game.setAt(cellAt(this.#board, place)).length < this.game.rules.smallestSet) return;
      this.play(place);
    }
  }

  /** Plays by `policy` until the board `fitsBitboards`, or it cannot, or `budget` is spent. */
  lower(policy: Policy, budget: Budget): void {
    const { order } = policy;
    if (this.game.rules.smallestSet > 1) {
      return this.#thin(order.slice(1), policy, budget, () => this.fitsBitboards);
    }
    if (this.game.counts[order[0] - 1] > MAX_HEIGHT * this.#board.columns) return;
    // Any item can go, so only the tall columns need lose any, and the least useful go first.
    for (const color of order.slice(1).reverse()) {
      for (let x = 1; x <= this.#board.columns; x++) {
        if (budget.spend(this.#board.rows / CELLS_PER_WORK)) return;
        for (let y = 1; this.#colorAt(x, MAX_HEIGHT + 1) !== EMPTY && y <= this.#board.rows;) {
          if (this.#colorAt(x, y) === color) this.play(x << X_SHIFT | y);
          else y++;
        }
      }
    }
  }

  /**
   * Ends the game by `policy`: joins up the first colour by removing the others, takes its largest
   * set, and does the same for the second. Once `budget` is spent it takes the shortest way.
   */
  finish(policy: Policy, budget: Budget): void {
    if (this.game.isOver) return;
    const { order, secondShare } = policy, [saved, second] = order;
    const kept = secondShare * (this.game.counts[second - 1] ?? 0);
    if (kept > 0) {
      this.#thin(order.slice(2), policy, budget);
      const isThin = (): boolean => this.game.counts[second - 1] <= kept;
      this.#thin(order.slice(1), { ...policy, bands: 1, smallFirst: true }, budget, isThin);
    } else this.#thin(order.slice(1), policy, budget);
    this.#takeLargest(saved);
    this.#thin(order.filter((color) => color !== second), policy, budget);
    this.#takeLargest(second);
    this.#thin(order, policy, budget);
  }

  /** Ends the game in the quickest way that saves the commonest colour, counting it on `budget`. */
  hurry(budget: Budget): void {
    const order = byRank(this.game.counts);
    this.finish({ order, bands: 1, secondShare: 0, smallFirst: false }, budget);
  }

  /** Removes sets of `colors` by `policy`, on `budget`, until none is left or it `isDone`. */
  #thin(colors: readonly number[], policy: Policy, budget: Budget, isDone = () => false): void {
    const { rows, columns } = this.#board, wanted = new Uint8Array(this.#board.symbols.length + 1);
    for (const color of colors) wanted[color] = 1;
    for (let band = policy.bands - 1; band >= 0; band--) {
      const floor = Math.floor(rows * band / policy.bands);
      if (band > 0 && (budget.isSpent || this.#isEmptyAbove(floor))) continue;
      for (let maxSize = policy.smallFirst ? 2 : Infinity;;) {
        if (isDone()) return;
        const before = this.moves.length, limit = budget.isSpent ? Infinity : maxSize;
        budget.spend((this.#pass(wanted, floor, limit) + columns) / CELLS_PER_WORK);
        if (this.moves.length > before) continue;
        if (limit >= rows * columns) break;
        maxSize *= 1.5;
      }
    }
  }

  /**
   * Goes up each column from above row `floor`, removing each set of up to `maxSize` items whose
   * colour is `wanted`. Returns how many cells it looked at.
   */
  #pass(wanted: Uint8Array, floor: number, maxSize: number): number {
    const takesLone = this.game.rules.smallestSet === 1;
    const tooLarge = new Set<number>();
    let cells = 0;
    for (let x = 1; x <= this.#board.columns; x++) {
      for (let y = floor + 1, color; (color = this.#colorAt(x, y)) !== EMPTY; cells++) {
        const isMove = wanted[color] === 1 &&
          (takesLone || this.#colorAt(x, y + 1) === color || this.#colorAt(x + 1, y) === color);
        if (isMove && this.#isAtMost(x << X_SHIFT | y, maxSize, tooLarge)) {
          this.play(x << X_SHIFT | y);
        } else y++;
      }
    }
    return cells;
  }

  /** Tells whether the set at `place` is within `maxSize`. If not, its places go in `tooLarge`. */
  #isAtMost(place: number, maxSize: number, tooLarge: Set<number>): boolean {
    if (maxSize === Infinity) return true;
    if (tooLarge.has(place)) return false;
    const set = this.game.setAt(cellAt(this.#board, place));
    if (set.length <= maxSize) return true;
    for (const cell of set) tooLarge.add(placeOf(this.#board, cell));
    return false;
  }

  /** Removes the largest set of `color`, if it has one that can go. */
  #takeLargest(color: number): void {
    const grid = new Grid(this.game.board, this.game.rules), { cells } = grid;
    let largest = 0, place = 0;
    for (let at = cells.indexOf(color); at >= 0; at = cells.indexOf(color, at)) {
      const size = grid.lift(cells, at);
      if (size > largest) [largest, place] = [size, grid.moveAt(at)];
    }
    if (largest >= this.game.rules.smallestSet) this.play(place);
  }

  /** Tells whether no column holds more than `height` items. */
  #isEmptyAbove(height: number): boolean {
    for (let x = 1; x <= this.#board.columns; x++) {
      if (this.#colorAt(x, height + 1) !== EMPTY) return false;
    }
    return true;
  }

  /** Returns the colour in column `x` at the height `y`, from 1. */
  #colorAt(x: number, y: number): number {
    return this.game.colorAt({ row: this.#board.rows + 1 - y, column: x });
  }
}
