/** What the options ask for, checked as far as that is possible before any input is read. */

import { atMostOne, oneOf, type Values, wholeNumber } from "../cli/arguments.ts";
import { quote } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { REPEATS } from "./array/repeat.ts";
import { REDUCTIONS, type Selection } from "./array/select.ts";
import { MAX_DIMENSIONS } from "./array/sparse_array.ts";
import { type Format, FORMATS } from "./export/format.ts";
import type { ReadOptions } from "./read/options.ts";

/** The options of the command. */
export const OPTIONS = {
  columns: { type: "string" },
  count: { type: "boolean" },
  cell: { type: "string" },
  dimensions: { type: "string" },
  decimal: { type: "string" },
  "skip-bad": { type: "boolean" },
  box: { type: "string" },
  repeat: { type: "string" },
  range: { type: "string" },
  slice: { type: "string", multiple: true },
  project: { type: "string", multiple: true },
  reduce: { type: "string" },
  json: { type: "boolean" },
  at: { type: "string", multiple: true },
  top: { type: "string" },
  bottom: { type: "string" },
  map: { type: "boolean" },
  export: { type: "string" },
  log: { type: "boolean" },
  crop: { type: "boolean" },
  watch: { type: "boolean" },
} as const;

/** The one thing to print. After a slice or projection, "auto" goes by the axes that are left. */
export type Query =
  | { readonly kind: "summary" | "json" | "map" | "auto" }
  | { readonly kind: "at"; readonly points: readonly number[][] }
  | { readonly kind: "top" | "bottom"; readonly count: number }
  | { readonly kind: "export"; readonly format: Format };

/** A checked command line: the steps of the pipeline, in order. */
export interface Request {
  readonly reading: ReadOptions;
  readonly selection: Selection;
  readonly query: Query;
  readonly log: boolean;
  readonly crop: boolean;
}

type Given = Values<typeof OPTIONS>;
/** Reads the text of a number that was given to an option. */
type NumberParser = (option: string, text: string) => number;

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Checks `options`. */
export function parseRequest(options: Given): Request {
  const coordinate = options.cell === undefined ? wholeCoordinate : finiteNumber;
  const query = parseQuery(options, coordinate), format = options.export;
  const isMap = query.kind === "map" || query.kind === "auto" || format === "svg";
  const needs = {
    log: [isMap, "a map or --export svg"],
    reduce: [isMap || options.project, "--project, a map or --export svg"],
    crop: [format === "npy" || format === "mtx", "--export npy or mtx"],
  } as const;
  for (const [name, [isMet, need]] of Object.entries(needs)) {
    if (name in options && !isMet) throw new InputError(`--${name} needs ${need}`);
  }
  atMostOne(options, ["watch", "export"]);
  return {
    reading: parseReading(options, coordinate),
    selection: parseSelection(options, coordinate),
    query,
    log: options.log ?? false,
    crop: options.crop ?? false,
  };
}

/** Returns how `options` have the input read. A `coordinate` is read by that parser. */
function parseReading(options: Given, coordinate: NumberParser): ReadOptions {
  const sizes = options.cell?.split(",").map((text) => finiteNumber("--cell", text));
  if (sizes?.some((size) => size <= 0)) {
    throw new InputError(`--cell takes sizes above 0, like 0.5, not ${quote(options.cell!)}`);
  }
  const ranges = options.box?.split(",").map((text) => parseRange("--box", text, coordinate));
  return {
    columns: ifGiven(options.columns, parseColumns),
    count: options.count,
    cell: sizes?.length === 1 ? sizes[0] : sizes,
    box: ranges && { low: ranges.map(([low]) => low), high: ranges.map(([, high]) => high) },
    repeat: ifGiven(options.repeat, (text) => oneOf("--repeat", text, REPEATS)),
    decimal: ifGiven(options.decimal, (text) => oneOf("--decimal", text, [".", ","] as const)),
    dimensions: ifGiven(
      options.dimensions,
      (text) => wholeNumber("--dimensions", text, 1, MAX_DIMENSIONS),
    ),
  };
}

