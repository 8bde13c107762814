/** Finding the separator and the width of a file by a vote among its first lines. */

import { COMMA, POINT, SEMICOLON, SPACE, TAB } from "../../common/bytes.ts";
import { splitFields, withoutPadding } from "./fields.ts";

/** The bytes that may separate fields. Where two fit a line equally well, the earlier is meant. */
export const SEPARATORS: readonly number[] = [TAB, SEMICOLON, COMMA, SPACE];

/** A line of the input that is held back. */
export interface Line {
  readonly text: string;
  /** Counted from 1. */
  readonly number: number;
}

/** What is known of the readings before the vote. */
export interface Constraints {
  /** The fields, from 0, that must be numbers. By default all must. */
  readonly picks?: readonly number[];
  /** The fewest fields in a reading. */
  readonly minWidth: number;
  /** The number of fields, if it was stated. */
  readonly width?: number;
  readonly separators: readonly number[];
}

/** How most of the lines that could be readings are written. */
export interface Winner {
  readonly separator: number;
  /** The number of fields up to the last that is ever filled, and with the empty ones after it. */
  readonly width: number;
  readonly paddedWidth: number;
  /** The one mark that is surely a decimal one before three digits, or 0 if neither is. */
  readonly decimalMark: number;
  /** The number of the first line that is written so; infinite if none is a reading. */
  readonly firstLine: number;
}

/** A line that could be a reading. */
interface Ballot {
  readonly line: Line;
  readonly separator: number;
  readonly fields: readonly string[];
  /** The fields that a reading would be made of. */
  readonly numbers: readonly string[];
}

const NUMBER = /^[+-]?(\d+(\.\d*|,\d+)?|\.\d+)([de][+-]?\d+)?$/i;
const HAS_WORD = /^[^#%]*?[a-cf-z]/i;
const MAYBE_THOUSANDS = /^[+-]?[1-9]\d{0,2}\.\d{3}$/;
const SURE_THOUSANDS = /^[+-]?[1-9]\d{0,2}\.\d{3}((\.\d{3})+|(\.\d{3})*,\d+)$/;

/**
 * Returns how most of `lines` are written, given `constraints`. A tie goes to the wider lines,
 * since damage more often loses a field. If none is a reading, the last is split as best it can be.
 */
export function vote(lines: readonly Line[], constraints: Constraints): Winner {
  const { picks, width } = constraints;
  const widthOf = ({ fields, numbers }: Ballot): number => (picks ? fields : numbers).length;
  const ballots = lines.flatMap((line) => ballotOf(line, constraints) ?? []);
  if (ballots.length === 0) return fallback(lines.at(-1)?.text ?? "", constraints);
  const fitting = ballots.filter((ballot) => widthOf(ballot) === width);
  const candidates = Map.groupBy(
    fitting.length > 0 ? fitting : ballots,
    (ballot) =>
      `${ballot.separator === TAB && !picks ? SPACE : ballot.separator} ${widthOf(ballot)}`,
  );
  const [winners] = [...candidates.values()]
    .sort((a, b) => b.length - a.length || widthOf(b[0]) - widthOf(a[0]));
  const { separator, line } = winners[0];
  const padded = winners.filter((ballot) => ballot.fields.length > widthOf(ballot));
  const isPadded = padded.length > Math.max(winners.length / 2, 1);
  const grouped = lines.filter(({ text }) => /\.\d{3}[.,]/.test(text))
    .flatMap(({ text }) => picked(splitFields(text, separator), picks))
    .filter((field) => SURE_THOUSANDS.test(field));
  return {
    separator,
    width: width ?? Math.max(...winners.map(({ fields }) => withoutPadding(fields).length)),
    paddedWidth: isPadded ? padded[0].fields.length : widthOf(winners[0]),
    decimalMark: decimalMarkOf(
      winners.flatMap(({ numbers }) => numbers),
      grouped.length,
      separator,
    ),
    firstLine: line.number,
  };
}

/** Returns the `picks` of `fields`, or with none all of them but the empty ones at the end. */
export function picked(fields: readonly string[], picks?: readonly number[]): string[] {
  return picks?.map((pick) => fields[pick] ?? "") ?? withoutPadding(fields);
}

/** Splits `line` so that it is a reading with the most numbers, if it can be one. */
function ballotOf(line: Line, { picks, minWidth, separators }: Constraints): Ballot | undefined {
  if (!picks && HAS_WORD.test(line.text)) return undefined; // only to be quick about long text
  let best: Ballot | undefined, most = 0;
  for (const separator of separators) {
    if (separator !== SPACE && !line.text.includes(String.fromCharCode(separator))) continue;
    const fields = splitFields(line.text, separator), numbers = picked(fields, picks);
    if (numbers.length < minWidth || !numbers.every((field) => NUMBER.test(field))) continue;
    const count = fields.filter((field) => NUMBER.test(field)).length;
    if (count <= most) continue;
    best = { line, separator, fields, numbers };
    most = count;
  }
  return best;
}

/** Returns the likeliest way to split `text`, which is no reading, given `constraints`. */
function fallback(text: string, { width, minWidth, separators }: Constraints): Winner {
  const counts = separators.map((separator) => splitFields(text, separator).length);
  const most = Math.max(...counts), separator = most > 1 ? separators[counts.indexOf(most)] : SPACE;
  width ??= Math.max(most, minWidth);
  const decimalMark = decimalMarkOf([], 0, separator);
  return { separator, width, paddedWidth: width, decimalMark, firstLine: Infinity };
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
  if (separator === SEMICOLON) return surePoints > commas ? POINT : COMMA;
  // One odd number may be damage, and must not cast doubt on a whole file of three decimals.
  return (commas > 1 ? surePoints : points.length) >= commas ? POINT : 0;
}
