/** `jawbreaker --solve`: search, then print the best game as a script. */

import { type Arguments, atMostOne, wholeNumber } from "../cli/arguments.ts";
import { type Context, EXIT } from "../cli/program.ts";
import { formatCount, quote } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import type { Board } from "./board.ts";
import { formatMove } from "./notation.ts";
import { chooseSetup, type SETUP_OPTIONS } from "./setup.ts";
import type { SOLVE_OPTIONS } from "./solve_options.ts";
import type { Limit } from "./solver/planner.ts";
import { Team } from "./solver/team.ts";

type Given = Arguments<typeof SETUP_OPTIONS & typeof SOLVE_OPTIONS>;

const DEFAULT_SECONDS = "1";

/** The signals that end a search early, with its best game. Windows has no SIGTERM or SIGHUP. */
const STOP_SIGNALS: readonly Deno.Signal[] = Deno.build.os === "windows"
  ? ["SIGINT"]
  : ["SIGINT", "SIGTERM", "SIGHUP"];

/** The most threads that fit in a gibibyte, and the most cells for all but one of them. */
const THREADS = { most: 8, cells: 1_000_000 } as const;

/** Solves the board that the `given` arguments name, and resolves to the exit code. */
export async function printSolution(given: Given, { out, progress }: Context): Promise<number> {
  if (given.options.board === undefined && given.options.seed === undefined) {
    throw new InputError("--solve needs a board to solve: give --board FILE or --seed N");
  }
  const limit = chooseLimit(given.options);
  const start = performance.now();
  const { board, rules } = chooseSetup(given);
  const team = new Team(mostThreads(board, limit));
  const interrupt = new AbortController();
  const stop = (): void => interrupt.abort();
  for (const signal of STOP_SIGNALS) Deno.addSignalListener(signal, stop);
  try {
    const spent = (performance.now() - start) / 1000;
    const left = "seconds" in limit ? { seconds: limit.seconds - spent } : limit;
    const { moves, score, isOptimal } = await team.solve(board, rules, left, {
      signal: interrupt.signal,
      report: (best, done) =>
        progress.update(() =>
          `${Math.floor(done * 100)}%, best score ${formatCount(best)}; Ctrl-C prints that game`
        ),
    });
    progress.clear();
    for (const move of moves) out.line(formatMove(move));
    if (isOptimal) out.line("# optimal: no game scores more");
    out.line(`# score: ${score}`);
    return EXIT.success;
  } finally {
    for (const signal of STOP_SIGNALS) Deno.removeSignalListener(signal, stop);
    team.close();
  }
}

/** Returns how many threads may solve `board`: one if `limit` is work, which must not be a race. */
function mostThreads(board: Board, limit: Limit): number {
  return "work" in limit
    ? 1
    : Math.min(THREADS.most, 1 + Math.floor(THREADS.cells / board.cells.length));
}

/** Returns the limit that the `options` set, or throws an `InputError`. */
function chooseLimit(options: Given["options"]): Limit {
  atMostOne(options, ["time", "work"]);
  const { time = DEFAULT_SECONDS, work } = options;
  if (work !== undefined) return { work: wholeNumber("--work", work, 1, Number.MAX_SAFE_INTEGER) };
  if (/^\d{0,9}\.?\d+$/.test(time) && Number(time) > 0) return { seconds: Number(time) };
  throw new InputError(`--time must be a number of seconds above 0, like 0.5, not ${quote(time)}`);
}
