/** Lines as text: for sniffing the start of a file and for explaining faults, never for reading. */

import { SPACE } from "../../common/bytes.ts";
import { countOf, quote } from "../../common/format.ts";
import { type Dialect, SKIP } from "./dialect.ts";
import type { Cause, Fault } from "./line_scanner.ts";

/** What a byte that is not UTF-8 is decoded as. */
export const UNDECODED = "\ufffd";

const COMPLAINTS: Readonly<Record<Cause, string>> = {
  text: "is not a number",
  ambiguous: "is ambiguous: its mark may be a decimal one or set off thousands",
  negative: "is a negative coordinate",
  fraction: "is a fractional coordinate",
  far: "is a coordinate beyond 2^53 - 1",
  infinite: "is beyond the largest number",
  long: "is an integer beyond 2^53, which would be rounded; write it with an exponent",
};

/** Characters that a message would show as nothing or as a plain space. */
const INVISIBLE = /[\u00a0\u00ad\u2000-\u200f\u202f\u2060\u3000\ufeff]/g;
const COMMENT = /^(%|#(?![A-Z/0]+[!?]|N\/A))/;

/**
 * Splits the line `text` at the `separator` byte, and drops blanks, quotes and any comment. A space
 * stands for any run of spaces and tabs. With another separator, a comment must follow a number.
 */
export function splitFields(text: string, separator: number): string[] {
  const isAligned = separator === SPACE, ends = isAligned ? " \t" : String.fromCharCode(separator);
  const fields: string[] = [];
  for (let start = 0, at = 0; start <= text.length; start = ++at) {
    while (!isAligned && text[at] === " ") at++;
    const hasQuotes = text[at] === '"';
    for (let isQuoted = false; at < text.length && (isQuoted || !ends.includes(text[at])); at++) {
      if (text[at] === '"') isQuoted = hasQuotes && !isQuoted;
    }
    const field = text.slice(start, at).trim();
    if (isAligned && fields.length > 0 && COMMENT.test(field)) break;
    const commented = /^("?[-+\d.,e]+"?)[ \t]+(.*)/is.exec(field);
    if (commented && COMMENT.test(commented[2])) return [...fields, unquote(commented[1])];
    if (at > start || !isAligned) fields.push(unquote(field));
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
  const width = dialect.places.length;
  const fields = splitFields(text, dialect.isAligned ? SPACE : dialect.separator);
  const count = dialect.isPadded && fields.length > width
    ? Math.max(withoutPadding(fields).length, width)
    : fields.length;
  if ((count === width ? fields[field] : text).includes(UNDECODED)) return "the text is not UTF-8";
  if (count !== width) return `${quote(text)} has ${countOf(count, "field")}, not ${width}`;
  if (fields[field] === "") return `field ${field + 1} is empty`;
  const isSkipped = dialect.places[field] === SKIP;
  const complaint = isSkipped ? "has a quote that is not closed" : COMPLAINTS[cause];
  return `field ${field + 1}, ${quote(fields[field])}, ${complaint}`;
}

/** Returns what `field` holds between its quotes, if it has them. */
function unquote(field: string): string {
  return field.length > 1 && field[0] === '"' && field.at(-1) === '"'
    ? field.slice(1, -1).replaceAll('""', '"').trim()
    : field;
}
