/** A Jawbreaker with a deliberate fault: `deno run -R faulty.ts --fault NAME`, as in `FAULTS`. */

import { oneOf } from "../../lib/cli/arguments.ts";
import type { Source } from "../../lib/cli/io.ts";
import { EXIT, main, type Program } from "../../lib/cli/program.ts";
import { playScript } from "../../lib/jawbreaker/script.ts";
import { chooseSetup, SETUP_OPTIONS } from "../../lib/jawbreaker/setup.ts";
import { FAULTS, ReferenceGame } from "../jawbreaker/reference.ts";

const OPTIONS = { ...SETUP_OPTIONS, fault: { type: "string" } } as const;

/** Returns the program, which is correct without `--fault`. `open` stands in for opening a file. */
export function faultyProgram(open?: (path: string) => Source): Program<typeof OPTIONS> {
  return {
    name: "faulty",
    help: `Scripted play, with --fault one of: ${FAULTS.join(", ")}`,
    options: OPTIONS,
    run(given, context) {
      const fault = given.options.fault && oneOf("--fault", given.options.fault, FAULTS);
      const { board, rules, seed } = chooseSetup(given, open);
      playScript(new ReferenceGame(board, rules.name, seed, fault), context);
      return EXIT.success;
    },
  };
}

if (import.meta.main) await main(faultyProgram());
