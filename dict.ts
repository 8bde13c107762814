import { main } from "./lib/cli/program.ts";
import { dict } from "./lib/dict/command.ts";

await main(dict);
