/** A game of Chomp and the machine's choice of moves, apart from any screen. */

import type { Random } from "../../common/random.ts";
import { bite, countSquares, type Position, type Square } from "../position.ts";
import type { Solver } from "../solver.ts";

/** Whom the first person plays, as `--opponent` names them. */
export const OPPONENTS = ["perfect", "easy", "human"] as const;

/** The first person, 0, or the opponent, 1. */
export type Side = 0 | 1;

/** What stays the same through a game. */
export interface Setup {
  readonly board: Position;
  readonly opponent: typeof OPPONENTS[number];
  /** The side that starts. */
  readonly first: Side;
}

/** A move that has been made. */
export interface Turn {
  readonly side: Side;
  readonly square: Square;
  /** The position that the move was made in. */
  readonly before: Position;
  /** If the move threw a win away, a square that would have kept it. */
  readonly missed?: Square;
}

const CARELESS_SHARE = 0.6; // of the easy machine's moves
const CAREFUL_SQUARES = 4; // with no more than these left, even the easy machine looks

/** One game. The caller asks for the machine's moves, so that it can pause before them. */
export class Match {
  readonly setup: Setup;
  readonly #solver: Solver;
  readonly #random: Random;
  readonly #turns: Turn[] = [];
  #position: Position;

  /** Starts a game. `solver` should have tabulated the board; `random` makes easy mistakes. */
  constructor(setup: Setup, solver: Solver, random: Random) {
    this.setup = setup;
    this.#solver = solver;
    this.#random = random;
    this.#position = setup.board;
  }

  /** What is left of the board. It is all zeros once the poison has been taken. */
  get position(): Position {
    return this.#position;
  }

  /** The moves so far, oldest first. */
  get turns(): readonly Turn[] {
    return this.#turns;
  }

  /** Whether the poison has been taken. */
  get isOver(): boolean {
    return this.#position[0] === 0;
  }

  /** The side to move, which once the game is over is the winner. */
  get mover(): Side {
    return (this.setup.first + this.#turns.length) % 2 as Side;
  }

  /** The loser's last move that threw a win away, if the game is over and there was one. */
  get losingTurn(): Turn | undefined {
    if (!this.isOver) return undefined;
    return this.#turns.findLast(({ side, missed }) => side !== this.mover && missed);
  }

  /** Tells whether the machine plays `side`. */
  isMachine(side: Side): boolean {
    return side === 1 && this.setup.opponent !== "human";
  }

  /** Tells whether `square` is still on the board. */
  has({ row, column }: Square): boolean {
    return row < this.#position[column];
  }

  /** Takes `square`, which is still on the board, for the side to move. */
  take(square: Square): void {
    const before = this.#position;
    const wins = this.#solver.solve(before).moves.map((move) => move.square);
    const isWin = wins.some(({ row, column }) => row === square.row && column === square.column);
    this.#turns.push({ side: this.mover, square, before, missed: isWin ? undefined : wins[0] });
    this.#position = bite(before, square);
  }

  /** Takes back a person's last move, if any, and the machine's reply to it. */
  undo(): void {
    const last = this.#turns.findLastIndex(({ side }) => !this.isMachine(side));
    if (last >= 0) this.#position = this.#turns.splice(last)[0].before;
  }

  /** Returns the machine's move at its level. The game must not be over. */
  machineBite(): Square {
    const position = this.#position;
    const squares = countSquares(position);
    const isCareless = this.setup.opponent === "easy" && squares > CAREFUL_SQUARES &&
      this.#random.fraction() < CARELESS_SHARE;
    if (!isCareless) return this.bestBite().square;
    for (;;) { // any bite of up to a third of the board; a corner always is one
      const column = this.#random.below(position.findLastIndex(Boolean) + 1);
      const square = { row: this.#random.below(position[column]), column };
      if (3 * countSquares(bite(position, square)) >= 2 * squares) return square;
    }
  }

  /**
   * Returns the leftmost winning bite. With none, it is the one-square bite that leaves most on
   * the board after the winning reply. The game must not be over.
   */
  bestBite(): { square: Square; wins: boolean } {
    const position = this.#position;
    const [winning] = this.#solver.solve(position).moves;
    if (winning) return { square: winning.square, wins: true };
    const corners = position.flatMap((height, column) =>
      height > (position[column + 1] ?? 0) ? [{ row: height - 1, column }] : []
    );
    const left = corners.map((corner) => this.#squaresAfterReply(bite(position, corner)));
    return { square: corners[left.indexOf(Math.max(...left))], wins: false };
  }

  /** Returns the fewest squares that a winning move leaves of the won or empty `position`. */
  #squaresAfterReply(position: Position): number {
    if (position[0] === 0) return 0;
    const { moves } = this.#solver.solve(position);
    return Math.min(...moves.map((move) => countSquares(move.position)));
  }
}
