import assert from "node:assert/strict";
import { prism } from "../../lib/prism/command.ts";
import { readPoints } from "../../lib/prism/mod.ts";
import sptensor from "../../data/prism/small.sptensor" with { type: "text" };
import symmetric from "../../data/prism/symmetric.mtx" with { type: "text" };
import { run } from "../support/run.ts";

/** Returns a Matrix Market file of `kind`, whose lines are between the bars of `body`. */
function file(kind: string, body: string) {
  return `%%MatrixMarket matrix ${kind}\n${body.replaceAll("|", "\n")}\n`;
}

/** Returns the matrix in `text` as rows of digits between bars, and its problems. */
function dense(text: string) {
  const { array, problems } = readPoints(text), [height, width] = array.shape;
  const row = (i: number) => Array.from({ length: width }, (_, j) => array.get([i + 1, j + 1]));
  return [Array.from({ length: height }, (_, i) => row(i).join(" ")).join("|"), ...problems];
}

const MATRICES = [
  ["coordinate real general", "2 3 3|1 1 5|2 2 1|1 1 0.5", "5.5 0 0|0 1 0"],
  ["coordinate unsigned-integer general", "2 2 1|1 2 7", "0 7|0 0"],
  ["Coordinate  Pattern Symmetric", "2 2 2|2 1|2 2", "0 1|1 1"],
  ["coordinate real hermitian", "2 2 2|1 1 3|2 1 4", "3 4|4 0"],
  ["coordinate integer skew-symmetric", "2 2 1|2 1 4", "0 -4|4 0"],
  ["coordinate real general", "1 2 0", "0 0"],
  ["array real general", "2 3|1|2|3|4|5|6", "1 3 5|2 4 6"],
  ["array real symmetric", "3 3|1|2|3|4|5|6", "1 2 3|2 4 5|3 5 6"],
  ["array integer skew-symmetric", "3 3|1|2|3", "0 -1 -2|1 0 -3|2 3 0"],
];
for (const [kind, body, matrix] of MATRICES) {
  Deno.test(`the ${kind} matrix ${body} is ${matrix}`, () => {
    assert.deepEqual(dense(file(kind, body)), [matrix]);
  });
}

Deno.test("an index of 0 or past the declared size is a bad line", () => {
  const [matrix, ...problems] = dense(
    file("coordinate real general", "2 2 4|0 1 1|1 3 1|3 1 1|2 2 9"),
  );
  assert.deepEqual([matrix, problems.length], ["0 0|0 9", 3]);
  assert.equal(problems[1], "line 4: 1,3 is outside the declared 2 x 2, which counts from 1");
  assert.equal(readPoints(sptensor.replace("4 2 1 7", "4 2 3 7")).badLines, 1);
});

Deno.test("a bad line of a dense matrix keeps its place", () => {
  assert.deepEqual(dense(file("array real general", "2 2|1|nan|3|4")), [
    "1 3|0 4",
    'line 4: field 1, "nan", is not a number',
  ]);
});

Deno.test("the declared size is the shape and sets the density, within any box", async () => {
  const stdin = file("coordinate real general", "5 7 2|1 1 3|1 1 4");
  const json = async (...args: string[]) =>
    JSON.parse((await run(prism, ["--json", ...args], { stdin })).stdout);
  const { shape, density, max, maxAt } = await json();
  assert.deepEqual([shape, density, max, maxAt], [[5, 7], 1 / 35, 7, [1, 1]]);
  assert.equal((await json("--repeat", "last")).max, 4);
  assert.equal((await json("--box", "0:2,3:")).cells, 10);
  assert.deepEqual((await json("--slice", "x=2")).shape, [7]);
});

Deno.test("an sptensor file has its declared shape, and loses its four size lines", () => {
  const { array, problems } = readPoints(sptensor.replace("4 3 2", "9 3 2"));
  assert.deepEqual([array.shape, array.origin, problems], [[9, 3, 2], [1, 1, 1], []]);
  assert.deepEqual([...array].flat(2), [1, 1, 1, 5, 2, 3, 2, -1.5, 4, 2, 1, 7]);
  assert.throws(() => array.get([0, 1, 1]), /from 1 to/);
});

Deno.test("a file that is shorter than it declares is reported", () => {
  assert.deepEqual(readPoints(`Title\n${symmetric.replace("3 3 4\n", "3 3 5\n")}`).problems, [
    "the file declares 5 entries but has 4",
  ]);
});

Deno.test("a declaration that cannot be followed is refused with the cause", () => {
  assert.throws(() => readPoints(symmetric.replace("real", "complex")), /Matrix Market.*complex/);
  assert.throws(() => readPoints(symmetric.replace("3 3 4\n", "")), /not the size line/);
  assert.throws(() => readPoints(symmetric.replace("3 3 4\n", "3 4 4\n")), /not the size line/);
  assert.throws(() => readPoints(`1 1 1\n${symmetric}`), /line 2: a Matrix Market file starts/);
  assert.throws(() => readPoints(symmetric, { dimensions: 3 }), /declares 2 dimensions/);
  assert.throws(() => readPoints(symmetric, { count: true }), /declares its columns/);
  assert.throws(() => readPoints(sptensor.replace("sptensor", "tensor")), /dense/);
  assert.throws(() => readPoints(sptensor.replace("4 3 2", "4 3")), /its sizes/);
  assert.throws(() => readPoints("sptensor\n0\nx\n1\n5\n"), /must start with its order/);
});

Deno.test("an entry and its mirror image are one bad line, and the image of 0 is 0", () => {
  const { badLines } = readPoints(file("coordinate real symmetric", "2 2 2|2 1 1e308|2 1 1e308"));
  const { array } = readPoints(file("coordinate real skew-symmetric", "2 2 1|2 1 0"));
  assert.deepEqual([badLines, array.get([1, 2])], [1, 0]);
  assert.throws(() => array.setRows(Float64Array.of(0, 1, 1)), /from 1 to/);
});
