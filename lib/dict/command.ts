/** The `dict` command line. */

import { type Arguments, atMostOne, type Values } from "../cli/arguments.ts";
import { type Context, EXIT, type Program } from "../cli/program.ts";
import { InputError } from "../common/input_error.ts";
import type { Match } from "./entry_table.ts";
import type { Settings } from "./files/database.ts";
import { Catalog } from "./files/catalog.ts";
import { TextDatabase } from "./files/text_database.ts";
import type { Form } from "./output/line_writer.ts";
import { Answerer } from "./queries.ts";
import { parseSeparator } from "./text/format.ts";

const HELP = `
Usage: dict [OPTIONS] WORD... < DATA       look words up
       dict [OPTIONS] --file DATA WORD...  the same, from a file
       dict [OPTIONS] WORD...              the same, in the installed dictionaries
       dict [OPTIONS] --file DATA < WORDS  look up each line; on a terminal, prompt for words
       dict --file DATA --add WORD DEFINITION
       dict [--stats] < DATA

DATA has one entry a line: word, tab, definition. Exports of spreadsheets, Anki and PyGlossary
work too. A file may also be gzipped (.gz), StarDict (.ifo), dictd (.index), or a folder of them.

  -f, --file DATA       read the entries from a file; may be repeated (needs --allow-read)
  -e, --exists          print yes or no for each word
  -p, --prefix          print every entry whose word starts so, sorted
      --glob            print every entry whose word fits the pattern, with * ? and [a-z]
      --search          print every entry whose definition holds the text
  -i, --ignore-case     match words whatever their case
      --ignore-accents  match words whatever their accents and invisible characters
      --pretty          lay definitions out, and read escapes and markup even if undeclared
      --json            print one JSON object a line
      --list            print the dictionaries and their sizes
      --stats           print counts, memory, load and probe lengths
      --add             append an entry to the file (needs --allow-write too)
      --index           store an index beside the file, for later look-ups (the same)
      --separator MARK  tab, comma, semicolon or another mark (default: told from the data)
      --encoding LABEL  the data's encoding, such as utf-16le or windows-1252 (default: UTF-8)
      --skip-bad        read on past bad lines, and count them
  -h, --help            print this text
      --version         print the version

Put -- before a word that starts with a hyphen.
Exit code: 0 if every word is found, 1 if one is missing, 2 for bad usage or input.

Examples:
  deno run dict.ts He < data/dict/elements.tsv
  deno run dict.ts --prefix --ignore-case h < data/dict/elements.tsv
  deno run --allow-read dict.ts --file data/dict/elements.tsv
  deno run --allow-read dict.ts --glob 'zy*olog?'
  deno run --allow-read --allow-write dict.ts --file mine.tsv --add quark "a soft cheese"`;

const OPTIONS = {
  file: { type: "string", short: "f", multiple: true },
  exists: { type: "boolean", short: "e" },
  prefix: { type: "boolean", short: "p" },
  glob: { type: "boolean" },
  search: { type: "boolean" },
  "ignore-case": { type: "boolean", short: "i" },
  "ignore-accents": { type: "boolean" },
  pretty: { type: "boolean" },
  json: { type: "boolean" },
  list: { type: "boolean" },
  stats: { type: "boolean" },
  add: { type: "boolean" },
  index: { type: "boolean" },
  separator: { type: "string" },
  encoding: { type: "string" },
  "skip-bad": { type: "boolean" },
} as const;
const MATCHES = ["prefix", "glob", "search"] as const;
/** The options that do something other than answer words. */
const TASKS = ["add", "index", "stats", "list"] as const;

type Given = Arguments<typeof OPTIONS>;

/** The dictionary program. */
export const dict: Program<typeof OPTIONS> = { name: "dict", help: HELP, options: OPTIONS, run };

