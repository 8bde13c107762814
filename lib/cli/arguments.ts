/** Command-line arguments: splitting them, and checking the values of options. */

import { formatCount, quote } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";

/** One option of a program. Only a `multiple` one may be given more than one value. */
export interface Option {
  readonly type: "boolean" | "string";
  readonly short?: string;
  readonly multiple?: true;
}

/** A program's options, by long name. */
export type Options = Readonly<Record<string, Option>>;

/** The values given for the options `O`. */
export type Values<O extends Options> = {
  readonly [Name in keyof O]?: O[Name]["type"] extends "boolean" ? true
    : O[Name]["multiple"] extends true ? readonly string[]
    : string;
};

/** A command line, split. */
export interface Arguments<O extends Options> {
  readonly options: Values<O>;
  readonly operands: readonly string[];
}

const MASK = "\0"; // hides a leading minus sign from parseArgs; no real argument can hold it
const BYTE_PREFIXES = "kmgt";

/**
 * Splits `args` into the given `options` and operands. A word like `-3` is an operand, so that the
 * program can name its real fault. Rejects with an `InputError` for an unknown or misused option.
 */
export async function splitArguments<O extends Options>(
  args: readonly string[],
  options: O,
): Promise<Arguments<O>> {
  if (!args.some((arg) => arg.startsWith("-"))) return { options: {}, operands: args };
  const { parseArgs } = await import("node:util"); // a fifth of start-up, so only when it is needed
  const { values, positionals } = parseArgs({
    args: args.map((arg) => /^-\d/.test(arg) ? MASK + arg : arg),
    options: Object.fromEntries(
      Object.entries(options).map(([name, option]) => [name, { ...option, multiple: true }]),
    ),
    strict: false, // its own messages are several sentences long, and speak to a programmer
  });
  const checked = Object.entries(values).map(([name, given]) => {
    if (Object.hasOwn(options, name)) return [name, valueOf(name, options[name], [given].flat())];
    const flag = args.find((arg) => arg.split("=")[0] === `--${name}`) ?? `-${name}`;
    throw new InputError(`unknown option ${quote(flag)}; --help lists the options`);
  });
  return { options: Object.fromEntries(checked), operands: positionals.map(unmask) };
}

/** Returns the value of the `option` called `name`, from what each of its uses was `given`. */
function valueOf(name: string, option: Option, given: unknown[]): true | string | string[] {
  if (option.type === "boolean") {
    if (given.every((value) => value === true)) return true;
    throw new InputError(`--${name} takes no value`);
  }
  const texts = given.map((value) => {
    if (typeof value === "string" && !/^--\w/.test(value)) return unmask(value);
    throw new InputError(`--${name} needs a value`);
  });
  if (option.multiple) return texts;
  if (texts.length > 1) throw new InputError(`--${name} is given twice`);
  return texts[0];
}

/** Returns `arg` as the user wrote it. */
function unmask(arg: string): string {
  return arg.replace(MASK, "");
}

/** Reads `text`, the value of what `label` names, as a whole number from `least` to `most`. */
export function wholeNumber(label: string, text: string, least: number, most: number): number {
  const value = Number(text);
  if (/^\d+$/.test(text) && value >= least && value <= most) return value;
  const range = `from ${formatCount(least)} to ${formatCount(most)}`;
  throw new InputError(`${label} must be a whole number ${range}, not ${quote(text)}`);
}

/** Reads `text`, the value of what `label` names, as one of `choices`. */
export function oneOf<T extends string>(label: string, text: string, choices: readonly T[]): T {
  if (choices.includes(text as T)) return text as T;
  throw new InputError(`${label} must be one of ${choices.join(", ")}, not ${quote(text)}`);
}

/** Reads `text`, the value of what `label` names, as a size such as `512M` or `1.5GiB`, in bytes. */
export function byteSize(label: string, text: string): number {
  const match = /^(\d+(?:\.\d+)?) ?([kmgt])(?:i?b)?$/.exec(text.toLowerCase());
  if (match && Number(match[1]) > 0) {
    return Number(match[1]) * 1024 ** (BYTE_PREFIXES.indexOf(match[2]) + 1);
  }
  throw new InputError(`${label} must be a size with a unit, like 512M or 8G, not ${quote(text)}`);
}

/** Throws an `InputError` if the given `options` hold more than one of `names`. */
export function atMostOne<V extends object>(
  options: V,
  names: readonly (keyof V & string)[],
): void {
  const [first, second] = names.filter((name) => options[name] !== undefined);
  if (second) throw new InputError(`--${first} and --${second} cannot be used together`);
}
