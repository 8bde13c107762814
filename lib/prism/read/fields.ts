/** Lines as text: for judging the start of a file and for explaining faults, never for reading. */

import { countOf, quote } from "../../common/format.ts";
import { type Cause, type Dialect, type Fault, isBlank } from "./line_scanner.ts";

const COMPLAINTS: Readonly<Record<Cause, string>> = {
  text: "is not a number",
  ambiguous: "is ambiguous: drop a thousands mark or add a fourth decimal",
  negative: "is a negative coordinate",
  fraction: "is a fractional coordinate",
  far: "is a coordinate beyond 2^53 - 1",
  infinite: "is beyond the largest number",
  long: "is an integer beyond 2^53, which would be rounded; write it with an exponent",
};

/** Characters that a message would show as nothing or as a plain space. */
const INVISIBLE = /[\u00a0\u00ad\u2000-\u200f\u202f\u2060\u3000\ufeff]/g;

/** Splits the line `text` at the `separator` byte, and drops blanks, quotes and any comment. */
export function splitFields(text: string, separator: number): string[] {
  const ends = isBlank(separator) ? " \t" : String.fromCharCode(separator);
  const comment = text.search(/[ \t](%|#(?![A-Z/0]+[!?]|N\/A))/);
  const line = comment < 0 ? text : text.slice(0, comment);
  const fields: string[] = [];
  let start = 0, isQuoted = false;
  for (let at = 0; at <= line.length; at++) {
    if (line[at] === '"') isQuoted = !isQuoted;
    if (at < line.length && (isQuoted || !ends.includes(line[at]))) continue;
    if (at > start || !isBlank(separator)) fields.push(unquote(line.slice(start, at).trim()));
    start = at + 1;
  }
  return fields;
}

/** Returns `fields` without the empty ones at the end. */
export function withoutPadding(fields: readonly string[]): string[] {
  return fields.slice(0, fields.findLastIndex((field) => field !== "") + 1);
}

/** Says what is wrong with the `line`, in which a scan in `dialect` found `fault`. */
export function explain(line: string, dialect: Dialect, { field, cause }: Fault): string {
  const text = line.replace(
    INVISIBLE,
    (unseen) => `\\u${unseen.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const all = splitFields(text, dialect.separator);
  const fields = dialect.padded ? withoutPadding(all) : all;
  if (fields.length !== dialect.width) {
    return `${quote(text)} has ${countOf(fields.length, "field")}, not ${dialect.width}`;
  }
  if (fields[field] === "") return `field ${field + 1} is empty`;
  return `field ${field + 1}, ${quote(fields[field])}, ${COMPLAINTS[cause]}`;
}

/** Returns what `field` holds between its quotes, if it has them. */
function unquote(field: string): string {
  return field.length > 1 && field[0] === '"' && field.at(-1) === '"'
    ? field.slice(1, -1).trim()
    : field;
}