/** Does what the `given` command line asks, and returns the exit code. */
async function run(given: Given, context: Context): Promise<number> {
  const { options, operands } = given, files = options.file ?? [];
  checkUsage(given);
  const settings: Settings = {
    separator: options.separator === undefined ? undefined : parseSeparator(options.separator),
    encoding: options.encoding,
    skipBad: options["skip-bad"],
    folding: { ignoreCase: options["ignore-case"], ignoreAccents: options["ignore-accents"] },
    isReused: operands.length === 0,
  };
  if (options.add) return await add(given, settings, context);
  const isTyped = context.stdin.isTerminal();
  const catalog = new Catalog(files.length === 0 && (isTyped || !!options.list), context);
  const isQuery = !TASKS.some((task) => options[task]) &&
    (operands.length > 0 || files.length > 0 || isTyped);
  const needless = (["exists", ...MATCHES] as const).find((name) => options[name]);
  if (!isQuery && needless) throw new InputError(`--${needless} needs a word`);
  try {
    await catalog.open(files, settings, isQuery && matchOf(options) === "exact");
    let foundAll = true;
    if (isQuery) foundAll = await answer(given, catalog, context);
    else if (options.index) await index(catalog);
    else (await import("./output/reports.ts")).report(catalog, options, context);
    return catalog.hasFailed ? EXIT.badInput : foundAll ? EXIT.success : EXIT.notFound;
  } finally {
    catalog.close();
  }
}

/** Throws an `InputError` if the given options do not go together, or with the operands. */
function checkUsage({ options, operands }: Given): void {
  atMostOne(options, [...TASKS, ...MATCHES]);
  atMostOne(options, [...TASKS, "exists", "pretty"]);
  atMostOne(options, ["add", "index", "json", "pretty"]);
  for (const name of ["ignore-case", "ignore-accents", "encoding"] as const) {
    atMostOne(options, ["add", name]);
  }
  const task = TASKS.find((name) => options[name]);
  if (task && task !== "add" && operands.length > 0) {
    throw new InputError(`--${task} takes no words; give the data with < or --file`);
  }
  if ((options.add || options.index) && !options.file) {
    throw new InputError(`--${task} needs --file DATA`);
  }
}

/** Answers the given words, or else those on stdin, from `catalog`; tells if all were found. */
async function answer(
  { options, operands }: Given,
  catalog: Catalog,
  context: Context,
): Promise<boolean> {
  const namesSources = catalog.areInstalled || catalog.all.length > 1;
  const layout = options.pretty || context.stdout.isTerminal()
    ? new (await import("./output/layout.ts")).Layout(context, !!options.pretty, namesSources)
    : undefined;
  const answerer = new Answerer(catalog, matchOf(options), {
    form: formOf(options, operands.length),
    layout,
    hasJsonSource: namesSources,
    hasSourceColumn: catalog.areInstalled,
  }, context);
  if (operands.length > 0) answerer.answerWords(operands);
  else if (!context.stdin.isTerminal()) answerer.answerBatch();
  else await (await import("./prompt.ts")).converse(catalog, answerer, context);
  return answerer.foundAll;
}

/** Returns what the words are held against under `options`. */
function matchOf(options: Values<typeof OPTIONS>): Match {
  return MATCHES.find((name) => options[name]) ?? "exact";
}

/** Returns the form of the answers under `options`, when `wordCount` words are arguments. */
function formOf(options: Values<typeof OPTIONS>, wordCount: number): Form {
  if (options.exists) return options.json ? "json verdict" : "verdict";
  if (options.json) return "json";
  if (matchOf(options) !== "exact") return "entries";
  return wordCount === 1 ? "definitions" : "pairs";
}

/** Runs `--add` under `settings`, and returns the exit code. */
async function add(
  { options, operands }: Given,
  settings: Settings,
  { note }: Context,
): Promise<number> {
  if (options.file!.length > 1) throw new InputError("--add takes one --file");
  if (operands.length !== 2) {
    throw new InputError("--add takes a word and a definition; put quotes around one with spaces");
  }
  const { appendEntry } = await import("./files/append.ts");
  appendEntry(options.file![0], operands[0], operands[1], { ...settings, note });
  return EXIT.success;
}

/** Runs `--index` on each of `catalog`. */
async function index(catalog: Catalog): Promise<void> {
  for (const database of catalog.all) {
    if (database instanceof TextDatabase) await database.storeIndex();
    else catalog.fail(`${database.path} has an index of its own; --index is for text files`);
  }
}
