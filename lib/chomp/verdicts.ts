/** The three things that a planned sweep can be asked for: a count, winning cuts, or a table. */

import { type Cut, cutAt } from "./shape.ts";
import { WORD_BITS } from "./sweep/bits.ts";
import { launch } from "./sweep/launch.ts";
import type { Layout } from "./sweep/layout.ts";
import type { Plan } from "./sweep/plan.ts";
import type { OnProgress } from "./sweep/wavefront.ts";

/** Carries out `plan`, and returns the number of losing positions inside its board. */
export function countLosers(plan: Plan, onProgress?: OnProgress): number {
  return launch(plan, new Float64Array(), onProgress).counts.reduce((sum, count) => sum + count);
}

/** Carries out `plan`, and returns the winning cuts of its board. */
export function sweepForCuts(plan: Plan, onProgress?: OnProgress): Cut[] {
  const ranks = roomForMoves(plan.bounds);
  plan.layout.listMoves(0, plan.bounds, ranks);
  const wanted = ranks.toSorted();
  const { loses } = launch(plan, wanted, onProgress);
  const losers = wanted.filter((_, index) => loses[index] === 1);
  return Array.from(losers, (rank) => cutAt(plan.bounds, ranks.indexOf(rank)));
}

/** The verdict of every position inside one board, at about a bit each. */
export class VerdictTable {
  /** The lines of the board. */
  readonly bounds: readonly number[];
  readonly #layout: Layout;
  readonly #loses: Int32Array;
  readonly #ranks: Float64Array;

  /** Carries out `plan`, which must have been made with a table. */
  constructor(plan: Plan, onProgress?: OnProgress) {
    this.bounds = plan.bounds;
    this.#layout = plan.layout;
    this.#loses = launch(plan, new Float64Array(), onProgress).table;
    this.#ranks = roomForMoves(plan.bounds);
  }

  /** The memory that the table holds. */
  get bytes(): number {
    return this.#loses.byteLength;
  }

  /** Returns the winning cuts of `lines`, which fit inside the board, with one look-up a square. */
  winningCuts(lines: readonly number[]): Cut[] {
    const cuts: Cut[] = [];
    const moves = this.#layout.listMoves(0, lines, this.#ranks);
    for (let move = 0; move < moves; move++) {
      const rank = this.#ranks[move];
      if (this.#loses[rank / WORD_BITS | 0] >>> rank & 1) cuts.push(cutAt(lines, move));
    }
    return cuts;
  }
}

/** Returns an array with a place for each square of `lines`. */
function roomForMoves(lines: readonly number[]): Float64Array {
  return new Float64Array(lines.reduce((sum, length) => sum + length));
}
