/** The judge's weights, from the text in which they are kept. */

import { LEARNED } from "./learned.ts";
import type { Weights } from "./patterns.ts";

/** Returns the weights that training found. */
export function learnedWeights(): Weights {
  return LEARNED.map((base64) => {
    const bytes = atob(base64);
    const table = new Float32Array(bytes.length);
    for (let i = 0; i < table.length; i++) table[i] = bytes.charCodeAt(i) << 24 >> 24;
    return table;
  });
}
