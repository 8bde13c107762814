/** The first lines of an input, which are held back until they show how to read the rest. */

import { formatCount } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { MAX_DIMENSIONS } from "../array/sparse_array.ts";
import { asNumberRow, electDialect, guessDialect, type NumberRow } from "./dialect.ts";
import {
  axisNames,
  checkColumns,
  columnNames,
  type Declaration,
  isTitle,
  MATRIX_MARKET,
  readDeclaration,
  standsAlone,
} from "./headers.ts";
import { type Dialect, isIgnored, skipBlanks } from "./line_scanner.ts";
import { BYTE } from "./number_scanner.ts";

/** A line that is neither blank nor a comment. */
export interface HeldLine {
  readonly text: string;
  /** Counted from 1. */
  readonly number: number;
  readonly row: NumberRow | undefined;
}

/** What the first lines show. */
export interface Verdict {
  readonly dialect: Dialect;
  /** The names of the axes, or nothing if no line was good enough to settle the dialect. */
  readonly axes: readonly string[] | undefined;
  readonly declaration: Declaration | undefined;
  /** The lines that are readings, good or bad, as opposed to titles and headers. */
  readonly body: readonly HeldLine[];
}

const VOTES = 64;
const MAX_LINES = 1000;
const MAX_CHARACTERS = 1 << 20;
const MAX_TITLES = 30;
// deno-lint-ignore no-control-regex
const BINARY = /[\0-\x08]/;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Gathers lines until there are enough to judge. */
export class Opening {
  readonly #dimensions: number | undefined;
  #held: HeldLine[] = [];
  #votes = 0;
  #characters = 0;
  #banner: string | undefined;
  #titlesAllowed = MAX_TITLES;

  /** Starts on an input that has `dimensions`, if they are known. */
  constructor(dimensions: number | undefined) {
    this.#dimensions = dimensions;
  }

  /** Takes the line `bytes`, with its LF and its `number`. Tells whether it is time to judge. */
  add(bytes: Uint8Array, number: number): boolean {
    const saysNothing = isIgnored(bytes, 0);
    if (saysNothing && bytes[skipBlanks(bytes, 0)] !== BYTE.percent) return false;
    const text = decoder.decode(bytes.subarray(0, -1));
    if (MATRIX_MARKET.test(text)) this.#startMatrix(text, number);
    if (saysNothing) return false;
    const row = asNumberRow(text);
    this.#held.push({ text, number, row });
    if (row) this.#votes++;
    this.#characters += text.length;
    return this.#votes >= VOTES || this.#held.length >= MAX_LINES ||
      this.#characters >= MAX_CHARACTERS;
  }

  /** Judges the lines held, and lets go of them. Throws an `InputError` for an unreadable input. */
  judge(): Verdict {
    const held = this.#held;
    this.#held = [];
    this.#votes = this.#characters = 0;
    const texts = held.map(({ text }) => text);
    if (2 * texts.filter((text) => BINARY.test(text)).length > texts.length) {
      throw new InputError("the input is not text in UTF-8: it is binary, compressed or UTF-16");
    }
    const declaration = readDeclaration(texts, this.#banner);
    if (declaration && declaration.dimensions !== (this.#dimensions ?? declaration.dimensions)) {
      throw new InputError(
        `the file declares ${declaration.dimensions} dimensions, not ${this.#dimensions}`,
      );
    }
    const verdict = this.#judgeLines(held.slice(declaration?.lines), declaration);
    this.#titlesAllowed = 0;
    return verdict;
  }

  /** Takes the Matrix Market `banner` on line `number`. Anything above it must be a title. */
  #startMatrix(banner: string, number: number): void {
    if (this.#votes > 0) {
      throw new InputError(`line ${number}: a Matrix Market file starts after other readings`);
    }
    this.#banner = banner;
    this.#held = [];
  }

  /** Judges `lines`, which follow any `declaration`. */
  #judgeLines(lines: readonly HeldLine[], declaration: Declaration | undefined): Verdict {
    const dimensions = declaration?.dimensions ?? this.#dimensions;
    const width = dimensions === undefined ? undefined : dimensions + 1;
    const rows = lines.flatMap(({ row }) => row ?? []);
    const others = lines.filter(({ row }) => !row).map(({ text }) => text);
    const voted = rows.length > 0
      ? electDialect(rows, others, width)
      : guessDialect(lines.at(-1)?.text ?? "", width);
    const titles = declaration ? [] : titlesOf(lines, voted).slice(0, this.#titlesAllowed);
    const headers = titles.map(({ text }) => columnNames(text, voted.separator) ?? []);
    const dialect = withNamedColumns(voted, headers, width);
    const header = headers.find((names) => names.length === dialect.width);
    if (header && width === undefined) checkColumns(header);

    // Text is a title only if it is the title of something: readings, or at least a header.
    const hasReadings = rows.length > 0 || declaration !== undefined;
    const hasTitles = hasReadings || (header === headers.at(-1) && standsAlone(header));
    const body = hasTitles ? lines.filter((line) => !titles.includes(line)) : lines;
    const isSettled = hasReadings || (hasTitles && body.length === 0);
    return { dialect, axes: isSettled ? axesOf(dialect, header) : undefined, declaration, body };
  }
}

/** Returns the titles and headers among `lines` in `dialect`; they precede every row of numbers. */
function titlesOf(lines: readonly HeldLine[], dialect: Dialect): HeldLine[] {
  const firstRow = lines.findIndex(({ row }) => row);
  const above = firstRow < 0 ? lines : lines.slice(0, firstRow);
  return above.filter(({ text }) => isTitle(text, dialect.width));
}

/**
 * Returns `dialect`, corrected if one of `headers` names its empty columns, which makes them
 * missing data and not padding. A `width` that is known stays.
 */
function withNamedColumns(dialect: Dialect, headers: readonly string[][], width?: number): Dialect {
  const named = Math.max(0, ...headers.map((names) => names.length));
  const isMissingData = dialect.padded && named > dialect.width;
  return isMissingData ? { ...dialect, width: width ?? named, padded: false } : dialect;
}

/** Returns the names of the axes in `dialect`, from any `header`, or refuses their number. */
function axesOf({ width }: Dialect, header: readonly string[] | undefined): string[] {
  if (width - 1 > MAX_DIMENSIONS) {
    const [found, most] = [width - 1, MAX_DIMENSIONS].map(formatCount);
    throw new InputError(`the readings have ${found} coordinates, and the limit is ${most}`);
  }
  return header && !header.includes("") ? header.slice(0, -1) : axisNames(width - 1);
}
