import assert from "node:assert/strict";
import { Random } from "../../lib/common/random.ts";
import { ExactSum } from "../../lib/prism/array/exact_sum.ts";
import { InputError, type Repeat, SparseArray } from "../../lib/prism/mod.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { FAR, Model, randomCoordinates } from "./model.ts";

const RULES: Repeat[] = ["last", "first", "sum", "mean", "min", "max"];

/** Asserts that every way of reading `array` agrees with `model`. */
function assertAgrees(array: SparseArray, model: Model) {
  const entries = model.entries();
  assert.equal(array.size, entries.length);
  assert.deepEqual([...array], entries);
  assert.deepEqual(array.shape, model.shape());
  if (entries.length === 0) return assert.equal(array.statistics(), undefined);
  const ranked = entries.toSorted((a, b) => b[1] - a[1]);
  assert.deepEqual(array.statistics()!.max, ranked[0]);
  assert.deepEqual(array.statistics()!.min, entries.reduce((a, b) => b[1] < a[1] ? b : a));
  for (const count of [1, 7, entries.length + 1]) {
    assert.deepEqual([...array.top(count)], ranked.slice(0, count));
    assert.deepEqual(
      [...array.bottom(count)],
      entries.toSorted((a, b) => a[1] - b[1]).slice(0, count),
    );
  }
}

fuzzTest("reads between writes agree with a Map in 1 to 8 dimensions", 120, (random) => {
  const dimensions = 1 + random.below(8), repeat = random.pick(RULES);
  const array = new SparseArray(dimensions, { repeat }), model = new Model(dimensions, repeat);
  const draw = randomCoordinates(random, dimensions);
  for (let step = random.below(150); step > 0; step--) {
    const point = draw(), value = random.below(41) - 20, action = random.below(12);
    if (action < 6) {
      array.set(point, value);
      model.set(point, value);
    } else if (action < 7) {
      const rows = Array.from({ length: random.below(40) }, () => [...draw(), random.below(9)]);
      array.setRows(Float64Array.from(rows.flat()));
      for (const row of rows) model.set(row.slice(0, -1), row.at(-1)!);
    } else if (action < 10) {
      assert.equal(array.get(point), model.get(point));
    } else if (action < 11) {
      assert.equal(array.size, model.size);
    } else {
      const high = random.below(2) ? draw() : point.map((low) => Math.min(low + 1, FAR));
      const inside = model.entries().filter(([p]) =>
        p.every((c, i) => c >= point[i] && c <= high[i])
      );
      assert.deepEqual([...array.box(point, high)], inside);
    }
  }
  assertAgrees(array, model);
});

for (const repeat of ["last", "mean"] as const) {
  Deno.test(`a partitioned array keeps every point as its keys widen, under "${repeat}"`, () => {
    const random = new Random(7);
    const array = new SparseArray(3, { repeat }), model = new Model(3, repeat);
    for (let block = 0; block < 90; block++) {
      const rows = Array.from(
        { length: 1000 },
        () => [random.below(50), random.below(50), random.below(50), random.below(100)],
      );
      // Ever farther points, late enough to force the widest keys.
      if (block >= 60) rows[500][block % 3] = 2 ** (block - 37);
      array.setRows(Float64Array.from(rows.flat()));
      for (const row of rows) model.set(row.slice(0, 3), row[3]);
      if (block % 20 === 19) assert.equal(array.size, model.size);
      if (block > 50) assert.equal(array.get(rows[9].slice(0, 3)), model.get(rows[9].slice(0, 3)));
    }
    assert.deepEqual([...array], model.entries());
    assert.deepEqual(
      [...array.top(5000)],
      model.entries().sort((a, b) => b[1] - a[1]).slice(0, 5000),
    );
    assert.deepEqual(
      [...array.bottom(5000)],
      model.entries().sort((a, b) => a[1] - b[1]).slice(0, 5000),
    );
    const corner = model.entries().filter(([point]) => point.every((c) => c >= 3 && c <= 9));
    assert.deepEqual([...array.box([3, 3, 3], [9, 9, 9])], corner);
  });
}

Deno.test("a reading of 0 is a stored point, and an unwritten cell is 0", () => {
  const array = new SparseArray(2);
  assert.deepEqual([array.shape, array.bounds, array.get([0, 0])], [[0, 0], undefined, 0]);
  array.set([4, 9], 0);
  array.set([FAR, 2], 1);
  assert.deepEqual([array.size, array.shape], [2, [2 ** 53, 10]]);
  assert.deepEqual(array.bounds, { low: [4, 2], high: [FAR, 9] });
  assert.deepEqual([array.get([5, 5]), array.get([0, FAR])], [0, 0]);
});

Deno.test("iteration is not disturbed by writes", () => {
  const array = new SparseArray(1);
  for (let x = 0; x < 3000; x++) array.set([x], x);
  let visited = 0;
  for (const [[x], value] of array) {
    assert.deepEqual([x, value], [visited, visited++]);
    array.set([x + 1], -1);
    array.set([x * 2 ** 40], -1);
  }
  assert.equal(visited, 3000);
});

Deno.test("the top of equal, negative and tiny values is in order", () => {
  const array = new SparseArray(1);
  for (let x = 20_000; x > 4; x--) array.set([x], -7);
  [-1e300, 5e-324, -5e-324, 1e300, 0].forEach((value, x) => array.set([x], value));
  assert.deepEqual([...array.top(6)].map(([[x]]) => x), [3, 1, 4, 2, 5, 6]);
});

