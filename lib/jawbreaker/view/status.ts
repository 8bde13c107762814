/** The bottom of the screen: the status line and the keys. */

import { countOf, formatCount } from "../../common/format.ts";
import { type KeyHelp, keyLine, type Line, THEME } from "../../terminal/widgets.ts";
import type { Cell } from "../board.ts";
import type { Match } from "../match.ts";
import { evaluate } from "../rules.ts";
import { tileStylesOf } from "./palette.ts";

/** The keys on the bottom line. A narrow window drops the last ones. */
export const KEYS: readonly KeyHelp[] = [
  ["?", "help"],
  ["q", "quit"],
  ["m", "menu"],
  ["u", "undo"],
  ["r", "redo"],
  ["t", "hint"],
  ["a", "autoplay"],
  ["n", "new"],
  ["b", "scores"],
  ["R", "restart"],
];

/** The status while the solver searches. */
export const THINKING: Line = plain("Thinking...");

/** Returns `text` as a line of the usual style. */
export function plain(text: string): Line {
  return [[text, THEME.text]];
}

/** Returns a clause, such as an error's `message`, as a line that stands out. */
export function notice(message: string): Line {
  return [[message[0].toUpperCase() + message.slice(1), THEME.strong]];
}

/** Says what is special about `match` now, if anything is. */
export function matchStatus(match: Match): Line | undefined {
  if (match.game.isOver) return undefined;
  if (match.isReplay && match.done < match.steps.length) {
    return [
      ...plain(`Move ${formatCount(match.done)} of ${formatCount(match.steps.length)}  `),
      ...keyLine([["r", "next"], ["u", "back"], ["w", "watch"], ["q", "quit"]]),
      ["  Play to take over.", THEME.muted],
    ];
  }
  if (!match.hasOnlySingles) return undefined;
  return [...plain("Only lone items remain: "), ...keyLine([["s", "clears them"]])];
}

/** Describes the `set` under the pointer in `match`, and before the first move, how to play. */
export function pointingStatus({ game, setup, steps }: Match, set: readonly Cell[]): Line {
  if (game.isOver) return plain("The game is over.");
  if (set.length === 0) return [];
  if (set.length < setup.rules.smallestSet) return plain("A lone item cannot be removed.");
  const { shape, face } = tileStylesOf(setup.board)[game.colorAt(set[0]) - 1];
  return [
    [`${shape} `, { color: face }],
    [`${countOf(set.length, "item")}  `, THEME.text],
    [`+${formatCount(evaluate(setup.rules.setScore, set.length))}`, THEME.accent],
    ...(steps.length > 0 ? [] : [...plain("    "), ...keyLine([["Enter", "removes"]])]),
  ];
}

/** Says where the hinted move is, and the final `score` that it leads to, if that is known. */
export function hintStatus({ row, column }: Cell, score?: number): Line {
  return [...plain(`Hint: row ${row}, column ${column}`), ...scoreSpans(" leads to ", score)];
}

/** Says that moves are being played, towards `score` if that is known. */
export function playbackStatus(score?: number): Line {
  return [
    ...plain("Playing"),
    ...scoreSpans(" to ", score),
    ...plain("  "),
    ...keyLine([["Esc", "or any key stops"]]),
  ];
}

/** Returns `score` after the words `before` it, or nothing if it is not known. */
function scoreSpans(before: string, score?: number): Line {
  return score === undefined ? [] : [...plain(before), [formatCount(score), THEME.accent]];
}
