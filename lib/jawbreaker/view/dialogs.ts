/** The text of the dialogs: help, the score table and two questions. */

import { countOf, formatCount } from "../../common/format.ts";
import { type KeyHelp, keyLine, type Line, THEME } from "../../terminal/widgets.ts";
import type { Match } from "../match.ts";
import { evaluate, type Rules } from "../rules.ts";
import { notice, plain } from "./status.ts";

const SAMPLE_SETS = [2, 5, 10, 20] as const;
const HELP_COLUMN = 15;
const SCORES_WIDTH = 35;

/** Returns up to three short sentences on what sets `rules` apart. */
export function describeRules(rules: Rules): string[] {
  const { smallestSet, slideRows, closeColumns, refill, clearBonus } = rules;
  const closing = closeColumns === "never" ? "Empty columns stay." : undefined;
  return [
    smallestSet > 1 ? "A lone item cannot be removed." : "Even a lone item can be removed.",
    slideRows ? "Rows slide to the right." : closing ?? `Columns close to the ${closeColumns}.`,
    ...(refill ? ["New columns replace empty ones."] : []),
    ...(clearBonus > 0 ? [`Clearing adds ${clearBonus}; leftovers cost.`] : []),
  ];
}

/** Explains the rules of a match, and the keys that work in it. */
export function helpDialog({ setup: { rules }, isReplay }: Match): Line[] {
  const row = (label: string, values: readonly number[]): Line => [
    [label.padEnd(8), THEME.muted],
    ...plain(values.map((value) => `${value}`.padStart(5)).join("")),
  ];
  const pair = ([key, action]: KeyHelp, right: KeyHelp): Line => [
    ...keyLine([[key, action]]),
    ...plain(" ".repeat(HELP_COLUMN - action.length)),
    ...keyLine([right]),
  ];
  return [
    [["Remove sets of one colour.", THEME.strong]],
    ...describeRules(rules).map(plain),
    row("Items", SAMPLE_SETS),
    row("Points", SAMPLE_SETS.map((n) => evaluate(rules.setScore, n))),
    [],
    plain("Point: mouse, arrows or hjkl"),
    plain("Remove: click, Enter or Space"),
    pair(["u", "undo"], ["r", "redo"]),
    pair(["t", "hint"], ["a", "autoplay"]),
    pair(["R", "restart"], ["n", "new game"]),
    pair(["m", "menu"], ["b", "best scores"]),
    ...(rules.smallestSet === 1 ? [keyLine([["s", "clear the last lone items"]])] : []),
    ...(isReplay ? [keyLine([["w", "watch the rest of the replay"]])] : []),
    pair(["q", isReplay ? "quit" : "save and quit"], ["Esc", "close"]),
    [],
    [["A game with help is not ranked.", THEME.muted]],
  ];
}

/** Shows the lines of one category of a score table, which may be one of several `pages`. */
export function scoresDialog([title, totals, ...rows]: readonly string[], pages: boolean): Line[] {
  const turns: KeyHelp[] = pages ? [["←", "previous"], ["→", "next"]] : [];
  return [
    [[title, THEME.strong]],
    plain(totals.padEnd(SCORES_WIDTH)),
    [],
    ...rows.map((row, i): Line => [[row, i === 0 ? THEME.muted : THEME.text]]),
    [],
    keyLine([...turns, ["Esc", "close"]]),
  ];
}

/** Asks whether to give up an unfinished game for a new one. */
export function abandonDialog(): Line[] {
  return [notice("give up this game?"), [], keyLine([["y", "deal a new one"], ["n", "play on"]])];
}

/** Asks whether this game should replace the saved match that is given. */
export function replaceDialog({ setup: { board }, game, done }: Match): Line[] {
  const summary = `${countOf(done, "move")}, score ${formatCount(game.score)}`;
  return [
    notice("another unfinished game is saved:"),
    plain(`${board.rows}x${board.columns}, ${summary}`),
    [],
    keyLine([["y", "replace it with this one"]]),
    keyLine([["n", "keep it and drop this one"]]),
    keyLine([["b", "keep both"]]),
    keyLine([["Esc", "play on"]]),
  ];
}
