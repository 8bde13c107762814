import { countOf, formatCount } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import type { Box } from "../array/box.ts";
import type { Repeat } from "../array/record.ts";
import { SparseArray } from "../array/sparse_array.ts";
import { inside, mirrored, newBatch, type Readings, readingsOf } from "./batch.ts";
import { explain } from "./fields.ts";
import { axisNames, type Declaration } from "./headers.ts";
import { type Batch, type Dialect, MAX_FAULTS, type Scan, scanBatch } from "./line_scanner.ts";
import { BYTE } from "./number_scanner.ts";
import { Opening } from "./opening.ts";

/** How to read an input. */
export interface ReadOptions {
  /** The number of coordinates. By default the first readings decide it. */
  readonly dimensions?: number;
  /** What a second reading of a point does. By default the last one stays. */
  readonly repeat?: Repeat;
}

/** What an input held. */
export interface Loaded {
  /** The good readings. An empty input of unknown dimensions has 0. */
  readonly array: SparseArray;
  /** The names of the axes: those of a header row, or else x, y, z, w, x5, x6 and so on. */
  readonly axes: readonly string[];
  /** The number of lines that were left out. */
  readonly badLines: number;
  /** The first ten bad lines with number and cause, and any mismatch with a declared count. */
  readonly problems: readonly string[];
}

/** Called once, before any reading is stored, with the names of the axes. May return a filter. */
export type Preview = (axes: readonly string[]) => Box | undefined;

const PIECE_BYTES = 1 << 18;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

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
  const reader = new PointReader(options);
  const bytes = encoder.encode(`${text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n")}\n`);
  for (let at = 0, end; at < bytes.length; at = end) {
    end = bytes.indexOf(BYTE.newline, at + PIECE_BYTES) + 1 || bytes.length;
    reader.push(bytes.subarray(at, end));
  }
  return reader.finish();
}

/** Reads blocks of lines into a sparse array, in one pass. */
export class PointReader {
  readonly #repeat: Repeat | undefined;
  readonly #preview: Preview | undefined;
  readonly #opening: Opening;
  #array: SparseArray;
  #axes: readonly string[];
  #dialect: Dialect | undefined;
  #declaration: Declaration | undefined;
  #box: Box | undefined;
  #room = newBatch(0, ArrayBuffer);
  #lines = 0;
  #goodLines = 0;
  #badLines = 0;
  #faults: { line: number; cause: string }[] = [];

  /** Starts on an input that is read with `options`, and whose axes are shown to `preview`. */
  constructor({ dimensions, repeat }: ReadOptions, preview?: Preview) {
    if (dimensions === 0) throw new InputError("a reading has at least 1 coordinate, not 0");
    this.#repeat = repeat;
    this.#preview = preview;
    this.#opening = new Opening(dimensions);
    this.#array = new SparseArray(dimensions ?? 0, { repeat });
    this.#axes = axisNames(this.#array.dimensions);
  }

  /** How the input writes its readings, once that is settled. */
  get dialect(): Dialect | undefined {
    return this.#dialect;
  }

  /** The number of lines taken in so far. */
  get lines(): number {
    return this.#lines;
  }

  /** The number of lines that held a good reading, whether or not the filter let it through. */
  get goodLines(): number {
    return this.#goodLines;
  }

  /** Takes the next `bytes`: whole lines, each ending in LF. */
  push(bytes: Uint8Array): void {
    let at = 0;
    while (!this.#dialect && at < bytes.length) {
      const line = bytes.subarray(at, at = bytes.indexOf(BYTE.newline, at) + 1);
      if (this.#opening.add(line, ++this.#lines)) this.#open();
    }
    if (this.#dialect) this.#scan(bytes.subarray(at), this.#dialect);
  }

  /** Takes the next lines as a `batch` that has had its `scan` in `dialect`, on any thread. */
  take(batch: Batch, scan: Scan, dialect: Dialect): void {
    for (const fault of this.#faults.length < MAX_FAULTS ? scan.faults : []) {
      const line = batch.bytes.slice(fault.start, batch.bytes.indexOf(BYTE.newline, fault.start));
      this.#describe(fault.line, explain(decoder.decode(line), dialect, fault));
    }
    this.#badLines += scan.badLines;
    this.#goodLines += scan.readings;
    let readings = readingsOf(batch, scan.readings, dialect.width);
    if (this.#declaration?.mirror) readings = mirrored(readings, this.#declaration.mirror);
    this.#store(this.#box ? inside(readings, this.#box) : readings);
    this.#lines += scan.lines;
  }

  /** Ends the input and returns what it held. */
  finish(): Loaded {
    if (!this.#dialect) this.#open();
    const problems = this.#faults.map(({ line, cause }) => `line ${line}: ${cause}`);
    const found = this.#goodLines + this.#badLines;
    const declared = this.#declaration?.entries ?? found;
    if (declared !== found) {
      const entries = countOf(declared, "entry", "entries");
      problems.push(`the file declares ${entries} but has ${formatCount(found)}`);
    }
    return { array: this.#array, axes: this.#axes, badLines: this.#badLines, problems };
  }

  /** Has the lines held back judged, and reads them. */
  #open(): void {
    const { dialect, axes, declaration, body } = this.#opening.judge();
    if (axes) {
      this.#dialect = dialect;
      this.#declaration = declaration;
      this.#axes = axes;
      this.#array = new SparseArray(axes.length, { repeat: this.#repeat });
      this.#box = this.#preview?.(axes);
    }
    const lines = this.#lines;
    for (let first = 0, end = 1; first < body.length; first = end++) {
      while (body[end]?.number === body[end - 1].number + 1) end++;
      this.#lines = body[first].number - 1;
      const run = body.slice(first, end).map(({ text }) => text);
      this.#scan(encoder.encode(`${run.join("\n")}\n`), dialect);
    }
    this.#lines = lines;
  }

  /** Reads the next lines, `bytes`, in `dialect`. */
  #scan(bytes: Uint8Array, dialect: Dialect): void {
    if (this.#room.bytes.length < bytes.length) {
      this.#room = newBatch(2 * bytes.length, ArrayBuffer);
    }
    const batch = { ...this.#room, bytes };
    this.take(batch, scanBatch({ batch, dialect }), dialect);
  }

  /** Stores `readings`. One that the array refuses is a bad line, and the rest then go singly. */
  #store({ rows, lines }: Readings): void {
    const array = this.#array, width = array.dimensions + 1;
    for (let row = 0, count = lines.length; row < lines.length; count = 1) {
      const before = array.readings;
      try {
        array.setRows(rows.subarray(row * width, (row + count) * width));
        row += count;
      } catch (error) {
        row += array.readings - before;
        this.#refuse(lines[row++], error);
      }
    }
  }

  /** Counts the batch's `line`, whose reading met `error`, as bad; or stops if it was asked to. */
  #refuse(line: number, error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    if (this.#repeat === "error") {
      throw new InputError(`line ${this.#lines + line + 1}: ${error.message}`);
    }
    this.#goodLines--;
    this.#badLines++;
    this.#describe(line, error.message);
  }

  /** Notes the `cause` of the batch's bad `line`, if it is among the first few of the input. */
  #describe(line: number, cause: string): void {
    this.#faults.push({ line: this.#lines + line + 1, cause });
    this.#faults = this.#faults.sort((a, b) => a.line - b.line).slice(0, MAX_FAULTS);
  }
}
