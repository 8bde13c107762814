/**
 * Large arrays that leave the runtime room to work. Under a cap on memory, a refused array is a
 * `RangeError` that can be reported, but V8 aborts when its own heap is refused a page.
 */

import { checkRoom } from "../../common/memory.ts";

const SPARE_BYTES = 64 << 20;
const BYTES_PER_CHECK = 8 << 20;

let uncheckedBytes = 0;

/** Returns a zeroed array of the type `Kind` and `length`, if memory is then still to spare. */
export function allocate<Elements>(
  Kind: { new (length: number): Elements; readonly BYTES_PER_ELEMENT: number },
  length: number,
): Elements {
  const bytes = length * Kind.BYTES_PER_ELEMENT;
  uncheckedBytes += bytes;
  if (uncheckedBytes >= BYTES_PER_CHECK) {
    checkRoom(bytes + SPARE_BYTES);
    uncheckedBytes = 0;
  }
  return new Kind(length);
}
