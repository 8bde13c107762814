/** One player's game on one board, with its history. */

import { InputError } from "../../common/input_error.ts";
import { type Board, type Cell, EMPTY } from "../board.ts";
import type { Game } from "../game.ts";
import { type Setup, startGame } from "../setup.ts";

/** What one undo takes back: a move, or sweeping away all the lone items. */
export type Step = Cell | "sweep";

/** A game with unlimited undo and redo. Undoing replays from the start, so history is just steps. */
export class Match {
  readonly setup: Setup;
  /** Whether the solver has helped. Undoing does not make the player forget, so it stays set. */
  assisted = false;
  #steps: Step[] = [];
  #done = 0;
  #moves: Cell[] = [];
  #game: Game;

  /** Starts from `setup`. */
  constructor(setup: Setup) {
    this.setup = setup;
    this.#game = startGame(setup);
  }

  /** The game as it stands. Only the match may play on it. */
  get game(): Omit<Game, "play"> {
    return this.#game;
  }

  /** Every step, with those that have been undone last. */
  get steps(): readonly Step[] {
    return this.#steps;
  }

  /** How many of the steps are in effect. */
  get done(): number {
    return this.#done;
  }

  /** The moves in effect, each named by `nameOf`. */
  get moves(): readonly Cell[] {
    return this.#moves;
  }

  /** Whether the player has begun and not finished. */
  get isUnderWay(): boolean {
    return this.#steps.length > 0 && !this.#game.isOver;
  }

  /** Whether items remain, all of them lone, under rules that let those be removed. */
  get canSweep(): boolean {
    return !this.#game.isOver && !this.#game.hasPair;
  }

  /** Takes `step`, forgetting any undone ones. Throws an `InputError` if it is not allowed. */
  take(step: Step): void {
    this.#apply(step);
    this.#steps.splice(this.#done++, Infinity, step);
  }

  /** Undoes or redoes until `done` steps are in effect, from 0 to the number of steps. */
  goTo(done: number): void {
    if (done < this.#done) {
      this.#game = startGame(this.setup);
      this.#moves = [];
      this.#done = 0;
    }
    while (this.#done < done) this.#apply(this.#steps[this.#done++]);
  }

  /** Plays the moves of `step`. */
  #apply(step: Step): void {
    if (step === "sweep" && !this.canSweep) {
      throw new InputError("a sweep needs every item left to be alone");
    }
    // A sweep goes from the top down, so nothing falls and every item stays alone.
    for (const cell of step === "sweep" ? itemsOf(this.#game.board) : [step]) {
      const set = this.#game.setAt(cell);
      this.#game.play(cell);
      this.#moves.push(nameOf(set));
    }
  }
}

/** Returns the one cell that stands for a non-empty `set`: its first in reading order. */
function nameOf(set: readonly Cell[]): Cell {
  return set.reduce((a, b) => (a.row - b.row || a.column - b.column) < 0 ? a : b);
}

/** Returns the cells of `board` that hold an item, in reading order. */
function itemsOf({ cells, columns }: Board): Cell[] {
  return [...cells.keys()]
    .filter((i) => cells[i] !== EMPTY)
    .map((i) => ({ row: Math.floor(i / columns) + 1, column: i % columns + 1 }));
}
