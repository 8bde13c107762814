/** The `chomp` command. */

import { type Arguments, atMostOne, byteSize, type Values, wholeNumber } from "../cli/arguments.ts";
import { lineBlocks } from "../cli/lines.ts";
import { type Context, EXIT, type Program } from "../cli/program.ts";
import { formatBytes, formatDuration, quote } from "../common/format.ts";
import { atLine, InputError } from "../common/input_error.ts";
import { checkDrawable, draw } from "./drawing.ts";
import { formatPosition, parsePosition, type WrittenPosition } from "./notation.ts";
import { DEFAULT_MAX_MEMORY, type Move, Solver } from "./solver.ts";

const OPTIONS = {
  "all": { type: "boolean" },
  "count": { type: "boolean" },
  "json": { type: "boolean" },
  "show": { type: "boolean" },
  "play": { type: "boolean" },
  "first": { type: "string" },
  "max-memory": { type: "string" },
  "threads": { type: "string" },
} as const;

type Given = Values<typeof OPTIONS>;

const MOST_THREADS = 256;

const HELP = `
Usage: chomp [OPTIONS] POSITION

Solves Chomp exactly. Prints LOSS, or WIN: and the position after the leftmost winning move.

POSITION is the column heights from left to right, which never increase:
  33321     a digit a column
  12,12,7   with commas, for any heights
  3x5       a full rectangle, ROWSxCOLUMNS
  -         one position a line on stdin, and one answer a line

Options:
  --all              every winning move
  --count            only the number of losing positions that fit inside
  --json             the position, the verdict and every winning move, as JSON
  --show             also draw the board: P poison, X the winning bite, x what goes with it
  --play             play the position against the machine, in the terminal
  --first WHO        with --play, who starts: you (the default) or machine
  --max-memory SIZE  refuse a position that needs more (default ${formatBytes(DEFAULT_MAX_MEMORY)})
  --threads N        use at most N threads (default: one a core)
  -h, --help         this text
  --version          the version

Examples:
  deno run chomp.ts 33321
  deno run chomp.ts --all 8x10
  deno run chomp.ts --play 4x7
  deno run chomp.ts --json - < data/chomp/positions.txt`;

/** The program that `chomp.ts` runs. */
export const chomp: Program<typeof OPTIONS> = { name: "chomp", help: HELP, options: OPTIONS, run };

/** Answers the one position in `operands`, or those on stdin, as `options` ask. */
async function run(
  { options, operands }: Arguments<typeof OPTIONS>,
  context: Context,
): Promise<number> {
  atMostOne(options, ["play", "count", "all"]);
  atMostOne(options, ["count", "show"]);
  atMostOne(options, ["play", "json", "show"]);
  if (options.first !== undefined && !options.play) throw new InputError("--first needs --play");
  if (operands.length === 0) throw new InputError("give a position, like 33321 or 3x5; see --help");
  if (operands.length > 1) {
    throw new InputError(`give one position; ${quote(operands[1])} is a second argument`);
  }
  const solver = createSolver(options, context);
  if (options.play) {
    const { play } = await import("./play.ts"); // loading the screen would slow every answer
    return play(parsePosition(operands[0]).position, solver, options.first, context);
  }
  if (operands[0] === "-") answerLines(solver, options, context);
  else context.out.line(answer(parsePosition(operands[0]), solver, options, context, false));
  return EXIT.success;
}

/** Returns a solver within the limits in `options`, which shows its progress on a terminal. */
function createSolver(options: Given, { progress }: Context): Solver {
  const { "max-memory": memory, threads } = options;
  return new Solver({
    maxMemory: memory === undefined ? undefined : byteSize("--max-memory", memory),
    threads: threads === undefined
      ? navigator.hardwareConcurrency
      : wholeNumber("--threads", threads, 1, MOST_THREADS),
    onProgress: (done) =>
      progress.update((seconds) =>
        `solving: ${Math.floor(done * 100)}%, about ${
          formatDuration(seconds / done - seconds)
        } left`
      ),
  });
}

/** Answers each line of stdin. Lines that arrive together are all checked first, and share work. */
function answerLines(solver: Solver, options: Given, context: Context): void {
  if (context.stdin.isTerminal()) context.note("type one position a line; Ctrl-D ends");
  const decoder = new TextDecoder();
  let line = 0;
  for (const block of lineBlocks(context.stdin)) {
    const asked: { line: number; written: WrittenPosition }[] = [];
    for (const raw of decoder.decode(block.subarray(0, -1)).split("\n")) {
      const text = raw.trim().replace(/^"(.*)"$/, "$1"); // a spreadsheet quotes 12,12,7
      line++;
      if (text !== "") asked.push({ line, written: atLine(line, () => parsePosition(text)) });
    }
    if (!options.count) solver.prepare(asked.map(({ written }) => written.position));
    for (const { line, written } of asked) {
      context.out.line(atLine(line, () => answer(written, solver, options, context, true)));
    }
    context.progress.clear();
    context.out.flush();
  }
}

/** Returns the output for a position. In a `batch`, its winning moves share one line. */
function answer(
  { position, notation }: WrittenPosition,
  solver: Solver,
  options: Given,
  { color }: Context,
  batch: boolean,
): string {
  if (options.count) {
    const losingPositions = solver.countLosing(position);
    return options.json ? JSON.stringify({ position, losingPositions }) : `${losingPositions}`;
  }
  if (options.show) checkDrawable(position);
  const solution = solver.solve(position);
  if (options.json) return JSON.stringify(solution);
  const board = (move?: Move): string =>
    options.show ? `\n${draw(position, move?.square, color)}` : "";
  if (solution.verdict === "LOSS") return `LOSS${board()}`;
  return (options.all ? solution.moves : solution.moves.slice(0, 1))
    .map((move) => `WIN: ${formatPosition(move.position, notation)}${board(move)}`)
    .join(batch && !options.show ? " " : "\n");
}
