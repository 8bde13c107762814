/** Returns the number nearest to `value` from `min` to `max`, or `min` if that range is empty. */
export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(value, max));
}
