import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import commas from "../../data/dict/commas.csv" with { type: "text" };
import ambiguous from "../../data/dict/malformed/ambiguous.csv" with { type: "text" };
import emptyWord from "../../data/dict/malformed/empty_word.tsv" with { type: "text" };
import noEntry from "../../data/dict/malformed/no_entry.txt" with { type: "text" };
import noSeparator from "../../data/dict/malformed/no_separator.tsv" with { type: "text" };
import openQuote from "../../data/dict/malformed/open_quote.csv" with { type: "text" };
import windows from "../../data/dict/malformed/windows_1252.tsv" with { type: "text" };
import semicolons from "../../data/dict/semicolons.csv" with { type: "text" };
import tidy from "../../data/dict/tidy.tsv" with { type: "text" };
import untidy from "../../data/dict/untidy.tsv" with { type: "text" };
import type { Source } from "../../lib/cli/io.ts";
import { dict } from "../../lib/dict/command.ts";
import { InputError } from "../../lib/dict/mod.ts";
import { EntryReader } from "../../lib/dict/read/entry_reader.ts";
import { SAMPLE_BYTES } from "../../lib/dict/read/separator.ts";
import { Words } from "../../lib/dict/search/words.ts";
import { Hasher } from "../../lib/dict/table/hasher.ts";
import { fuzzTest, mutate } from "../support/fuzz.ts";
import { assertRefused, run, sourceOf } from "../support/run.ts";
import { entriesOf, type Entry, output, randomEntries, trim } from "./model.ts";

// A text import drops a byte-order mark, and replaces a byte that is not UTF-8.
const UNTIDY = `\ufeff${untidy}`;
const WINDOWS_1252 = Buffer.from(windows.replace("\ufffd", "é"), "latin1");
const TITLE = 'line 1 has no definition and is taken as a title: "The first elements"';
/** Blank lines that fill the reader's sample, after which it takes each read as it comes. */
const PADDING = `${" ".repeat(SAMPLE_BYTES / 4)}\n`.repeat(4);

/** Returns the entries that are read from `input` with `separator`, and the notes on it. */
function read(input: string | Source, separator?: string) {
  const entries: Entry[] = [], notes: string[] = [];
  const source = typeof input === "string" ? sourceOf(input) : input;
  const reader = new EntryReader(source, separator, (note) => notes.push(note));
  for (const batch of reader.batches(new Words(new Hasher(false)))) {
    for (const [i, tab] of batch.ends.slice(0, batch.count).entries()) {
      entries.push([batch.decode(i), trim(batch.text.decode(tab + 1, batch.text.find(0x0a, tab)))]);
    }
  }
  return { entries, notes };
}

/** Returns a source that gives out `text` in two parts, the first of `length` bytes. */
function cut(text: string, length: number): Source {
  const bytes = Buffer.from(text);
  const first = sourceOf(bytes.subarray(0, length)), rest = sourceOf(bytes.subarray(length));
  return { ...first, readSync: (buffer) => first.readSync(buffer) ?? rest.readSync(buffer) };
}

