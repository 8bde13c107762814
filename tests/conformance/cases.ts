/** The test list: reading it, and judging what a program did with a case. */

import list from "../../data/jawbreaker/test_list.txt" with { type: "text" };
import { EXIT } from "../../lib/cli/program.ts";
import { RULES_NAMES } from "../../lib/jawbreaker/rules.ts";

/** One test. It has either an `output` or a `refusal`. */
export interface Case {
  readonly name: string;
  readonly purpose: string;
  readonly args: readonly string[];
  readonly board?: string;
  readonly moves: string;
  readonly output?: string;
  /** "any", or "line N" when the message must give that number. */
  readonly refusal?: string;
}

/** What a program did. `ending` is its exit code, or words for how it failed to exit. */
export interface Result {
  readonly ending: number | string;
  readonly stdout: string;
  readonly stderr: string;
}

/** A heading, its value, and the `|` lines under it. */
const FIELD = /^(\w+): ?(.*)\n((?:\|.*\n)*)/gm;

/** The cases of `data/jawbreaker/test_list.txt`, in order. */
export const CASES: readonly Case[] = list.split(/^(?=test:)/m).slice(1).map(parseCase);

/** Returns the cases that have `text` in their name or in the name of their rules. */
export function casesMatching(text: string): Case[] {
  return CASES.filter(({ name, args }) => {
    const rules = args.includes("--rules") ? args[args.indexOf("--rules") + 1] : RULES_NAMES[0];
    return name.includes(text) || rules.includes(text);
  });
}

/** Tells whether passing a case shows that a program can play. */
export function isGame({ moves, output }: Case): boolean {
  return moves !== "" && output !== undefined;
}

/** Tells whether `result` is what a case expects. Either kind of line end will do. */
export function passes({ output, refusal }: Case, { ending, stdout, stderr }: Result): boolean {
  if (refusal === undefined) {
    return ending === EXIT.success && stdout.replaceAll("\r\n", "\n") === output;
  }
  const message = stderr.trim().split("\n").at(-1)!;
  const line = /\d+/.exec(refusal)?.[0];
  return ending === EXIT.badInput && stdout === "" && message !== "" &&
    (line === undefined || message.split(/\D+/).includes(line));
}

/** Reads the `text` of one case. Throws if a part is missing. */
function parseCase(text: string): Case {
  const fields: Record<string, string | undefined> = {};
  for (const [, heading, value, lines] of text.matchAll(FIELD)) {
    fields[heading] = value || lines.replace(/^\| ?/gm, "");
  }
  const { test: name, purpose, board, moves = "", output, refusal } = fields;
  if (!name || !purpose || !output === !refusal) {
    throw new Error(`the test "${name}" needs a purpose, and an output or a refusal`);
  }
  return { name, purpose, args: fields.arguments?.split(" ") ?? [], board, moves, output, refusal };
}
