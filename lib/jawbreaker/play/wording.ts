/** What the game says: its keys, its status line and its dialogs. */

import { countOf, formatCount } from "../../common/format.ts";
import { type KeyHelp, keyLine, type Line, THEME } from "../../terminal/widgets.ts";
import type { Cell } from "../board.ts";
import { evaluate } from "../rules.ts";
import type { Plan } from "./coach.ts";
import type { Match } from "./match.ts";
import { flavorsOf } from "./palette.ts";

/** The keys on the bottom line. A narrow window drops the last ones. */
export const KEYS: readonly KeyHelp[] = [
  ["?", "help"],
  ["q", "quit"],
  ["u", "undo"],
  ["r", "redo"],
  ["t", "hint"],
  ["a", "autoplay"],
  ["R", "restart"],
  ["n", "new game"],
];

const ALL_KEYS: readonly KeyHelp[] = [
  ["arrows hjkl", "or the mouse: point"],
  ["Enter Space", "or a click: remove"],
  ["u  r", "undo, redo"],
  ["t  a", "hint, autoplay"],
  ["s", "sweep lone items"],
  ["R  n", "restart, new game"],
  ["q", "quit and save"],
];
const FIRST_KEYS = keyLine([["arrows", "point"], ["Enter", "removes"]]);
const KEY_COLUMN = 13;
const TABLE_WIDTH = 29;
const SAMPLE_SETS = [2, 5, 10, 20] as const;

/** How a match ended. */
export interface Ending {
  readonly isNewBest: boolean;
  /** The solver's score on the same board, once it is known. */
  readonly solverScore?: number;
}

/** Returns `text` as a line of the usual style. */
export function plain(text: string): Line {
  return [[text, THEME.text]];
}

/** Returns a clause, such as an error's `message`, as a line that stands out. */
export function notice(message: string): Line {
  return [[message[0].toUpperCase() + message.slice(1), THEME.strong]];
}

/** Says what can be done in `match` with the pointer on `set`, which may be empty. */
export function pointingStatus(match: Match, set: readonly Cell[]): Line {
  if (match.game.isOver) return plain("The game is over.");
  if (match.canSweep) {
    return [...plain("Only lone items remain: "), ...keyLine([["s", "sweeps"]])];
  }
  const line = describeSet(match, set);
  return match.steps.length > 0 ? line : [...line, ...plain("    "), ...FIRST_KEYS];
}

/** Says where the first move of `plan` is, and what following the plan scores. */
export function hintStatus({ moves: [{ row, column }], score }: Plan): Line {
  return [...plain(`Hint: row ${row}, column ${column} leads to `), [
    formatCount(score),
    THEME.accent,
  ]];
}

/** Says that `plan` is being played. */
export function autoplayStatus({ score }: Plan): Line {
  return [...plain("Playing to "), [formatCount(score), THEME.accent], ...plain("; any key stops")];
}

/** Explains the rules of `match`, and the keys. */
export function helpDialog({ setup: { rules } }: Match): Line[] {
  const row = (label: string, values: readonly number[]): Line => [
    [label.padEnd(KEY_COLUMN - 4), THEME.muted],
    ...plain(values.map((value) => `${value}`.padStart(5)).join("")),
  ];
  return [
    [["Remove sets of one colour.", THEME.strong]],
    ...(rules.smallestSet > 1 ? [plain("A lone item cannot be removed.")] : []),
    ...(rules.closeColumns === "never"
      ? []
      : [plain(`Columns close to the ${rules.closeColumns}.`)]),
    ...(rules.clearBonus > 0 ? [plain(`Clearing adds ${rules.clearBonus}; leftovers cost.`)] : []),
    row("Items", SAMPLE_SETS),
    row("Points", SAMPLE_SETS.map((n) => evaluate(rules.setScore, n))),
    [],
    ...ALL_KEYS.map((
      [key, action],
    ): Line => [[key.padEnd(KEY_COLUMN), THEME.accent], ...plain(action)]),
    [],
    [["Hints and autoplay set no best.", THEME.muted]],
  ];
}

/** Sums up a finished `match` and its `ending`. */
export function endDialog({ game, setup, assisted }: Match, ending: Ending): Line[] {
  const { isNewBest, solverScore } = ending;
  const left = game.counts.reduce((sum, count) => sum + count, 0);
  const row = (label: string, value: string): Line => [
    ...plain(label),
    [value.padStart(TABLE_WIDTH - label.length), THEME.strong],
  ];
  const unranked = assisted ? "Helped, so no best score." : "A loaded board sets no best.";
  return [
    [[left === 0 ? "Board cleared!" : `Game over: ${countOf(left, "item")} left`, THEME.accent]],
    [],
    row("Your score", formatCount(game.score)),
    row("The solver's", solverScore === undefined ? "thinking" : formatCount(solverScore)),
    [[solverScore === undefined ? "" : compare(game.score, solverScore), THEME.muted]],
    ...(isNewBest ? [[["A new best score!", THEME.accent]] as const] : []),
    ...(assisted || setup.origin === "file" ? [[[unranked, THEME.muted]] as const] : []),
    [],
    keyLine([["n", "new game"], ["R", "restart"], ["q", "quit"]]),
  ];
}

/** Asks whether to give up an unfinished game for a new one. */
export function abandonDialog(): Line[] {
  return [notice("give up this game?"), [], keyLine([["y", "deal a new one"], ["n", "play on"]])];
}

/** Asks whether this game should replace the saved `rival`. */
export function replaceDialog({ setup: { board }, game, done }: Match): Line[] {
  const summary = `${countOf(done, "move")}, score ${formatCount(game.score)}`;
  return [
    notice("another unfinished game is saved:"),
    plain(`${board.rows}x${board.columns}, ${summary}`),
    [],
    keyLine([["y", "replace it with this one"]]),
    keyLine([["n", "keep it and drop this one"]]),
    keyLine([["Esc", "play on"]]),
  ];
}

/** Says what `set`, which may be empty, would score in `match`. */
function describeSet({ game, setup }: Match, set: readonly Cell[]): Line {
  if (set.length === 0) return [];
  if (set.length < setup.rules.smallestSet) return plain("A lone item cannot be removed.");
  const { shape, face } = flavorsOf(setup.board)[game.colorAt(set[0]) - 1];
  return [
    [`${shape} `, { color: face }],
    [`${countOf(set.length, "item")}  `, THEME.text],
    [`+${formatCount(evaluate(setup.rules.setScore, set.length))}`, THEME.accent],
  ];
}

/** Compares the player's `score` with the `solver`'s. */
function compare(score: number, solver: number): string {
  if (score > solver) return "You beat the solver!";
  if (score === solver) return "You matched the solver.";
  if (score <= 0) return `You are ${formatCount(solver - score)} behind.`;
  return `You reached ${Math.floor(100 * score / solver)}% of it.`;
}
