/**
 * The winning first moves of every rectangle inside one.
 *
 * A bite that takes whole lines, or shortens them all, leaves a rectangle, and of those only the
 * lone poisoned square loses. Any other bite leaves two steps: some lines at their full length and
 * the rest at one shorter length. So a search need only report the losers of that form.
 */

import type { Cut, Lines } from "./shape.ts";
import type { Plan } from "./sweep/plan.ts";
import type { OnProgress } from "./sweep/wavefront.ts";
import { provenCuts } from "./theorems.ts";
import { losersAmong } from "./verdicts.ts";

/** The winning cuts of the rectangles with up to a given number of lines and length. */
export class OpeningTable {
  readonly #lines: number;
  /** For each rectangle and line, the one length above 0 that it wins to cut it to, or else 0. */
  readonly #winningLength: Int32Array;

  /** Starts an empty table for the rectangles inside `board`, or with none for theorems only. */
  constructor(board: Lines) {
    this.#lines = board.length;
    this.#winningLength = new Int32Array(OpeningTable.bytes(board) / Int32Array.BYTES_PER_ELEMENT);
  }

  /** Returns the memory that a table for `board` takes. */
  static bytes(board: Lines): number {
    return ((board[0] ?? 0) + 1) * board.length ** 2 * Int32Array.BYTES_PER_ELEMENT;
  }

  /** Notes that `cut` wins on the rectangle with that many `lines` of that `length`. */
  add(lines: number, length: number, cut: Cut): void {
    this.#winningLength[this.#start(lines, length) + cut.line] = cut.length;
  }

  /** Returns the winning cuts of the rectangle with that many `lines` of that `length`. */
  winningCuts(lines: number, length: number): Cut[] {
    if (lines <= 2 || length === 1) return provenCuts(new Array(lines).fill(length))!;
    const cuts: Cut[] = [];
    for (let line = 1, start = this.#start(lines, length); line < lines; line++) {
      const shorter = this.#winningLength[start + line];
      if (shorter > 0) cuts.push({ line, length: shorter });
    }
    return cuts;
  }

  /** Returns where the entries start for that many `lines` of that `length`. */
  #start(lines: number, length: number): number {
    return (length * this.#lines + lines - 1) * this.#lines;
  }
}

/** Returns how many positions of two steps fit inside the rectangle `board`. */
export function countOpeningRanks(board: Lines): number {
  return board.length * (board.length - 1) * board[0] * (board[0] - 1) / 4;
}

/** Carries out `plan`, whose board is a rectangle, and enters its openings in `table`. */
export function sweepForOpenings(plan: Plan, table: OpeningTable, onProgress?: OnProgress): void {
  const { bounds, layout } = plan;
  const losers = losersAmong(plan, countOpeningRanks(bounds), (ranks) => {
    let count = 0;
    for (let length = 2; length <= bounds[0]; length++) {
      for (let line = 1, front = 0; line < bounds.length; line++) {
        front += layout.offset(line - 1, length);
        for (let shorter = 1; shorter < length; shorter++) {
          for (let last = line, rank = front; last < bounds.length; last++) {
            ranks[count++] = rank += layout.offset(last, shorter);
          }
        }
      }
    }
  }, onProgress);
  for (const loser of losers) {
    const line = loser.lastIndexOf(loser[0]) + 1;
    table.add(loser.lastIndexOf(loser[line]) + 1, loser[0], { line, length: loser[line] });
  }
}
