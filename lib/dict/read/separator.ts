/** What stands between a word and its definition. */

import { quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";

const NAMED: ReadonlyMap<string, string> = new Map([
  ["tab", "\t"],
  ["comma", ","],
  ["semicolon", ";"],
]);
// A quoted word has a separator after it; a quoted definition has one before it.
const QUOTED_FIELD = /^ *"(?:[^"]|"")*"(?= *[,;])|([,;]) *"(?:[^"]|"")*"(?= *(?:[,;]|$))/gm;

/** The bytes at the start of a file from which its separator is told. */
export const SAMPLE_BYTES = 1 << 14;

/** Reads `text`, the value of `--separator`: a name or one ASCII punctuation mark. */
export function parseSeparator(text: string): string {
  if (text === "\\t") return "\t";
  const separator = NAMED.get(text) ?? text;
  if (/^[\t!$-/:-@[-`{-~]$/.test(separator)) return separator;
  throw new InputError(
    `--separator must be tab, comma, semicolon or a mark other than " and #, not ${quote(text)}`,
  );
}

/** Returns what a message calls `separator`. */
export function separatorName(separator: string): string {
  return [...NAMED].find(([, mark]) => mark === separator)?.[0] ?? quote(separator);
}

/**
 * Tells the separator from `sample`, the first lines of a file. It is the tab, unless more lines
 * without one have a comma or a semicolon. Of those two it is the one on more lines, provided that
 * it also comes first more often; otherwise this throws an `InputError`.
 */
export function detectSeparator(sample: string): string {
  const lines = sample.replace(QUOTED_FIELD, '$1""').split("\n");
  const untabbed = lines.filter((line) => !line.includes("\t") && !/^ *#/.test(line));
  const tabs = lines.filter((line) => line.includes("\t") && line.trim() !== "").length;
  const marks = untabbed.map((line) => line.replace(/[^,;]+/g, "")).filter((found) => found);
  if (tabs >= marks.length) return "\t";
  const commaLead = (has: (found: string, mark: string) => boolean): number =>
    marks.reduce((lead, found) => lead + Number(has(found, ",")) - Number(has(found, ";")), 0);
  const anywhere = commaLead((found, mark) => found.includes(mark));
  const first = commaLead((found, mark) => found.startsWith(mark));
  if (anywhere > 0 && first >= 0) return ",";
  if (anywhere < 0 && first <= 0) return ";";
  throw new InputError(
    "cannot tell whether commas or semicolons follow the words; say which with --separator",
  );
}
