/** The rules for a second reading of a point. */
export const REPEATS: readonly Repeat[] = ["last", "first", "sum", "mean", "min", "max", "error"];

/** What a second reading of a point does. */
export type Repeat = "last" | "first" | "sum" | "mean" | "min" | "max" | "error";

/** Under each rule, no reading can be refused until the magnitudes of all add up to this. */
export const SAFE_MAGNITUDE: Partial<Record<Repeat, number>> = {
  error: 0,
  sum: Number.MAX_SAFE_INTEGER,
  mean: Number.MAX_VALUE / 2,
};

/** Says why, under `repeat`, a point that holds `total` cannot take `value`, if it cannot. */
export function repeatFault(repeat: Repeat, total: number, value: number): string | undefined {
  if (repeat === "error") return "was read before";
  const sum = total + value;
  if (!Number.isFinite(sum)) return "would total more than the largest number";
  const smaller = Math.min(Math.abs(total), Math.abs(value));
  const areWhole = Number.isInteger(total) && Number.isInteger(value) &&
    Number.isSafeInteger(smaller);
  const isRounded = sum - total !== value || sum - value !== total;
  if (repeat === "sum" && areWhole && isRounded) {
    return "would total more than 2^53, and be rounded";
  }
}
