/**
 * Summing without rounding, so that the result does not depend on the order of the terms.
 *
 * A double is a whole number of up to 53 bits times a power of two. Terms with the same exponent
 * go to the same bin, cut in two so that millions of them add up exactly:
 *
 *     | sign | exponent: 11 bits | upper: 20 bits | lower: 32 bits |
 */

const EXPONENTS = 1 << 11;
const UPPER_BITS = 20;
const HIDDEN_BIT = 1 << UPPER_BITS;
/** The smallest double is 2^-1074; the total counts in that unit. */
const FRACTION_BITS = 1074;
/** A bin holds this many 32-bit parts exactly. */
const TERMS_PER_CARRY = 2 ** 21;
/** Enough leading bits to round a number to the 53 of a double. */
const ROUNDING_BITS = 64;

/** The exact sum of finite numbers. */
export class ExactSum {
  /** For each exponent, the sum of the upper parts and the sum of the lower ones. */
  readonly #bins = new Float64Array(2 * EXPONENTS);
  #termsInBins = 0;
  #total = 0n;

  /** Adds every `step`th number of `values` from index `first` on; at most 2^21 in one call. */
  add(values: Float64Array, first: number, step: number): void {
    // Whole numbers add up exactly, and much faster, as long as their magnitudes stay safe.
    let sum = 0, magnitude = 0, i = first;
    for (; i < values.length && values[i] === Math.floor(values[i]); i += step) {
      sum += values[i];
      magnitude += Math.abs(values[i]);
    }
    const isExact = i >= values.length && magnitude <= Number.MAX_SAFE_INTEGER;
    if (isExact) this.#total += BigInt(sum) << BigInt(FRACTION_BITS);
    else this.#addToBins(values, first, step);
  }

  /** Returns the sum: a bigint if it is whole and beyond 2^53 or is beyond every double. */
  result(): number | bigint {
    const nearest = this.dividedBy(1);
    if (Math.abs(nearest) <= Number.MAX_SAFE_INTEGER) return nearest;
    const whole = this.#total >> BigInt(FRACTION_BITS);
    const isWhole = whole << BigInt(FRACTION_BITS) === this.#total;
    return isWhole || !Number.isFinite(nearest) ? whole : nearest;
  }

  /** Returns the double nearest to the sum divided by `count`, a positive whole number. */
  dividedBy(count: number): number {
    this.#carry();
    const magnitude = this.#total < 0n ? -this.#total : this.#total;
    const divisor = BigInt(count);
    // Keep the leading bits of the quotient, and set the last one if anything was cut off.
    const dropped = magnitude.toString(2).length - divisor.toString(2).length - ROUNDING_BITS;
    const numerator = dropped < 0 ? magnitude << BigInt(-dropped) : magnitude;
    const denominator = dropped < 0 ? divisor : divisor << BigInt(dropped);
    const leading = Number(numerator / denominator | (numerator % denominator ? 1n : 0n));
    const power = dropped - FRACTION_BITS, half = power >> 1; // 2^power itself may be no double
    return (this.#total < 0n ? -leading : leading) * 2 ** half * 2 ** (power - half);
  }

  /** Does what `add` does, for any finite numbers. */
  #addToBins(values: Float64Array, first: number, step: number): void {
    const terms = Math.ceil((values.length - first) / step);
    if (this.#termsInBins + terms > TERMS_PER_CARRY) this.#carry();
    this.#termsInBins += terms;
    const bins = this.#bins;
    const bytes = new DataView(values.buffer, values.byteOffset);
    for (let i = first; i < values.length; i += step) {
      const high = bytes.getInt32(8 * i + 4, true), sign = (high >> 31) | 1;
      const exponent = (high >> UPPER_BITS) & (EXPONENTS - 1);
      bins[2 * exponent] += sign * ((high & (HIDDEN_BIT - 1)) | (exponent ? HIDDEN_BIT : 0));
      bins[2 * exponent + 1] += sign * bytes.getUint32(8 * i, true);
    }
  }

  /** Empties the bins into the total. */
  #carry(): void {
    for (let exponent = 0; exponent < EXPONENTS; exponent++) {
      const upper = this.#bins[2 * exponent], lower = this.#bins[2 * exponent + 1];
      if (upper === 0 && lower === 0) continue;
      this.#total += ((BigInt(upper) << 32n) + BigInt(lower)) << BigInt(Math.max(exponent - 1, 0));
    }
    this.#bins.fill(0);
    this.#termsInBins = 0;
  }
}
