/** The manners that all the programs share: help, version, messages and exit codes. */

import manifest from "../../deno.json" with { type: "json" };
import { printable } from "../common/format.ts";
import { type Arguments, type Options, splitArguments } from "./arguments.ts";
import { describeFailure } from "./failure.ts";
import type { Io } from "./io.ts";
import { Output, writeAll } from "./output.ts";
import { Progress } from "./progress.ts";
import { systemIo } from "./stdio.ts";

/** The exit codes. */
export const EXIT = { success: 0, notFound: 1, badInput: 2 } as const;

/** What a running program works with. */
export interface Context extends Io {
  /** Buffered stdout, flushed when the program ends, whether or not it fails. */
  readonly out: Output;
  /** The status line, erased before each note and when the program ends. */
  readonly progress: Progress;
  /** Writes `message` on stderr as one printable line, after the program's name. */
  note(message: string): void;
}

/** A command-line program with the options `O`. */
export interface Program<O extends Options = Options> {
  readonly name: string;
  /** The text of `--help`, with examples. */
  readonly help: string;
  /** The options other than `--help` and `--version`. */
  readonly options: O;
  /** Does the work and returns an exit code. Bad usage or input throws an `InputError`. */
  run(given: Arguments<O>, context: Context): number | Promise<number>;
}

const STANDARD_OPTIONS = {
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
} as const;

/** Runs `program` with the command-line `args` on the streams of `io`; returns the exit code. */
export async function execute<O extends Options>(
  program: Program<O>,
  args: readonly string[],
  io: Io,
): Promise<number> {
  const out = new Output(io.stdout);
  const progress = new Progress(io);
  const note = (message: string): void => {
    progress.clear();
    try {
      writeAll(io.stderr, `${program.name}: ${printable(message)}\n`);
    } catch {
      // With stderr closed there is nowhere to report, and the exit code still tells.
    }
  };
  let code: number = EXIT.success;
  const failures: unknown[] = [];
  try {
    const given = await splitArguments(args, { ...program.options, ...STANDARD_OPTIONS });
    if (given.options.help) out.line(program.help.trim());
    else if (given.options.version) out.line(`${program.name} ${manifest.version}`);
    else code = await program.run(given as Arguments<O>, { ...io, out, progress, note });
  } catch (error) {
    failures.push(error);
  }
  try {
    progress.clear();
    out.flush();
  } catch (error) {
    failures.push(error);
  }
  // A reader that has seen enough is no failure, but neither does it hide one.
  const faults = failures.filter((error) => !(error instanceof Deno.errors.BrokenPipe));
  if (faults.length === 0) return code;
  note(describeFailure(faults[0]));
  return EXIT.badInput;
}

/** Runs `program` as this process, and exits with its code. */
export async function main<O extends Options>(program: Program<O>): Promise<never> {
  Deno.exit(await execute(program, Deno.args, systemIo()));
}
