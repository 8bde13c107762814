/** The parts of a game that large neighbourhood search keeps, while it searches the rest again. */

import type { Random } from "../../common/random.ts";
import { type Board, type Cell, EMPTY } from "../board.ts";
import { Game } from "../game.ts";
import { Playfield, X_SHIFT, Y_MASK } from "../playfield.ts";
import type { Rules } from "../rules.ts";
import { cellAt, placeOf, Playout } from "./playout.ts";

/** A move, described by its items so that it can be found again when others are left out. */
interface Removal {
  /** One item: 1 plus its index in the cells of the first board. */
  readonly item: number;
  readonly size: number;
  readonly color: number;
  /** The columns of the first board, from 0, that the set came from. */
  readonly first: number;
  readonly last: number;
}

/**
 * The moves in up to `width` columns are left out, with those that depend on them. With the chance
 * `onStray`, those columns hold a saved item that the largest set missed.
 */
export const WINDOW = { width: 6, onStray: 0.5 } as const;

/** A `Playout` that follows each item as it falls. Its rows must not slide. */
export class TracedPlayout {
  readonly playout: Playout;
  readonly #board: Board;
  readonly #items: Playfield<Int32Array>;
  /** The columns in their first order. */
  readonly #homes: readonly Int32Array[];

  /** Starts a game on `board` under `rules`. */
  constructor(board: Board, rules: Rules) {
    const serials = new Int32Array(board.cells.length);
    for (let i = 0; i < serials.length; i++) if (board.cells[i] !== EMPTY) serials[i] = i + 1;
    this.playout = new Playout(board, new Game(board, rules));
    this.#board = board;
    this.#items = new Playfield(board, serials, rules);
    this.#homes = [...this.#items.columns];
  }

  /** Plays the legal move at `place`, and describes it. */
  play(place: number): Removal {
    const cell = cellAt(this.#board, place), set = this.playout.game.setAt(cell);
    const color = this.playout.game.colorAt(cell), items = this.#remove(place, set);
    let first = Infinity, last = 0;
    for (const item of items) {
      first = Math.min(first, (item - 1) % this.#board.columns);
      last = Math.max(last, (item - 1) % this.#board.columns);
    }
    return { item: items[0], size: set.length, color, first, last };
  }

  /** Plays the move `removal`, if its item is still in a set of that size. */
  repeat({ item, size }: Removal): void {
    const column = this.#homes[(item - 1) % this.#board.columns + 1], y = column.indexOf(item);
    if (y < 0) return;
    const place = this.#items.columns.indexOf(column) << X_SHIFT | y;
    const set = this.playout.game.setAt(cellAt(this.#board, place));
    if (set.length === size) this.#remove(place, set);
  }

  /** Plays the move at `place`, which removes the cells of `set`, and returns their items. */
  #remove(place: number, set: readonly Cell[]): number[] {
    const places = set.map((cell) => placeOf(this.#board, cell));
    const items = places.map((place) => {
      const column = this.#items.columns[place >> X_SHIFT], item = column[place & Y_MASK];
      column[place & Y_MASK] = EMPTY;
      return item;
    });
    this.#items.collapse(places, places.length);
    this.playout.play(place);
    return items;
  }
}

/**
 * The ways to undo part of one game before its largest set. Moves far apart are independent, so
 * the moves in a few columns can be left out while most of the earlier and later ones stay.
 */
export class Neighborhood {
  /** The colour of the largest set, and then that of the largest set of another, if any. */
  readonly colors: readonly number[];
  readonly #board: Board;
  readonly #rules: Rules;
  readonly #removals: readonly Removal[];
  /** The moves that take the rest of the saved colour. */
  readonly #strays: readonly Removal[];

  /** Studies the game of `moves`, at least one, on `board` under `rules` that slide no rows. */
  constructor(board: Board, rules: Rules, moves: Int32Array) {
    const traced = new TracedPlayout(board, rules);
    const removals = Array.from(moves, (place) => traced.play(place));
    const bySize = removals.toSorted((a, b) => b.size - a.size);
    this.colors = [...new Set(bySize.map(({ color }) => color))].slice(0, 2);
    this.#board = board;
    this.#rules = rules;
    this.#removals = removals.slice(0, removals.indexOf(bySize[0]));
    this.#strays = bySize.filter(({ color }) => color === this.colors[0]).slice(1);
  }

  /** Returns the game without all, or the last, of the moves in a `random` window of columns. */
  open(random: Random): Playout {
    const width = 1 + random.below(WINDOW.width);
    const end = this.#strays.length > 0 && random.fraction() < WINDOW.onStray
      ? 1 + (random.pick(this.#strays).item - 1) % this.#board.columns + random.below(width)
      : 1 + random.below(this.#board.columns + width - 1);
    const inside = this.#removals.filter(({ first, last }) => first < end && last >= end - width);
    const dropped = new Set(inside.slice(random.below(2) * random.below(inside.length + 1)));
    const traced = new TracedPlayout(this.#board, this.#rules);
    for (const removal of this.#removals) if (!dropped.has(removal)) traced.repeat(removal);
    return traced.playout;
  }
}
