import { main } from "./lib/cli/program.ts";
import { prism } from "./lib/prism/command.ts";

await main(prism);
