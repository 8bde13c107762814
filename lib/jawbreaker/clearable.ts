/**
 * Dealing a board that can be emptied. A game is played on items that have no colours yet, and
 * each set gets its colour as it is removed. The items that touch it are then barred from that
 * colour, so the same moves remove exactly the same sets from the finished board.
 */

import { InputError } from "../common/input_error.ts";
import { Random } from "../common/random.ts";
import { type Board, type Cell, type Deal, dealBoard, EMPTY } from "./board.ts";
import { Playfield, X_SHIFT, Y_MASK } from "./playfield.ts";
import type { Rules } from "./rules.ts";

/**
 * Sets are taken within this many rows and columns of the corner that all items move towards. So
 * few items are barred at a time, and those go first, before they can be stranded.
 */
const CORNER_SIZE = 6;
/** What is added to a place to reach each of its four neighbours. */
const NEIGHBORS = [1, -1, 1 << X_SHIFT, -1 << X_SHIFT] as const;
/** One in this many of the neighbours that are free to join a set does. */
const JOINING_ODDS = 12;

/** A board, and one way to empty it. */
export interface ClearableBoard {
  /** The board, which is full. */
  readonly board: Board;
  /** A game that leaves no item. */
  readonly moves: readonly Cell[];
}

/** Says why no board of `rows` by `columns` is dealt as clearable under `rules`, if none is. */
export function whyNotClearable(rows: number, columns: number, rules: Rules): string | undefined {
  if (rules.smallestSet === 1) return `every board can be emptied under ${rules.name} rules`;
  if (rules.refill) return `${rules.name} rules replace every empty column`;
  if (rules.closeColumns === "never") return `${rules.name} rules do not close columns`;
  return rows * columns === 1 ? "a lone item cannot be removed" : undefined;
}

/**
 * Returns the board that `deal` names among those that can be emptied under `rules`, with its
 * colours about evenly shared. It is the same on every machine and in every release. Throws an
 * `InputError` for a number out of range, or if that means nothing or cannot be done.
 */
export function dealClearable(deal: Deal, rules: Rules): ClearableBoard {
  const board = dealBoard(deal); // for its checks and defaults; every cell is overwritten
  const obstacle = whyNotClearable(board.rows, board.columns, rules);
  if (obstacle) throw new InputError(`cannot deal a clearable board: ${obstacle}`);
  for (const random = new Random(deal.seed);;) {
    const moves = new Coloring(board, rules, random).play();
    if (moves) return { board, moves };
  }
}

/** One attempt to colour a board by playing it out. Items are numbered from 1 in reading order. */
class Coloring {
  readonly #board: Board;
  readonly #random: Random;
  readonly #field: Playfield<Int32Array>;
  /** For each item, bit c is set while it may still have colour c + 1. `EMPTY` may have none. */
  readonly #allowed: Uint16Array;
  /** How many items have been given each colour. */
  readonly #counts: number[];
  /** The leftmost column of the corner, and how many it has. */
  readonly #corner: { readonly x: number; readonly width: number };

  /** Prepares to overwrite the cells of `board` with colours drawn from `random`, for `rules`. */
  constructor(board: Board, rules: Rules, random: Random) {
    const { cells, columns, symbols } = board;
    const width = Math.min(CORNER_SIZE, columns);
    this.#board = board;
    this.#random = random;
    this.#field = new Playfield(board, new Int32Array(cells.length).map((_, i) => i + 1), rules);
    this.#allowed = new Uint16Array(cells.length + 1).fill((1 << symbols.length) - 1, 1);
    this.#counts = Array.from(symbols, () => 0);
    this.#corner = { x: rules.closeColumns === "left" ? 1 : columns + 1 - width, width };
  }

  /** Plays until every item has a colour, and returns the moves; or nothing if it gets stuck. */
  play(): Cell[] | undefined {
    const moves: Cell[] = [];
    for (let left = this.#board.cells.length; left > 0;) {
      const pair = this.#choosePair();
      if (!pair) return undefined;
      moves.push({ row: this.#board.rows + 1 - (pair[0] & Y_MASK), column: pair[0] >> X_SHIFT });
      left -= this.#remove(pair, this.#rarestColor(this.#sharedColors(pair[0], pair[1])));
    }
    return moves;
  }

  /** Returns the places of two neighbours that can share a colour, the first with few to choose. */
  #choosePair(): number[] | undefined {
    let best: number[] | undefined;
    let fewest = Infinity;
    for (let x = this.#corner.x; x < this.#corner.x + this.#corner.width; x++) {
      for (let y = 1; y <= CORNER_SIZE && this.#field.columns[x][y] !== EMPTY; y++) {
        const place = x << X_SHIFT | y;
        const choices = this.#colorsIn(this.#sharedColors(place, place)).length;
        if (choices > fewest) continue;
        for (const step of NEIGHBORS) {
          const rank = choices + this.#random.fraction();
          if (rank >= fewest || this.#sharedColors(place, place + step) === 0) continue;
          [best, fewest] = [[place, place + step], rank];
        }
      }
    }
    return best;
  }

  /** Gives `color` to the `set` of places and any that join it, removes them, and counts them. */
  #remove(set: number[], color: number): number {
    const bit = 1 << color;
    for (const place of set) {
      for (const next of NEIGHBORS.map((step) => place + step)) {
        const item = this.#itemAt(next);
        if ((this.#allowed[item] & bit) === 0 || set.includes(next)) continue;
        if (this.#allowed[item] === bit || this.#random.below(JOINING_ODDS) === 0) set.push(next);
        else this.#allowed[item] &= ~bit;
      }
    }
    for (const place of set) {
      this.#board.cells[this.#itemAt(place) - 1] = color + 1;
      this.#field.columns[place >> X_SHIFT][place & Y_MASK] = EMPTY;
    }
    this.#field.collapse(set, set.length);
    this.#counts[color] += set.length;
    return set.length;
  }

  /** Returns the colour, counted from 0, in the non-empty `mask` that has been given least. */
  #rarestColor(mask: number): number {
    const colors = this.#colorsIn(mask);
    const least = Math.min(...colors.map((color) => this.#counts[color]));
    return this.#random.pick(colors.filter((color) => this.#counts[color] === least));
  }

  /** Lists the colours, counted from 0, whose bits are set in `mask`. */
  #colorsIn(mask: number): number[] {
    const colors = [];
    for (let color = 0; mask >> color !== 0; color++) if (mask >> color & 1) colors.push(color);
    return colors;
  }

  /** Returns the mask of the colours that the items at the places `a` and `b` may both have. */
  #sharedColors(a: number, b: number): number {
    return this.#allowed[this.#itemAt(a)] & this.#allowed[this.#itemAt(b)];
  }

  /** Returns the number of the item at `place`, or `EMPTY`. */
  #itemAt(place: number): number {
    return this.#field.columns[place >> X_SHIFT][place & Y_MASK];
  }
}
