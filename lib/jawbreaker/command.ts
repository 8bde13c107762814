/** The `jawbreaker` command. */

import type { Arguments } from "../cli/arguments.ts";
import { type Context, EXIT, type Program } from "../cli/program.ts";
import { InputError } from "../common/input_error.ts";
import { SystemTerminal } from "../terminal/terminal.ts";
import { play } from "./play/app.ts";
import type { Search } from "./play/coach.ts";
import { USER_FOLDER } from "./play/folder.ts";
import { Match } from "./play/match.ts";
import { Store } from "./play/store.ts";
import { playScript } from "./script.ts";
import { chooseSetup, SETUP_OPTIONS, startGame } from "./setup.ts";
import { SOLVE_HELP, SOLVE_OPTIONS } from "./solve_options.ts";
import { Team } from "./solver/team.ts";

const OPTIONS = { ...SETUP_OPTIONS, ...SOLVE_OPTIONS, resume: { type: "boolean" } } as const;

/** The most threads that a game keeps waiting for hints. */
const COACH_THREADS = 4;

const HELP = `
Usage: jawbreaker [ROWS COLUMNS] [OPTION...]

Remove sets of items of one colour; a large set scores far more than its parts.
In the game, ? lists the keys.

  ROWS COLUMNS  the size, up to 1000 a side (default 10 12)
  --rules NAME  jawbreaker (default), samegame, pocket-pc, shifter, continuous
                or megashift
  --colors N    2 to 9 (default 5)
  --seed N      deal the board with this number, 0 to 4294967295
  --board FILE  load a board: a line a row, a digit or letter an item, "." a gap
  --resume      continue the game that was left unfinished
${SOLVE_HELP}

When stdin is not a terminal it holds the moves, ROW COLUMN a line, counted from
1 at the top left. The board and the score are printed at the end.

Examples:
  deno task jawbreaker
  deno task jawbreaker 15 15 --rules samegame
  deno task jawbreaker --seed 7 < /dev/null
  deno task jawbreaker --board board.txt < moves.txt
  deno task jawbreaker --solve --seed 7 --rules samegame --time 10`;

/** The program that `jawbreaker.ts` runs. */
export const jawbreaker: Program<typeof OPTIONS> = {
  name: "jawbreaker",
  help: HELP,
  options: OPTIONS,
  /** Resumes, solves, scripts or plays the game that is `given`, and returns the exit code. */
  async run(given: Arguments<typeof OPTIONS>, context: Context): Promise<number> {
    if (given.options.resume) return resume(given, context);
    if (given.options.solve) {
      return (await import("./solve_command.ts")).printSolution(given, context);
    }
    const stray = Object.keys(given.options).find((name) => name in SOLVE_OPTIONS);
    if (stray) throw new InputError(`--${stray} is an option of the solver; add --solve`);
    const setup = chooseSetup(given);
    if (!context.stdin.isTerminal()) {
      playScript(startGame(setup), context);
      return EXIT.success;
    }
    if (!context.stdout.isTerminal()) {
      throw new InputError("the game needs a terminal; for text, add < MOVES or < /dev/null");
    }
    return sit(new Match(setup), new Store(USER_FOLDER), context);
  },
};

/** Continues the saved game, or deals a new one if that is unreadable. Returns the exit code. */
function resume(given: Arguments<typeof OPTIONS>, context: Context): number | Promise<number> {
  if (given.operands.length > 0 || Object.keys(given.options).length > 1) {
    throw new InputError("--resume takes everything from the saved game; give nothing else");
  }
  if (!context.stdin.isTerminal() || !context.stdout.isTerminal()) {
    throw new InputError("--resume needs a terminal; scripted play never uses the saved game");
  }
  const store = new Store(USER_FOLDER);
  const saved = store.resume();
  if (saved === "none") {
    context.note("there is no unfinished game to resume");
    return EXIT.notFound;
  }
  return sit(saved === "unreadable" ? new Match(chooseSetup(given)) : saved, store, context);
}

/** Plays `match` on the real terminal, saving to `store`. Resolves to the exit code. */
async function sit(match: Match, store: Store, context: Context): Promise<number> {
  const team = new Team(COACH_THREADS);
  const search: Search = async (board, rules, seconds, signal) =>
    (await team.solve(board, rules, { seconds }, { signal })).moves;
  try {
    // Deno erases the screen below the cursor as it starts a thread, so that has to come first.
    await team.ready();
    const terminal = new SystemTerminal(context);
    return await play(match, { terminal, store, search, note: context.note });
  } finally {
    team.close();
  }
}
