import assert from "node:assert/strict";
import census from "../../data/chomp/census.tsv" with { type: "text" };
import published from "../../data/chomp/openings.tsv" with { type: "text" };
import { InputError, type Position, Solver } from "../../lib/chomp/mod.ts";
import { formatSquare } from "../../lib/chomp/notation.ts";
import { bite, transpose } from "../../lib/chomp/position.ts";
import { routesTo, sweepForRoutes } from "../../lib/chomp/routes.ts";
import { listLosers } from "../../lib/chomp/sweep/list.ts";
import { type Plan, planSweep } from "../../lib/chomp/sweep/plan.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { positionsInside, randomPosition, referenceLoses, referenceMoves } from "./reference.ts";

const SIZES = [[6, 7], [7, 6], [3, 20], [20, 3], [2, 20], [20, 2], [4, 12], [1, 5], [5, 1]];

/** Returns the heights of a full rectangle. */
const rectangle = (rows: number, columns: number): number[] => new Array(columns).fill(rows);

/** Returns the lengths that the documented order compares, for a loser inside `board`. */
function sortKey(loser: Position, board: Position): number[] {
  const width = board.filter(Boolean).length;
  const lengths = board[0] < width ? transpose(loser) : loser;
  const lines = Array.from({ length: Math.min(board[0], width) }, (_, i) => lengths[i] ?? 0);
  return lines.length === 3 && board[1] > 1 ? [lines[1], lines[2], lines[0]] : lines;
}

fuzzTest("the list is the reference's losers, in the documented order", 80, (random) => {
  const [rows, columns] = random.pick(SIZES);
  const drawn = randomPosition(random, rows, columns);
  const board = random.pick([drawn, [...drawn, 0, 0], drawn.map((h, i) => i > 0 ? 1 : h)]);
  const expected = positionsInside(board).filter(referenceLoses).sort((a, b) => {
    const [left, right] = [sortKey(a, board), sortKey(b, board)];
    return left.map((length, i) => length - right[i]).find(Boolean)!;
  });
  assert.deepEqual([...new Solver().listLosing(board)], expected, `${board}`);
});

Deno.test("a list starts before its search ends", () => {
  const [first, second] = new Solver().listLosing(rectangle(1_000_000, 3));
  assert.deepEqual([first, second], [[1, 0, 0], [2, 1, 0]]);
});

Deno.test("openings are those of each rectangle solved alone", () => {
  for (const [rows, columns] of [...SIZES, [1, 1], [3, 3], [3, 300], [9, 11], [40, 4]]) {
    const expected = rectangle(0, rows * columns).map((_, i) => {
      const size = { rows: 1 + Math.floor(i / columns), columns: 1 + i % columns };
      const { moves } = new Solver().solve(rectangle(size.rows, size.columns));
      return { ...size, bites: moves.map(({ square }) => square) };
    });
    assert.deepEqual([...new Solver().openings([...rectangle(rows, columns), 0])], expected);
  }
  assert.throws(() => [...new Solver().openings([3, 3, 2])], InputError);
});

Deno.test("openings found by threads are the published ones", () => {
  const found = [...new Solver({ threads: 2 }).openings(rectangle(9, 36))];
  const inside = published.trim().split("\n").map((line) => line.split("\t"))
    .filter(([rows, columns]) => Number(rows) <= 9 && Number(columns) <= 36);
  assert.ok(inside.length > 100);
  for (const [rows, columns, , bites] of inside) {
    const opening = found[(Number(rows) - 1) * 36 + Number(columns) - 1];
    assert.equal(opening.bites.map(formatSquare).join(" "), bites);
  }
});

Deno.test("the census has the published bites, and three only on 10x42", () => {
  const lines = census.trim().split("\n");
  for (const line of published.trim().split("\n").slice(1)) {
    const [rows, columns, , bites] = line.split("\t");
    if (Number(rows) < 4 || Number(rows) > Number(columns)) continue;
    assert.ok(lines.includes(`${rows}\t${columns}\t${bites}`), line);
  }
  assert.deepEqual(lines.filter((line) => / .* /.test(line)), ["10\t42\t7,25 6,29 4,35"]);
});

fuzzTest("an explanation answers every move as the reference does", 150, (random) => {
  const [rows, columns] = random.pick(SIZES);
  const drawn = randomPosition(random, rows, columns);
  const position = random.pick([drawn, rectangle(rows, columns), rectangle(4, 4)]);
  const [move] = referenceMoves(position);
  const loser = move?.position ?? position;
  const squares = loser.flatMap((height, column) =>
    Array.from({ length: height }, (_, row) => ({ row, column }))
  ).slice(1);
  if (loser[0] < loser.filter(Boolean).length) squares.sort((a, b) => a.row - b.row);
  const replies = squares.map((move) => ({
    move,
    reply: referenceMoves(bite(loser, move))[0].square,
  }));
  const expected = move ? { verdict: "WIN", move, replies } : { verdict: "LOSS", replies };
  assert.deepEqual(new Solver().explain(position), { position, ...expected });
});

fuzzTest("asking the sweep for nearby positions finds what its whole list does", 30, (random) => {
  const lines = [...randomPosition(random, 14, 5).map((length) => length + 3), 3, 2];
  const plan = () => planSweep(lines, false, { bytes: 2 ** 30, threads: 1 }) as Plan;
  assert.deepEqual([...sweepForRoutes(plan())], [...routesTo(lines, listLosers(plan()))]);
});

Deno.test("a large explanation leads only to losers", () => {
  const board = rectangle(9, 30);
  const { move, replies } = new Solver().explain(board);
  assert.equal(replies.length, move!.position.reduce((sum, height) => sum + height) - 1);
  const solver = new Solver();
  solver.tabulate(board);
  for (const { move: first, reply } of replies) {
    assert.equal(solver.solve(bite(bite(move!.position, first), reply)).verdict, "LOSS");
  }
});
