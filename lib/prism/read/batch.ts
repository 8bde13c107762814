/** Batches of readings on their way from the line scanner to the array. */

import { type Box, isInside } from "../array/box.ts";
import { copyRecord } from "../array/record.ts";
import type { Batch } from "./line_scanner.ts";

/** Readings as rows of coordinates and a value, and the line that each came from. */
export type Readings = Pick<Batch, "rows" | "lines">;

/** Returns a batch with room for `length` bytes of lines, in buffers of the kind `Memory`. */
export function newBatch(length: number, Memory: new (bytes: number) => ArrayBufferLike): Batch {
  // The shortest line, a digit and an LF, gives a row of two numbers when readings are counted.
  return {
    bytes: new Uint8Array(new Memory(length)),
    rows: new Float64Array(new Memory(length * Float64Array.BYTES_PER_ELEMENT)),
    lines: new Int32Array(new Memory(Math.ceil(length / 2) * Int32Array.BYTES_PER_ELEMENT)),
  };
}

/** Returns the first `count` of `readings`, whose rows are `width` numbers long. */
export function readingsOf({ rows, lines }: Readings, count: number, width: number): Readings {
  return { rows: rows.subarray(0, count * width), lines: lines.subarray(0, count) };
}

/** Returns those of `readings` that lie in `box`, moving them to the front. */
export function inside(readings: Readings, box: Box): Readings {
  const { rows, lines } = readings, width = box.low.length + 1;
  let count = 0;
  for (let row = 0; row < lines.length; row++) {
    if (!isInside(box, rows, row * width)) continue;
    copyRecord(rows, row * width, rows, count * width, width);
    lines[count++] = lines[row];
  }
  return readingsOf(readings, count, width);
}
