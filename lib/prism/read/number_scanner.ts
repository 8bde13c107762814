/** Decimal numbers read straight from bytes, to exactly the double that `Number` gives. */

import { COMMA, MINUS, PLUS, POINT, ZERO } from "../../common/bytes.ts";

/** The letters that start an exponent; Fortran writes a D. Setting `CASE_BIT` gives lower case. */
export const LOWER_D = 0x64, LOWER_E = 0x65, CASE_BIT = 0x20;
/** The digits after the first 15 may be rounded as they are gathered, up to this many. */
export const MAX_TAIL_DIGITS = 45;
/** The largest power of ten that a double holds exactly. */
export const EXACT_POWER = 22;
/** The table of powers of ten runs from minus this to this. */
export const LAST_POWER = 270;
/** Each power of ten as the nearest double, and what that double lacks. */
export const POWERS: readonly number[] = Array.from(
  { length: 2 * LAST_POWER + 1 },
  (_, i) => Number(`1e${i - LAST_POWER}`),
);
export const POWER_ERRORS: readonly number[] = POWERS.map((power, i) => {
  const size = Math.abs(i - LAST_POWER);
  const large = POWERS[LAST_POWER + size];
  const largeError = Number(10n ** BigInt(size) - BigInt(large));
  if (i >= LAST_POWER) return largeError;
  return (1 - power * large - productError(power, large) - power * largeError) * power;
});

/** Returns exactly what the double `a * b` lacks of the true product, by Dekker's method. */
export function productError(a: number, b: number): number {
  const splitter = 2 ** 27 + 1;
  const aHigh = a * splitter - (a * splitter - a), aLow = a - aHigh;
  const bHigh = b * splitter - (b * splitter - b), bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** Tells whether `byte` is a decimal digit. */
export function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= ZERO + 9;
}

/**
 * Returns the double nearest to `head * 10^(power + tailDigits) + tail * 10^power`, where `head`
 * has 15 digits, or fewer with no tail; or NaN in the rare case that it takes more care.
 */
export function nearestDouble(
  head: number,
  tail: number,
  tailDigits: number,
  power: number,
): number {
  const headPower = power + tailDigits;
  if (tail === 0 && Math.abs(headPower) <= EXACT_POWER) {
    // Both operands are exact, so the one rounding is the right one.
    const scale = POWERS[LAST_POWER + Math.abs(headPower)];
    return headPower < 0 ? head / scale : head * scale;
  }
  if (power < -LAST_POWER || headPower > LAST_POWER || tailDigits > MAX_TAIL_DIGITS) return NaN;
  // The number is `rough + rest` to over 92 bits: enough, unless it is all but a tie.
  const scale = POWERS[LAST_POWER + headPower];
  const rough = head * scale;
  const rest = productError(head, scale) + head * POWER_ERRORS[LAST_POWER + headPower] +
    tail * POWERS[LAST_POWER + power];
  const error = rough * 2 ** -90;
  return rough + (rest - error) === rough + (rest + error) ? rough + rest : NaN;
}

/** Reads numbers like `12`, `-1.5`, `4,5`, `3e+00` and `1.5D+02`, and describes the last one. */
export class NumberScanner {
  /** The nearest double, which may be infinite. */
  value = 0.5;
  #start = 0;
  /** Where the decimal mark is, or -1. */
  #mark = -1;
  #digitsEnd = 0;
  #end = 0;
  /** The power of ten of the last digit. */
  #power = 0;

  /**
   * Reads the number at `bytes[at]` and returns where it ends, or -1 if there is none. A comma
   * between digits is a decimal mark if `decimalComma` is true.
   */
  scan(bytes: Uint8Array, at: number, decimalComma: boolean): number {
    const isNegative = bytes[at] === MINUS;
    const start = isNegative || bytes[at] === PLUS ? ++at : at;
    const zero = 0x30, roomForDigit = 1e14; // below that, one more digit leaves a number exact
    let head = 0, tail = 0, tailDigits = 0, mark = -1;
    for (;; at++) {
      const byte = bytes[at], digit = byte - zero;
      if (digit >>> 0 < 10) {
        if (head < roomForDigit) {
          head = head * 10 + digit;
        } else {
          tail = tail * 10 + digit;
          tailDigits++;
        }
      } else if (mark >= 0) break;
      else if (byte === POINT) mark = at;
      else if (byte === COMMA && decimalComma && at > start && isDigit(bytes[at + 1])) {
        mark = at;
      } else break;
    }
    if (at - start === (mark < 0 ? 0 : 1)) return -1;
    this.#start = start;
    this.#mark = mark;
    this.#digitsEnd = this.#end = at;
    this.#power = mark < 0 ? 0 : mark + 1 - at;
    const letter = bytes[at] | CASE_BIT;
    if (letter === LOWER_E || letter === LOWER_D) this.#scanExponent(bytes, at + 1);
    let magnitude = nearestDouble(head, tail, tailDigits, this.#power);
    if (Number.isNaN(magnitude)) magnitude = this.#convertAsText(bytes);
    this.value = isNegative ? -magnitude : magnitude;
    return this.#end;
  }

  /** Tells whether the number in `bytes` is whole: `3.0` is, `3.0000000000000001` is not. */
  isWhole(bytes: Uint8Array): boolean {
    let power = this.#power;
    for (let at = this.#digitsEnd - 1; power < 0 && at >= this.#start; at--) {
      if (bytes[at] === ZERO) power++;
      else if (at !== this.#mark) return false;
    }
    return true;
  }

  /** Tells whether the number in `bytes` is digits alone, and beyond 2^53. */
  isLongInteger(bytes: Uint8Array): boolean {
    const magnitude = Math.abs(this.value);
    if (magnitude < 2 ** 53 || this.#mark >= 0 || this.#end > this.#digitsEnd) return false;
    // The one larger integer that rounds to 2^53 is odd.
    return magnitude > 2 ** 53 || (bytes[this.#end - 1] - ZERO) % 2 === 1;
  }

  /** Returns the mark in `bytes` if it could set off thousands, as in `1,234`, or else 0. */
  groupingMark(bytes: Uint8Array): number {
    const before = this.#mark - this.#start;
    const isGrouped = before >= 1 && before <= 3 && this.#digitsEnd === this.#mark + 4 &&
      this.#end === this.#digitsEnd && bytes[this.#start] !== ZERO;
    return isGrouped ? bytes[this.#mark] : 0;
  }

  /** Takes in the exponent that starts at `bytes[at]`, if there is one. */
  #scanExponent(bytes: Uint8Array, at: number): void {
    const isNegative = bytes[at] === MINUS;
    if (isNegative || bytes[at] === PLUS) at++;
    if (!isDigit(bytes[at])) return;
    let exponent = 0;
    while (isDigit(bytes[at])) {
      exponent = Math.min(exponent * 10 + (bytes[at++] - ZERO), 1e8) | 0;
    }
    this.#power = isNegative ? this.#power - exponent : this.#power + exponent;
    this.#end = at;
  }

  /** Returns the magnitude of the number in `bytes` the slow way. */
  #convertAsText(bytes: Uint8Array): number {
    let text = "";
    for (let at = this.#start; at < this.#end; at++) {
      text += at === this.#mark ? "." : String.fromCharCode(bytes[at]);
    }
    return Number(text.replace(/d/i, "e"));
  }
}
