/** The entry point of `deno task bench`. */

import { resolve } from "node:path";
import { oneOf, wholeNumber } from "../../lib/cli/arguments.ts";
import { EXIT, main } from "../../lib/cli/program.ts";
import { InputError } from "../../lib/common/input_error.ts";
import { suites as chomp } from "./chomp.ts";
import { suites as chompQueries } from "./chomp_queries.ts";
import { suites as dict } from "./dict.ts";
import { suites as jawbreaker } from "./jawbreaker.ts";
import { formatTable, type Suite } from "./measure.ts";
import { suites as prism } from "./prism.ts";
import { suites as solver } from "./solver.ts";

const SUITES: readonly Suite[] = [
  ...chomp,
  ...chompQueries,
  ...jawbreaker,
  ...solver,
  ...dict,
  ...prism,
];
const PEERS = [...new Set(SUITES.flatMap((suite) => suite.peers ?? []))];

await main({
  name: "bench",
  help: `
Usage: deno task bench [SUITE...] [--peer NAME=PATH]... [--runs N] [--scratch FOLDER]

Prints the tables of docs/performance.md. Needs GNU time and an otherwise idle machine.

  SUITE             a suite, or the start of the names of several (default: all)
  --peer NAME=PATH  what to compare with: ${PEERS.join(", ")}
  --runs N          report the median of N runs (default 3)
  --scratch FOLDER  keep generated inputs there (default: a temporary folder)

Suites:
${SUITES.map((suite) => `  ${suite.name}`).join("\n")}

Example:
  deno task bench chomp-peer --peer chomp=/path/to/solver`,
  options: {
    peer: { type: "string", multiple: true },
    runs: { type: "string" },
    scratch: { type: "string" },
  } as const,
  async run({ options, operands }, { out }) {
    const unknown = operands.find((start) => !SUITES.some(({ name }) => name.startsWith(start)));
    if (unknown) throw new InputError(`no suite is named ${unknown}; --help lists them`);
    const peers = Object.fromEntries((options.peer ?? []).map(parsePeer));
    const runs = wholeNumber("--runs", options.runs ?? "3", 1, 1000);
    const scratch = resolve(options.scratch ?? Deno.makeTempDirSync());
    Deno.mkdirSync(scratch, { recursive: true });
    try {
      for (const suite of SUITES) {
        if (operands.length > 0 && !operands.some((start) => suite.name.startsWith(start))) {
          continue;
        }
        out.line(`${suite.name}\n\n${formatTable(await suite.run({ peers, runs, scratch }))}\n`);
        out.flush();
      }
    } finally {
      if (!options.scratch) Deno.removeSync(scratch, { recursive: true });
    }
    return EXIT.success;
  },
});

/** Splits `NAME=PATH` into a known peer's name and an absolute path. */
function parsePeer(text: string): [string, string] {
  const [name, ...path] = text.split("=");
  return [oneOf("the NAME in --peer NAME=PATH", name, PEERS), resolve(path.join("="))];
}
