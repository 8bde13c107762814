/** The `prism` command. */

import type { Arguments } from "../cli/arguments.ts";
import { type Context, EXIT, type Program } from "../cli/program.ts";
import { interruptibly, type Interruption, SIGNAL_EXIT } from "../cli/signals.ts";
import { countOf, quote } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { answer, fit } from "./answer.ts";
import { load } from "./load.ts";
import { MAX_FAULTS } from "./read/line_scanner.ts";
import { type Loaded, PointReader } from "./read/reader.ts";
import { OPTIONS, parseRequest } from "./request.ts";

const HELP = `
Usage: prism [OPTION...] < READINGS

Reads lines of coordinates and a value, such as "3 4 5 17.5", in any order and in one pass,
into a sparse array. A point that is never given is 0. With no option, prints a summary.

What to print:
  --json              the summary as one JSON object
  --at X,Y,Z          the value at a point (repeatable)
  --top N, --bottom N the N largest or smallest values, with their coordinates
  --map               a heat map of one or two axes; a table of numbers when piped
  --export FORMAT     tns (a sorted list), csv, npy (dense, for NumPy), mtx (Matrix Market),
                      vtk (for ParaView) or svg (the heat map as a figure)
  --log               colour a map or figure on a logarithmic scale
  --crop              start npy or mtx at the low corner of the data
  --watch             redraw the answer on the terminal while reading

What to select, in this order:
  --box A:B,C:D,E:F   the readings in these ranges, both ends included
  --repeat RULE       for a second reading of a point: last (the default), first, sum, mean,
                      min, max or error
  --range LOW:HIGH    the points with these values; either end may be left out
  --slice AXIS=N      one plane; alone, it prints a map
  --project AXIS      the maximum along an axis; alone, it prints a map
  --reduce RULE       how --project and a shrunken map combine: sum, mean, min, max or count

How to read:
  --columns X,Y,V     only these columns, by name or by number from 1; the last is the value
  --count             every column is a coordinate, and each line adds 1 to its cell
  --cell SIZE[,...]   allow any coordinates, and take the mean in cells of this size
  --dimensions N      the number of coordinates (default: what the first readings have)
  --decimal MARK      . or , where 1.234 or 1,234 is ambiguous
  --skip-bad          exit 0 even if bad lines were left out

The axes are x, y, z, w, x5, x6 and so on, or as a header names them. Ctrl-C stops the reading
and answers for the lines so far. Exit codes: 0 success, 2 bad usage or bad lines, 130 or 143
interrupted.

Examples:
  prism < data/prism/reactor.txt
  prism --project z < data/prism/reactor.txt
  prism --slice z=5 --top 3 < data/prism/reactor.txt
  prism --columns east,north,temp --cell 0.5 --export svg < data/prism/survey.csv > survey.svg
  zcat flight.txt.gz | prism --repeat mean --export npy > flight.npy`;

/** Loads readings from stdin into a sparse array, and answers one query about it. */
export const prism: Program<typeof OPTIONS> = {
  name: "prism",
  help: HELP,
  options: OPTIONS,
  /** Loads stdin, answers what the options ask, and resolves to the exit code. */
  async run(given: Arguments<typeof OPTIONS>, context: Context): Promise<number> {
    const { options } = given, request = parseRequest(options);
    const reader = new PointReader(request.reading, (array) => fit(request, array));
    checkStreams(given, context);
    const watch = options.watch && new (await import("./watch.ts")).Watch(request, reader, context);
    const interruption = await interruptibly(["SIGINT", "SIGTERM"], async (signal) => {
      await load(context, reader, signal, watch).finally(() => watch?.erase());
      return signal.reason as Interruption | undefined;
    });
    const loaded = reader.finish(interruption !== undefined);
    const hasResult = loaded.goodLines > 0 || loaded.problems.length === 0;
    // Said first, so that neither a closed pipe nor a refused export can hide it.
    report(loaded, hasResult, context);
    if (interruption) {
      context.note(
        `interrupted: the answer is partial, for the first ${countOf(reader.lines, "line")}`,
      );
    }
    context.progress.clear();
    try {
      if (hasResult) await answer(request, loaded, context);
    } catch (error) {
      // A reader that has seen enough is no failure, but neither does it excuse bad lines.
      if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
    }
    if (interruption) return SIGNAL_EXIT[interruption];
    const isExcused = loaded.problems.length === 0 || (hasResult && options["skip-bad"]);
    return isExcused ? EXIT.success : EXIT.badInput;
  },
};

/** Refuses, before anything is read, operands or streams that the options cannot work with. */
function checkStreams({ options, operands }: Arguments<typeof OPTIONS>, context: Context): void {
  if (operands.length > 0) {
    throw new InputError(
      `unexpected ${quote(operands[0])}; the readings come on stdin: prism < FILE`,
    );
  }
  if (context.stdin.isTerminal()) {
    throw new InputError("the readings come on stdin: prism < FILE, or a pipe; --help tells more");
  }
  if (options.export === "npy" && context.stdout.isTerminal()) {
    throw new InputError("npy is binary; send it to a file: --export npy > FILE.npy");
  }
  if (options.watch && !context.stdout.isTerminal()) {
    throw new InputError("--watch draws on a terminal, and the output is not one");
  }
}

/** Tells the problems and notes of `loaded`, and says so unless it `hasResult` in spite of them. */
function report(
  { problems, notes, badLines }: Loaded,
  hasResult: boolean,
  { note }: Context,
): void {
  for (const message of [...problems, ...notes]) note(message);
  if (badLines === 0) return;
  const listed = badLines > MAX_FAULTS ? ` (the first ${MAX_FAULTS} are listed)` : "";
  const outcome = hasResult ? "" : ", and no good one found";
  note(`${countOf(badLines, "bad line")} left out${listed}${outcome}`);
}
