/** The judge's weights, from the text in which they are kept. */

import { LEARNED } from "./learned.ts";
import type { Weights } from "./patterns.ts";

/** The weights that training found. As a class, it can bring its cache to a thread, empty. */
export class LearnedWeights {
  static #tables?: Weights;

  /** Returns them, decoding them only the first time. They must not be changed. */
  static get(): Weights {
    return this.#tables ??= LEARNED.map((base64) => {
      const bytes = atob(base64);
      const table = new Float32Array(bytes.length);
      for (let i = 0; i < table.length; i++) table[i] = bytes.charCodeAt(i) << 24 >> 24;
      return table;
    });
  }
}
