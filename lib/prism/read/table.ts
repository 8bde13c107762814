/** Sniffing a plain table: its header, its titles, and the columns to read. */

import { SPACE } from "../../common/bytes.ts";
import { countOf, formatCount, quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { placeOf } from "../array/names.ts";
import { MAX_DIMENSIONS } from "../array/sparse_array.ts";
import type { Declaration } from "./declaration.ts";
import { type Dialect, isBlank } from "./dialect.ts";
import { withoutPadding } from "./fields.ts";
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

const COUNT_LINE = /^\s*(\d{1,15})[\s,;]*$/;
const SEPARATOR_LINE = /^"?sep=([,;\t])/;

/** Sniffs `lines`, among which stood `comments`. Up to `maxTitles` of them may be titles. */
export function sniffTable(
  lines: readonly Line[],
  comments: readonly Line[],
  options: ReadOptions,
  maxTitles: number,
): Sniffed {
  const { count, dimensions } = options;
  const { rows, picks, header: named } = pickColumns(lines, comments, options);
  const hasRows = rows.firstLine < Infinity,
    isAbove = (line: Line): boolean => line.number < rows.firstLine;
  const texts = lines.filter((line) => isAbove(line) && isTitle(line.text, rows, picks)).slice(
    0,
    maxTitles,
  );
  const header = named ??
    (hasRows
      ? findHeader(texts, comments.filter(isAbove), rows)
      : findSureHeader(texts.slice(0, 2), rows));
  const isStated = picks !== undefined || dimensions !== undefined;
  const misfit = hasRows && !isStated && !texts.includes(header?.line!) &&
    findSureHeader(texts, rows);
  if (misfit) throw misfitError(misfit, rows);
  const dialect = dialectOf({ rows, header, picks }, options);
  const names = header && (picks ?? dialect.places).map((field) => header.names[field] ?? "");
  if (names && !isStated) checkColumns(names, !count);

  // Text is a title only if it is the title of something: readings, or at least a header.
  const titlesEnd = hasRows ? Infinity : header?.line.number ?? 0;
  const titles = texts.filter((line) => line !== header?.line && line.number < titlesEnd);
  const counted = hasRows && rows.width > 1 && maxTitles > 0
    ? COUNT_LINE.exec(lines[0].text)
    : null;
  return {
    dialect,
    isSure: hasRows || header !== undefined,
    names,
    entries: counted ? Number(counted[1]) : undefined,
    titles: titles.filter(({ text }) => !SEPARATOR_LINE.test(text)),
    body: lines.slice(counted ? 1 : 0).filter((line) =>
      line !== header?.line && !titles.includes(line)
    ),
  };
}

/** Holds the vote on `lines`. If `options` name columns, a line or one of `comments` must too. */
function pickColumns(
  lines: readonly Line[],
  comments: readonly Line[],
  options: ReadOptions,
): Columns {
  const { columns, count, dimensions } = options;
  if (lines.length === 0) return { rows: vote([], { minWidth: 2, separators: SEPARATORS }) };
  const declared = SEPARATOR_LINE.exec(lines[0].text)?.[1].charCodeAt(0), minWidth = count ? 1 : 2;
  const constraints: Constraints = {
    minWidth,
    separators: declared ? [declared] : SEPARATORS,
    width: columns ? undefined : dimensions && dimensions + minWidth - 1,
  };
  /** Returns the columns of the lines below any `header`. */
  const below = (header?: Header): Columns => {
    const picks = columns?.map((column) =>
      typeof column === "number" ? column - 1 : placeOf(column, header!.names, "column")
    );
    const voters = lines.filter(({ number }) => number > (header?.line.number ?? 0));
    return { rows: vote(voters, { ...constraints, picks }), header, picks };
  };
  const wanted = columns?.filter((column) => typeof column === "string") ?? [];
  if (wanted.length === 0) return below();

  const found = headersWith([...lines, ...comments], wanted).map(below);
  const fitting = found.find(({ rows, header }) =>
    rows.firstLine < Infinity && fits(header!, rows)
  );
  if (fitting) return fitting;
  const first = found.find(({ header }) => lines.includes(header!.line));
  if (first && first.rows.firstLine < Infinity) throw misfitError(first.header!, first.rows);
  if (first) return first;
  const rows = vote(lines, constraints), texts = lines.slice(0, 2);
  const nearest = findHeader(texts, [], rows) ?? findSureHeader(texts, rows);
  if (nearest) below(nearest); // throws, and lists the names that there are
  throw new InputError(`no header names ${wanted.map(quote).join(", ")}; number the columns`);
}

/** Returns the dialect of lines with `columns` under `options`. Refuses picks that do not fit. */
function dialectOf({ rows, header, picks }: Columns, options: ReadOptions): Dialect {
  const hasRows = rows.firstLine < Infinity, named = withoutPadding(header?.names ?? []).length;
  const separator = hasRows || !header ? rows.separator : header.separator;
  // A column that is empty so far holds missing data if the header names it.
  let width = hasRows
    ? Math.max(picks ? rows.paddedWidth : rows.width, named)
    : named || rows.width;
  if (options.dimensions !== undefined && !picks) width = rows.width;
  const dimensions = (picks?.length ?? width) - (options.count ? 0 : 1);
  if (dimensions > MAX_DIMENSIONS) {
    const [found, most] = [dimensions, MAX_DIMENSIONS].map(formatCount);
    throw new InputError(`the readings have ${found} coordinates, and the limit is ${most}`);
  }
  const last = Math.max(...picks ?? []);
  if (last >= width) {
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
    decimalMark: options.decimal?.charCodeAt(0) ?? rows.decimalMark,
    places: Array.from({ length: width }, (_, field) => picks?.indexOf(field) ?? field),
    dimensions,
    isWhole: options.cell === undefined,
  };
}