/** Returns the part of the array that `options` select. A `coordinate` is read by that parser. */
function parseSelection(options: Given, coordinate: NumberParser): Selection {
  const slices = options.slice?.flatMap(splitList).map((text) => {
    const [, name, at] = /^(.*)=(.*)$/s.exec(text) ?? [];
    if (at !== undefined) return [unquote(name), coordinate("--slice", at)] as const;
    throw new InputError(`--slice takes an axis and a coordinate, like z=5, not ${quote(text)}`);
  });
  if (slices && new Map(slices).size < slices.length) {
    throw new InputError("an axis can be sliced or projected only once");
  }
  return {
    range: ifGiven(options.range, (text) => parseRange("--range", text, finiteNumber)),
    slice: slices && Object.fromEntries(slices),
    project: options.project?.flatMap(splitList).map(unquote),
    reduce: ifGiven(options.reduce, (text) => oneOf("--reduce", text, REDUCTIONS)),
  };
}

/** Returns what `options` ask to have printed. A `coordinate` is read by that parser. */
function parseQuery(options: Given, coordinate: NumberParser): Query {
  atMostOne(options, ["json", "at", "top", "bottom", "map", "export"]);
  if (options.at) {
    const points = options.at.map((at) => at.split(",").map((text) => coordinate("--at", text)));
    return { kind: "at", points };
  }
  for (const kind of ["top", "bottom"] as const) {
    const text = options[kind];
    if (text === undefined) continue;
    return { kind, count: wholeNumber(`--${kind}`, text, 1, Number.MAX_SAFE_INTEGER) };
  }
  if (options.export !== undefined) {
    return { kind: "export", format: oneOf("--export", options.export, FORMATS) };
  }
  if (options.json || options.map) return { kind: options.json ? "json" : "map" };
  return { kind: options.slice || options.project ? "auto" : "summary" };
}

/** Returns what `parse` makes of `text`, if it was given. */
function ifGiven<T>(text: string | undefined, parse: (text: string) => T): T | undefined {
  return text === undefined ? undefined : parse(text);
}

/** Reads `list`, such as `x,3,"2020"`. Digits are a column's number, unless they are quoted. */
function parseColumns(list: string): (string | number)[] {
  return splitList(list).map((text) => {
    if (text !== "") return /^\d+$/.test(text) ? Number(text) : unquote(text);
    throw new InputError(`--columns takes names or numbers, like x,y,4, not ${quote(list)}`);
  });
}

/** Splits `list` at the commas that are not inside quotes. */
function splitList(list: string): string[] {
  return list.split(/,(?=[^"]*(?:"[^"]*"[^"]*)*$)/).map((text) => text.trim());
}

/** Returns the name in `text`, without any quotes around it. */
function unquote(text: string): string {
  return text.trim().replace(/^"(.*)"$/s, "$1");
}

/** Reads `text` of `option`, such as `0:9`. One `number` is both ends; a missing end is open. */
function parseRange(option: string, text: string, number: NumberParser): [number, number] {
  const [from, to = from, ...extra] = text.split(":").map((end) => end.trim());
  if (text.trim() === "" || extra.length > 0) {
    throw new InputError(`a range of ${option} is like 0:9, 5 or 10:, not ${quote(text)}`);
  }
  const [low, high] = [from ? number(option, from) : -Infinity, to ? number(option, to) : Infinity];
  if (low <= high) return [low, high];
  throw new InputError(`the range ${quote(text)} of ${option} ends before it starts`);
}

/** Reads `text`, any finite number given to `option`. */
function finiteNumber(option: string, text: string): number {
  if (DECIMAL.test(text.trim()) && Number.isFinite(Number(text))) return Number(text);
  throw new InputError(`${option} takes numbers, not ${quote(text)}`);
}

/** Reads `text`, a coordinate given to `option` when there is no cell size. */
function wholeCoordinate(option: string, text: string): number {
  const number = finiteNumber(option, text);
  if (Number.isSafeInteger(number) && number >= 0) return number;
  throw new InputError(
    `a coordinate of ${option} must be a whole number from 0 to 2^53 - 1, not ${quote(text)}; ` +
      "--cell allows others",
  );
}
