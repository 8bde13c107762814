/** A game between a person and the machine, apart from any screen. */

import { bite, type Position, type Square } from "../position.ts";
import type { Solver } from "../solver.ts";

/** The two sides, as `--first` names them. */
export const PLAYERS = ["you", "machine"] as const;

/** One of the two sides. */
export type Player = typeof PLAYERS[number];

/** A move that has been made. */
export interface Turn {
  readonly player: Player;
  readonly square: Square;
  /** The position that the move was made in. */
  readonly before: Position;
}

/** A game in which the machine replies at once, so it is always the person's turn, or over. */
export class Match {
  readonly #solver: Solver;
  readonly #turns: Turn[] = [];
  #position: Position;

  /** Starts a game on `board` with `first` to move. `solver` should have tabulated the board. */
  constructor(solver: Solver, board: Position, first: Player) {
    this.#solver = solver;
    this.#position = board;
    if (first === "machine") this.#play("machine", this.bestBite());
  }

  /** What is left of the board. It is all zeros once the poison has been taken. */
  get position(): Position {
    return this.#position;
  }

  /** The moves so far, oldest first. */
  get turns(): readonly Turn[] {
    return this.#turns;
  }

  /** Whoever took the poison, if anyone has. */
  get loser(): Player | undefined {
    return this.#position[0] === 0 ? this.#turns.at(-1)!.player : undefined;
  }

  /** Tells whether `square` is still on the board. */
  has({ row, column }: Square): boolean {
    return row < this.#position[column];
  }

  /** Takes `square` for the person, if it is still on the board, and lets the machine reply. */
  take(square: Square): void {
    if (!this.has(square)) return;
    this.#play("you", square);
    if (!this.loser) this.#play("machine", this.bestBite());
  }

  /** Takes back the person's last move, if any, and the reply to it. */
  undo(): void {
    const last = this.#turns.findLastIndex(({ player }) => player === "you");
    if (last >= 0) this.#position = this.#turns.splice(last)[0].before;
  }

  /** Tells whether the side to move can force a win. The game must not be over. */
  canWin(): boolean {
    return this.#solver.solve(this.#position).verdict === "WIN";
  }

  /**
   * Returns the leftmost winning bite. With none, it is the one-square bite that leaves most on
   * the board after the winning reply. The game must not be over.
   */
  bestBite(): Square {
    const position = this.#position;
    const [winning] = this.#solver.solve(position).moves;
    if (winning) return winning.square;
    const corners = position.flatMap((height, column) =>
      height > (position[column + 1] ?? 0) ? [{ row: height - 1, column }] : []
    );
    const left = corners.map((corner) => this.#squaresAfterReply(bite(position, corner)));
    return corners[left.indexOf(Math.max(...left))];
  }

  /** Returns the fewest squares that a winning move leaves of `position`, which has one or is empty. */
  #squaresAfterReply(position: Position): number {
    if (position[0] === 0) return 0;
    const { moves } = this.#solver.solve(position);
    return Math.min(...moves.map((move) => move.position.reduce((sum, height) => sum + height)));
  }

  /** Makes the bite at `square` for `player`. */
  #play(player: Player, square: Square): void {
    this.#turns.push({ player, square, before: this.#position });
    this.#position = bite(this.#position, square);
  }
}
