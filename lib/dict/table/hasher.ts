import { freshSeed } from "../../common/random.ts";
import { CAPITALS, hashOf, UNUSUAL } from "./quads.ts";
import type { TextBuffer } from "./text_buffer.ts";

/** How the words of one dictionary are compared and hashed. */
export class Hasher {
  readonly ignoreCase: boolean;
  readonly #seed: number;
  readonly #notPlain: number;

  /** Sets whether to `ignoreCase`, and the hash that the 32-bit integer `seed` chooses. */
  constructor(ignoreCase: boolean, seed: number = freshSeed()) {
    this.ignoreCase = ignoreCase;
    this.#seed = seed | 0;
    this.#notPlain = ignoreCase ? UNUSUAL | CAPITALS : UNUSUAL;
  }

  /** Returns the hash, never 0, of the key in `text` from `start` to `end`. */
  hash(text: TextBuffer, start: number, end: number): number {
    return hashOf(text.view, start, end, this.#seed, 0);
  }

  /** Like `hash`, for a word that is plainly its own only key; for any other word, returns 0. */
  hashIfPlain(text: TextBuffer, start: number, end: number): number {
    return hashOf(text.view, start, end, this.#seed, this.#notPlain);
  }
}
