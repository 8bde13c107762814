/** The `dict` command line. */

import { type Arguments, atMostOne, type Values } from "../cli/arguments.ts";
import { type Context, EXIT, type Program } from "../cli/program.ts";
import { InputError } from "../common/input_error.ts";
import type { Form } from "./answer_writer.ts";
import { appendEntry } from "./append.ts";
import { answerArguments, answerStdin } from "./queries.ts";
import { type Data, load } from "./read/loader.ts";
import { parseSeparator } from "./read/separator.ts";
import { formatStatistics, statisticsOf } from "./statistics.ts";
import { Hasher } from "./table/hasher.ts";

const HELP = `
Usage: dict [OPTIONS] WORD... < DATA       look words up
       dict [OPTIONS] --file DATA WORD...  the same, from a file
       dict [OPTIONS] --file DATA < WORDS  look up each line; on a terminal, prompt for words
       dict --file DATA --add WORD DEFINITION
       dict [--stats] < DATA

DATA has one entry a line: word, tab, definition. A spreadsheet's export works too.

  -f, --file DATA       read the entries from a file (needs --allow-read)
  -e, --exists          print yes or no for each word
  -p, --prefix          print every entry whose word starts so, sorted
  -i, --ignore-case     match words whatever their case
      --json            print one JSON object a line
      --stats           print counts, memory, load and probe lengths
      --add             append an entry to the file (needs --allow-write too)
      --separator MARK  tab, comma, semicolon or another mark (default: told from the data)
      --encoding LABEL  the data's encoding, such as windows-1252 (default: UTF-8)
  -h, --help            print this text
      --version         print the version

Put -- before a word that starts with a hyphen.
Exit code: 0 if every word is found, 1 if one is missing, 2 for bad usage or input.

Examples:
  deno run dict.ts He < data/dict/elements.tsv
  deno run dict.ts --prefix --ignore-case h < data/dict/elements.tsv
  deno run --allow-read dict.ts --file data/dict/elements.tsv
  deno run --allow-read --allow-write dict.ts --file mine.tsv --add quark "a soft cheese"`;

const OPTIONS = {
  file: { type: "string", short: "f" },
  exists: { type: "boolean", short: "e" },
  prefix: { type: "boolean", short: "p" },
  "ignore-case": { type: "boolean", short: "i" },
  json: { type: "boolean" },
  stats: { type: "boolean" },
  add: { type: "boolean" },
  separator: { type: "string" },
  encoding: { type: "string" },
} as const;

type Given = Arguments<typeof OPTIONS>;

/** The dictionary program. */
export const dict: Program<typeof OPTIONS> = { name: "dict", help: HELP, options: OPTIONS, run };

/** Does what the `given` command line asks, and returns the exit code. */
function run(given: Given, context: Context): number {
  const { options, operands } = given;
  const data: Data = {
    path: options.file,
    separator: options.separator === undefined ? undefined : parseSeparator(options.separator),
    encoding: options.encoding,
    hasher: new Hasher(options["ignore-case"] ?? false),
  };
  if (options.add) return add(given, data, context);
  const hasWords = operands.length > 0 || data.path !== undefined;
  if (options.stats || !hasWords) return report(given, data, context);
  const query = {
    ...data,
    prefix: options.prefix ?? false,
    form: formOf(options, operands.length),
  };
  return operands.length > 0
    ? answerArguments(operands, query, context)
    : answerStdin(query, context);
}

/** Returns the form of the answers under `options`, when `wordCount` words are arguments. */
function formOf(options: Values<typeof OPTIONS>, wordCount: number): Form {
  if (options.exists) return options.json ? "json verdict" : "verdict";
  if (options.json) return "json";
  if (options.prefix) return "entries";
  return wordCount === 1 ? "definitions" : "pairs";
}

/** Runs `--add` on the file of `data`. */
function add({ options, operands }: Given, { path, separator }: Data, { note }: Context): number {
  atMostOne(options, ["add", "stats", "exists", "prefix", "json", "ignore-case", "encoding"]);
  if (path === undefined) throw new InputError("--add needs --file DATA");
  if (operands.length !== 2) {
    throw new InputError("--add takes a word and a definition; put quotes around one with spaces");
  }
  appendEntry({ path, separator, word: operands[0], definition: operands[1] }, note);
  return EXIT.success;
}

/** Runs `--stats` on `data`. */
function report({ options, operands }: Given, data: Data, context: Context): number {
  if (operands.length > 0) throw new InputError("--stats takes no words; give the data with <");
  for (const name of ["exists", "prefix"] as const) {
    atMostOne(options, ["stats", name]);
    if (options[name]) throw new InputError(`--${name} needs a word`);
  }
  const statistics = statisticsOf(load(data, context));
  const lines = options.json ? [JSON.stringify(statistics)] : formatStatistics(statistics);
  for (const line of lines) context.out.line(line);
  return EXIT.success;
}
