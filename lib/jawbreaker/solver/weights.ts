/** The judge's weights, from the text in which they are kept. */

import { LEARNED } from "./learned.ts";
import type { Weights } from "./patterns.ts";

/** A weight is kept as a signed byte, in units of this many points. */
export const WEIGHT_UNIT = 2;

/** Returns the weights that training found. */
export function learnedWeights(): Weights {
  return LEARNED.map((base64) => {
    const bytes = atob(base64);
    const table = new Float32Array(bytes.length);
    for (let i = 0; i < table.length; i++) {
      table[i] = (bytes.charCodeAt(i) << 24 >> 24) * WEIGHT_UNIT;
    }
    return table;
  });
}
