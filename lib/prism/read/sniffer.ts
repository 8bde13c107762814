/** The format sniffer: it holds back the first lines until they show how to read the rest. */

import { SPACE } from "../../common/bytes.ts";
import { countOf, formatCount, quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { placeOf } from "../array/names.ts";
import { MAX_DIMENSIONS } from "../array/sparse_array.ts";
import { BANNER, type Declaration, readMatrixMarket, readSptensor } from "./declaration.ts";
import { UNDECODED, withoutPadding } from "./fields.ts";
import {
  checkColumns,
  findHeader,
  findSureHeader,
  fits,
  type Header,
  headersWith,
  isTitle,
  misfitError,
} from "./header.ts";
import { type Dialect, isBlank, isIgnored, MAX_QUOTED_BYTES } from "./line_scanner.ts";
import type { ReadOptions } from "./options.ts";
import { type Constraints, type Line, SEPARATORS, vote, type Winner } from "./vote.ts";

/** What the first lines show. */
export interface Sniffed {
  readonly dialect: Dialect;
  /** Whether a reading, a header or a declaration vouches for the dialect. */
  readonly isSure: boolean;
  /** The header's names for the axes and then for any value. */
  readonly names?: readonly string[];
  readonly declaration?: Declaration;
  /** How many readings the file says that it has. */
  readonly entries?: number;
  /** The lines that are dropped as titles. */
  readonly titles: readonly Line[];
  /** The lines that are readings, good or bad. */
  readonly body: readonly Line[];
}

/** The columns of a file, and those that were picked, if any were. */
interface Columns {
  readonly rows: Winner;
  readonly header?: Header;
  readonly picks?: readonly number[];
}

const MAX_LINES = 200;
const MAX_CHARACTERS = 1 << 20;
const MAX_TITLES = 30;
// deno-lint-ignore no-control-regex
const CONTROL = /[\0-\x08]/;
const COUNT_LINE = /^\s*(\d{1,15})[\s,;]*$/;
const SEPARATOR_LINE = /^"?sep=([,;\t])/;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Gathers lines until there are enough to sniff. */
export class Sniffer {
  readonly #options: ReadOptions;
  readonly #maxTitles: number;
  readonly #lines: Line[] = [];
  readonly #comments: Line[] = [];
  #banner: Line | undefined;
  #characters = 0;
  /** Whether the last line ends inside a quoted field. */
  #isInQuotes = false;

  /** Starts on lines that are read with `options`, and that are `atStart` of the input or not. */
  constructor(options: ReadOptions, atStart: boolean) {
    this.#options = options;
    this.#maxTitles = atStart ? MAX_TITLES : 0;
  }

  /** Takes the line `bytes`, with its LF and its `number`. Tells whether it is time to sniff. */
  add(bytes: Uint8Array, number: number): boolean {
    let line = { text: decoder.decode(bytes.subarray(0, -1)), number };
    const characters = line.text.length;
    if (this.#isInQuotes) {
      const start = this.#lines.pop()!;
      line = { text: `${start.text}\n${line.text}`, number: start.number };
    } else if (isIgnored(bytes, 0)) {
      if (BANNER.test(line.text)) this.#banner ??= line;
      else if (this.#comments.length < MAX_LINES) this.#comments.push(line);
      return false;
    }
    this.#lines.push(line);
    this.#characters += characters;
    this.#isInQuotes = this.#options.columns !== undefined && endsInQuotes(line.text);
    return this.#lines.length >= MAX_LINES || this.#characters >= MAX_CHARACTERS;
  }

  /** Returns what the lines so far show. Throws an `InputError` for an input that is refused. */
  sniff(): Sniffed {
    const lines = this.#lines, banner = this.#banner;
    const binary = lines.filter(({ text }) => CONTROL.test(text) || isMostlyUndecoded(text));
    if (2 * binary.length > lines.length) {
      throw new InputError("the input is not UTF-8 text: decompress it, or save it as UTF-8");
    }
    const titles = lines.filter(({ number }) => banner && number < banner.number);
    const rest = lines.slice(titles.length), texts = rest.map(({ text }) => text);
    if (titles.length > this.#maxTitles || titles.some(({ text }) => !/[a-z]/i.test(text))) {
      throw new InputError(`line ${banner!.number}: a Matrix Market file starts after other data`);
    }
    const declaration = banner
      ? readMatrixMarket(banner.text, texts[0] ?? "")
      : readSptensor(texts);
    if (!declaration) return this.#sniffTable();
    const dialect = this.#declaredDialect(declaration), { entries } = declaration;
    const body = rest.slice(declaration.lines);
    return { dialect, isSure: true, declaration, entries, titles, body };
  }

  /** Returns the dialect of the entries under `declaration`, unless the options clash with it. */
  #declaredDialect({ shape, isDense, isPattern }: Declaration): Dialect {
    const { columns, count, decimal = ".", dimensions = shape.length } = this.#options;
    if (columns || count) {
      throw new InputError("the file declares its columns, so --columns and --count do not apply");
    }
    if (dimensions !== shape.length) {
      throw new InputError(`the file declares ${shape.length} dimensions, not ${dimensions}`);
    }
    const coordinates = isDense ? 0 : dimensions;
    return {
      separator: SPACE,
      isAligned: true,
      isPadded: false,
      decimalMark: decimal.charCodeAt(0),
      places: Array.from({ length: coordinates + (isPattern ? 0 : 1) }, (_, place) => place),
      dimensions: coordinates,
      isWhole: true,
    };
  }

  /** Sniffs lines that declare nothing but, perhaps, their columns and their count. */
  #sniffTable(): Sniffed {
    const { count, dimensions } = this.#options, lines = this.#lines;
    const columns = this.#pickColumns(), { rows, picks } = columns;
    const hasRows = rows.firstLine < Infinity;
    const counted = rows.width > 1 ? COUNT_LINE.exec(lines[0]?.text ?? "") : null;
    const countLine = counted && hasRows && this.#maxTitles > 0 ? lines[0] : undefined;
    const texts = lines
      .filter(({ number, text }) => number < rows.firstLine && isTitle(text, rows, picks))
      .slice(0, this.#maxTitles);
    const comments = this.#comments.filter(({ number }) => number < rows.firstLine);
    const header = columns.header ?? this.#findHeader(texts, comments, rows);
    const dialect = this.#dialectOf({ rows, header, picks });
    const names = header && (picks ?? dialect.places).map((field) => header.names[field] ?? "");
    if (names && !picks && dimensions === undefined) checkColumns(names, !count);

    // Text is a title only if it is the title of something: readings, or at least a header.
    const titlesEnd = hasRows ? Infinity : header?.line.number ?? 0;
    const titles = texts.filter((line) => line !== header?.line && line.number < titlesEnd);
    return {
      dialect,
      isSure: hasRows || header !== undefined,
      names,
      entries: countLine && Number(counted![1]),
      titles: titles.filter(({ text }) => !SEPARATOR_LINE.test(text)),
      body: lines.filter((line) => ![countLine, header?.line, ...titles].includes(line)),
    };
  }

  /** Holds the vote. Where the options name columns, it finds the header that has them first. */
  #pickColumns(): Columns {
    const { columns, count, dimensions } = this.#options, lines = this.#lines;
    const declared = SEPARATOR_LINE.exec(lines[0]?.text ?? "")?.[1].charCodeAt(0);
    const minWidth = count ? 1 : 2, separators = declared ? [declared] : SEPARATORS;
    const width = columns ? undefined : dimensions && dimensions + minWidth - 1;
    const constraints: Constraints = { minWidth, separators, width };
    /** Returns the columns of `candidates` under any `header`. */
    const under = (candidates: readonly Line[], header?: Header): Columns => {
      const picks = columns?.map((column) =>
        typeof column === "number" ? column - 1 : placeOf(column, header!.names, "column")
      );
      return { rows: vote(candidates, { ...constraints, picks }), header, picks };
    };
    const wanted = columns?.filter((column) => typeof column === "string") ?? [];
    if (wanted.length === 0) return under(lines);
    if (lines.length === 0) return { rows: vote([], { ...constraints, width: columns!.length }) };

    const found = headersWith([...lines.slice(0, MAX_TITLES + 1), ...this.#comments], wanted)
      .map((header) => under(lines.filter(({ number }) => number > header.line.number), header));
    const best =
      found.find(({ rows, header }) => rows.firstLine < Infinity && fits(header!, rows)) ??
        found.find(({ header }) => lines.includes(header!.line));
    if (best && best.rows.firstLine < Infinity && !fits(best.header!, best.rows)) {
      throw misfitError(best.header!, best.rows);
    }
    if (best) return best;
    const rows = vote(lines, constraints);
    const nearest = this.#findHeader(lines.filter(({ text }) => isTitle(text, rows)), [], rows);
    if (nearest) under(lines, nearest); // throws, and lists the names that there are
    throw new InputError(`no header names ${wanted.map(quote).join(", ")}; number the columns`);
  }

  /** Returns the header of `rows` among `texts` and `comments`. Refuses one of another width. */
  #findHeader(texts: readonly Line[], comments: readonly Line[], rows: Winner): Header | undefined {
    if (rows.firstLine === Infinity) return findSureHeader(texts.slice(0, 2), rows);
    const header = findHeader(texts, comments, rows);
    const isStated = this.#options.columns || this.#options.dimensions;
    const isInComment = !header || !texts.includes(header.line);
    const misfit = isInComment && !isStated && findSureHeader(texts, rows);
    if (misfit) throw misfitError(misfit, rows);
    return header;
  }

  /** Returns the dialect of lines with `columns`. Refuses picks that they cannot serve. */
  #dialectOf({ rows, header, picks }: Columns): Dialect {
    const { count, cell, decimal, dimensions: stated } = this.#options;
    const hasRows = rows.firstLine < Infinity, named = withoutPadding(header?.names ?? []).length;
    const separator = hasRows || !header ? rows.separator : header.separator;
    // A column that is empty so far holds missing data if the header names it.
    let width = hasRows
      ? Math.max(picks ? rows.paddedWidth : rows.width, named)
      : named || rows.width;
    if (stated !== undefined && !picks) width = rows.width;
    const dimensions = (picks?.length ?? width) - (count ? 0 : 1);
    if (dimensions > MAX_DIMENSIONS) {
      const [found, most] = [dimensions, MAX_DIMENSIONS].map(formatCount);
      throw new InputError(`the readings have ${found} coordinates, and the limit is ${most}`);
    }
    const last = Math.max(...picks ?? []);
    if (last >= width && this.#lines.length > 0) {
      throw new InputError(
        `there is no column ${last + 1}; the lines have ${countOf(width, "field")}`,
      );
    }
    if (picks && new Set(picks).size < picks.length) {
      throw new InputError("--columns may pick each column only once");
    }
    return {
      separator,
      isAligned: picks ? separator === SPACE : isBlank(separator),
      isPadded: picks !== undefined || rows.paddedWidth > width,
      decimalMark: decimal?.charCodeAt(0) ?? rows.decimalMark,
      places: Array.from({ length: width }, (_, field) => picks?.indexOf(field) ?? field),
      dimensions,
      isWhole: cell === undefined,
    };
  }
}

/** Tells whether `text` ends inside a quoted field that may yet be closed. */
function endsInQuotes(text: string): boolean {
  if (text.length > MAX_QUOTED_BYTES) return false;
  const opened = text.replace(
    /(^|[,;\t ])"([^"]|"")*("(?!")|($))/g,
    (_, _1, _2, _3, end) => end === "" ? "\0" : "",
  );
  return opened.endsWith("\0");
}

/** Tells whether over a tenth of `text` was not UTF-8, and it is too long to be just a word. */
function isMostlyUndecoded(text: string): boolean {
  return text.length > 20 && 10 * (text.split(UNDECODED).length - 1) > text.length;
}
