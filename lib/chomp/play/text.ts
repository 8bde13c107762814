/** The words of `chomp --play`: the status, the list of moves, the keys and the help. */

import { countOf } from "../../common/format.ts";
import { cube, type Style } from "../../terminal/style.ts";
import { type KeyHelp, keyLine, type Line, THEME } from "../../terminal/widgets.ts";
import { formatPosition, formatSquare } from "../notation.ts";
import { bite, countSquares, isPoison, type Position, type Square } from "../position.ts";
import type { Match, Side } from "./match.ts";

/** What the screen shows. */
export interface Scene {
  readonly match: Match;
  /** The square under the pointer, if it is a person's turn. */
  readonly pointed?: Square;
  /** If that square is a hint, whether it wins. */
  readonly hintWins?: boolean;
}

const SIDE_STYLES: readonly Style[] = [{ color: cube(5, 4, 1) }, { color: cube(2, 3, 5) }];
const BAD: Style = { color: cube(5, 1, 1), bold: true };
const GOOD: Style = { color: cube(1, 5, 3), bold: true };
const OPPONENT_NAMES = { perfect: "perfect play", easy: "easy", human: "two players" } as const;

/** Returns the position to show for `match`: the present one, or at the end where it was lost. */
export function shownPosition(match: Match): Position {
  return match.isOver ? match.losingTurn?.before ?? match.setup.board : match.position;
}

/** Writes the `shownPosition` of `match`, in one notation for the whole game. */
export function positionText(match: Match): string {
  return formatPosition(shownPosition(match), match.setup.board[0] > 9 ? "commas" : "digits");
}

/** Returns the line that names the opponent in `match`, which a click changes. */
export function opponentLine({ setup }: Match): Line {
  return [["Opponent  ", THEME.muted, "o"], [OPPONENT_NAMES[setup.opponent], THEME.text, "o"]];
}

/** Returns a line for each move of `match`. Once it is over, those that threw a win away say so. */
export function moveLines(match: Match): Line[] {
  const { turns, isOver, losingTurn } = match;
  return turns.map((turn, index) => [
    [`${index + 1}. `.padStart(`${turns.length}. `.length), THEME.muted],
    [nameOf(match, turn.side).replace("The m", "M").padEnd(10), SIDE_STYLES[turn.side]],
    [formatSquare(turn.square), THEME.text],
    [isOver && turn.missed ? " error" : "", turn === losingTurn ? BAD : THEME.muted],
  ]);
}

/** Returns the two lines that say how the game in `scene` stands. */
export function statusLines(scene: Scene): [Line, Line] {
  const { match } = scene;
  const { mover, turns } = match;
  const last = turns.at(-1);
  const name = nameOf(match, mover);
  if (match.isOver) {
    const result = name === "You" ? "You win!" : `${name} wins.`;
    const headline = `${nameOf(match, last!.side)} took the poison. ${result}`;
    return [[[headline, THEME.accent]], review(match)];
  }
  const before = last ? `${nameOf(match, last.side)} took ${formatSquare(last.square)}. ` : "";
  const turn = name === "You" ? "Your turn." : `${name} ${last ? "is next" : "starts"}.`;
  return [[[before + turn, THEME.strong]], advice(scene)];
}

/** Returns the keys that work in `match`, the most needed first. */
export function keysOf(match: Match): KeyHelp[] {
  const moving: KeyHelp[] = match.isOver ? [] : [["Enter", "bite"], ["t", "hint"]];
  return [["?", "help"], ["q", "quit"], ...moving, ["u", "undo"], ["n", "new game"], [
    "o",
    "opponent",
  ], ["s", "swap"]];
}

/** Explains the game `match` and its keys. */
export function helpDialog(match: Match): Line[] {
  const keys: KeyHelp[] = [
    ...(match.isOver ? [] : [["t", "hint: point at the best bite"] as const]),
    ["u", "undo"],
    ["n", "new game"],
    ["o", "new game, next opponent: perfect, easy, human"],
    ["s", "new game, swapping who starts"],
    ["q", "quit"],
    ["Esc", "close"],
  ];
  return [
    [["Whoever takes the poison, P, loses.", THEME.strong]],
    ...[
      "A bite takes a square, and all above and to its right.",
      "A square is row,column, counted from 0 at the poison.",
      "A position is the height of each column.",
      "",
      "Point: mouse, arrows or hjkl",
      "Bite: click, Enter or Space",
      "",
    ].map((text): Line => [[text, THEME.text]]),
    ...keys.map((key) => keyLine([key])),
  ];
}

/** Returns what `side` is called in `match`, at the start of a sentence. */
function nameOf(match: Match, side: Side): string {
  if (match.setup.opponent === "human") return `Player ${side + 1}`;
  return match.isMachine(side) ? "The machine" : "You";
}

/** Says what the bite under the pointer in `scene` would do. */
function advice({ match, pointed, hintWins }: Scene): Line {
  if (!pointed) return [["Any key skips the pause.", THEME.muted, "escape"]];
  if (!match.has(pointed)) return [["Point at a square.", THEME.muted]];
  const square = formatSquare(pointed);
  if (isPoison(pointed)) return [[`${square} is the poison. Taking it loses.`, BAD]];
  if (hintWins) return [[`${square} wins.`, GOOD]];
  if (hintWins === false) return [[`No bite wins. ${square} plays for time.`, THEME.text]];
  const taken = countSquares(match.position) - countSquares(bite(match.position, pointed));
  return [[`${square} takes ${countOf(taken, "square")}.`, THEME.muted]];
}

/** Names the bite that lost the finished `match`, and the one that would have won. */
function review(match: Match): Line {
  const turn = match.losingTurn;
  if (!turn) {
    const loser = nameOf(match, match.turns.at(-1)!.side);
    return [[`${loser} never had a winning bite.`, THEME.text]];
  }
  return [
    [`Move ${match.turns.indexOf(turn) + 1}, `, THEME.text],
    [`× ${formatSquare(turn.square)}`, BAD],
    [", lost the game. ", THEME.text],
    [`★ ${formatSquare(turn.missed!)}`, GOOD],
    [" would have won.", THEME.text],
  ];
}
