/** What a planned sweep can be asked for: a count, the verdicts of some positions, or a table. */

import { countSquares } from "./position.ts";
import { type Cut, cutAt, type Lines } from "./shape.ts";
import { launch } from "./sweep/launch.ts";
import type { Layout } from "./sweep/layout.ts";
import type { Plan } from "./sweep/plan.ts";
import type { OnProgress } from "./sweep/wavefront.ts";

/** The memory that `losersAmong` takes for each position. */
export const WANTED_BYTES = 9;

/** Carries out `plan`, and returns the number of losing positions inside its board. */
export function countLosers(plan: Plan, onProgress?: OnProgress): number {
  return launch(plan, new Float64Array(), onProgress).counts.reduce((sum, count) => sum + count);
}

/** Carries out `plan`, and returns the winning cuts of its board. */
export function sweepForCuts(plan: Plan, onProgress?: OnProgress): Cut[] {
  const ranks = new Float64Array(countSquares(plan.bounds));
  plan.layout.listMoves(0, plan.bounds, ranks);
  const wanted = ranks.toSorted();
  const { loses } = launch(plan, wanted, onProgress);
  const losers = wanted.filter((_, index) => loses[index] === 1);
  return Array.from(losers, (rank) => cutAt(plan.bounds, ranks.indexOf(rank)));
}

/**
 * Carries out `plan`, and yields the lines of the losers among `count` positions, in one array that
 * is reused. `list` fills an array with the ranks of those positions, ascending.
 */
export function* losersAmong(
  plan: Plan,
  count: number,
  list: (ranks: Float64Array) => void,
  onProgress?: OnProgress,
): Generator<Int32Array, void> {
  const { layout, orders } = plan;
  const Buffer = orders.threads > 1 ? SharedArrayBuffer : ArrayBuffer;
  const ranks = new Float64Array(new Buffer(count * Float64Array.BYTES_PER_ELEMENT));
  list(ranks);
  const { loses } = launch(plan, ranks, onProgress);
  const lines = new Int32Array(layout.lines);
  for (let index = loses.indexOf(1); index >= 0; index = loses.indexOf(1, index + 1)) {
    for (let line = 0, rest = ranks[index]; line < lines.length; line++) {
      let length = 0;
      while (layout.extent(line, length) <= rest) length++;
      rest -= layout.offset(line, lines[line] = length);
    }
    yield lines;
  }
}

/** The verdict of every position inside one board, at about a bit each. */
export class VerdictTable {
  /** The lines of the board. */
  readonly bounds: Lines;
  readonly #layout: Layout;
  readonly #loses: Int32Array;
  readonly #ranks: Float64Array;

  /** Carries out `plan`, which must have been made with a table. */
  constructor(plan: Plan, onProgress?: OnProgress) {
    this.bounds = plan.bounds;
    this.#layout = plan.layout;
    this.#loses = launch(plan, new Float64Array(), onProgress).table;
    this.#ranks = new Float64Array(countSquares(plan.bounds));
  }

  /** The memory that the table holds. */
  get bytes(): number {
    return this.#loses.byteLength;
  }

  /** Gives the memory back at once, unless threads have shared it. The table is then unusable. */
  free(): void {
    if (this.#loses.buffer instanceof ArrayBuffer) this.#loses.buffer.transfer(0);
  }

  /** Returns the winning cuts of `lines`, which fit inside the board, with one look-up a square. */
  winningCuts(lines: Lines): Cut[] {
    const cuts: Cut[] = [];
    const moves = this.#layout.listMoves(0, lines, this.#ranks);
    for (let move = 0; move < moves; move++) {
      const rank = this.#ranks[move];
      if (this.#loses[rank / 32 | 0] >>> rank & 1) cuts.push(cutAt(lines, move));
    }
    return cuts;
  }
}
