/** The points whose coordinate on every axis is from `low` to `high`, both included. */
export interface Box {
  /** The least coordinate on each axis. */
  readonly low: readonly number[];
  /** The greatest coordinate on each axis. */
  readonly high: readonly number[];
}

/** Tells whether the point at `points[at]` lies in `box`. */
export function isInside({ low, high }: Box, points: Float64Array, at: number): boolean {
  for (let axis = 0; axis < low.length; axis++) {
    if (points[at + axis] < low[axis] || points[at + axis] > high[axis]) return false;
  }
  return true;
}

/** Returns the number of cells in `box`, approximately if it is beyond 2^53; 0 if it is empty. */
export function volumeOf({ low, high }: Box): number {
  return low.reduce(
    (cells, least, axis) => cells && cells * Math.max(high[axis] - least + 1, 0),
    1,
  ) || 0;
}

/** Moves `point` to the next cell of `box` in order, and tells whether there was one. */
export function stepThrough({ low, high }: Box, point: Float64Array): boolean {
  for (let axis = low.length - 1; axis >= 0; axis--) {
    if (++point[axis] <= high[axis]) return true;
    point[axis] = low[axis];
  }
  return false;
}
