import { LF } from "../../common/bytes.ts";
import { countOf, formatCount, quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { resized } from "../../common/memory.ts";
import type { Box } from "../array/box.ts";
import { defaultAxes } from "../array/names.ts";
import { SparseArray } from "../array/sparse_array.ts";
import { inside, newBatch, type Readings, readingsOf } from "./batch.ts";
import { EntryExpander } from "./declaration.ts";
import type { Dialect } from "./dialect.ts";
import { explain, UNDECODED } from "./fields.ts";
import { type Batch, type Cause, LineScanner, MAX_FAULTS, type Scan } from "./line_scanner.ts";
import { type ReadOptions, statedDimensions } from "./options.ts";
import { Sniffer } from "./sniffer.ts";
import type { Sniffed } from "./table.ts";

/** What an input held. */
export interface Loaded {
  /** The good readings. An empty input of unknown dimensions has 0. */
  readonly array: SparseArray;
  /** The names of the axes: those of a header row, or else x, y, z, w, x5, x6 and so on. */
  readonly axes: readonly string[];
  /** The number of lines that held a good reading, whether or not it lay in the box. */
  readonly goodLines: number;
  /** The number of lines that were left out. */
  readonly badLines: number;
  /** The first ten bad lines with number and cause, and any mismatch with a declared count. */
  readonly problems: readonly string[];
  /** Each line that was taken as a title, and the options that would mend the bad lines. */
  readonly notes: readonly string[];
}

const USE_CELL = "--cell SIZE takes negative and fractional coordinates, and gathers them in cells";
const USE_COLUMNS = "--columns picks the coordinates and the value from among other columns";
const ADVICE: Partial<Record<Cause, string>> = {
  negative: USE_CELL,
  fraction: USE_CELL,
  ambiguous: "--decimal . or --decimal , says which mark is the decimal one",
};
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Reads blocks of lines into a sparse array, in one pass. */
export class PointReader {
  readonly #options: ReadOptions;
  readonly #check: ((array: SparseArray) => void) | undefined;
  #sniffer: Sniffer;
  /** What the first lines showed, once that is sure. */
  #format: Sniffed | undefined;
  #expander: EntryExpander | undefined;
  #array: SparseArray;
  #room = newBatch(0, ArrayBuffer);
  /** The last lines, if they end inside a quoted field. */
  #unfinished = new Uint8Array(0);
  #lines = 0;
  #goodLines = 0;
  #badLines = 0;
  #faults: { line: number; cause: string }[] = [];
  readonly #notes = new Set<string>();

  /** Starts on an input with `options`. Before any reading is stored, `check` sees the array. */
  constructor(options: ReadOptions, check?: (array: SparseArray) => void) {
    const dimensions = statedDimensions(options), { cell, columns, repeat } = options;
    const axes = defaultAxes(dimensions ?? 0)
      .map((name, axis) => typeof columns?.[axis] === "string" ? columns[axis] : name);
    this.#options = options;
    this.#check = check;
    this.#sniffer = new Sniffer(options, true);
    this.#array = new SparseArray(axes.length, { axes, repeat, cell: dimensions && cell });
  }

  /** How the input writes its readings, once that is known. */
  get dialect(): Dialect | undefined {
    return this.#format?.dialect;
  }

  /** The number of lines taken in so far. */
  get lines(): number {
    return this.#lines;
  }

  /** Takes the next `bytes`: whole lines, each ending in LF. */
  push(bytes: Uint8Array): void {
    let at = 0;
    while (!this.#format && at < bytes.length) {
      const line = bytes.subarray(at, at = bytes.indexOf(LF, at) + 1);
      if (this.#sniffer.add(line, ++this.#lines)) this.#readHeld(this.#sniffer.sniff());
    }
    if (this.#format) this.#scan(bytes.subarray(at), this.#format.dialect);
  }

  /** Takes the next lines as a `batch` that another thread has given its `scan` in `dialect`. */
  take(batch: Batch, scan: Scan, dialect: Dialect): void {
    // A scan that began inside a quoted field is void.
    if (this.#unfinished.length > 0) this.#scan(batch.bytes, dialect);
    else this.#takeScan(batch, scan, dialect);
  }

  /** Returns what the input has held so far. The array goes on growing with the input. */
  snapshot(): Loaded {
    if (this.#format) return this.#loaded([]);
    // The lines that are held back are read by a copy, since later ones may yet outvote them.
    const copy = new PointReader(this.#options);
    [copy.#badLines, copy.#faults] = [this.#badLines, [...this.#faults]];
    copy.#readHeld(this.#sniffer.sniff());
    return copy.#loaded([]);
  }

  /** Ends the input, which `isCutShort` or not, and returns what it held. */
  finish(isCutShort = false): Loaded {
    if (!this.#format) this.#readHeld(this.#sniffer.sniff());
    if (this.#format && !isCutShort) this.#scan(new Uint8Array(0), this.#format.dialect, true);
    const found = this.#goodLines + this.#badLines, declared = this.#format?.entries ?? found;
    if (declared === found || (isCutShort && found < declared)) return this.#loaded([]);
    const entries = countOf(declared, "entry", "entries");
    return this.#loaded([`the file declares ${entries} but has ${formatCount(found)}`]);
  }

  /** Returns the result so far, with `problems` besides the bad lines. */
  #loaded(problems: readonly string[]): Loaded {
    const mayPick = this.#goodLines === 0 && this.#badLines > 0 && !this.#options.columns;
    return {
      array: this.#array,
      axes: this.#array.axes,
      goodLines: this.#goodLines,
      badLines: this.#badLines,
      problems: [...this.#faults.map(({ line, cause }) => `line ${line}: ${cause}`), ...problems],
      notes: [...this.#notes, ...mayPick && !this.#expander ? [USE_COLUMNS] : []],
    };
  }

  /** Reads the lines that were held back, as `format` has them. If it is not sure, sniffs anew. */
  #readHeld(format: Sniffed): void {
    if (format.isSure) this.#adopt(format);
    else this.#sniffer = new Sniffer(this.#options, false);
    const { body, dialect } = format, lines = this.#lines;
    if (body.length === 0) return;
    // Blank lines stand in for the others, which keeps the numbering.
    let text = "", next = body[0].number;
    for (const line of body) {
      text += `${"\n".repeat(line.number - next)}${line.text}\n`;
      next = line.number + line.text.split("\n").length;
    }
    this.#lines = body[0].number - 1;
    const padding = "\n".repeat(Math.max(lines + 1 - next, 0));
    this.#scan(encoder.encode(text + padding), dialect, !format.isSure);
  }

  /** Makes the array for the readings of a file in `format`. */
  #adopt(format: Sniffed): void {
    const { box, cell, count, repeat } = this.#options, { declaration, names = [] } = format;
    const dimensions = declaration?.shape.length ?? format.dialect.dimensions;
    if (box && (box.low.length !== dimensions || box.high.length !== dimensions)) {
      const [ranges, axes] = [countOf(box.low.length, "range"), countOf(dimensions, "dimension")];
      throw new InputError(`--box has ${ranges}, but the readings have ${axes}`);
    }
    const isSummed = count || (declaration && cell === undefined);
    this.#array = new SparseArray(dimensions, {
      axes: defaultAxes(dimensions).map((name, axis) => names[axis] || name),
      valueName: count ? "count" : names[dimensions] || undefined,
      repeat: repeat ?? (isSummed ? "sum" : undefined),
      cell,
      ...declaration && cell === undefined && { base: 1, extent: clip(declaration.shape, box) },
    });
    this.#check?.(this.#array);
    this.#format = format;
    this.#expander = declaration && new EntryExpander(declaration);
    for (const { number, text } of format.titles) {
      this.#notes.add(`line ${number} is taken as a title: ${quote(text)}`);
    }
    if (names.join().includes(UNDECODED)) {
      this.#notes.add(`the header is not UTF-8 text, so its names have ${UNDECODED} in them`);
    }
  }

  /** Reads the next lines, `bytes`, in `dialect`; `isLast` if no more can finish a field. */
  #scan(bytes: Uint8Array, dialect: Dialect, isLast = false): void {
    const held = this.#unfinished;
    if (held.length > 0) {
      const joined = resized(held, held.length + bytes.length);
      joined.set(bytes, held.length);
      bytes = joined;
    }
    if (this.#room.bytes.length < bytes.length) {
      this.#room = newBatch(2 * bytes.length, ArrayBuffer);
    }
    const batch = { ...this.#room, bytes, isLast };
    this.#takeScan(batch, new LineScanner(dialect).scan(batch), dialect);
  }

  /** Counts and stores what a `scan` in `dialect` found in `batch`. */
  #takeScan(batch: Batch, scan: Scan, dialect: Dialect): void {
    for (const fault of this.#faults.length < MAX_FAULTS ? scan.faults : []) {
      const line = batch.bytes.slice(fault.start, batch.bytes.indexOf(LF, fault.start));
      this.#describe(fault.line, explain(decoder.decode(line), dialect, fault));
      if (ADVICE[fault.cause] && !this.#expander) this.#notes.add(ADVICE[fault.cause]!);
    }
    this.#badLines += scan.badLines;
    this.#goodLines += scan.rows - (dialect.dimensions === 0 ? scan.badLines : 0);
    let readings = readingsOf(batch, scan.rows, dialect.dimensions + 1);
    if (this.#expander) {
      readings = this.#expander.expand(readings, (line, cause) => this.#refuse(line, cause));
    }
    this.#store(this.#options.box ? inside(readings, this.#options.box) : readings);
    this.#lines += scan.lines;
    this.#unfinished = batch.bytes.slice(scan.end);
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
        if (!(error instanceof InputError)) throw error;
        row += array.readings - before;
        const line = lines[row];
        if (this.#options.repeat === "error") {
          throw new InputError(`line ${this.#lines + line + 1}: ${error.message}`);
        }
        this.#refuse(line, error.message);
        while (lines[row] === line) row++; // with its mirror image
      }
    }
  }

  /** Counts the batch's `line`, which scanned well, as bad for the given `cause`. */
  #refuse(line: number, cause: string): void {
    this.#goodLines--;
    this.#badLines++;
    this.#describe(line, cause);
  }

  /** Notes the `cause` of the batch's bad `line`, if it is among the first few of the input. */
  #describe(line: number, cause: string): void {
    this.#faults.push({ line: this.#lines + line + 1, cause });
    this.#faults = this.#faults.sort((a, b) => a.line - b.line).slice(0, MAX_FAULTS);
  }
}

/** Returns the part of a declared `shape`, which counts from 1, that lies in any `box`. */
function clip(shape: readonly number[], box: Box | undefined): Box {
  return {
    low: shape.map((_, axis) => Math.max(Math.ceil(box?.low[axis] ?? 1), 1)),
    high: shape.map((side, axis) => Math.min(Math.floor(box?.high[axis] ?? side), side)),
  };
}
