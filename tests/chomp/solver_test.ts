import assert from "node:assert/strict";
import bySquares from "../../data/chomp/losers_by_squares.txt" with { type: "text" };
import openings from "../../data/chomp/openings.tsv" with { type: "text" };
import { InputError, Solver } from "../../lib/chomp/mod.ts";
import { transpose } from "../../lib/chomp/position.ts";
import { countPositions } from "../../lib/chomp/sweep/plan.ts";
import { Random } from "../../lib/common/random.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { positionsInside, randomPosition, referenceLoses, referenceMoves } from "./reference.ts";

/** Returns the heights of a full rectangle. */
const rectangle = (rows: number, columns: number): number[] => new Array(columns).fill(rows);

/** Returns the winning squares of `position` as `row,column`, separated by spaces. */
const bites = (position: number[], solver = new Solver()) =>
  solver.solve(position).moves.map(({ square }) => `${square.row},${square.column}`).join(" ");

Deno.test("every position inside 6x7 matches the reference, searched or looked up", () => {
  const tabulated = new Solver();
  tabulated.tabulate(rectangle(6, 7));
  for (const position of positionsInside(rectangle(6, 7))) {
    const moves = referenceMoves(position);
    const expected = { position, verdict: moves.length > 0 ? "WIN" : "LOSS", moves };
    assert.deepEqual(new Solver().solve(position), expected);
    assert.deepEqual(tabulated.solve(position), expected);
  }
});

fuzzTest("irregular positions have the reference's moves and count", 60, (random) => {
  const [rows, columns] = random.pick([[7, 8], [3, 30], [30, 3], [2, 40], [4, 14]]);
  const position = randomPosition(random, rows, columns);
  const solver = new Solver();
  assert.deepEqual(solver.solve(position).moves, referenceMoves(position));
  assert.equal(
    solver.countLosing(position),
    positionsInside(position).filter(referenceLoses).length,
  );
});

fuzzTest("a position and its transpose have mirrored moves", 40, (random) => {
  const position = randomPosition(random, 12, 12);
  const mirrored = bites(transpose(position)).split(" ").map((bite) => bite.split(",").reverse());
  assert.equal(mirrored.reverse().join(" "), bites(position));
});

Deno.test("rectangles have the published openings and counts", () => {
  const solver = new Solver();
  let checked = 0;
  for (const line of openings.trim().split("\n").slice(1)) {
    const [rows, columns, count, published] = line.split("\t");
    const board = rectangle(Number(rows), Number(columns));
    if (countPositions(board) > 3e8) continue; // the benchmarks check the largest
    assert.equal(bites(board, solver), published, line);
    assert.equal(solver.countLosing(board), Number(count), line);
    checked++;
  }
  assert.ok(checked > 160);
});

Deno.test("the losers with up to 20 squares number as in OEIS A112470", () => {
  const published = bySquares.trim().split("\n").map(Number);
  const partitions = (squares: number, most: number): number[][] =>
    squares === 0 ? [[]] : Array.from({ length: Math.min(squares, most) }, (_, i) => i + 1)
      .flatMap((first) => partitions(squares - first, first).map((rest) => [first, ...rest]));
  const solver = new Solver();
  solver.tabulate(published.map((_, column) => Math.floor(published.length / (column + 1))));
  const counts = published.map((_, i) =>
    partitions(i + 1, i + 1).filter((position) => solver.solve(position).verdict === "LOSS").length
  );
  assert.deepEqual(counts, published);
});

Deno.test("theorems answer an L, two rows and a square in next to no memory", () => {
  const solver = new Solver({ maxMemory: 1 });
  assert.equal(bites([5000, ...rectangle(1, 4999)], solver), "");
  assert.equal(bites([5000, ...rectangle(1, 5000)], solver), "0,5000");
  assert.equal(bites(rectangle(2, 100_000), solver), "1,99999");
  assert.equal(bites([100_000, 7], solver), "8,0");
  assert.equal(bites(rectangle(1000, 1000), solver), "1,1");
  assert.equal(solver.countLosing(rectangle(2, 100_000)), 100_000);
});

Deno.test("memory follows the positions inside, not the bounding box", () => {
  const solver = new Solver({ maxMemory: 2 ** 20 });
  assert.equal(bites([3000, 2, ...rectangle(1, 2998)], solver), "1,1");
  const staircase = Array.from({ length: 13 }, (_, column) => 13 - column);
  assert.match(bites(staircase, solver), /\b1,1\b/);
  assert.throws(() => solver.solve(rectangle(13, 14)), /20,058,299 positions.*allows 1 MiB/);
});

Deno.test("a batch of unlike shapes gives what single searches give", () => {
  const random = new Random(1);
  const sizes = [[3, 150], [9, 9], [150, 3], [5, 25]];
  const positions = sizes.flatMap(([rows, columns]) =>
    Array.from({ length: 25 }, () => randomPosition(random, rows, columns))
  );
  const expected = positions.map((position) => new Solver().solve(position));
  for (const maxMemory of [undefined, 60_000]) {
    assert.deepEqual([...new Solver({ maxMemory }).solveAll(positions)], expected);
  }
});

Deno.test("a batch is searched once, and its tables give way when room is short", () => {
  // A search calls `onProgress` only if it is slow, but each one reads the clock.
  const { now } = performance;
  const searches = (action: () => unknown) => {
    let reads = 0;
    performance.now = () => (reads++, now.call(performance));
    try {
      action();
    } finally {
      performance.now = now;
    }
    return reads > 0;
  };
  const solver = new Solver({ maxMemory: 2.5 * 2 ** 20 });
  const wide = [rectangle(9, 20), rectangle(9, 19), rectangle(8, 20)];
  const long = [rectangle(3, 900), rectangle(1000, 3)];
  const isKept = () => !searches(() => solver.solve(wide[0]));
  solver.prepare([...wide, ...long]);
  assert.ok(!searches(() => [...wide, ...long].map((position) => solver.solve(position))));
  assert.ok(!searches(() => assert.equal([...solver.solveAll(wide)].length, 3)));
  assert.equal(bites(wide[0], solver), bites(wide[0]));
  solver.countLosing([4e4, 4e4, 9]);
  assert.ok(isKept(), "there is room for this search beside the table");
  solver.countLosing([15e4, 15e4, 9]);
  assert.ok(!isKept(), "but not for this one");
  solver.tabulate(wide[0]);
  solver.tabulate(rectangle(5, 62));
  assert.ok(!isKept(), "nor for a second table");
});

Deno.test("threads give the published answer, and progress can stop a search", () => {
  assert.equal(bites(rectangle(9, 40), new Solver({ threads: 3 })), "3,15");
  const stop = (fraction: number) => {
    throw new Error(`stopped at ${fraction > 0 && fraction < 1}`);
  };
  const solver = new Solver({ threads: 2, onProgress: stop });
  assert.throws(() => solver.solve(rectangle(10, 42)), /stopped at true/);
});

Deno.test("invalid positions and options are refused", () => {
  for (const position of [[], [0], [1, 2], [3, -1], [2.5], [NaN], [Infinity], [2e6]]) {
    assert.throws(() => new Solver().solve(position), InputError);
  }
  for (const options of [{ maxMemory: NaN }, { threads: 0 }, { threads: 1.5 }]) {
    assert.throws(() => new Solver(options), InputError);
  }
});
