/** The output of `--list`, which can be a billion lines, and so is written as bytes. */

import type { Output } from "../cli/output.ts";
import { COMMA, LF } from "../common/bytes.ts";
import type { WrittenPosition } from "./notation.ts";
import type { Solver } from "./solver.ts";

const FLUSH_BYTES = 1 << 16;
const FIELD_BYTES = 8; // seven digits and a comma
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;

/** Writes to `out` each loser that `solver` finds inside the position `asked`, maybe as `json`. */
export function writeLosers(
  solver: Solver,
  { position, notation }: WrittenPosition,
  json: boolean,
  out: Output,
): void {
  const columns = position.length;
  const comma = json || notation === "commas" ? 1 : 0;
  const { words, lengths } = formatHeights(position[0], comma);
  const bytes = new Uint8Array(FLUSH_BYTES + (columns + 1) * FIELD_BYTES);
  const view = new DataView(bytes.buffer);

  /** Writes the positions in `heights` after the `used` bytes, and returns the bytes now in use. */
  function write(heights: Int32Array, used: number): number {
    for (let at = 0; at < heights.length;) {
      if (json) bytes[used++] = OPEN_BRACKET;
      for (const end = at + columns; at < end; at++) {
        const height = heights[at];
        view.setInt32(used, words[2 * height], true);
        view.setInt32(used + 4, words[2 * height + 1], true);
        used += lengths[height];
      }
      used -= comma;
      if (json) bytes[used++] = CLOSE_BRACKET;
      bytes[used++] = LF;
      if (used < FLUSH_BYTES) continue;
      out.write(bytes.subarray(0, used));
      used = 0;
    }
    return used;
  }

  let used = 0;
  for (const heights of solver.listLosingFlat(position)) used = write(heights, used);
  out.write(bytes.subarray(0, used));
}

/** Returns the text of each height to `tallest`, in two words, and its length with the `comma`. */
function formatHeights(tallest: number, comma: 0 | 1): { words: Int32Array; lengths: Uint8Array } {
  const words = new Int32Array(2 * (tallest + 1));
  const lengths = new Uint8Array(tallest + 1);
  const bytes = new Uint8Array(words.buffer).fill(COMMA);
  for (let height = 0; height <= tallest; height++) {
    const digits = String(height);
    for (let i = 0; i < digits.length; i++) bytes[height * FIELD_BYTES + i] = digits.charCodeAt(i);
    lengths[height] = digits.length + comma;
  }
  return { words, lengths };
}
