/** Jawbreaker: play it in a terminal, script it, or solve it. */

import { main } from "./lib/cli/program.ts";
import { jawbreaker } from "./lib/jawbreaker/command.ts";

await main(jawbreaker);
