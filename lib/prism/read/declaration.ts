/** Matrix Market and `sptensor` files, which declare their size and count from 1. */

import { quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { type Readings, readingsOf } from "./batch.ts";

/** What such a file says about itself. */
export interface Declaration {
  /** How many lines, other than comments, it takes to say so. */
  readonly lines: number;
  readonly shape: readonly number[];
  /** How many lines of entries follow. */
  readonly entries: number;
  /** Whether the entries are values alone, column after column. */
  readonly isDense: boolean;
  /** Whether the entries are coordinates alone, each with the value 1. */
  readonly isPattern: boolean;
  /** For half of a matrix, the factor that gives the other half: 1 or -1. Otherwise 0. */
  readonly mirror: number;
}

/** The comment that starts a Matrix Market file. */
export const BANNER = /^\s*(%+\s*MatrixMarket\b|%%.*(?= matrix (coordinate|array) ))/i;

const KIND = /^(?:matrix|vector|tensor) (coordinate|array) (\S+)(?: (\S+))?$/;
const FIELDS = ["real", "double", "integer", "unsigned-integer", "pattern"];
const MIRRORS = new Map([["general", 0], ["symmetric", 1], ["hermitian", 1], [
  "skew-symmetric",
  -1,
]]);

/** Returns what a Matrix Market file with `banner` and the size line `sizeLine` declares. */
export function readMatrixMarket(banner: string, sizeLine: string): Declaration {
  const kind = banner.replace(BANNER, "").trim().toLowerCase().replace(/\s+/g, " ");
  const [, layout, field, symmetry = "general"] = KIND.exec(kind) ?? [];
  const isDense = layout === "array", isPattern = field === "pattern";
  const mirror = MIRRORS.get(symmetry);
  if (!FIELDS.includes(field) || mirror === undefined || (isDense && isPattern)) {
    throw new InputError(
      `cannot read a Matrix Market ${quote(kind)}: only real, integer and pattern matrices load`,
    );
  }
  const sizes = wholeNumbers(sizeLine), shape = isDense ? sizes : sizes.slice(0, -1);
  const order = { m: 2, v: 1 }[kind[0]] ?? Math.max(shape.length, 1);
  if (shape.length !== order || (mirror !== 0 && (order !== 2 || shape[0] !== shape[1]))) {
    throw new InputError(
      `${quote(sizeLine)} is not the size line of a Matrix Market ${quote(kind)}`,
    );
  }
  const cells = shape.reduce((product, side) => product * side);
  const denseEntries = mirror === 0 ? cells : (cells + mirror * shape[0]) / 2;
  const entries = isDense ? denseEntries : sizes[order];
  return { lines: 1, shape, entries, isDense, isPattern, mirror };
}

/** Returns what `lines` declare if they start an `sptensor` file. Refuses its dense relatives. */
export function readSptensor(lines: readonly string[]): Declaration | undefined {
  const kind = lines[0]?.trim();
  const [order, shape, entries] = [1, 2, 3].map((i) => wholeNumbers(lines[i] ?? ""));
  if (order.length !== 1 || !/^((sp|k)?tensor|matrix)$/.test(kind)) return undefined;
  if (kind !== "sptensor") {
    throw new InputError(`this is a dense ${quote(kind)} file; save it as an sptensor`);
  }
  if (shape.length === 0 || shape.length !== order[0] || entries.length !== 1) {
    throw new InputError("an sptensor file must start with its order, its sizes and its count");
  }
  return { lines: 4, shape, entries: entries[0], isDense: false, isPattern: false, mirror: 0 };
}

/** Turns the entries of one file, batch after batch, into the readings that they stand for. */
export class EntryExpander {
  readonly #declaration: Declaration;
  /** The coordinates of the next entry of a dense file. */
  readonly #next: number[];
  #room = { rows: new Float64Array(0), lines: new Int32Array(0) };

  /** Starts at the first entry of a file with `declaration`. */
  constructor(declaration: Declaration) {
    this.#declaration = declaration;
    this.#next = declaration.shape.map(() => 1);
    if (declaration.mirror < 0) this.#next[0]++;
  }

  /** Returns the readings of `entries`, valid until the next call. Calls `refuse` for a bad one. */
  expand(entries: Readings, refuse: (line: number, cause: string) => void): Readings {
    const { shape, isDense, mirror } = this.#declaration, width = shape.length + 1;
    const most = 2 * entries.lines.length;
    if (this.#room.lines.length < most) {
      this.#room = { rows: new Float64Array(2 * most * width), lines: new Int32Array(2 * most) };
    }
    const { rows, lines } = this.#room;
    let count = 0;
    for (let entry = 0, from = 0; entry < entries.lines.length; entry++) {
      const at = count * width, line = entries.lines[entry];
      let isInside = true;
      for (let axis = 0; axis < shape.length; axis++) {
        const index = rows[at + axis] = isDense ? this.#next[axis] : entries.rows[from++];
        if (index < 1 || index > shape[axis]) isInside = false;
      }
      const value = rows[at + shape.length] = entries.rows[from++];
      if (isDense) this.#advance();
      if (Number.isNaN(value)) continue; // a bad line, which only holds its place
      if (!isInside) {
        const point = rows.subarray(at, at + shape.length).join(",");
        refuse(line, `${point} is outside the declared ${shape.join(" x ")}, which counts from 1`);
        continue;
      }
      lines[count++] = line;
      if (mirror === 0 || rows[at] === rows[at + 1]) continue;
      rows[at + 3] = rows[at + 1];
      rows[at + 4] = rows[at];
      rows[at + 5] = value && mirror * value;
      lines[count++] = line;
    }
    return readingsOf(this.#room, count, width);
  }

  /** Moves down the column, or to the start of the next: in half a matrix, near the diagonal. */
  #advance(): void {
    const { shape, mirror } = this.#declaration, next = this.#next;
    let axis = 0;
    while (++next[axis] > shape[axis] && axis + 1 < shape.length) next[axis++] = 1;
    if (axis > 0 && mirror !== 0) next[0] = mirror < 0 ? next[1] + 1 : next[1];
  }
}

/** Returns the whole numbers between the blanks of `text`, or none if it holds anything else. */
function wholeNumbers(text: string): number[] {
  const words = text.trim().split(/\s+/);
  const areWhole = words.every((word) => /^\d+$/.test(word) && Number.isSafeInteger(Number(word)));
  return areWhole ? words.map(Number) : [];
}
