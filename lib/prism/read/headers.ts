/** What may stand above the readings: titles, column names, and the size lines of two formats. */

import { quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { splitFields, withoutPadding } from "./fields.ts";
import { BYTE } from "./number_scanner.ts";

/** What a Matrix Market or `sptensor` file says about itself. */
export interface Declaration {
  /** How many lines, other than comments, it takes to say so. */
  readonly lines: number;
  readonly dimensions: number;
  /** How many lines of readings follow. */
  readonly entries: number;
  /** For half of a matrix, the factor that gives the other half: 1 or -1. Otherwise 0. */
  readonly mirror: number;
}

/** The comment that starts a Matrix Market file. */
export const MATRIX_MARKET = /^\s*%+\s*MatrixMarket\b/i;

const MIRRORS = new Map([["general", 0], ["symmetric", 1], ["skew-symmetric", -1]]);
const NUMBER_LIKE = /^([+\-\u2212(]?\.?\d|[+-]?(nan|inf|infinity|n\/?a|null)$|#)/i;
const VALUE_NAMES = ["value", "val", "measurement", "reading"];

/** Returns the usual names of the axes in `dimensions` dimensions: x, y, z, w, x5, x6 and so on. */
export function axisNames(dimensions: number): string[] {
  return Array.from({ length: dimensions }, (_, axis) => "xyzw"[axis] ?? `x${axis + 1}`);
}

/**
 * Returns the declaration at the start of `lines`, if there is one; `banner` is the Matrix Market
 * comment, if there was one. Throws an `InputError` for a kind of file that holds no readings.
 */
export function readDeclaration(
  lines: readonly string[],
  banner?: string,
): Declaration | undefined {
  if (banner !== undefined) return readMatrixMarket(banner, lines[0] ?? "");
  const kind = lines[0]?.trim();
  const [order, sizes, entries] = [1, 2, 3].map((i) => wholeNumbers(lines[i] ?? ""));
  if (order.length !== 1 || !/^((sp|k)?tensor|matrix)$/.test(kind)) return undefined;
  if (kind !== "sptensor") {
    throw new InputError(`this is a dense ${quote(kind)} file; save it as an sptensor`);
  }
  if (sizes.length === 0 || sizes.length !== order[0] || entries.length !== 1) {
    throw new InputError("an sptensor file must start with its order, its sizes and its count");
  }
  return { lines: 4, dimensions: order[0], entries: entries[0], mirror: 0 };
}

/**
 * Tells whether `text`, above the first row of `width` numbers, is a title or a header. What is
 * mostly numbers, or starts with one and is as wide as a reading, is a damaged reading instead.
 */
export function isTitle(text: string, width: number): boolean {
  const words = text.split(/[\s,;"]+/).filter((word) => word !== "");
  const numbers = words.filter((word) => NUMBER_LIKE.test(word)).length;
  if (NUMBER_LIKE.test(words[0] ?? "0")) {
    return 2 * numbers < words.length && words.length !== width;
  }
  return 2 * numbers <= words.length && !(words.length === width && numbers >= width - 1);
}

/**
 * Returns a one-word name for each column if `text`, split at `separator`, is plainly a header: it
 * has a column x, or its axes are single letters like `i j k`.
 */
export function columnNames(text: string, separator: number): string[] | undefined {
  const isTabbed = separator === BYTE.tab && text.includes("\t");
  const fields = isTabbed ? text.split("\t") : splitFields(text, separator);
  const names = withoutPadding(fields)
    .map((field) => /[a-z][a-z\d]*/.exec(field.toLowerCase())?.[0] ?? "");
  const axes = names.slice(0, -1);
  const isPlain = names.includes("x") || axes.every((name) => /^[a-z]\d*$/.test(name));
  return isPlain && axes.length > 0 && new Set(axes).size === axes.length ? names : undefined;
}

/** Tells whether any column `names` are surely a header even with no readings below them. */
export function standsAlone(names: readonly string[] = []): boolean {
  return names.includes("x") || VALUE_NAMES.includes(names.at(-1) ?? "");
}

/** Throws an `InputError` if the column `names` show more than coordinates and then a value. */
export function checkColumns(names: readonly string[]): void {
  const remedy = "or give --dimensions to read the columns as they are";
  const value = names.findIndex((name) => VALUE_NAMES.includes(name));
  if (value >= 0 && value < names.length - 1) {
    const place = `column ${value + 1} of ${names.length}`;
    throw new InputError(
      `the header has ${quote(names[value])} in ${place}; put it last, ${remedy}`,
    );
  }
  if (names[0] === "") {
    throw new InputError(`column 1 has no name, like a row index; cut it off, ${remedy}`);
  }
}

/** Returns what a Matrix Market file with `banner` and the size line `sizeLine` declares. */
function readMatrixMarket(banner: string, sizeLine: string): Declaration {
  const kind = banner.replace(MATRIX_MARKET, "").trim().toLowerCase();
  const [, layout, values, symmetry = "general"] = kind.split(/\s+/);
  const mirror = MIRRORS.get(symmetry);
  const hasValues = layout === "coordinate" && ["real", "double", "integer"].includes(values);
  if (!hasValues || mirror === undefined) {
    const need = "it must list coordinates with real or integer values";
    throw new InputError(`cannot read a Matrix Market ${quote(kind)}: ${need}`);
  }
  const sizes = wholeNumbers(sizeLine);
  if (sizes.length < 2 || (mirror !== 0 && sizes.length !== 3)) {
    throw new InputError(
      `${quote(sizeLine)} is not the size line of a Matrix Market ${quote(kind)}`,
    );
  }
  return { lines: 1, dimensions: sizes.length - 1, entries: sizes[sizes.length - 1], mirror };
}

/** Returns the whole numbers between the blanks of `text`, or none if it holds anything else. */
function wholeNumbers(text: string): number[] {
  const words = text.trim().split(/\s+/);
  return words.every((word) => /^\d{1,16}$/.test(word)) ? words.map(Number) : [];
}
