import { chomp } from "./lib/chomp/command.ts";
import { main } from "./lib/cli/program.ts";

await main(chomp);
