/** The `jawbreaker` command. The solver, the store and the screen are loaded only when needed. */

import { type Arguments, atMostOne } from "../cli/arguments.ts";
import { type Context, EXIT, type Program } from "../cli/program.ts";
import { InputError } from "../common/input_error.ts";
import { Match } from "./match.ts";
import { playScript, readScript } from "./script.ts";
import { chooseSetup, SETUP_OPTIONS, startGame } from "./setup.ts";
import { SOLVE_HELP, SOLVE_OPTIONS } from "./solve_options.ts";

const OPTIONS = {
  ...SETUP_OPTIONS,
  ...SOLVE_OPTIONS,
  resume: { type: "boolean" },
  replay: { type: "string" },
  scores: { type: "boolean" },
} as const;

type Given = Arguments<typeof OPTIONS>;

const HELP = `
Usage: jawbreaker [ROWS COLUMNS] [OPTION...]

Remove sets of items of one colour; a large set scores far more than its parts.
In the game, ? lists the keys and m opens a menu.

  ROWS COLUMNS  the size, also as ROWSxCOLUMNS, up to 1000 (default 10 12)
  --rules NAME  jawbreaker (default), samegame, pocket-pc, shifter, continuous
                or megashift
  --colors N    2 to 9 (default 5)
  --seed N      deal the board and any new columns with N, 0 to 4294967295
  --clearable   deal a board that can be emptied
  --board FILE  load a board: a line a row, a digit or letter an item, "." a gap
  --resume      continue the game that was left unfinished
  --replay FILE step through a script of moves, watch it or take over
  --scores      print the score table
${SOLVE_HELP}

When stdin is not a terminal it holds the moves, ROW COLUMN a line, counted from
1 at the top left. The board and the score are printed at the end.

Examples:
  deno task jawbreaker
  deno task jawbreaker 15 15 --rules samegame
  deno task jawbreaker --seed 7 < /dev/null
  deno task jawbreaker --board board.txt < moves.txt
  deno task jawbreaker --solve --seed 7 --rules samegame --time 10
  deno task jawbreaker --seed 7 --replay moves.txt`;

/** The program that `jawbreaker.ts` runs. */
export const jawbreaker: Program<typeof OPTIONS> = {
  name: "jawbreaker",
  help: HELP,
  options: OPTIONS,
  /** Does what is `given`, and resolves to the exit code. */
  async run(given: Given, context: Context): Promise<number> {
    const { options } = given;
    checkOptions(given, context);
    if (options.solve) return (await import("./solve_command.ts")).printSolution(given, context);
    if (options.scores) return (await import("./scores_command.ts")).printScores(context);
    if (options.resume) return (await import("./play/launch.ts")).resume(context);
    const setup = chooseSetup(given);
    if (!context.stdin.isTerminal()) {
      playScript(startGame(setup), context);
      return EXIT.success;
    }
    if (!context.stdout.isTerminal()) {
      throw new InputError("the game needs a terminal; for text, add < MOVES or < /dev/null");
    }
    const match = options.replay === undefined
      ? new Match(setup)
      : Match.replay(setup, readScript(options.replay, setup));
    return (await import("./play/launch.ts")).launch(match, context);
  },
};

/** Throws an `InputError` if the options contradict each other, or need a missing terminal. */
function checkOptions({ options, operands }: Given, { stdin, stdout }: Context): void {
  const names = Object.keys(options);
  const alone = names.find((name) => name === "resume" || name === "scores");
  if (alone && names.length + operands.length > 1) {
    throw new InputError(`--${alone} takes everything from what is saved; give nothing else`);
  }
  const stray = options.solve ? undefined : names.find((name) => name in SOLVE_OPTIONS);
  if (stray) throw new InputError(`--${stray} is an option of the solver; add --solve`);
  atMostOne(options, ["solve", "replay"]);
  if (options.replay !== undefined && (options.board ?? options.seed) === undefined) {
    throw new InputError("--replay needs the board of its moves: give --board FILE or --seed N");
  }
  const onScreen = names.find((name) => name === "resume" || name === "replay");
  if (onScreen && !(stdin.isTerminal() && stdout.isTerminal())) {
    throw new InputError(
      `--${onScreen} needs a terminal, with neither input nor output redirected`,
    );
  }
}