/** Returns what a tab file's `bytes` hold by the rules of the manual, or undefined if refused. */
function parse(bytes: Buffer): Entry[] | undefined {
  if (!Buffer.from(bytes.toString()).equals(bytes)) return;
  const entries: Entry[] = [];
  let titles = 0;
  for (const line of bytes.toString().replace(/^\ufeff/, "").split(/\r\n|\r|\n/)) {
    if (/^[ \t]*$|^ *#[^\t]*$/.test(line)) continue;
    const [word, ...rest] = line.split("\t");
    if (trim(word) === "") return;
    if (rest.length > 0) entries.push([trim(word), trim(rest.join("\t"))]);
    else if (entries.length > 0 || ++titles > 3) return;
  }
  return titles > 0 && entries.length === 0 ? undefined : entries;
}

Deno.test("every form of a file gives the same entries, wherever its reads are cut", () => {
  const forms = [[tidy, []], [UNTIDY, [TITLE]], [commas, [TITLE]], [semicolons, []]] as const;
  for (const [text, notes] of forms) {
    for (let at = 0; at <= Buffer.byteLength(text); at++) {
      assert.deepEqual(read(cut(text, at)), { entries: entriesOf(tidy), notes });
      assert.deepEqual(read(sourceOf(text, at + 1)), { entries: entriesOf(tidy), notes });
    }
  }
});

Deno.test("past the sample too, a read may end at any byte", () => {
  const entries = [["a", "b"], ["語", 'one\\n\\n"two"'], ["é", "😀\tc"]];
  const forms = [
    ["a\tb\n", '語\tone\\n\\n"two"\r\n# note\ré \t😀\tc'],
    ["a,b\n", '語,"one\r\n\r\n""two""",,\r\n# note\r"é",😀,c'],
  ];
  for (const [head, tail] of forms) {
    for (let at = 0; at <= Buffer.byteLength(tail); at++) {
      const source = cut(head + PADDING + tail, head.length + PADDING.length + at);
      assert.deepEqual(read(source), { entries, notes: [] });
    }
  }
});

Deno.test("each malformed file is refused with its line and cause", async () => {
  const cases = [
    [ambiguous, /cannot tell .* --separator/],
    [emptyWord, /line 2: the word is empty/],
    [noEntry, /line 1: no tab after the word: "Just some text".* --separator/],
    [noSeparator, /line 3: no tab after the word: "He helium"/],
    [openQuote, /line 2: a quote is opened and never closed/],
    [WINDOWS_1252, /line 2: the text is not UTF-8.* --encoding/],
    ["# a comment\n", /no entry, only comments/],
    ['a,"b\nc"\nd\n', /line 3: no comma after the word: "d"/],
    ['a,"b"c\n', /line 1: text follows a closing quote/],
    ['a,b\nc,d\n"e\tf",g\n', /line 3: the word holds a tab/],
    [`a\tb\n${PADDING.repeat(40)}c\n`, /line 162: no tab/],
    [
      `a,"${`${"b".repeat(1 << 20)}\n`.repeat(17)}`,
      /line 1: a quote is not closed within .* 16 MiB/,
    ],
    [`a${"\u0301".repeat(1001)}\tb\n`, /1,000 accents/],
    [Buffer.from("\ufeffa\tb\n", "utf16le"), /UTF-16.* --encoding utf-16le/],
  ] as const;
  for (const [stdin, cause] of cases) {
    for (const args of [["H"], ["--stats"]]) assertRefused(await run(dict, args, { stdin }), cause);
  }
});

Deno.test("the separator may be named, or declared as for Excel", async () => {
  assert.equal(await output(["--separator", "semicolon", "He"], ambiguous), "helium,gas\n");
  assert.equal(await output(["--separator", "=", "a"], "a = b\n"), "b\n");
  assert.deepEqual(read("sep=;\na,b;c\n"), { entries: [["a,b", "c"]], notes: [] });
  assertRefused(await run(dict, ["--separator", "ab", "a"]), /--separator must be/);
});

Deno.test("a comma and a space in an unquoted definition are prose, if text follows", () => {
  assert.deepEqual(read("tea,a drink, hot\n").entries, [["tea", "a drink, hot"]]);
  assert.deepEqual(read("a, b, , \n, , , \n").entries, [["a", "b"]]);
});

Deno.test("a tab file keeps its quotes, with a note if every word has them", () => {
  const { entries, notes } = read('"a"\t"b"\n"c"\t"d"\n');
  assert.deepEqual(entries, [['"a"', '"b"'], ['"c"', '"d"']]);
  assert.match(notes.join(), /in quotes/);
});

Deno.test("--encoding takes any label of TextDecoder", async () => {
  assert.equal(await output(["--encoding", "latin1", "café"], WINDOWS_1252), "a place for it\n");
  const utf16 = Buffer.from("\ufeff語\t😀\r\n", "utf16le");
  assert.equal(await output(["--encoding", "utf-16le", "語"], sourceOf(utf16, 1)), "😀\n");
  assertRefused(await run(dict, ["--encoding", "morse", "a"]), /--encoding "morse" is unknown/);
  assertRefused(await run(dict, ["--encoding", "utf8", "a"], { stdin: WINDOWS_1252 }), /not utf-8/);
});

fuzzTest("a damaged tab file is read by the rules or refused", 1500, (random) => {
  const bytes = mutate(random, random.pick([tidy, UNTIDY]));
  const expected = parse(bytes), attempt = () => read(sourceOf(bytes, 1 + random.below(99)), "\t");
  if (expected && !bytes.subarray(0, 16).includes(0)) assert.deepEqual(attempt().entries, expected);
  if (!expected) assert.throws(attempt, InputError);
});

fuzzTest("a spreadsheet's export gives the entries of the tab file", 300, (random) => {
  const separator = random.pick([",", ";"]), lineEnd = random.pick(["\n", "\r\n", "\r"]);
  const cell = (text: string) =>
    /[",;]/.test(text) || random.below(4) === 0 ? `"${text.replaceAll('"', '""')}"` : text;
  const entries = randomEntries(random, random.below(6));
  const text = entries.map((entry) => entry.map(cell).join(separator)).join(lineEnd);
  assert.deepEqual(read(text).entries, entries);
});

fuzzTest("any damaged file gives an answer or a clear message", 400, async (random) => {
  const stdin = mutate(random, random.pick([UNTIDY, commas, semicolons, openQuote, ambiguous]));
  const args = random.pick([["He"], ["-i", "-p", "h"], ["--json", "Li", "x"], ["--stats"]]);
  const { code, stdout, stderr } = await run(dict, args, { stdin });
  if (code === 2) {
    assert.match(
      stderr,
      /^dict: (line \d+: |cannot tell|the data holds no entry|the text is UTF-16).*\n$/m,
    );
  } else if (args[0] === "--json") stdout.trimEnd().split("\n").forEach((line) => JSON.parse(line));
  else assert.equal(stdout === "", code === 1);
});
