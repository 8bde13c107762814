/** A plain stand-in for the sparse array, and random points to try both with. */

import type { Random } from "../../lib/common/random.ts";
import type { Entry, Repeat } from "../../lib/prism/mod.ts";

export const FAR = Number.MAX_SAFE_INTEGER;

const sum = (values: number[]) => values.reduce((a, b) => a + b);
const RESOLVE = {
  last: (values: number[]) => values.at(-1)!,
  first: (values: number[]) => values[0],
  error: (values: number[]) => values[0],
  sum,
  mean: (values: number[]) => sum(values) / values.length,
  min: (values: number[]) => Math.min(...values),
  max: (values: number[]) => Math.max(...values),
};

/** Every reading of every point, in a `Map`. */
export class Model {
  readonly #readings = new Map<string, number[]>();

  /** Starts with no readings in `dimensions`, to be resolved by `repeat`. */
  constructor(readonly dimensions: number, readonly repeat: Repeat = "last") {}

  /** The number of points. */
  get size() {
    return this.#readings.size;
  }

  /** Takes a reading of `value` at `point`. */
  set(point: number[], value: number) {
    this.#readings.set(`${point}`, [...this.#readings.get(`${point}`) ?? [], value]);
  }

  /** Returns the value at `point`. */
  get(point: number[]) {
    return RESOLVE[this.repeat](this.#readings.get(`${point}`) ?? [0]);
  }

  /** Returns the points and their values, in order. */
  entries(): Entry[] {
    return [...this.#readings]
      .map(([key, values]): Entry => [key.split(",").map(Number), RESOLVE[this.repeat](values)])
      .sort(([a], [b]) => a.reduce((order, c, axis) => order || c - b[axis], 0));
  }

  /** Returns the largest coordinate plus 1 on each axis. */
  shape() {
    const empty: number[] = new Array(this.dimensions).fill(0);
    return this.entries().reduce((sides, [p]) => sides.map((s, i) => Math.max(s, p[i] + 1)), empty);
  }
}

/** Returns a source of points in `dimensions` that often repeat and now and then lie very far. */
export function randomCoordinates(random: Random, dimensions: number): () => number[] {
  const side = random.pick([2, 3, 10, 1000]), farOdds = random.pick([3, 50, 1e9]);
  const far = () =>
    random.pick([FAR - random.below(3), 2 ** random.below(53), random.below(2 ** 32)]);
  return () =>
    Array.from({ length: dimensions }, () => random.below(farOdds) ? random.below(side) : far());
}

/** Returns a finite number of any size and precision. */
export function randomValue(random: Random): number {
  const bits = Uint32Array.of(random.below(2 ** 32), random.below(0x7ff00000));
  const size = random.pick([
    random.below(1000),
    random.below(1e6) / 1000,
    random.fraction() / 3,
    2 ** 53 + 2 * random.below(3) - 2,
    random.below(2 ** 32) * 1e9,
    new Float64Array(bits.buffer)[0],
  ]);
  return random.below(3) ? size : -size;
}
