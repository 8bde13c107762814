/** Growing the searches' flat arrays. */

/** Returns a copy of `array` that zeros extend to `length`, which is at least its own. */
export function resized<T extends Int32Array | Float64Array>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(length);
  larger.set(array);
  return larger;
}
