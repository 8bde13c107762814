/** The format sniffer: what a text file declares in its first lines, and else its separator. */

import { LF, SPACE } from "../../common/bytes.ts";
import { quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import type { TextBuffer } from "../table/text_buffer.ts";

/** How a text file is written. */
export interface Format {
  /** What stands between a word and its definition. */
  readonly separator: string;
  /** The program whose header the file has. Anki quotes cells, and PyGlossary writes escapes. */
  readonly dialect?: "anki" | "pyglossary";
  /** Whether the definitions are declared to be HTML. */
  readonly isHtml?: boolean;
  /** The columns, from 0, that are declared to hold neither the word nor its definition. */
  readonly otherColumns: readonly number[];
}

/** The bytes at the start of a file from which its separator is told. */
export const SAMPLE_BYTES = 1 << 14;

/** The most lines above the first entry that can be a title. */
export const MAX_TITLE_LINES = 3;

const NAMED: ReadonlyMap<string, string> = new Map([
  ["tab", "\t"],
  ["comma", ","],
  ["semicolon", ";"],
  ["pipe", "|"],
  ["colon", ":"],
  ["space", " "],
]);
/** What people put after a word. Only the first two are ever chosen unasked. */
const CANDIDATES = [",", ";", "|", ":", "=", " - "] as const;
// A quoted word has a separator after it; a quoted definition has one before it.
const QUOTED_CELL = /^ *"(?:[^"]|"")*"(?= *[,;])|([,;]) *"(?:[^"]|"")*"(?= *(?:[,;]|$))/gm;
const EXCEL_HEADER = /^sep=([,;|\t])$/;
const PYGLOSSARY_HEADER = /^##[^\t#]+\t/;
// A spreadsheet may have quoted the line and padded it, so a value is a word or one character.
const ANKI_HEADER =
  /^"?#(separator|html|columns|if matches|(?:notetype|deck|tags|guid)(?: column)?): *(\w+|.?)/i;

/** Reads `text`, which names a separator or is one ASCII punctuation mark. */
export function parseSeparator(text: string): string {
  const separator = text === "\\t" ? "\t" : NAMED.get(text.toLowerCase()) ?? text;
  if (/^[\t !$-/:-@[-`{-~]$/.test(separator)) return separator;
  throw new InputError(
    `the separator must be tab, comma, semicolon or a mark other than " and #, not ${quote(text)}`,
  );
}

/** Returns what a message calls `separator`. */
export function separatorName(separator: string): string {
  return [...NAMED].find(([, mark]) => mark === separator)?.[0] ?? quote(separator.trim());
}

/**
 * Returns the format of the file that starts with the whole lines `head`, and overwrites its
 * declarations there with spaces. A `separator` that the user has named is the one.
 */
export function sniffFormat(head: TextBuffer, separator: string | undefined): Format {
  let dialect: Format["dialect"], isHtml = false;
  const otherColumns: number[] = [];
  for (let start = 0, end; start < head.length; start = end + 1) {
    const line = head.decode(start, end = head.find(LF, start));
    const excel = EXCEL_HEADER.exec(line), anki = ANKI_HEADER.exec(line);
    if (excel) {
      separator ??= excel[1];
    } else if (anki) {
      const key = anki[1].toLowerCase(), value = anki[2];
      dialect = "anki";
      if (key === "separator") separator ??= parseSeparator(value || " ");
      if (key === "html") isHtml = value.toLowerCase() === "true";
      if (key.endsWith(" column")) otherColumns.push(parseColumn(value));
    } else if (PYGLOSSARY_HEADER.test(line)) {
      dialect = "pyglossary";
      separator ??= "\t";
    } else if (dialect !== "anki" || !line.startsWith("#")) { // which Anki takes for a comment
      if (/^\s*$|^#[^\t]*$/.test(line)) continue;
      break;
    }
    head.bytes.fill(SPACE, start, end);
  }
  if (separator === undefined) {
    const sample = head.decode(0, Math.min(head.length, SAMPLE_BYTES));
    separator = sniffSeparator(sample.slice(0, sample.lastIndexOf("\n") + 1) || sample);
  }
  return { separator, dialect, isHtml, otherColumns };
}

/** Reads `text`, the number of a column in a header, and returns its index from 0. */
function parseColumn(text: string): number {
  if (/^\d{1,3}$/.test(text)) return Number(text) - 1;
  throw new InputError(`the header must give a column by its number, not ${quote(text)}`);
}

/**
 * Tells the separator from `sample`, the first lines of a file. It is the tab, unless more lines
 * without one have a comma or a semicolon, and then whichever of those is on more lines. Throws an
 * `InputError` if another candidate fits as well: it is on every line below a title, and mostly
 * comes first.
 */
function sniffSeparator(sample: string): string {
  const lines = sample.replace(QUOTED_CELL, '$1""').split("\n").filter((line) => /\S/.test(line));
  const rows = lines.filter((line) => !line.includes("\t") && !/^ *#/.test(line));
  const having = (mark: string): string[] => rows.filter((row) => row.includes(mark));
  const tabbed = lines.filter((line) => line.includes("\t"));
  if (tabbed.length >= rows.filter((row) => /[,;]/.test(row)).length) return "\t";
  const commaLead = having(",").length - having(";").length;
  const best = commaLead >= 0 ? "," : ";", split = having(best);
  const fits = (mark: string): boolean => {
    const title = rows.findIndex((row) => row.includes(mark));
    const first = split.filter((row) => row.slice(0, row.indexOf(best)).includes(mark));
    return title <= MAX_TITLE_LINES && 2 * first.length > split.length &&
      rows.slice(title).every((row) => row.includes(mark) || /^[ ,;]*$/.test(row));
  };
  const rival = commaLead === 0 ? ";" : CANDIDATES.find(fits);
  if (rival === undefined) return best;
  const names = `the ${separatorName(best)} or the ${separatorName(rival)}`;
  throw new InputError(
    `cannot tell whether ${names} follows the words; say which with --separator`,
  );
}
