/** The start of `chomp --play`. */

import { oneOf } from "../../cli/arguments.ts";
import type { Context } from "../../cli/program.ts";
import { InputError } from "../../common/input_error.ts";
import { runApp } from "../../terminal/session.ts";
import { SystemTerminal } from "../../terminal/terminal.ts";
import { PLAYERS } from "./match.ts";
import type { Given } from "../command.ts";
import { parsePosition } from "../notation.ts";
import { ChompScreen } from "./screen.ts";
import type { Solver } from "../solver.ts";

/** Plays `board` in the terminal, with `who` as `--first` gave it. Resolves to the exit code. */
export function play(
  text: string | undefined,
  solver: Solver,
  { first: who }: Given,
  context: Context,
): Promise<number> {
  const board = parsePosition(text ?? "4x7").position;
  const first = oneOf("--first", who ?? "you", PLAYERS);
  if (!context.stdin.isTerminal() || !context.stdout.isTerminal()) {
    throw new InputError("--play needs a terminal, with neither input nor output redirected");
  }
  solver.tabulate(board);
  context.progress.clear();
  return runApp(new SystemTerminal(context), (host) => new ChompScreen(host, solver, board, first));
}
