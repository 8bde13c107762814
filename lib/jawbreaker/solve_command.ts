/** `jawbreaker --solve`: search, then print each board's best game as a script or as JSON. */

import { type Arguments, atMostOne, wholeNumber } from "../cli/arguments.ts";
import type { Output } from "../cli/output.ts";
import { type Context, EXIT } from "../cli/program.ts";
import { interruptibly } from "../cli/signals.ts";
import { formatCount, quote } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { LIMITS } from "./board.ts";
import { formatMove } from "./notation.ts";
import { readScript } from "./script.ts";
import { chooseSetups, type Setup, type SETUP_OPTIONS } from "./setup.ts";
import type { SOLVE_OPTIONS } from "./solve_options.ts";
import type { Limit, Solution } from "./solver/player.ts";
import { SolverPool } from "./solver/solver_pool.ts";

type Given = Arguments<typeof SETUP_OPTIONS & typeof SOLVE_OPTIONS>;

/** A score that was the best so far, and when it came. */
interface Improvement {
  readonly seconds: number;
  readonly score: number;
}

const DEFAULT_SECONDS = "1";

/**
 * The `usual` limit on threads keeps within a gibibyte, if all but one of them have at most so many
 * `cells` in all. `--threads` can ask for up to `max`.
 */
const THREADS = { usual: 8, cells: 1_000_000, max: 256 } as const;

/** Solves the boards that the `given` arguments name, and resolves to the exit code. */
export async function printSolution(given: Given, context: Context): Promise<number> {
  const { options } = given, { out, progress, note } = context;
  if (options.board === undefined && options.seed === undefined) {
    throw new InputError("--solve needs a board to solve: give --board FILE or --seed N");
  }
  const limit = chooseLimit(options);
  const searchSeed = wholeNumber("--search-seed", options["search-seed"] ?? "1", ...LIMITS.seed);
  const setups = chooseSetups(given, context.stdin);
  if (options.from !== undefined && setups.length > 1) {
    throw new InputError(`--from starts one board, but --board holds ${setups.length}`);
  }
  const opening = options.from === undefined ? [] : readScript(options.from, setups[0]);
  const pool = new SolverPool(chooseThreads(options, setups));
  let total = 0, solved = 0;

  /** Solves the next board, `setup`, unless `signal` stops it sooner, and prints its game. */
  const solveNext = async ({ board, rules, seed }: Setup, signal: AbortSignal): Promise<void> => {
    const start = performance.now(), improvements: Improvement[] = [];
    const label = setups.length > 1 ? `board ${solved + 1} of ${setups.length}: ` : "";
    const solution = await pool.solve(board, rules, limit, {
      ...{ seed, opening, searchSeed, signal },
      onImprovement: (score) =>
        improvements.push({ seconds: Math.round(performance.now() - start) / 1000, score }),
      onProgress: (done) => progress.update(() => label + describeProgress(done, improvements)),
    });
    progress.clear();
    if (options.json) out.line(formatJson(solution, improvements));
    else printScript(solution, opening.length > 0, out);
    out.flush();
    total += solution.score;
    solved++;
  };

  await interruptibly(["SIGINT", "SIGTERM", "SIGHUP"], async (signal) => {
    while (solved < setups.length && !signal.aborted) await solveNext(setups[solved], signal);
  }).finally(() => pool.close());
  if (solved < setups.length) note(`stopped after board ${solved} of ${setups.length}`);
  if (setups.length > 1 && !options.json) out.line(`# total: ${total}`);
  return EXIT.success;
}

/** Returns the status line of a search that is `done` by that share, with its `improvements`. */
function describeProgress(done: number, improvements: readonly Improvement[]): string {
  const percent = `${Math.floor(done * 100)}%`, best = improvements.at(-1);
  if (!best) return `${percent}; Ctrl-C finishes the game quickly`;
  return `${percent}, best score ${formatCount(best.score)}; Ctrl-C prints that game`;
}

/** Prints a `Solution` on `out`. It `hasOpening` if `--from` gave it one. */
function printScript(
  { moves, score, isOptimal }: Solution,
  hasOpening: boolean,
  out: Output,
): void {
  for (const move of moves) out.line(formatMove(move));
  if (isOptimal) {
    out.line(`# optimal: no game ${hasOpening ? "with this opening " : ""}scores more`);
  }
  out.line(`# score: ${score}`);
}

/** Returns a `Solution` and its `improvements` as one line of JSON. */
function formatJson({ score, moves, isOptimal }: Solution, improvements: Improvement[]): string {
  const pairs = moves.map(({ row, column }) => [row, column]);
  return JSON.stringify({ score, optimal: isOptimal, moves: pairs, improvements });
}

/** Returns how many threads the `options` call for to solve `setups`, or throws an `InputError`. */
function chooseThreads({ threads, work }: Given["options"], setups: readonly Setup[]): number {
  const cells = setups.reduce((max, { board }) => Math.max(max, board.cells.length), 0);
  const count = threads === undefined
    ? Math.min(navigator.hardwareConcurrency, THREADS.usual, 1 + Math.floor(THREADS.cells / cells))
    : wholeNumber("--threads", threads, 1, THREADS.max);
  return work === undefined ? count : 1;
}

/** Returns the limit that the `options` set, or throws an `InputError`. */
function chooseLimit(options: Given["options"]): Limit {
  atMostOne(options, ["time", "work"]);
  const { time = DEFAULT_SECONDS, work } = options;
  if (work !== undefined) return { work: wholeNumber("--work", work, 1, Number.MAX_SAFE_INTEGER) };
  if (/^\d{0,9}\.?\d+$/.test(time) && Number(time) > 0) return { seconds: Number(time) };
  throw new InputError(`--time must be a number of seconds above 0, like 0.5, not ${quote(time)}`);
}
