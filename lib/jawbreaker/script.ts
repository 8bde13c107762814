/** Scripts of moves: playing one from stdin, and reading one from a file. */

import { openFile } from "../cli/io.ts";
import { textLines } from "../cli/text.ts";
import type { Context } from "../cli/program.ts";
import { atLine } from "../common/input_error.ts";
import type { Cell } from "./board.ts";
import type { Game } from "./game.ts";
import { formatBoard, parseMove } from "./notation.ts";
import { readText, type Setup, startGame } from "./setup.ts";

/**
 * Plays the moves on `stdin` in `game`, then prints its board and score. A bad move throws an
 * `InputError` with its line number, and nothing is printed.
 */
export function playScript(
  game: Pick<Game, "play" | "board" | "score">,
  { stdin, out }: Context,
): void {
  for (const { text, number } of textLines(stdin)) playLine(game, text, number);
  out.line(formatBoard(game.board));
  out.line(`score: ${game.score}`);
}

/** Returns the moves in the file at `path`. Throws an `InputError` unless `setup` allows them. */
export function readScript(path: string, setup: Setup): Cell[] {
  const game = startGame(setup);
  return readText(
    path,
    openFile(path),
    (lines) => [...lines].flatMap((text, i) => playLine(game, text, i + 1) ?? []),
  );
}

/** Plays in `game` the move, if any, in `text`, the line of that `number`, and returns the move. */
function playLine(game: Pick<Game, "play">, text: string, number: number): Cell | undefined {
  return atLine(number, () => {
    const move = parseMove(text);
    if (move) game.play(move);
    return move;
  });
}