Deno.test("bad arguments are refused and change nothing", () => {
  const array = new SparseArray(2);
  array.set([0, 0], 1);
  array.set([9, 9], 1);
  for (const point of [[1], [1, 2, 3], [-1, 0], [20, 0.5], [2 ** 53, 0], [NaN, 0], ["1", 0]]) {
    assert.throws(() => array.set(point as number[], 1), InputError);
    assert.throws(() => array.get(point as number[]), InputError);
    assert.throws(() => array.box([0, 0], point as number[]), InputError);
  }
  for (const value of [NaN, Infinity, "1"]) {
    assert.throws(() => array.set([20, 20], value as number), /must be finite/);
  }
  for (const row of [[1, 1], [1, 1.5, 1], [1, NaN, 1], [1, 1, NaN], [1, 1, -Infinity]]) {
    assert.throws(() => array.setRows(Float64Array.from(row)), InputError);
  }
  for (const y of [-1, 2 ** 53, Infinity]) {
    assert.throws(() => array.setRows(Float64Array.of(50, y, 1)), /must be a whole number/);
  }
  assert.throws(() => array.top(0), InputError);
  assert.throws(() => new SparseArray(1001), /1,000 dimensions/);
  assert.throws(() => new SparseArray(2, { repeat: "median" as Repeat }), /median/);
  assert.deepEqual([array.readings, array.size, array.shape], [2, 2, [10, 10]]);
});

Deno.test('the rule "error" refuses a repeat at once and keeps the first reading', () => {
  const array = new SparseArray(2, { repeat: "error" });
  array.set([1, 2], 0);
  assert.throws(() => array.setRows(Float64Array.of(1, 2, 0)), /1,2 was read before/);
  assert.throws(() => array.setRows(Float64Array.of(3, 3, 5, 3, 3, 6, 4, 4, 7)), /3,3/);
  assert.deepEqual([...array], [[[1, 2], 0], [[3, 3], 5]]);
});

Deno.test("a point's total is never rounded from whole numbers, nor infinite", () => {
  const sums = new SparseArray(1, { repeat: "sum" });
  sums.set([0], FAR);
  assert.throws(() => sums.set([0], 2), /rounded/);
  sums.set([0], FAR);
  assert.equal(sums.get([0]), 2 * FAR);
  for (const repeat of ["sum", "mean"] as const) {
    const array = new SparseArray(1, { repeat });
    array.set([0], 1e308);
    assert.throws(() => array.set([0], 1e308), /largest number/);
    assert.equal(array.get([0]), 1e308);
  }
});

Deno.test("the sum is exact whatever the order and size of its terms", () => {
  const of = (...values: number[]) => {
    const array = new SparseArray(1);
    values.forEach((value, x) => array.set([x], value));
    const { sum, mean } = array.statistics()!;
    return [sum, mean];
  };
  assert.deepEqual(of(FAR, FAR, 3), [2n * BigInt(FAR) + 3n, 6004799503160662]);
  assert.deepEqual(of(1e100, 1, -1e100, 0), [1, 0.25]);
  assert.deepEqual(of(0.1, 0.2, 0.3)[0], 0.6);
  assert.deepEqual(of(-1e308, -1e308), [-2n * BigInt(1e308), -1e308]);
  assert.deepEqual(of(5e-324, 5e-324), [1e-323, 5e-324]);
  assert.deepEqual(of(-2.5, 2.5), [0, 0]);
});

fuzzTest("the sum and mean of two terms are those of IEEE arithmetic", 300, (random) => {
  const power = random.below(1900) - 950;
  const [a, b] = [0, 1].map(() => (random.fraction() - 0.5) / 3 * 2 ** (power + random.below(60)));
  const array = new SparseArray(1);
  array.setRows(Float64Array.of(0, a, 1, b));
  const { sum, mean } = array.statistics()!;
  assert.deepEqual([Number(sum), mean], [a + b, (a + b) / 2]);
});

Deno.test("points whose hashes collide stay apart", () => {
  // Among this many 32-bit hashes some 30 pairs are equal, and as many absent points match one.
  const count = 500_000, array = new SparseArray(1), far = (i: number) => i * 1_000_000_007;
  array.setRows(new Float64Array(2 * count).map((_, i) => i % 2 || far(i)));
  assert.equal(array.size, count);
  for (let i = 1; i < 2 * count; i += 2) {
    if (array.get([far(i)]) !== 0) assert.fail(`${i} is found`);
  }
});

Deno.test("the sum stays exact past a bin's capacity, and a hair above a tie rounds up", () => {
  const sum = new ExactSum(), terms = new Float64Array(2 ** 20 - 1).fill(FAR);
  for (let i = 0; i < 5; i++) sum.add(terms, 0, 1);
  assert.equal(sum.result(), BigInt(FAR) * BigInt(5 * terms.length));
  const tie = new ExactSum();
  tie.add(Float64Array.of(1, 2 ** -53, 2 ** -200), 0, 1);
  assert.equal(tie.result(), 1 + 2 ** -52);
});

Deno.test("memory follows the points, not the readings", () => {
  const array = new SparseArray(1), rows = new Float64Array(2e5).map((_, i) => i);
  const before = Deno.memoryUsage().external;
  for (let round = 0; round < 50; round++) array.setRows(rows); // 80 MB of records
  assert.ok(Deno.memoryUsage().external - before < 40e6);
  assert.equal(array.size, 1e5);
});
