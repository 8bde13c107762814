/** Arithmetic on one column's mask, in which bit y stands for the cell y above the floor. */

/** Returns how many bits of `mask` are set. */
export function countBits(mask: number): number {
  mask = (mask - ((mask >> 1) & 0x55555555)) | 0;
  mask = (mask & 0x33333333) + ((mask >> 2) & 0x33333333);
  return Math.imul((mask + (mask >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
}

/** Returns the lowest set bit of `mask`, or 0 if there is none. */
export function lowestBit(mask: number): number {
  return mask & (0 - mask);
}

/** Returns the place y of the highest set bit of `mask`, or -1 if there is none. */
export function highestPlace(mask: number): number {
  return 31 - Math.clz32(mask);
}

/** Returns the whole of each run of adjacent bits in `mask` that holds one of its bits `seeds`. */
export function runsAt(seeds: number, mask: number): number {
  let runs = seeds | (mask & ~(mask + seeds)); // the carry runs upwards
  for (let below; (below = (runs >> 1) & mask & ~runs) !== 0;) runs |= below;
  return runs;
}

/** Returns `mask` after the cells of `holes` are taken out and those above them have fallen. */
export function squeeze(mask: number, holes: number): number {
  for (; holes !== 0; holes = (holes & (holes - 1)) >> 1) {
    const below = lowestBit(holes) - 1;
    mask = (mask & below) | ((mask >> 1) & ~below);
  }
  return mask;
}
