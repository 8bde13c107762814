/** The text of `--explain`. */

import { countOf } from "../common/format.ts";
import { formatPosition, formatSquare, type Notation } from "./notation.ts";
import { bite, type Position, type Square } from "./position.ts";
import type { Explanation, Reply } from "./solver.ts";

const LONGEST_SHOWN = 30; // the characters of a position that still fit twice in a line
const SHORTEST_RUN = 4;

/** Yields the lines that set out `explanation`, with any positions in `notation`. */
export function* explanationLines(
  { position, move, replies }: Explanation,
  notation: Notation,
): Generator<string, void> {
  const loser = move?.position ?? position;
  const format = (shown: Position): string => formatPosition(shown, notation);
  const isShort = format(loser).length <= LONGEST_SHOWN;
  if (move) {
    const leaves = isShort ? `, which leaves ${format(loser)}` : "";
    yield `WIN: take the square in row ${move.square.row}, column ${move.square.column}${leaves}.`;
  }
  const start = move ? "Then" : "LOSS:";
  yield replies.length === 0
    ? `${start} only the poison is left.`
    : `${start} each of the ${
      countOf(replies.length, "move")
    } that avoid the poison has a winning reply.`;
  yield "A square is row,column, counted from 0 at the poison.";
  if (replies.length === 0) return;
  yield "";
  if (!isShort) return yield* aligned([["Move", "Reply"], ...runsOf(replies)]);
  const rows = replies.map(({ move, reply }) => {
    const after = bite(loser, move);
    return [formatSquare(move), format(after), formatSquare(reply), format(bite(after, reply))];
  });
  yield* aligned([["Move", "Leaves", "Reply", "Leaves"], ...rows]);
}

/** Yields a move and a reply for each of `replies`, or a range of each where both go in step. */
function* runsOf(replies: readonly Reply[]): Generator<string[], void> {
  for (let first = 0, last = 0; first < replies.length; first = ++last) {
    const step = (index: number): string | undefined =>
      stepBetween(replies[index], replies[index + 1]);
    const wanted = step(first);
    while (wanted !== undefined && step(last) === wanted) last++;
    if (last - first + 1 < SHORTEST_RUN) last = first;
    yield (["move", "reply"] as const).map((side) =>
      formatSquare(replies[first][side]) +
      (last > first ? ` to ${formatSquare(replies[last][side])}` : "")
    );
  }
}

/** Names the step from `before` to `after`, if the move and the reply each go on by one square. */
function stepBetween(before: Reply, after?: Reply): string | undefined {
  if (!after) return undefined;
  const steps = (["move", "reply"] as const).map((side): Square => ({
    row: after[side].row - before[side].row,
    column: after[side].column - before[side].column,
  }));
  const areSingle = steps.every(({ row, column }) => Math.abs(row) + Math.abs(column) === 1);
  return areSingle ? steps.map(formatSquare).join() : undefined;
}

/** Yields `rows` of cells as lines, with the columns aligned. */
function* aligned(rows: readonly string[][]): Generator<string, void> {
  const widths = rows[0].map((_, i) =>
    rows.reduce((most, row) => Math.max(most, row[i].length), 0)
  );
  for (const row of rows) yield row.map((cell, i) => cell.padEnd(widths[i])).join("  ").trimEnd();
}
