/** Telling apart what may stand above the readings: a header, titles, and damaged readings. */

import { SPACE } from "../../common/bytes.ts";
import { countOf, quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { hasSpatialName, placesOf } from "../array/names.ts";
import { splitFields, withoutPadding } from "./fields.ts";
import { type Line, picked, SEPARATORS, type Winner } from "./vote.ts";

/** A line or a comment, read as the names of the columns. */
export interface Header {
  readonly line: Line;
  readonly separator: number;
  /** One for each field; some may be empty. */
  readonly names: readonly string[];
}

const NUMBER_LIKE = /^([+\-\u2212(]?\.?\d|[+-]?(nan|inf|infinity|n\/?a|null)$|#)/i;
const VALUE_NAME = /^(value|val|measurement|reading)\b/i;
const ROW_INDEX_NAME = /^(|Unnamed: 0)$/;
const SENTENCE = /^\s*\p{Lu}\p{Ll}+( \p{Ll}+)+\s*$/u;
/** A unit in brackets, such as `(cm)`, which is no column of its own. */
const UNIT = /^[([]/;

/**
 * Tells whether `text`, above the first reading, is a title or a header. A line that is mostly
 * numbers is a damaged reading; so is one as wide as `rows` with a number first or in the `picks`.
 */
export function isTitle(text: string, rows: Winner, picks?: readonly number[]): boolean {
  const fields = splitFields(text, rows.separator);
  if (picks && fields.length === rows.paddedWidth && rows.separator !== SPACE) {
    return picked(fields, picks).every((field) => !NUMBER_LIKE.test(field));
  }
  const words = text.split(/[\s,;"]+/).filter((word) => word !== ""), { width } = rows;
  const numbers = words.filter((word) => NUMBER_LIKE.test(word)).length;
  if (NUMBER_LIKE.test(words[0] ?? "0")) {
    return 2 * numbers < words.length && words.length !== width;
  }
  return 2 * numbers <= words.length &&
    !(words.length === width && numbers >= width - 1 && numbers > 0);
}

/** Returns each way to split one of `lines` into names that include all of `wanted`. */
export function headersWith(lines: readonly Line[], wanted: readonly string[]): Header[] {
  return lines.flatMap((line) => SEPARATORS.map((separator) => asHeader(line, separator)))
    .filter(({ names }) => wanted.every((name) => placesOf(name, names).length > 0));
}

/**
 * Returns the header of `rows` among the `titles` and `comments` above them, if there is one. It
 * has their width. A comment, or a line with another separator, must also name x, y or z.
 */
export function findHeader(
  titles: readonly Line[],
  comments: readonly Line[],
  rows: Winner,
): Header | undefined {
  const isSpatial = (header: Header): boolean => fits(header, rows) && hasSpatialName(header.names);
  const blanks = ({ names }: Header): number =>
    withoutPadding(names).filter((name) => !name).length;
  const [plain] = titles.filter(({ text }) => !SENTENCE.test(text))
    .map((line) => asHeader(line, rows.separator))
    .filter((header) => fits(header, rows) && header.names[rows.width - 1] && isAllNames(header))
    .sort((a, b) => blanks(a) - blanks(b));
  return headersWith(titles, []).find(isSpatial) ?? plain ??
    headersWith(comments, []).findLast(isSpatial);
}

/** Tells whether `header` has a field for each of `rows`, and names no other. */
export function fits({ names }: Header, rows: Winner): boolean {
  return names.length >= rows.width && withoutPadding(names).length <= rows.paddedWidth;
}

/**
 * Returns the last of `titles` that can only be a header, whatever its width. Plain words with
 * spaces may be a title, unless they name x, y, z or a value and are within a field of `rows`.
 */
export function findSureHeader(titles: readonly Line[], rows: Winner): Header | undefined {
  return titles.map((line) => asHeader(line, rows.separator)).findLast((header) => {
    const names = withoutPadding(header.names), isNear = Math.abs(names.length - rows.width) <= 1;
    if (names.length < 2 || !isAllNames(header)) return false;
    if (rows.separator !== SPACE) return isNear || names.length > 2 || hasSpatialName(names);
    const isQuoted = /^\s*".*"\s*$/.test(header.line.text);
    return isNear && (isQuoted || hasSpatialName(names) || VALUE_NAME.test(names.at(-1)!));
  });
}

/** Returns the error for a `header` that does not fit its `rows`. */
export function misfitError({ line, names }: Header, rows: Winner): InputError {
  const fields = countOf(withoutPadding(names).length, "field");
  return new InputError(
    `line ${line.number}: the header has ${fields} and the rows have ${rows.width}; ` +
      "mend one of them, or pick the columns by number with --columns",
  );
}

/** Throws an `InputError` if the column `names` show more than coordinates and then any value. */
export function checkColumns(names: readonly string[], hasValue: boolean): void {
  const value = names.findIndex((name) => VALUE_NAME.test(name));
  if (hasValue && value >= 0 && !VALUE_NAME.test(names.at(-1)!)) {
    throw new InputError(
      `the header has ${quote(names[value])} in column ${value + 1} of ${names.length}; ` +
        "name the coordinates and then the value with --columns",
    );
  }
  if (ROW_INDEX_NAME.test(names[0])) {
    throw new InputError("column 1 has no name, like a row index; pick the others with --columns");
  }
}

/** Reads `line`, less any comment mark, as names between `separator` bytes. */
function asHeader(line: Line, separator: number): Header {
  const names: string[] = [];
  for (const field of splitFields(line.text.replace(/^\s*[#%]+/, ""), separator)) {
    const isUnit = separator === SPACE && names.length > 0 && UNIT.test(field);
    names.push(isUnit ? `${names.pop()} ${field}` : field);
  }
  return { line, separator, names };
}

/** Tells whether the fields of `header` that are not empty all differ, and none is a number. */
function isAllNames(header: Header): boolean {
  const names = header.names.filter((name) => name !== "");
  return new Set(names).size === names.length && !names.some((name) => NUMBER_LIKE.test(name));
}
