/**
 * The seeded generator of the large data sets. To write one out:
 *
 *     deno run tests/dict/sets.ts KIND COUNT
 */

import { oneOf, wholeNumber } from "../../lib/cli/arguments.ts";
import { EXIT, main } from "../../lib/cli/program.ts";
import { mix32, Random } from "../../lib/common/random.ts";

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];
const ACCENTED = [..."abcdéfghîjklmñöpqrstüvwxyž"];
const CYRILLIC = [..."абвгдежзийклмнопрстуфхцчшщ"];
const HAN = Array.from({ length: 26 ** 2 }, (_, i) => String.fromCharCode(0x4e00 + 29 * i));
const STEMS = 26 ** 6;
const random = new Random(1);
const PROSE = Array.from({ length: 1 << 16 }, () => random.below(6) ? random.pick(LETTERS) : " ")
  .join("");

/** Writes `value` in `count` digits, lowest first, from the alphabet `digits`. */
function inDigits(value: number, count: number, digits: readonly string[]): string {
  let text = "";
  for (; count > 0; count--, value = Math.floor(value / digits.length)) {
    text += digits[value % digits.length];
  }
  return text;
}

/**
 * Returns the `index`th of `STEMS` distinct words from `alphabet`: `stem` letters, up to twice
 * that.
 */
function scattered(index: number, alphabet = LETTERS, stem = 6): string {
  const tail = mix32(index) >>> 0;
  return inDigits((index * 19092119 + 12345) % STEMS, stem, alphabet) +
    inDigits(tail >>> 3, tail % (stem + 1), alphabet);
}

/** Returns the `index`th ordering of twelve letters. */
function anagram(index: number): string {
  const left = LETTERS.slice(0, 12);
  let word = "";
  for (let count = left.length; count > 0; index = Math.floor(index / count--)) {
    word += left.splice(index % count, 1)[0];
  }
  return word;
}

/** Each kind of set, as the word of its entry at an index. Only the words of "repeats" recur. */
export const KINDS = {
  "random": (i: number) => scattered(i),
  "counters": (i: number) => `word${i}`,
  "shared prefix": (i: number) => `https://example.org/a/long/way/down/${i}`,
  "shared suffix": (i: number) => `${i}.mailbox@example.org`,
  "anagrams": anagram,
  "textbook collisions": (i: number) => inDigits(i, 15, ["aq", "bi", "ca"]),
  "accented": (i: number) => scattered(i, ACCENTED),
  "decomposed": (i: number) => scattered(i, ACCENTED).normalize("NFD"),
  "Cyrillic": (i: number) => scattered(i, CYRILLIC),
  "CJK": (i: number) => scattered(i, HAN, 3),
  "alternates": (i: number) => `${scattered(2 * i)}|${scattered(2 * i + 1)}`,
  "repeats": (i: number) => scattered(Math.floor(i / 3)),
} as const;

export type Kind = keyof typeof KINDS;

/** Returns the definition of the entry at `index`: 20 to 80 letters and inner spaces. */
export function definitionOf(index: number): string {
  const draw = mix32(~index) >>> 0, start = draw % (PROSE.length - 80);
  return `a${PROSE.slice(start, start + 18 + (draw >>> 16) % 61)}z`;
}

/** Returns the line of the entry at `index` of the set of that `kind`, without its end. */
export function lineOf(kind: Kind, index: number): string {
  return `${KINDS[kind](index)}\t${definitionOf(index)}`;
}

/** The textbook hash of `word`: `h = h * 8 + byte`, in 32 bits. */
export function textbookHash(word: string): number {
  return new TextEncoder().encode(word).reduce((hash, byte) => (hash * 8 + byte) >>> 0, 0);
}

if (import.meta.main) {
  await main({
    name: "sets",
    help: `Usage: sets KIND COUNT\n\nKinds: ${Object.keys(KINDS).join(", ")}`,
    options: {},
    run({ operands: [name = "", size = ""] }, { out }) {
      const kind = oneOf("KIND", name, Object.keys(KINDS) as Kind[]);
      const count = wholeNumber("COUNT", size, 0, 1e8);
      for (let i = 0; i < count; i++) out.line(lineOf(kind, i));
      return EXIT.success;
    },
  });
}
