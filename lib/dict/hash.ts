import { mix32 } from "../common/random.ts";
import { keepFirst, QUAD } from "./bytes.ts";
import type { TextBuffer } from "./text_buffer.ts";

/**
 * Hashes `text` from `start` to `end` under the 32-bit integer `seed`. Each quad is scrambled
 * whole into the state, so a change in one cannot be undone in the next without knowing the seed.
 * The result is odd, which leaves 0 free to mean "no hash".
 */
export function hashText(text: TextBuffer, start: number, end: number, seed: number): number {
  const view = text.view;
  let state = seed;
  let at = start;
  for (; at + QUAD <= end; at += QUAD) state = mix32(state ^ view.getInt32(at, true));
  const left = end - at;
  const endMark = 1 << (left << 3); // tells "a" from "a\0"
  return mix32(state ^ keepFirst(view.getInt32(at, true), left) ^ endMark) | 1;
}
