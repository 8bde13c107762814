/** What a game starts from, and choosing that on the command line. */

import { type Arguments, atMostOne, oneOf, wholeNumber } from "../cli/arguments.ts";
import { openFile, type Source } from "../cli/io.ts";
import { textLines } from "../cli/text.ts";
import { quote } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { freshSeed } from "../common/random.ts";
import { type Board, type Deal, dealBoard, LIMITS } from "./board.ts";
import { dealClearable } from "./clearable.ts";
import { Game } from "./game.ts";
import { parseBoard, parseBoards } from "./notation.ts";
import { RULES, type Rules, RULES_NAMES } from "./rules.ts";

/** The options that choose a setup. */
export const SETUP_OPTIONS = {
  rules: { type: "string" },
  seed: { type: "string" },
  colors: { type: "string" },
  clearable: { type: "boolean" },
  board: { type: "string" },
} as const;

type Given = Arguments<typeof SETUP_OPTIONS>;

/** A seed that nobody chose is below this, so that it is easy to copy from the screen. */
const SHORT_SEEDS = 1_000_000;

/** What a game starts from. */
export interface Setup {
  readonly board: Board;
  readonly rules: Rules;
  /** The seed of any new columns, and of the board unless that came from a file. */
  readonly seed: number;
  readonly origin: "random" | "clearable" | "file";
}

/** Starts a game from `setup`. */
export function startGame({ board, rules, seed }: Setup): Game {
  return new Game(board, rules, seed);
}

/** Returns the setup of `deal` under `rules`. A deal without a seed gets an unpredictable one. */
export function dealSetup(deal: Partial<Deal>, rules: Rules, isClearable = false): Setup {
  const seed = deal.seed ?? freshSeed() % SHORT_SEEDS;
  return isClearable
    ? { board: dealClearable({ ...deal, seed }, rules).board, rules, seed, origin: "clearable" }
    : { board: dealBoard({ ...deal, seed }), rules, seed, origin: "random" };
}

/** Returns the setup that is `given`, or throws an `InputError`. `open` opens a file. */
export function chooseSetup(given: Given, open: (path: string) => Source = openFile): Setup {
  return choose(given, (path) => [readText(path, open(path), parseBoard)])[0];
}

/** As `chooseSetup`, but `--board` may hold several boards, or be `-` for `stdin`. */
export function chooseSetups(given: Given, stdin: Source): Setup[] {
  return choose(
    given,
    (path) =>
      path === "-"
        ? readText("stdin", stdin, parseBoards)
        : readText(path, openFile(path), parseBoards),
  );
}

/** Returns what `parse` makes of the lines of `file`, naming its `path` in any `InputError`. */
export function readText<T>(path: string, file: Source, parse: (lines: Iterable<string>) => T): T {
  try {
    return parse(textLines(file).map(({ text }) => text));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}

/** Returns the setups that the arguments ask for, with `load` to read the boards in a file. */
function choose({ options, operands }: Given, load: (path: string) => Board[]): Setup[] {
  const rules = RULES[oneOf("--rules", options.rules ?? RULES_NAMES[0], RULES_NAMES)];
  const seed = numberFor("seed", "--seed", options.seed);
  if (options.board !== undefined) {
    if (!rules.refill) atMostOne(options, ["board", "seed"]);
    atMostOne(options, ["board", "colors", "clearable"]);
    if (operands.length > 0) throw new InputError("--board sets the size; leave out ROWS COLUMNS");
    return load(options.board).map((board) => ({ board, rules, seed: seed ?? 0, origin: "file" }));
  }
  const size = operands.length === 1 ? operands[0].split(/(?<=\d)[xX×](?=\d)/) : operands;
  if (size.length !== 0 && size.length !== 2) {
    const found = quote(operands.join(" "));
    throw new InputError(`a size is two numbers, ROWS COLUMNS, as in 10 12 or 10x12, not ${found}`);
  }
  const rows = numberFor("rows", "ROWS", size[0]);
  const columns = numberFor("columns", "COLUMNS", size[1]);
  const colors = numberFor("colors", "--colors", options.colors);
  return [dealSetup({ rows, columns, colors, seed }, rules, options.clearable)];
}

/** Reads `text`, if it is given, as the `part` of a deal that the user knows by `label`. */
function numberFor(part: keyof Deal, label: string, text?: string): number | undefined {
  const [least, most] = LIMITS[part];
  return text === undefined ? undefined : wholeNumber(label, text, least, most);
}
