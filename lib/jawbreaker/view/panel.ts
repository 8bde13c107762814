/** The figures of a match, and its end screen: as a panel beside the board, or a line above it. */

import { countOf, formatCount } from "../../common/format.ts";
import type { Style } from "../../terminal/style.ts";
import { type KeyHelp, keyLine, type Line, THEME } from "../../terminal/widgets.ts";
import type { Match } from "../match.ts";
import { tileStylesOf, TITLE } from "./palette.ts";

/** The width of a panel's text. */
export const PANEL_WIDTH = 20;
/** The most lines in an end screen's panel. */
export const ENDING_HEIGHT = 16;
const BAR_WIDTH = 12;

/** How a match ended. */
export interface Ending {
  readonly isNewBest: boolean;
  /** The solver's score on the same board, once it is known. */
  readonly solverScore?: number;
}

/** A label, its value, and the value's style if it stands out. */
type Figure = readonly [label: string, value: string, style?: Style];

/** Returns the panel for `match`, whose kind of game has the `best` score. */
export function matchPanel(match: Match, best: string): Line[] {
  const { game: { counts }, setup, done } = match;
  const [score, record, seed] = figuresOf(match, best);
  const fullBar = Math.max(...counts, setup.board.cells.length / counts.length);
  const bars = tileStylesOf(setup.board).map(({ shape, face }, i): Line => {
    const length = Math.ceil(BAR_WIDTH * counts[i] / fullBar);
    return [
      [`${shape} ${"━".repeat(length).padEnd(BAR_WIDTH)}`, { color: face }],
      [formatCount(counts[i]).padStart(PANEL_WIDTH - BAR_WIDTH - 2), THEME.text],
    ];
  });
  const facts: Figure[] = [["Moves", formatCount(done)], ["Rules", setup.rules.name], seed];
  return [TITLE, [], ...[score, record].map(row), [], ...bars, [], ...facts.map(row)];
}

/** Returns what `matchPanel` does in one line, with the counts last. */
export function matchHeader(match: Match, best: string): Line {
  const { counts } = match.game;
  return [
    ...figuresOf(match, best).flatMap(inline),
    ...tileStylesOf(match.setup.board).flatMap(({ shape, face }, i): Line => [
      [` ${shape} `, { color: face }],
      [formatCount(counts[i]), THEME.text],
    ]),
  ];
}

/** Returns the end screen of a finished `match`, given its `ending`. */
export function endingPanel(match: Match, ending: Ending): Line[] {
  const left = match.game.counts.reduce((sum, count) => sum + count, 0);
  const figures = endingFigures(match, ending).map(row);
  return [
    [[left === 0 ? "Board cleared!" : "Game over", THEME.accent]],
    [[left === 0 ? "" : `${countOf(left, "item")} left`, THEME.text]],
    [],
    ...figures.slice(0, -1),
    rankRemark(match, ending),
    [],
    figures.at(-1)!,
    [[comparison(match, ending), THEME.muted]],
    [],
    ...endingKeys(ending).map((key) => keyLine([key])),
  ];
}

/** Returns the figures of `endingPanel` in one line. */
export function endingHeader(match: Match, ending: Ending): Line {
  return [...endingFigures(match, ending).flatMap(inline), ...rankRemark(match, ending)];
}

/** Returns the keys that an end screen offers, given the `ending`. */
export function endingKeys({ solverScore }: Ending): KeyHelp[] {
  const watch: KeyHelp[] = solverScore === undefined ? [] : [["w", "watch the solver"]];
  return [["Esc", "close"], ["n", "new game"], ["R", "restart"], ["q", "quit"], ...watch];
}

/** Returns the score, the `best` score and the seed of a match. */
function figuresOf({ game, setup: { rules, seed, origin } }: Match, best: string): Figure[] {
  return [
    ["Score", formatCount(game.score), THEME.accent],
    ["Best", best],
    ["Seed", origin === "file" && !rules.refill ? "none" : `${seed}`],
  ];
}

/** Returns the parts of a finished match's score, their sum, and the solver's score. */
function endingFigures({ game: { points, score } }: Match, { solverScore }: Ending): Figure[] {
  return [
    ["Points", formatCount(points)],
    [score < points ? "Penalty" : "Bonus", formatCount(score - points)],
    ["Score", formatCount(score), THEME.accent],
    ["Solver", solverScore === undefined ? "thinking" : formatCount(solverScore)],
  ];
}

/** Says that a finished match is a new best, or why it is not ranked, if either holds. */
function rankRemark({ assisted, isReplay, setup }: Match, { isNewBest }: Ending): Line {
  if (isNewBest) return [["A new best score!", THEME.accent]];
  if (!assisted && setup.origin !== "file") return [];
  return [[`Unranked: ${isReplay ? "a replay" : assisted ? "helped" : "own board"}`, THEME.muted]];
}

/** Compares the player's score with the solver's, if it is known and the player had no help. */
function comparison({ game: { score }, assisted }: Match, { solverScore }: Ending): string {
  if (solverScore === undefined || assisted) return "";
  if (score > solverScore) return "You beat it!";
  if (score === solverScore) return "You matched it.";
  if (score <= 0) return `You trail by ${formatCount(solverScore - score)}.`;
  return `You reached ${Math.floor(100 * score / solverScore)}%.`;
}

/** Returns a figure as a line of the panel, with its value on the right. */
function row([label, value, style = THEME.text]: Figure): Line {
  return [[label, THEME.muted], [value.padStart(PANEL_WIDTH - label.length), style]];
}

/** Returns a figure as part of a line. */
function inline([label, value, style = THEME.text]: Figure): Line {
  return [[`${label} `, THEME.muted], [`${value}  `, style]];
}
