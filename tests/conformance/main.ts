/** The entry point of `deno task conformance`. */

import { join } from "node:path";
import { wholeNumber } from "../../lib/cli/arguments.ts";
import { systemIo } from "../../lib/cli/stdio.ts";
import { execute, EXIT, type Program } from "../../lib/cli/program.ts";
import { quote } from "../../lib/common/format.ts";
import { InputError } from "../../lib/common/input_error.ts";
import { interruptibly, SIGNAL_EXIT } from "../../lib/cli/signals.ts";
import { type Case, CASES, casesMatching, isGame, passes, type Result } from "./cases.ts";
import { describeTest, summarize, type Verdict } from "./report.ts";
import { runSubject } from "./subject.ts";

const SOME_FAILED = 1;
const OPTIONS = { only: { type: "string" }, timeout: { type: "string" } } as const;

const conformance: Program<typeof OPTIONS> = {
  name: "conformance",
  help: `
Usage: deno task conformance [--only TEXT] [--timeout SECONDS] COMMAND...

Runs the tests of data/jawbreaker/test_list.txt against any program that speaks
Jawbreaker's scripted protocol. Exits 0 if all pass, and 1 if not.

  --only TEXT        just the tests with TEXT in their name or their rules' name
  --timeout SECONDS  how long one test may take (default 3)

Examples:
  deno task conformance deno run --allow-read jawbreaker.ts
  deno task conformance --only samegame python3 mine.py`,
  options: OPTIONS,
  async run({ options: { only = "", timeout = "3" }, operands }, { out }) {
    if (operands.length === 0) throw new InputError("name the program to test; --help shows how");
    const seconds = wholeNumber("--timeout", timeout, 1, 3600);
    const tests = casesMatching(only);
    if (tests.length === 0) {
      throw new InputError(`no test or rule set has ${quote(only)} in its name`);
    }
    const scratch = Deno.makeTempDirSync();
    try {
      return await interruptibly(["SIGINT", "SIGTERM"], async (signal) => {
        const run = (test: Case): Promise<Result> =>
          runSubject([...operands, ...argumentsOf(test, scratch)], test.moves, seconds, signal);
        const failures: string[] = [];
        let plays: boolean | undefined;
        for (const test of tests) {
          const result = await run(test);
          let verdict: Verdict = passes(test, result) ? "passed" : "failed";
          // Any broken command refuses everything, so a refusal counts only from one that plays.
          if (verdict === "passed" && isGame(test)) plays = true;
          if (verdict === "passed" && !(plays ??= await canPlay(run, signal))) verdict = "unearned";
          if (signal.aborted) return SIGNAL_EXIT.SIGINT;
          if (verdict !== "passed") failures.push(test.name);
          out.line(`${describeTest(test, result, verdict)}\n`);
          out.flush();
        }
        out.line(summarize(tests.length, failures));
        return failures.length === 0 ? EXIT.success : SOME_FAILED;
      });
    } finally {
      Deno.removeSync(scratch, { recursive: true });
    }
  },
};

/** Tells whether the program that `run` starts gets any game right, before `signal` aborts. */
async function canPlay(
  run: (test: Case) => Promise<Result>,
  signal: AbortSignal,
): Promise<boolean> {
  for (const test of CASES.filter(isGame)) {
    if (!signal.aborted && passes(test, await run(test))) return true;
  }
  return false;
}

/** Returns the arguments for a test, having written its board, if any, in the folder `scratch`. */
function argumentsOf({ args, board }: Case, scratch: string): readonly string[] {
  if (board === undefined) return args;
  const path = join(scratch, "board.txt");
  Deno.writeTextFileSync(path, board);
  return [...args, "--board", path];
}

/** Returns `args` with `--` before the command, so that the command keeps its own options. */
function protectCommand(args: readonly string[]): string[] {
  let start = 0;
  while (args[start]?.startsWith("-") && args[start] !== "--") {
    start += args[start].slice("--".length) in OPTIONS ? 2 : 1;
  }
  return args[start] === "--" ? [...args] : args.toSpliced(start, 0, "--");
}

Deno.exit(await execute(conformance, protectCommand(Deno.args), systemIo()));
