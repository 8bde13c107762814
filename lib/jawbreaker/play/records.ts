/** The stored forms of a best score and of an unfinished game: a line of JSON each. */

import { InputError } from "../../common/input_error.ts";
import { formatBoard, formatMove, parseBoard, parseMove } from "../notation.ts";
import { RULES, RULES_NAMES, type RulesName } from "../rules.ts";
import { dealSetup, type Setup } from "../setup.ts";
import { Match } from "./match.ts";

const VERSION = 1;

/** A score, and the kind of game that it counts for. */
export interface ScoreRecord {
  readonly category: string;
  readonly score: number;
}

/** Names the games whose scores compete with one from `setup`: `samegame 15x15 5`. */
export function categoryOf({ board, rules }: Setup): string {
  return `${rules.name} ${board.rows}x${board.columns} ${board.symbols.length}`;
}

/** Writes a score `record`. */
export function encodeScore(record: ScoreRecord): string {
  return JSON.stringify({ version: VERSION, ...record });
}

/** Reads a score from `text`. Throws an `InputError` if it is damaged or of another version. */
export function decodeScore(text: string): ScoreRecord {
  return decode(text, ({ category, score }) => {
    insist(typeof category === "string" && Number.isSafeInteger(score));
    return { category, score: score as number };
  });
}

/** Writes `match` with its whole history. A dealt board is stored as its seed. */
export function encodeMatch(
  { setup: { board, rules, seed, origin }, steps, done, assisted }: Match,
): string {
  const start = origin === "file"
    ? { board: formatBoard(board) }
    : { seed, rows: board.rows, columns: board.columns, colors: board.symbols.length };
  const texts = steps.map((step) => step === "sweep" ? step : formatMove(step));
  const fields = { version: VERSION, rules: rules.name, ...start, steps: texts, done, assisted };
  return JSON.stringify(fields);
}

/** Reads a match from `text`. Throws an `InputError` if it is damaged or of another version. */
export function decodeMatch(text: string): Match {
  return decode(text, (fields) => {
    const { steps, done, assisted } = fields;
    insist(Array.isArray(steps) && typeof assisted === "boolean");
    insist(typeof done === "number" && Number.isInteger(done));
    insist(done >= 0 && done <= steps.length);
    const match = new Match(decodeSetup(fields));
    for (const step of steps) match.take(step === "sweep" ? step : parseMove(step)!);
    match.goTo(done);
    match.assisted = assisted;
    return match;
  });
}

/** Returns the setup in the `fields` of a stored match, or throws. */
function decodeSetup(fields: Record<string, unknown>): Setup {
  insist(RULES_NAMES.includes(fields.rules as RulesName));
  const rules = RULES[fields.rules as RulesName];
  if (typeof fields.board === "string") {
    return { board: parseBoard(fields.board), rules, seed: 0, origin: "file" };
  }
  const { rows, columns, colors, seed } = fields as Record<string, number>;
  insist([rows, columns, colors, seed].every(Number.isInteger));
  return dealSetup({ rows, columns, colors, seed }, rules);
}

/** Checks the version of the JSON `text` and has `read` take its fields. Any failure is damage. */
function decode<T>(text: string, read: (fields: Record<string, unknown>) => T): T {
  let fault = "is damaged";
  try {
    const fields = JSON.parse(text.trim());
    if (fields.version > VERSION) fault = "is from a newer release";
    insist(fields.version === VERSION);
    return read(fields);
  } catch {
    throw new InputError(fault);
  }
}

/** Throws unless `condition` holds. */
function insist(condition: boolean): asserts condition {
  if (!condition) throw new TypeError("a field is missing or wrong");
}
