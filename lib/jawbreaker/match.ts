/** One player's game on one board, with its history. */

import { InputError } from "../common/input_error.ts";
import { type Board, type Cell, EMPTY } from "./board.ts";
import type { Game } from "./game.ts";
import { type Setup, startGame } from "./setup.ts";

/** What one undo takes back: a move, or clearing all the lone items at once. */
export type Step = Cell | "singles";

/** A game with unlimited undo and redo, each of which costs about what its move did. */
export class Match {
  readonly setup: Setup;
  /** Tells it from other matches, so that finishing it twice counts as one game. */
  id: string = crypto.randomUUID().slice(-12);
  /** Whether the solver or a script has helped. No undo clears it. */
  assisted = false;
  readonly #game: Game;
  #steps: Step[] = [];
  /** For each step in effect, how many moves came before it. */
  readonly #stepStarts: number[] = [];
  readonly #moves: Cell[] = [];
  /** What takes back each of the moves. */
  readonly #undos: (() => void)[] = [];
  #isReplay = false;

  /** Starts from `setup`. */
  constructor(setup: Setup) {
    this.setup = setup;
    this.#game = startGame(setup);
  }

  /** Returns a match at the start of `setup`, with the legal `moves` waiting to be redone. */
  static replay(setup: Setup, moves: readonly Cell[]): Match {
    const match = new Match(setup);
    match.#steps = [...moves];
    match.#isReplay = match.assisted = true;
    return match;
  }

  /** The game as it stands. Only the match may play on it. */
  get game(): Omit<Game, "play" | "playWithUndo"> {
    return this.#game;
  }

  /** Every step, with those that have been undone last. */
  get steps(): readonly Step[] {
    return this.#steps;
  }

  /** How many of the steps are in effect. */
  get done(): number {
    return this.#stepStarts.length;
  }

  /** The moves in effect, each as the first cell of its set in reading order. */
  get moves(): readonly Cell[] {
    return this.#moves;
  }

  /** Whether it is a replay that the player has not taken over with a step of their own. */
  get isReplay(): boolean {
    return this.#isReplay;
  }

  /** Whether the player has begun and not finished. */
  get isUnderWay(): boolean {
    return this.#steps.length > 0 && !this.#isReplay && !this.#game.isOver;
  }

  /** Whether items remain, all of them lone, under rules that let those be removed. */
  get hasOnlySingles(): boolean {
    return !this.#game.isOver && !this.#game.hasPair;
  }

  /** Takes `step`, forgetting any undone ones. Throws an `InputError` if it is not allowed. */
  take(step: Step): void {
    this.#apply(step);
    this.#steps.splice(this.done - 1, Infinity, step);
    this.#isReplay = false;
  }

  /** Undoes or redoes until `done` steps are in effect, from 0 to the number of steps. */
  goTo(done: number): void {
    while (this.done < done) this.#apply(this.#steps[this.done]);
    while (this.done > done) {
      this.#moves.length = this.#stepStarts.pop()!;
      while (this.#undos.length > this.#moves.length) this.#undos.pop()!();
    }
  }

  /** Plays the moves of `step`. */
  #apply(step: Step): void {
    if (step === "singles" && !this.hasOnlySingles) {
      throw new InputError("the lone items can be cleared only when no others remain");
    }
    const start = this.#moves.length;
    // Singles go from the top down, so nothing falls and every item stays alone.
    for (const cell of step === "singles" ? itemsOf(this.#game.board) : [step]) {
      const set = this.#game.setAt(cell);
      this.#undos.push(this.#game.playWithUndo(cell));
      this.#moves.push(set.reduce((a, b) => (a.row - b.row || a.column - b.column) < 0 ? a : b));
    }
    this.#stepStarts.push(start);
  }
}

/** Returns the cells of `board` that hold an item, in reading order. */
function itemsOf({ cells, columns }: Board): Cell[] {
  return [...cells.keys()]
    .filter((i) => cells[i] !== EMPTY)
    .map((i) => ({ row: Math.floor(i / columns) + 1, column: i % columns + 1 }));
}
