/** The start of `chomp --play`. */

import { oneOf } from "../../cli/arguments.ts";
import type { Context } from "../../cli/program.ts";
import { InputError } from "../../common/input_error.ts";
import { freshSeed, Random } from "../../common/random.ts";
import { runApp } from "../../terminal/session.ts";
import { SystemTerminal } from "../../terminal/terminal.ts";
import type { Given } from "../command.ts";
import { parsePosition } from "../notation.ts";
import type { Solver } from "../solver.ts";
import { ChompApp } from "./app.ts";
import { OPPONENTS, type Setup } from "./match.ts";

const DEFAULT_BOARD = "5x7";

/** Plays the board in `text` in the terminal, as `options` ask. Resolves to the exit code. */
export function play(
  text: string | undefined,
  solver: Solver,
  options: Given,
  context: Context,
): Promise<number> {
  const setup: Setup = {
    board: parsePosition(text ?? DEFAULT_BOARD).position,
    opponent: oneOf("--opponent", options.opponent ?? "perfect", OPPONENTS),
    first: oneOf("--first", options.first ?? "you", ["you", "machine"]) === "you" ? 0 : 1,
  };
  if (setup.opponent === "human" && setup.first === 1) {
    throw new InputError("--first machine and --opponent human cannot be used together");
  }
  if (!context.stdin.isTerminal() || !context.stdout.isTerminal()) {
    throw new InputError("--play needs a terminal, with neither input nor output redirected");
  }
  solver.tabulate(setup.board);
  context.progress.clear();
  const random = new Random(freshSeed());
  return runApp(new SystemTerminal(context), (host) => new ChompApp(host, setup, solver, random));
}
