/** What keys and clicks do in `chomp --play`. */

import type { Random } from "../../common/random.ts";
import type { Canvas } from "../../terminal/canvas.ts";
import type { Point } from "../../terminal/geometry.ts";
import { type Grid, point } from "../../terminal/grid.ts";
import type { Input } from "../../terminal/input.ts";
import type { App, Host } from "../../terminal/session.ts";
import { drawDialog } from "../../terminal/widgets.ts";
import type { Square } from "../position.ts";
import type { Solver } from "../solver.ts";
import { Match, OPPONENTS, type Setup } from "./match.ts";
import { drawScreen } from "./screen.ts";
import { helpDialog } from "./text.ts";
import { placeOf, squareAt } from "./tiles.ts";

const PAUSE_MS = 700; // before the machine moves, so that the bite before it can be seen

/** People playing with mouse and keyboard. */
export class ChompApp implements App {
  readonly #host: Host;
  readonly #solver: Solver;
  readonly #random: Random;
  #match!: Match;
  #pointer: Point;
  /** If the pointer is on a hint, whether that bite wins. */
  #hintWins?: boolean;
  #showsHelp = false;
  #cancelPause?: () => void;
  #grid?: Grid;

  /** Starts the game `setup` in `host`. See `Match` for `solver` and `random`. */
  constructor(host: Host, setup: Setup, solver: Solver, random: Random) {
    this.#host = host;
    this.#solver = solver;
    this.#random = random;
    this.#pointer = { x: setup.board.lastIndexOf(setup.board[0]), y: 0 };
    this.#start(setup);
  }

  /** See `App`. */
  draw(canvas: Canvas): void {
    const match = this.#match;
    const isWaiting = match.isOver || this.#cancelPause !== undefined;
    const pointed = isWaiting ? undefined : squareAt(match.setup.board, this.#pointer);
    this.#grid = drawScreen(canvas, { match, pointed, hintWins: this.#hintWins });
    if (this.#grid && this.#showsHelp) drawDialog(canvas, helpDialog(match));
  }

  /** See `App`. */
  handle(input: Input): void {
    const key = input.kind === "key" ? input.key : undefined;
    const isPress = input.kind === "key" || input.kind === "click";
    if (key === "q") return this.#host.quit();
    if (!this.#grid) return;
    // A press that closes the help or skips the pause is never also a bite.
    const isBusy = this.#showsHelp || this.#cancelPause !== undefined;
    const pointing = this.#showsHelp ? undefined : point(input, this.#pointer, this.#grid);
    if (pointing) this.#pointAt(pointing.pointer);
    if (!isPress) return;
    this.#hintWins = undefined;
    this.#showsHelp = key === "?" && !this.#showsHelp;
    if (this.#cancelPause) this.#moveMachine();
    if (pointing?.picks && !isBusy) {
      this.#take(squareAt(this.#match.setup.board, this.#pointer));
    } else if (key) this.#command(key);
  }

  /** Does what `key` stands for, if anything. It is not the machine's turn. */
  #command(key: string): void {
    const { setup } = this.#match;
    if (key === "u") this.#match.undo();
    if (key === "n") this.#start(setup);
    if (key === "s") this.#start({ ...setup, first: setup.first === 0 ? 1 : 0 });
    if (key === "o") {
      const opponent = OPPONENTS[(OPPONENTS.indexOf(setup.opponent) + 1) % OPPONENTS.length];
      this.#start({ ...setup, opponent });
    }
    if (key === "t" && !this.#match.isOver) {
      const { square, wins } = this.#match.bestBite();
      this.#pointer = placeOf(setup.board, square);
      this.#hintWins = wins;
    }
  }

  /** Moves the pointer to `place`. A hint lasts only while the pointer stays on it. */
  #pointAt(place: Point): void {
    if (place.x !== this.#pointer.x || place.y !== this.#pointer.y) this.#hintWins = undefined;
    this.#pointer = place;
  }

  /** Starts a new game with `setup`. */
  #start(setup: Setup): void {
    this.#match = new Match(setup, this.#solver, this.#random);
    this.#pauseForMachine();
  }

  /** If it is the machine's turn, has it move after a pause. */
  #pauseForMachine(): void {
    if (this.#match.isOver || !this.#match.isMachine(this.#match.mover)) return;
    this.#cancelPause = this.#host.after(PAUSE_MS, () => this.#moveMachine());
  }

  /** Ends the pause, and makes the machine's move. */
  #moveMachine(): void {
    this.#cancelPause?.();
    this.#cancelPause = undefined;
    this.#take(this.#match.machineBite());
  }

  /** Takes `square`. If that leaves the pointer on nothing, it goes to a corner of what is left. */
  #take(square: Square): void {
    const match = this.#match;
    if (!match.has(square)) return;
    match.take(square);
    const { position, setup: { board } } = match;
    if (!match.isOver && !match.has(squareAt(board, this.#pointer))) {
      const height = position[this.#pointer.x] || position.findLast(Boolean)!;
      this.#pointer = placeOf(board, { row: height - 1, column: position.lastIndexOf(height) });
    }
    this.#pauseForMachine();
  }
}
