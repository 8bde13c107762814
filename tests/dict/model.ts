/** A plain dictionary on `Map` that the real one is held against, and helpers for the tests. */

import assert from "node:assert/strict";
import type { Random } from "../../lib/common/random.ts";
import { dict } from "../../lib/dict/command.ts";
import { run, type Setting } from "../support/run.ts";

export type Entry = [word: string, definition: string];

/** Few letters, so that words recur, chosen to try trimming, alternates, NFC and case. */
const LETTERS = [
  ...'aabbAs |#,;"\\\0\x01\x7fé\u00c9ßẞΣςİıÅ\u212b語😀하\u11ab\u0301\u0323',
  "e\u0301",
];

/** Returns `text` without the spaces around it. */
export function trim(text: string): string {
  return text.replace(/^ +| +$/g, "");
}

/** Returns a word of up to `longest` awkward letters. */
export function randomWord(random: Random, longest = 4): string {
  const length = 1 + random.below(longest);
  const word = Array.from({ length }, () => random.pick(LETTERS)).join("");
  return trim(word) === "" ? "a" : word;
}

/** Returns a plain entry, which settles the form of a file, and `count` awkward ones. */
export function randomEntries(random: Random, count: number): Entry[] {
  const awkward = (): Entry => [trim(randomWord(random)), trim(randomWord(random, 9))];
  return [["first", "entry"], ...Array.from({ length: count }, awkward)];
}

/** Returns the entries of `text`, a tidy tab file. */
export function entriesOf(text: string): Entry[] {
  return [...text.matchAll(/([^\t\n]+)\t([^\n]*)/g)].map(([, word, rest]) => [word, rest]);
}

/** Returns `entries` as a tab file. */
export function tabFile(entries: readonly Entry[]): string {
  return entries.map(([word, definition]) => `${word}\t${definition}\n`).join("");
}

/** Returns what `dict` prints for `args` and `stdin`, which must go well. */
export async function output(args: readonly string[], stdin: Setting["stdin"]): Promise<string> {
  const { code, stdout, stderr } = await run(dict, args, { stdin });
  assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
  return stdout;
}

/** The rules of the manual, with no thought for speed. */
export class Model {
  /** By key, its entries: as the whole word, as the first alternate and as a later one. */
  readonly keys = new Map<string, [Entry[], Entry[], Entry[]]>();

  /** Files `entries`, and will `ignoreCase` or not. */
  constructor(entries: readonly Entry[], readonly ignoreCase = false) {
    for (const entry of entries) this.add(entry);
  }

  /** Returns the key of `word`. */
  key(word: string): string {
    const normal = trim(word).replaceAll("\\|", "|").normalize();
    const caseless = (letter: string) =>
      letter === "ı" ? letter : letter.toLowerCase().toUpperCase().toLowerCase();
    return this.ignoreCase ? [...normal].map(caseless).join("").normalize() : normal;
  }

  /** Files `entry` once under each of its keys. */
  add(entry: Entry): void {
    const keys = [entry[0], ...entry[0].split(/(?<!\\)\|/)].map((part) => this.key(part));
    for (const [i, key] of keys.entries()) {
      if (key === "" || keys.indexOf(key) < i) continue;
      if (!this.keys.has(key)) this.keys.set(key, [[], [], []]);
      this.keys.get(key)![Math.min(i, 2)].push(entry);
    }
  }

  /** Returns the entries of `word`. */
  find(word: string): Entry[] {
    return this.keys.get(this.key(word))?.flat() ?? [];
  }

  /** Returns the definitions of `word`. */
  get(word: string): string[] {
    return this.find(word).map(([, definition]) => definition);
  }
}
