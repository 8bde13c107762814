/**
 * The stored forms of a result and of an unfinished game: a line of JSON each. Version 1 lacks a
 * result's `id`, `date` and `seed`, a game's `id` and `clearable`, and a loaded board's `seed`.
 */

import { InputError } from "../../common/input_error.ts";
import { Match } from "../match.ts";
import { formatBoard, formatMove, parseBoard, parseMove } from "../notation.ts";
import { RULES, RULES_NAMES, type RulesName } from "../rules.ts";
import { dealSetup, type Setup } from "../setup.ts";
import type { Result } from "./scores.ts";

const VERSION = 2;
/** The stored name of the step that clears the lone items. */
const SINGLES = "sweep";

/** Writes `result`. */
export function encodeResult(result: Result): string {
  return JSON.stringify({ version: VERSION, ...result });
}

/** Reads a result from `text`. Throws an `InputError` if it is damaged or too new. */
export function decodeResult(text: string): Result {
  return decode(text, ({ version, category, score, id, date, seed }) => {
    check(typeof category === "string" && Number.isSafeInteger(score));
    if (version === 1) return { category, score: score as number };
    check(typeof id === "string" && typeof date === "string" && Number.isSafeInteger(seed));
    return { category, score: score as number, id, date, seed: seed as number };
  });
}

/** Writes `match` with its whole history. A dealt board is stored as its seed. */
export function encodeMatch({ setup, id, steps, done, assisted }: Match): string {
  const { board, board: { rows, columns, symbols }, rules, seed, origin } = setup;
  const start = origin === "file"
    ? { board: formatBoard(board) }
    : { rows, columns, colors: symbols.length, clearable: origin === "clearable" };
  const texts = steps.map((step) => step === "singles" ? SINGLES : formatMove(step));
  const history = { steps: texts, done, assisted };
  return JSON.stringify({ version: VERSION, id, rules: rules.name, seed, ...start, ...history });
}

/** Reads a match from `text`. Throws an `InputError` if it is damaged or too new. */
export function decodeMatch(text: string): Match {
  return decode(text, (fields) => {
    const { id, steps, done, assisted } = fields;
    check(Array.isArray(steps) && typeof assisted === "boolean");
    check(typeof done === "number" && Number.isInteger(done) && done >= 0 && done <= steps.length);
    const match = new Match(decodeSetup(fields));
    for (const step of steps) match.take(step === SINGLES ? "singles" : parseMove(step)!);
    match.goTo(done);
    match.assisted = assisted;
    if (typeof id === "string") match.id = id;
    return match;
  });
}

/** Returns the setup in the `fields` of a stored match, or throws. */
function decodeSetup(fields: Record<string, unknown>): Setup {
  check(RULES_NAMES.includes(fields.rules as RulesName));
  const rules = RULES[fields.rules as RulesName];
  const { rows, columns, colors, seed } = fields as Record<string, number>;
  if (typeof fields.board === "string") {
    check(!rules.refill || Number.isInteger(seed));
    return { board: parseBoard(fields.board), rules, seed: seed ?? 0, origin: "file" };
  }
  check([rows, columns, colors, seed].every(Number.isInteger));
  return dealSetup({ rows, columns, colors, seed }, rules, fields.clearable === true);
}

/** Checks the version of the JSON `text` and has `read` take its fields. Any failure is damage. */
function decode<T>(text: string, read: (fields: Record<string, unknown>) => T): T {
  let fault = "is damaged";
  try {
    const fields = JSON.parse(text);
    if (fields.version > VERSION) fault = "is from a newer release";
    check(fields.version === 1 || fields.version === VERSION);
    return read(fields);
  } catch {
    throw new InputError(fault);
  }
}

/** Throws unless `condition` holds. */
function check(condition: boolean): asserts condition {
  if (!condition) throw new TypeError("a field is missing or wrong");
}
