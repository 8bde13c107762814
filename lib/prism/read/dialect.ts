/** Working out how a file writes its readings, by a vote among its first lines. */

import { splitFields, withoutPadding } from "./fields.ts";
import type { Dialect } from "./line_scanner.ts";
import { BYTE } from "./number_scanner.ts";

/** The bytes that may separate fields; the space stands for tabs too. */
const SEPARATORS: readonly number[] = [BYTE.comma, BYTE.semicolon, BYTE.space];

const NUMBER = /^[+-]?(\d+(\.\d*|,\d+)?|\.\d+)(e[+-]?\d+)?$/i;
const HAS_WORD = /^[^#%]*?[a-df-z]/i;
const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2}\.\d{3}$/;
const SURE_THOUSANDS = /^[+-]?[1-9]\d{0,2}\.\d{3}((\.\d{3})+|(\.\d{3})*,\d+)$/;

/** A line that is two or more numbers and nothing else. */
export interface NumberRow {
  readonly separator: number;
  readonly numbers: readonly string[];
  /** Whether empty fields follow the numbers. */
  readonly padded: boolean;
}

/** Reads the line `text` as a row of numbers, if it is one. No line is one in two ways. */
export function asNumberRow(text: string): NumberRow | undefined {
  if (HAS_WORD.test(text)) return undefined; // only to be quick about a long file of text
  for (const separator of SEPARATORS) {
    const fields = splitFields(text, separator);
    const numbers = withoutPadding(fields);
    if (numbers.length < 2 || !numbers.every((field) => NUMBER.test(field))) continue;
    const isTabbed = separator === BYTE.space && !text.includes(" ");
    return {
      separator: isTabbed ? BYTE.tab : separator,
      numbers,
      padded: numbers.length < fields.length || (isTabbed && text.endsWith("\t")),
    };
  }
}

/**
 * Returns the dialect of most of `rows`, which must not be empty; `others` are the lines among them
 * that are no rows. Where `width` is known, rows of that width come first. A tie goes to the wider
 * rows, since damage more often loses a field.
 */
export function electDialect(
  rows: readonly NumberRow[],
  others: readonly string[],
  width?: number,
): Dialect {
  const fitting = rows.filter(({ numbers }) => numbers.length === width);
  const parties = new Map<string, NumberRow[]>();
  for (const row of fitting.length > 0 ? fitting : rows) {
    const key = `${Math.max(row.separator, BYTE.space)} ${row.numbers.length}`;
    parties.set(key, [...parties.get(key) ?? [], row]);
  }
  const [winners] = [...parties.values()]
    .sort((a, b) => b.length - a.length || b[0].numbers.length - a[0].numbers.length);
  const { separator, numbers } = winners[0];
  const paddedRows = winners.filter((row) => row.padded).length;
  const grouped = others.flatMap((text) => splitFields(text, separator))
    .filter((field) => SURE_THOUSANDS.test(field)).length;
  return {
    separator,
    width: width ?? numbers.length,
    padded: paddedRows > Math.max(winners.length / 2, 1),
    decimalMark: decimalMarkOf(winners.flatMap((row) => row.numbers), grouped, separator),
  };
}

/** Returns the likeliest dialect of `text`, which is no row of numbers, given any known `width`. */
export function guessDialect(text: string, width?: number): Dialect {
  const counts = SEPARATORS.map((separator) => splitFields(text, separator).length);
  const most = Math.max(...counts);
  const separator = SEPARATORS[counts.indexOf(most)];
  return { separator, width: width ?? Math.max(most, 2), padded: false, decimalMark: BYTE.point };
}

/**
 * Returns the mark that is surely decimal in a file with `separator` that starts with `numbers`,
 * and with `grouped` fields like `1.234,5`, which speak against the point as decimal commas do.
 * Semicolons imply the comma, unless points prove otherwise. Elsewhere `1,234` is never sure.
 */
function decimalMarkOf(numbers: readonly string[], grouped: number, separator: number): number {
  const commas = numbers.filter((number) => number.includes(",")).length + grouped;
  const points = numbers.filter((number) => number.includes("."));
  const surePoints = points.filter((number) => !MAYBE_THOUSANDS.test(number)).length;
  if (separator === BYTE.semicolon) return surePoints > commas ? BYTE.point : BYTE.comma;
  // One odd number may be damage, and must not cast doubt on a whole file of three decimals.
  return (commas > 1 ? surePoints : points.length) >= commas ? BYTE.point : 0;
}
