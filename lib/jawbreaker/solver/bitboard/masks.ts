/** Arithmetic on one column's mask, in which bit y stands for the cell y above the floor. */

import { lowestBit } from "../../../common/bits.ts";

/** Returns the whole of each run of adjacent bits in `mask` that holds one of its bits `seeds`. */
export function runsAt(seeds: number, mask: number): number {
  let runs = seeds | (mask & ~(mask + seeds)); // the carry runs upwards
  for (let below; (below = (runs >> 1) & mask & ~runs) !== 0;) runs |= below;
  return runs;
}

/** Returns the lowest run of adjacent bits in `mask`, or 0 if there is none. */
export function lowestRun(mask: number): number {
  return mask & ~(mask + lowestBit(mask));
}

/** Returns `mask` after the cells of `holes` are taken out and those above them have fallen. */
export function squeeze(mask: number, holes: number): number {
  for (; holes !== 0; holes = (holes & (holes - 1)) >> 1) {
    const below = lowestBit(holes) - 1;
    mask = (mask & below) | ((mask >> 1) & ~below);
  }
  return mask;
}
