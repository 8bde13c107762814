/** The `chomp` command. */

import { type Arguments, atMostOne, byteSize, type Values, wholeNumber } from "../cli/arguments.ts";
import { type Context, EXIT, type Program } from "../cli/program.ts";
import { formatBytes, formatDuration, quote } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { questionFor } from "./answers.ts";
import { parsePosition } from "./notation.ts";
import { DEFAULT_MAX_MEMORY, Solver } from "./solver.ts";

const OPTIONS = {
  "all": { type: "boolean" },
  "count": { type: "boolean" },
  "list": { type: "boolean" },
  "openings": { type: "boolean" },
  "grundy": { type: "boolean" },
  "explain": { type: "boolean" },
  "json": { type: "boolean" },
  "show": { type: "boolean" },
  "play": { type: "boolean" },
  "first": { type: "string" },
  "opponent": { type: "string" },
  "max-memory": { type: "string" },
  "threads": { type: "string" },
} as const;

/** The options that were given. */
export type Given = Values<typeof OPTIONS>;

const WITHOUT_DRAWING = ["play", "count", "list", "openings", "grundy", "explain"] as const;
const MAX_THREADS = 256;
const LONG_SEARCH_SECONDS = 600;
const SETTLING_SECONDS = 5; // an earlier estimate of the time left is mostly warm-up

const HELP = `
Usage: chomp [OPTIONS] POSITION

Solves Chomp exactly. Prints LOSS, or WIN: and the position after the leftmost winning move.

POSITION is the column heights from left to right, which never increase:
  33321     a digit a column
  12,12,7   with commas, for any heights
  3x5       a full rectangle, ROWSxCOLUMNS
  -         one position a line on stdin, and one answer a line

Other questions:
  --all              every winning move
  --explain          why: the winning move, and a reply to every move of the loser
  --count            the number of losing positions that fit inside
  --list             those positions, one a line
  --openings         the winning first moves of every rectangle inside this one
  --grundy           the Grundy value (nim-value)

Playing:
  --play             play in the terminal; POSITION is optional
  --opponent WHO     perfect (the default), easy, or human for two players
  --first WHO        who starts: you (the default) or machine

Options:
  --json             the answer as JSON, one value a line
  --show             also draw the board: P poison, X the winning bite, x what goes with it
  --max-memory SIZE  refuse a position that needs more (default ${formatBytes(DEFAULT_MAX_MEMORY)})
  --threads N        use at most N threads (default: one a core)
  -h, --help         this text
  --version          the version

Examples:
  deno run chomp.ts 33321
  deno run chomp.ts --all 8x10
  deno run chomp.ts --explain 3x4
  deno run chomp.ts --play
  deno run chomp.ts --json - < data/chomp/positions.txt`;

/** The program that `chomp.ts` runs. */
export const chomp: Program<typeof OPTIONS> = { name: "chomp", help: HELP, options: OPTIONS, run };

/** Answers the one position in `operands`, or those on stdin, as `options` ask. */
async function run(
  { options, operands: [operand, extra] }: Arguments<typeof OPTIONS>,
  context: Context,
): Promise<number> {
  atMostOne(options, [...WITHOUT_DRAWING, "all"]);
  atMostOne(options, [...WITHOUT_DRAWING, "show"]);
  atMostOne(options, ["play", "json", "show"]);
  for (const name of ["first", "opponent"] as const) {
    if (options[name] !== undefined && !options.play) {
      throw new InputError(`--${name} needs --play`);
    }
  }
  if (extra !== undefined) {
    throw new InputError(`give one position; ${quote(extra)} is a second argument`);
  }
  const solver = createSolver(options, context);
  // Whatever a plain answer does not need is loaded on demand, to keep the start quick.
  if (options.play) {
    return (await import("./play/start.ts")).play(operand, solver, options, context);
  }
  if (operand === undefined) throw new InputError("give a position, like 33321 or 3x5; see --help");
  const question = await questionFor(options, solver, context, operand === "-");
  if (operand === "-") (await import("./batch.ts")).answerLines(question, context);
  else {
    const written = parsePosition(operand);
    question.check?.(written.position);
    question.answer(written);
  }
  return EXIT.success;
}

/** Returns a solver within the limits in `options`, which reports its progress to `context`. */
function createSolver(options: Given, context: Context): Solver {
  const { "max-memory": memory, threads } = options;
  return new Solver({
    maxMemory: memory === undefined ? undefined : byteSize("--max-memory", memory),
    threads: threads === undefined
      ? navigator.hardwareConcurrency
      : wholeNumber("--threads", threads, 1, MAX_THREADS),
    // A list on the screen shows its own progress, and a status line would break into it.
    onProgress: options.list && context.stdout.isTerminal() ? undefined : reportTo(context),
  });
}

/**
 * Returns a solver's `onProgress` for `context`. A terminal gets a status line. Anything else gets
 * one line for each search that has over ten minutes left.
 */
export function reportTo(context: Context): (done: number, seconds: number) => void {
  const isWatched = context.stderr.isTerminal();
  let isNoted = false;
  return (done, seconds): void => {
    context.out.flush(); // so that Ctrl-C loses no earlier answer
    const left = seconds / done - seconds;
    const status = `solving: ${Math.floor(done * 100)}%` +
      (done > 0 ? `, about ${formatDuration(left)} left` : "");
    context.progress.update(() => status);
    if (seconds < SETTLING_SECONDS) isNoted = false; // a new search has begun
    else if (!isWatched && !isNoted && done > 0 && left > LONG_SEARCH_SECONDS) {
      isNoted = true;
      context.note(status);
    }
  };
}
