/** The board and the rules that a command line asks for. */

import { type Arguments, atMostOne, oneOf, wholeNumber } from "../cli/arguments.ts";
import { openFile, type Source } from "../cli/io.ts";
import { textLines } from "../cli/lines.ts";
import { quote } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { freshSeed } from "../common/random.ts";
import { type Board, type Deal, dealBoard, LIMITS } from "./board.ts";
import { parseBoard } from "./notation.ts";
import { RULES, type Rules, RULES_NAMES } from "./rules.ts";

/** The options that choose a setup. */
export const SETUP_OPTIONS = {
  rules: { type: "string" },
  seed: { type: "string" },
  colors: { type: "string" },
  board: { type: "string" },
} as const;

/** A seed that nobody chose is below this, so that it is easy to copy from the screen. */
const SHORT_SEEDS = 1_000_000;

/** What a game starts from. */
export interface Setup {
  readonly board: Board;
  readonly rules: Rules;
  /** The seed that dealt the board, unless it came from a file. */
  readonly seed?: number;
}

/** Returns the setup of `deal` under `rules`. A deal without a seed gets an unpredictable one. */
export function dealSetup(deal: Partial<Deal>, rules: Rules): Setup {
  const seed = deal.seed ?? freshSeed() % SHORT_SEEDS;
  return { board: dealBoard({ ...deal, seed }), rules, seed };
}

/** Returns the setup that the arguments ask for, or throws an `InputError`. `open` opens a file. */
export function chooseSetup(
  { options, operands }: Arguments<typeof SETUP_OPTIONS>,
  open: (path: string) => Source = openFile,
): Setup {
  const rules = RULES[oneOf("--rules", options.rules ?? RULES_NAMES[0], RULES_NAMES)];
  if (options.board !== undefined) {
    atMostOne(options, ["board", "seed"]);
    atMostOne(options, ["board", "colors"]);
    if (operands.length > 0) throw new InputError("--board sets the size; leave out ROWS COLUMNS");
    return { board: readBoard(options.board, open(options.board)), rules };
  }
  if (operands.length !== 0 && operands.length !== 2) {
    const found = quote(operands.join(" "));
    throw new InputError(`a size is two numbers, ROWS COLUMNS, as in 10 12, not ${found}`);
  }
  return dealSetup({
    rows: numberFor("rows", "ROWS", operands[0]),
    columns: numberFor("columns", "COLUMNS", operands[1]),
    colors: numberFor("colors", "--colors", options.colors),
    seed: numberFor("seed", "--seed", options.seed),
  }, rules);
}

/** Reads `text`, if it is given, as the `part` of a deal that the user knows by `label`. */
function numberFor(part: keyof Deal, label: string, text?: string): number | undefined {
  const [least, most] = LIMITS[part];
  return text === undefined ? undefined : wholeNumber(label, text, least, most);
}

/** Reads the board in `file`, naming its `path` in any `InputError`. */
function readBoard(path: string, file: Source): Board {
  try {
    return parseBoard(linesOf(file));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}

/** Yields the text of each line of `file`. */
function* linesOf(file: Source): Generator<string, void> {
  for (const { text } of textLines(file)) yield text;
}
