/** Matching words against a shell's patterns. */

import { InputError } from "../../common/input_error.ts";
import type { Normalizer } from "../keys/normalizer.ts";
import { codePointAt, sequenceLength, type TextBuffer } from "../table/text_buffer.ts";

/** The most characters in a pattern. It bounds the work for each letter of a word. */
const MAX_PATTERN_LENGTH = 250;

// Stars, a question mark, a set in brackets, or literal text, which may be an unclosed bracket.
const TOKEN = /(\*+)|(\?)|\[([!^]?)(.[^\]]*)\]|((?:\\.|[^*?[])+|\[)/gsu;

/**
 * A pattern, matched by the shift-and method, which never backtracks. The state has bit `i` set if
 * the first `i` places of the pattern fit the letters so far. A letter shifts the state up by one,
 * keeping the places that accept it, and a bit that a star follows stays set:
 *
 *     pattern  a*b?       letters   -    a    x    b    y
 *     places   1 23       bits set  0    1    1    1,2  1,3     bit 3 is set, so axby fits
 */
export class Glob {
  /** For each place after the 0th, whether it accepts a code point. */
  readonly #places: ((code: number) => boolean)[] = [];
  readonly #stars: Int32Array;
  readonly #state: Int32Array;
  readonly #masks: Int32Array[] = []; // by code point, the places that accept it, once it is met

  /** Compiles `pattern` for keys from `normalizer`. Throws an `InputError` if it is too long. */
  constructor(pattern: string, normalizer: Normalizer) {
    if (pattern.length > MAX_PATTERN_LENGTH) {
      throw new InputError(`a pattern is limited to ${MAX_PATTERN_LENGTH} characters`);
    }
    const places = this.#places, starred: number[] = [];
    const codesOf = (text: string): number[] =>
      Array.from(normalizer.normalize(text), (letter) => letter.codePointAt(0)!);
    for (const [, stars, any, negated, set, literal] of pattern.normalize().matchAll(TOKEN)) {
      if (stars) starred.push(places.length);
      if (any) places.push(() => true);
      if (set) {
        const ranges = Array.from(
          set.matchAll(/(.)(?:-(.))?/gsu),
          ([, first, last = first]) => [codesOf(first)[0], codesOf(last)[0]],
        );
        places.push((code) =>
          ranges.some(([low, high]) => low <= code && code <= high) === !negated
        );
      }
      for (const wanted of codesOf(literal?.replace(/\\(.)/gsu, "$1") ?? "")) {
        places.push((code) => code === wanted);
      }
    }
    this.#stars = this.#bitsWhere((place) => starred.includes(place));
    this.#state = new Int32Array(this.#stars.length);
  }

  /** Tells whether the key in `text` from `start` to `end` fits the pattern. */
  matches({ bytes }: TextBuffer, start: number, end: number): boolean {
    const state = this.#state, stars = this.#stars, last = this.#places.length;
    for (let i = 0; i < state.length; i++) state[i] = i === 0 ? 1 : 0;
    for (let at = start; at < end; at += sequenceLength(bytes[at])) {
      const code = codePointAt(bytes, at), mask = this.#masks[code] ?? this.#addMask(code);
      let alive = 0;
      for (let i = 0, carry = 0; i < state.length; i++) {
        const bits = state[i];
        alive |= state[i] = (bits << 1 | carry) & mask[i] | bits & stars[i];
        carry = bits >>> 31;
      }
      if (alive === 0) return false;
    }
    return (state[last >> 5] >> last & 1) === 1;
  }

  /** Works out, keeps and returns the places that accept the code point `code`. */
  #addMask(code: number): Int32Array {
    return this.#masks[code] = this.#bitsWhere((place) =>
      place > 0 && this.#places[place - 1](code)
    );
  }

  /** Returns the set of the places, from the 0th, that pass `test`. */
  #bitsWhere(test: (place: number) => boolean): Int32Array {
    const bits = new Int32Array((this.#places.length >> 5) + 1);
    for (let place = 0; place <= this.#places.length; place++) {
      if (test(place)) bits[place >> 5] |= 1 << place;
    }
    return bits;
  }
}
