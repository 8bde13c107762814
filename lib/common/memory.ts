/** Sizing, growing and asking for memory. */

/** The most bytes of UTF-8 for one UTF-16 code unit. */
export const MAX_BYTES_PER_UNIT = 3;

/** Returns a copy of `array` that zeros extend to `length`, which is at least its own. */
export function resized<T extends Uint8Array | Int32Array | Float64Array>(
  array: T,
  length: number,
): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array);
  return larger;
}

/** Throws a `RangeError` if a cap on memory would refuse that many more `bytes`. */
export function checkRoom(bytes: number): void {
  new ArrayBuffer(bytes).transfer(0); // never touched, and given back at once
}
