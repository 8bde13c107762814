/** The `chomp` command. */

import { type Arguments, atMostOne, byteSize, type Values, wholeNumber } from "../cli/arguments.ts";
import { textBlocks } from "../cli/lines.ts";
import { type Context, EXIT, type Program } from "../cli/program.ts";
import { formatBytes, formatDuration, quote } from "../common/format.ts";
import { atLine, InputError } from "../common/input_error.ts";
import { checkDrawable, draw } from "./drawing.ts";
import { formatPosition, parsePosition, type WrittenPosition } from "./notation.ts";
import type { Position } from "./position.ts";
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

const MAX_THREADS = 256;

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
  else context.out.line(answers([read(operands[0], options)], solver, options, context, "\n")());
  return EXIT.success;
}

/** Returns a solver within the limits in `options`, which shows its progress on a terminal. */
function createSolver(options: Given, { progress, out }: Context): Solver {
  const { "max-memory": memory, threads } = options;
  return new Solver({
    maxMemory: memory === undefined ? undefined : byteSize("--max-memory", memory),
    threads: threads === undefined
      ? navigator.hardwareConcurrency
      : wholeNumber("--threads", threads, 1, MAX_THREADS),
    onProgress(done, seconds): void {
      out.flush(); // so that Ctrl-C loses no earlier answer
      const left = done > 0 ? `, about ${formatDuration(seconds / done - seconds)} left` : "";
      progress.update(() => `solving: ${Math.floor(done * 100)}%${left}`);
    },
  });
}

/** Reads the position in `text`, and refuses it if `options` cannot be honoured for it. */
function read(text: string, options: Given): WrittenPosition {
  const written = parsePosition(text);
  if (options.show) checkDrawable(written.position);
  return written;
}

/** Answers each line of stdin. Lines that arrive together are all checked first, and share work. */
function answerLines(solver: Solver, options: Given, context: Context): void {
  if (context.stdin.isTerminal()) context.note("type one position a line; Ctrl-D ends");
  for (const block of textBlocks(context.stdin)) {
    const lines = block.filter(({ text }) => text.trim() !== "");
    const asked = lines.map(({ text, number }) =>
      atLine(number, () => read(unquote(text), options))
    );
    const next = answers(asked, solver, options, context, options.show ? "\n" : " ");
    for (const { number } of lines) {
      const answer = atLine(number, next);
      context.progress.clear();
      context.out.line(answer);
    }
    context.out.flush();
  }
}

/** Trims a `line`, and drops the quotes that a spreadsheet puts around `12,12,7`. */
function unquote(line: string): string {
  const text = line.trim();
  return text.length > 2 && text[0] === '"' && text.at(-1) === '"' ? text.slice(1, -1) : text;
}

/**
 * Returns a function that works out the output for the next of the positions `asked`. Several
 * winning moves have `separator` between them.
 */
function answers(
  asked: readonly WrittenPosition[],
  solver: Solver,
  options: Given,
  { color }: Context,
  separator: string,
): () => string {
  const solutions = solver.solveAll(asked.map(({ position }) => position));
  const board = (position: Position, move?: Move): string =>
    options.show ? `\n${draw(position, move?.square, color)}` : "";
  let index = 0;
  return (): string => {
    const { position, notation } = asked[index++];
    if (options.count) {
      const losingPositions = solver.countLosing(position);
      return options.json ? JSON.stringify({ position, losingPositions }) : `${losingPositions}`;
    }
    const solution = solutions.next().value!;
    if (options.json) return JSON.stringify(solution);
    if (solution.verdict === "LOSS") return `LOSS${board(position)}`;
    const win = (move: Move): string =>
      `WIN: ${formatPosition(move.position, notation)}${board(position, move)}`;
    return options.all ? solution.moves.map(win).join(separator) : win(solution.moves[0]);
  };
}
