/** The moves that led to a search's positions. */

import { resized } from "../../common/memory.ts";

/** The step before any move. */
export const START = -1;

/** Lines of play that share their beginnings. A step is a move and the step before it. */
export class Trail {
  #steps = new Int32Array(1 << 10);
  #length = 0;

  /** Records `move` as played after the step `previous`, and returns the new step. */
  add(previous: number, move: number): number {
    if (this.#length === this.#steps.length) this.#steps = resized(this.#steps, this.#length * 2);
    this.#steps[this.#length] = previous;
    this.#steps[this.#length + 1] = move;
    return (this.#length += 2) - 2;
  }

  /** Returns the moves up to and including `step`, in the order of play. */
  movesTo(step: number): number[] {
    const moves: number[] = [];
    for (; step !== START; step = this.#steps[step]) moves.push(this.#steps[step + 1]);
    return moves.reverse();
  }
}
