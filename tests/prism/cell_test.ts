import assert from "node:assert/strict";
import { Random } from "../../lib/common/random.ts";
import { prism } from "../../lib/prism/command.ts";
import { readPoints, SparseArray } from "../../lib/prism/mod.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { run } from "../support/run.ts";
import { Model } from "./model.ts";

const READINGS = "0.3 -0.05 1\n0.39 -0.1 3\n-1.25 0.7 10\n";

/** Returns what the options in `line` print for `READINGS`. */
async function output(line: string) {
  const { code, stdout, stderr } = await run(prism, line.split(" "), { stdin: READINGS });
  assert.equal(code, 0);
  return stdout + stderr;
}

fuzzTest("a coordinate lies in the cell that whole-number division gives", 200, (random) => {
  const size = BigInt(1 + random.below(random.pick([9, 999, 1e9])));
  const exponent = random.pick([-1, -2, -3, -9, -30, 4, 200]);
  const index = BigInt(random.below(20_001) - 10_000);
  // On a boundary, and a tenth of the last digit to either side.
  for (const [offset, cell] of [[0n, index], [1n, index], [-1n, index - 1n]]) {
    const coordinate = Number(`${index * size * 10n + offset}e${exponent - 1}`);
    const array = new SparseArray(1, { cell: Number(`${size}e${exponent}`) });
    array.set([coordinate], 1);
    array.setRows(Float64Array.of(coordinate, 2));
    assert.deepEqual([...array], [[[Number(`${cell * size}e${exponent}`)], 1.5]]);
  }
});

Deno.test("an array of cells keeps every point as it grows in both directions", () => {
  const random = new Random(5);
  const array = new SparseArray(3, { cell: [0.5, 0.25, 10] }), model = new Model(3, "mean");
  for (let block = 0; block < 90; block++) {
    const reach = (axis: number) => block > 50 && axis === block % 3 ? 2 ** (block - 45) : 40;
    const rows = Array.from({ length: 800 }, () => [
      ...array.cell!.map((size, axis) => (random.fraction() - 0.5) * reach(axis) * size),
      random.below(100),
    ]);
    array.setRows(Float64Array.from(rows.flat()));
    for (const row of rows) {
      model.set(array.cell!.map((size, axis) => Math.floor(row[axis] / size) * size), row[3]);
    }
  }
  assert.deepEqual([...array], model.entries());
});

Deno.test("everything typed or printed is in the file's units", async () => {
  assert.equal(await output("--cell 0.1 --export tns"), "-1.3 0.7 10\n0.3 -0.1 2\n");
  assert.equal(await output("--cell 0.1 --at 0.35,-0.01 --at 0.29,-0.01"), "2\n0\n");
  assert.equal(await output("--cell 0.5,10 --top 1"), "-1.5 0 10\n");
  assert.equal(await output("--cell 0.1 --repeat last --slice y=-0.02 --top 9"), "0.3 3\n");
  assert.equal(await output("--cell 1 --map"), "y\\x\t-2\t-1\t0\n-1\t0\t0\t2\n0\t10\t0\t0\n");
  const { shape, origin, bounds, cells, maxAt } = JSON.parse(await output("--cell 0.1 --json"));
  assert.deepEqual([shape, origin, bounds.high, cells, maxAt], [
    [17, 9],
    [-1.3, -0.1],
    [0.3, 0.7],
    153,
    [-1.3, 0.7],
  ]);
  assert.match(
    await output("--cell 0.1 --export mtx"),
    /17 1 2\n.*starts at x = -1.3, y = -0.1\n$/,
  );
});

Deno.test("a box picks readings by their own coordinates, not by their cells", async () => {
  assert.equal(await output("--cell 1 --box 0.35:,-0.1:0 --export tns"), "0 -1 3\n");
});

Deno.test("without a cell size, a negative or fractional coordinate suggests one", () => {
  for (const text of ["-1 5", "0.5 5"]) assert.match(readPoints(text).notes.join(), /^--cell/);
});

Deno.test("a coordinate too many cells from 0 is a bad line", () => {
  const { array, problems } = readPoints("1e300 1\n-1e14 2\n1e999 3\n", { cell: 1 });
  assert.deepEqual([...array], [[[-1e14], 2]]);
  assert.match(problems.join(), /line 1: .*10\^15 cells of 0, not 1e\+300,line 3: .*largest/);
  assert.deepEqual(readPoints("1e300 1\n", { cell: 3e299 }).array.origin, [9e299]);
});
