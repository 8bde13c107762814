/** Scripted play: moves in, board and score out. */

import { textLines } from "../cli/lines.ts";
import type { Context } from "../cli/program.ts";
import { atLine } from "../common/input_error.ts";
import type { Game } from "./game.ts";
import { formatBoard, parseMove } from "./notation.ts";

/**
 * Plays the moves on `stdin` in `game`, then prints its board and score. A bad move throws an
 * `InputError` with its line number, and nothing is printed.
 */
export function playScript(
  game: Pick<Game, "play" | "board" | "score">,
  { stdin, out }: Context,
): void {
  for (const { text, number } of textLines(stdin)) {
    atLine(number, () => {
      const move = parseMove(text);
      if (move) game.play(move);
    });
  }
  out.line(formatBoard(game.board));
  out.line(`score: ${game.score}`);
}
