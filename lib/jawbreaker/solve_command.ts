/** `jawbreaker --solve`: search, then print each board's best game as a script or as JSON. */

import { type Arguments, atMostOne, wholeNumber } from "../cli/arguments.ts";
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
import { type PoolOptions, SolverPool } from "./solver/solver_pool.ts";

type Given = Arguments<typeof SETUP_OPTIONS & typeof SOLVE_OPTIONS>;

/** A board's best game, and each score that was the best so far, with when it came. */
interface Result extends Solution {
  readonly improvements: readonly { readonly seconds: number; readonly score: number }[];
}

const DEFAULT_SECONDS = "1";

/**
 * The `usual` limit on threads keeps within a gibibyte, if all but one of them have at most so many
 * `cells` in all. `--threads` can ask for up to `max`.
 */
const THREADS = { usual: 8, cells: 1_000_000, max: 256 } as const;

/** Solves the boards that the `given` arguments name, and resolves to the exit code. */
export async function printSolution(given: Given, context: Context): Promise<number> {
  const { options } = given, { out } = context;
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
  try {
    return await interruptibly(["SIGINT", "SIGTERM", "SIGHUP"], async (signal) => {
      let total = 0, solved = 0;
      for (const setup of setups) {
        const label = setups.length > 1 ? `board ${solved + 1} of ${setups.length}: ` : "";
        const result = await solveOne(
          pool,
          setup,
          limit,
          { opening, searchSeed, signal },
          label,
          context,
        );
        if (options.json) out.line(formatJson(result));
        else printScript(result, opening.length > 0, context);
        out.flush();
        total += result.score;
        if (++solved < setups.length && signal.aborted) {
          context.note(`stopped after board ${solved} of ${setups.length}`);
          break;
        }
      }
      if (setups.length > 1 && !options.json) out.line(`# total: ${total}`);
      return EXIT.success;
    });
  } finally {
    pool.close();
  }
}

/** Solves `setup` on `pool` with `limit` and `options`, showing the progress after a `label`. */
async function solveOne(
  pool: SolverPool,
  { board, rules, seed }: Setup,
  limit: Limit,
  options: PoolOptions,
  label: string,
  { progress }: Context,
): Promise<Result> {
  const start = performance.now(), improvements: Result["improvements"][number][] = [];
  const solution = await pool.solve(board, rules, limit, {
    ...options,
    seed,
    onImprovement: (score) =>
      improvements.push({ seconds: Math.round(performance.now() - start) / 1000, score }),
    onProgress: (done) =>
      progress.update(() => {
        const best = improvements.at(-1);
        const advice = best
          ? `, best score ${formatCount(best.score)}; Ctrl-C prints that game`
          : "";
        return `${label}${Math.floor(done * 100)}%${advice}`;
      }),
  });
  progress.clear();
  return { ...solution, improvements };
}

/** Prints the moves and the score of a `Solution`, which `hasOpening` if `--from` gave it one. */
function printScript(
  { moves, score, isOptimal }: Solution,
  hasOpening: boolean,
  { out }: Context,
): void {
  for (const move of moves) out.line(formatMove(move));
  if (isOptimal) {
    out.line(`# optimal: no game ${hasOpening ? "with this opening " : ""}scores more`);
  }
  out.line(`# score: ${score}`);
}

/** Returns a `Result` as one line of JSON, in which a move is its row and its column. */
function formatJson({ score, moves, isOptimal, improvements }: Result): string {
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
