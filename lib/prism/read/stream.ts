/** Reading text: all at once, or as it arrives. */

import { LF } from "../../common/bytes.ts";
import type { ReadOptions } from "./options.ts";
import { type Loaded, PointReader } from "./reader.ts";

const PIECE_BYTES = 1 << 18;
const encoder = new TextEncoder();

/**
 * Reads `text`, one reading a line, in any of the forms that the `prism` command takes. Bad lines
 * are left out and listed in `problems`. Throws an `InputError` if the text as a whole is refused.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { readPoints } from "../mod.ts";
 *
 * const { array, problems } = readPoints("x;y;value\n1;2;4,5\n3;-1;7\n");
 * assert.deepEqual([...array], [[[1, 2], 4.5]]);
 * assert.deepEqual(problems, ['line 3: field 2, "-1", is a negative coordinate']);
 * ```
 */
export function readPoints(text: string, options: ReadOptions = {}): Loaded {
  const stream = new PointStream(options);
  stream.write(text);
  return stream.end();
}

/**
 * Does what `readPoints` does for text that arrives in pieces, and answers at any time.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { PointStream } from "../mod.ts";
 *
 * const stream = new PointStream({ cell: 0.1 });
 * stream.write("0.3 7\n-0.05 2");
 * assert.deepEqual([...stream.snapshot().array], [[[0.3], 7]]);
 * stream.write("5\n");
 * assert.deepEqual([...stream.end().array], [[[-0.1], 25], [[0.3], 7]]);
 * ```
 */
export class PointStream {
  readonly #reader: PointReader;
  /** The unfinished line. */
  #rest = "";
  /** What the next piece must lose if it starts with it: a byte-order mark, or the LF of a CRLF. */
  #ignored = "\ufeff";

  /** Starts on an input that is read with `options`. */
  constructor(options: ReadOptions = {}) {
    this.#reader = new PointReader(options);
  }

  /** Takes the next piece of `text`, which may end anywhere. */
  write(text: string): void {
    if (text === "") return;
    const piece = (text[0] === this.#ignored ? text.slice(1) : text).replace(/\r\n?/g, "\n");
    this.#ignored = text.endsWith("\r") ? "\n" : "";
    const end = piece.lastIndexOf("\n") + 1;
    const bytes = encoder.encode(end > 0 ? this.#rest + piece.slice(0, end) : "");
    this.#rest = end > 0 ? piece.slice(end) : this.#rest + piece;
    for (let at = 0, next; at < bytes.length; at = next) {
      next = bytes.indexOf(LF, at + PIECE_BYTES) + 1 || bytes.length;
      this.#reader.push(bytes.subarray(at, next));
    }
  }

  /** Returns what the complete lines so far hold. Its array is valid until the next `write`. */
  snapshot(): Loaded {
    return this.#reader.snapshot();
  }

  /** Ends the input, and returns what it held. */
  end(): Loaded {
    this.write("\n");
    return this.#reader.finish();
  }
}
