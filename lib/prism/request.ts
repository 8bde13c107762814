/** What the options ask for: checked before any input is read, then fitted to its axes. */

import { atMostOne, oneOf, type Values, wholeNumber } from "../cli/arguments.ts";
import { countOf, quote } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import type { Box } from "./array/box.ts";
import { REPEATS } from "./array/record.ts";
import { MAX_DIMENSIONS } from "./array/sparse_array.ts";
import { type Format, FORMATS } from "./export.ts";
import { axisNames } from "./read/headers.ts";
import type { ReadOptions } from "./read/reader.ts";

/** The options of the command. */
export const OPTIONS = {
  json: { type: "boolean" },
  at: { type: "string", multiple: true },
  top: { type: "string" },
  slice: { type: "string", multiple: true },
  project: { type: "string", multiple: true },
  map: { type: "boolean" },
  export: { type: "string" },
  box: { type: "string" },
  repeat: { type: "string" },
  dimensions: { type: "string" },
  "skip-bad": { type: "boolean" },
} as const;

/** An axis that a view leaves out: cut `at` one coordinate, or else reduced to its maximum. */
export interface Reduction {
  readonly name: string;
  readonly at?: number;
}

/** The one thing to print. */
export type Query =
  | { readonly kind: "summary" | "json" }
  | { readonly kind: "at"; readonly points: readonly number[][] }
  | { readonly kind: "top"; readonly count: number }
  | { readonly kind: "view"; readonly reductions: readonly Reduction[] }
  | { readonly kind: "export"; readonly format: Format };

/** A checked command line. */
export interface Request {
  readonly query: Query;
  readonly box: Box | undefined;
  readonly reading: ReadOptions;
}

/** A view fitted to an input: the one or two axes shown, and what becomes of the others. */
export interface View {
  readonly shown: readonly number[];
  readonly reductions: readonly (Reduction & { readonly axis: number })[];
}

const LARGEST = Number.MAX_SAFE_INTEGER;

/** Checks `options` as far as that is possible without the input. */
export function parseRequest(options: Values<typeof OPTIONS>): Request {
  const { box, repeat = "last", dimensions } = options;
  return {
    query: parseQuery(options),
    box: box === undefined ? undefined : parseBox(box),
    reading: {
      repeat: oneOf("--repeat", repeat, REPEATS),
      dimensions: dimensions === undefined
        ? undefined
        : wholeNumber("--dimensions", dimensions, 1, MAX_DIMENSIONS),
    },
  };
}

/** Throws an `InputError` unless `request` suits an input with `axes`. */
export function checkFit({ query, box }: Request, axes: readonly string[]): void {
  /** Refuses an `option` that gives `count` of its `parts` instead of one for each axis. */
  const checkCount = (option: string, count: number, part: string): void => {
    if (count === axes.length) return;
    const dimensions = countOf(axes.length, "dimension");
    throw new InputError(
      `${option} has ${countOf(count, part)}, but the readings have ${dimensions}`,
    );
  };
  if (box) checkCount("--box", box.low.length, "range");
  if (query.kind === "view") fitView(query.reductions, axes);
  if (query.kind !== "at") return;
  for (const point of query.points) checkCount(`--at ${point}`, point.length, "coordinate");
}

/** Returns the view that `reductions` leave of `axes`, or refuses them. */
export function fitView(reductions: readonly Reduction[], axes: readonly string[]): View {
  const found = reductions.map(({ name, at }) => {
    const axis = findAxis(name, axes);
    return { axis, name: axes[axis], at };
  });
  const shown = [...axes.keys()].filter((axis) => !found.some((other) => other.axis === axis));
  if (shown.length + found.length > axes.length) {
    throw new InputError("--slice and --project may name each axis only once");
  }
  if (shown.length === 1 || shown.length === 2) return { shown, reductions: found };
  if (shown.length === 0) {
    throw new InputError("no axis is left to show; --at gives a single value");
  }
  const left = shown.map((axis) => axes[axis]).join(", ");
  throw new InputError(
    `a map shows two axes, but ${left} are left; --slice or --project the others`,
  );
}

/** Returns what `options` ask to have printed. */
function parseQuery(options: Values<typeof OPTIONS>): Query {
  for (const view of ["slice", "project", "map"] as const) {
    atMostOne(options, ["json", "at", "top", "export", view]);
  }
  const { at, top, slice = [], project = [] } = options;
  if (at) {
    const points = at.map((point) => point.split(",").map((text) => coordinate("--at", text)));
    return { kind: "at", points };
  }
  if (top !== undefined) return { kind: "top", count: wholeNumber("--top", top, 1, LARGEST) };
  if (options.export !== undefined) {
    return { kind: "export", format: oneOf("--export", options.export, FORMATS) };
  }
  const reductions = [
    ...slice.flatMap((list) => list.split(",")).map(parseSlice),
    ...project.flatMap((list) => list.split(",")).map((name) => ({ name })),
  ];
  if (options.map || reductions.length > 0) return { kind: "view", reductions };
  return { kind: options.json ? "json" : "summary" };
}

/** Reads `text`, such as `z=5`. */
function parseSlice(text: string): Reduction {
  const [name, at, ...extra] = text.split("=");
  if (at !== undefined && extra.length === 0) return { name, at: coordinate("--slice", at) };
  throw new InputError(`--slice takes an axis and a coordinate, like z=5, not ${quote(text)}`);
}

/** Reads `text`, such as `0:9,5,20:`. A single coordinate is both ends; a missing end is open. */
function parseBox(text: string): Box {
  const ranges = text.split(",").map((range) => {
    const [from, to = from, ...extra] = range.split(":").map((end) => end.trim());
    if (range.trim() === "" || extra.length > 0) {
      throw new InputError(
        `--box takes a range for each axis, like 0:9,0:9,5:5, not ${quote(text)}`,
      );
    }
    const [low, high] = [
      from ? coordinate("--box", from) : 0,
      to ? coordinate("--box", to) : LARGEST,
    ];
    if (low > high) {
      throw new InputError(`the range ${quote(range)} of --box ends before it starts`);
    }
    return { low, high };
  });
  return { low: ranges.map(({ low }) => low), high: ranges.map(({ high }) => high) };
}

/** Reads `text`, a coordinate given to `option`. */
function coordinate(option: string, text: string): number {
  return wholeNumber(`a coordinate of ${option}`, text.trim(), 0, LARGEST);
}

/** Returns the number of the axis called `name` in `axes`, or failing that by its usual name. */
function findAxis(name: string, axes: readonly string[]): number {
  const wanted = name.trim().toLowerCase();
  const usual = axisNames(axes.length);
  const isRenamed = axes.some((own, axis) => usual.includes(own) && own !== usual[axis]);
  const axis = (axes.includes(wanted) || isRenamed ? axes : usual).indexOf(wanted);
  if (axis >= 0) return axis;
  throw new InputError(`there is no axis ${quote(name)}; the readings have ${axes.join(", ")}`);
}
