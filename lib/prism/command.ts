/** The `prism` command. */

import type { Arguments } from "../cli/arguments.ts";
import { type Context, EXIT, type Program } from "../cli/program.ts";
import { countOf, quote } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { exportArray } from "./export.ts";
import { load } from "./load.ts";
import { formatRows, formatValue } from "./number_text.ts";
import { MAX_FAULTS } from "./read/line_scanner.ts";
import { type Loaded, PointReader } from "./read/reader.ts";
import { checkFit, OPTIONS, parseRequest, type Request } from "./request.ts";
import { summaryJson, summaryLines } from "./summary.ts";
import { showView } from "./view/view.ts";

const HELP = `
Usage: prism [OPTION...] < READINGS

Reads lines of coordinates and a value, such as "3 4 5 17.5", in any order and in one pass,
into a sparse array. A point that is never given is 0. With no option, prints a summary.

What to print:
  --json              the summary as one JSON object
  --at X,Y,Z          the value at a point (repeatable)
  --top N             the N largest values with their coordinates, largest first
  --slice AXIS=N      a heat map of one plane; a table of numbers when piped
  --project AXIS      the same, of the maximum along an axis
  --map               the same, of readings that have only one or two axes
  --export FORMAT     tns (a sorted list), csv, npy (dense, for NumPy) or vtk (for ParaView)

How to read:
  --box A:B,C:D,E:F   only the points in these ranges, both ends included
  --repeat RULE       for a second reading of a point: last (the default), first, sum, mean,
                      min, max or error
  --dimensions N      the number of coordinates (default: what the first readings have)
  --skip-bad          exit 0 even if bad lines were left out

The axes are x, y, z, w, x5, x6 and so on, or as a header row names them. Combine --slice and
--project until two are left. Exit codes: 0 success, 2 bad usage or bad lines.

Examples:
  prism < data/prism/reactor.txt
  prism --project z < data/prism/reactor.txt
  prism --box 0:9,0:9,5:5 --top 3 < data/prism/reactor.txt
  zcat flight.txt.gz | prism --repeat mean --export npy > flight.npy`;

/** Loads readings from stdin into a sparse array, and answers one query about it. */
export const prism: Program<typeof OPTIONS> = {
  name: "prism",
  help: HELP,
  options: OPTIONS,
  /** Loads stdin, answers what the `options` ask, and resolves to the exit code. */
  async run({ options, operands }: Arguments<typeof OPTIONS>, context: Context): Promise<number> {
    const request = parseRequest(options);
    checkStreams(request, operands, context);
    const reader = new PointReader(request.reading, (axes) => {
      checkFit(request, axes);
      return request.box;
    });
    await load(context.stdin, reader, context.progress);
    const loaded = reader.finish();
    const hasResult = reader.goodLines > 0 || loaded.problems.length === 0;
    // Said first, so that neither a closed pipe nor a refused export can hide it.
    reportProblems(loaded, hasResult, context);
    if (!hasResult) return EXIT.badInput;
    context.progress.clear();
    try {
      answer(request, loaded, context);
    } catch (error) {
      // A reader that has seen enough is no failure, but neither does it excuse bad lines.
      if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
    }
    return loaded.problems.length > 0 && !options["skip-bad"] ? EXIT.badInput : EXIT.success;
  },
};

/** Refuses, before anything is read, `operands` or streams that `request` cannot work with. */
function checkStreams({ query }: Request, operands: readonly string[], context: Context): void {
  if (operands.length > 0) {
    throw new InputError(
      `unexpected ${quote(operands[0])}; the readings come on stdin: prism < FILE`,
    );
  }
  if (context.stdin.isTerminal()) {
    throw new InputError("the readings come on stdin: prism < FILE, or a pipe; --help tells more");
  }
  if (query.kind === "export" && query.format === "npy" && context.stdout.isTerminal()) {
    throw new InputError("npy is binary; send it to a file: --export npy > FILE.npy");
  }
}

/** Notes the problems of `loaded`, and says so unless it `hasResult` in spite of them. */
function reportProblems(
  { problems, badLines }: Loaded,
  hasResult: boolean,
  { note }: Context,
): void {
  problems.forEach((problem) => note(problem));
  if (badLines === 0) return;
  const listed = badLines > MAX_FAULTS ? ` (the first ${MAX_FAULTS} are listed)` : "";
  const outcome = hasResult ? "" : ", and no good one found";
  note(`${countOf(badLines, "bad line")} left out${listed}${outcome}`);
}

/** Prints what `request` asks about `loaded`. An empty input may have no axes to check against. */
function answer({ query, box }: Request, loaded: Loaded, context: Context): void {
  const { array, axes } = loaded, { out } = context;
  switch (query.kind) {
    case "summary":
      return out.line(summaryLines(loaded, box).join("\n"));
    case "json":
      return out.line(summaryJson(loaded, box));
    case "at":
      return query.points.forEach((point) =>
        out.line(formatValue(array.readings && array.get(point)))
      );
    case "top":
      for (const rows of array.topRows(query.count)) {
        out.write(formatRows(rows, array.dimensions + 1, " "));
      }
      return;
    case "view":
      return showView(loaded, query.reductions, context);
    case "export":
      for (const chunk of exportArray(array, query.format, axes)) out.write(chunk);
  }
}
