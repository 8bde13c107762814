import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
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
import { lineBlocks } from "../../lib/cli/lines.ts";
import { utf8Length } from "../../lib/cli/text.ts";
import { dict } from "../../lib/dict/command.ts";
import { InputError } from "../../lib/dict/mod.ts";
import { definitionAt } from "../../lib/dict/entry_table.ts";
import { Normalizer } from "../../lib/dict/keys/normalizer.ts";
import { WordBatch } from "../../lib/dict/keys/word_batch.ts";
import { EntryReader } from "../../lib/dict/text/entry_reader.ts";
import { SAMPLE_BYTES } from "../../lib/dict/text/format.ts";
import { fuzzTest, mutate } from "../support/fuzz.ts";
import { assertRefused, run, sourceOf } from "../support/run.ts";
import { entriesOf, type Entry, output, randomEntries, trim } from "./model.ts";

// A text import drops a byte-order mark, and replaces a byte that is not UTF-8.
const UNTIDY = `\ufeff${untidy}`;
const WINDOWS_1252 = Buffer.from(windows.replace("\ufffd", "é"), "latin1");
const ANKI = "#separator:Pipe\n#html:true\n#notetype column:1\n#tags column:4\n" +
  'Basic|He|"say ""hi""|\nagain"|gas\nBasic|"#1"|first|\n';
const TITLE = 'line 1 has no definition and is taken as a title: "The first elements"';
/** Blank lines that fill the reader's sample, after which it takes each read as it comes. */
const PADDING = `${" ".repeat(SAMPLE_BYTES / 4)}\n`.repeat(4);

/** Returns the entries that are read from `input` with `separator`, and the notes on it. */
function read(input: string | Source, separator?: string) {
  const entries: Entry[] = [], notes: string[] = [];
  const source = typeof input === "string" ? sourceOf(input) : input;
  const note = (message: string) => notes.push(message);
  const reader = new EntryReader(lineBlocks(source), { separator, note, utf8Length });
  for (const batch of reader.batches(new WordBatch(new Normalizer({})))) {
    for (let i = 0; i < batch.count; i++) {
      entries.push([batch.decode(i), definitionAt(batch.text, batch.starts[i])]);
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
  const entries = [["a", "b"], ["語", 'one\n\n"two"'], ["é", "😀\tc"]];
  const forms = [
    ["a\tb\n", '語\t"one\r\n\r\n""two"""\r\n# note\ré \t😀\tc'],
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
    [WINDOWS_1252, /line 2 is not UTF-8.* --encoding$/m],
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
    [Buffer.from("\ufeffa\tb\n", "utf16le"), /line 1 is not UTF-8.* --encoding$/m],
    [Buffer.from("a\tb\n", "utf16le").swap16(), /line 1 is not UTF-8/],
    [gzipSync("a,b;c\n"), /line 1 is not UTF-8 text: decompress it/],
  ] as const;
  for (const [stdin, cause] of cases) {
    for (const args of [["H"], ["--stats"]]) assertRefused(await run(dict, args, { stdin }), cause);
  }
});

Deno.test("a title has up to three lines", () => {
  assert.equal(read("one\ntwo\nthree\na\tb\n").notes.length, 3);
  assert.throws(() => read("one\ntwo\nthree\nfour\na\tb\n"), /line 1: no tab/);
});

Deno.test("the separator may be named, or declared as for Excel", async () => {
  assert.equal(await output(["--separator", "semicolon", "He"], ambiguous), "helium,gas\n");
  assert.equal(await output(["--separator", "=", "a"], "a = b\n"), "b\n");
  assert.deepEqual(read("sep=;\na,b;c\n"), { entries: [["a,b", "c"]], notes: [] });
  assertRefused(await run(dict, ["--separator", "ab", "a"]), /the separator must be/);
});

Deno.test("a comma and a space in an unquoted definition are prose, if text follows", () => {
  assert.deepEqual(read("tea,a drink, hot\n").entries, [["tea", "a drink, hot"]]);
  assert.deepEqual(read("a, b, , \n, , , \n").entries, [["a", "b"]]);
});

Deno.test("when two separators fit, the run stops and names them both", async () => {
  const cases = [
    ["cat|a pet, furry\ndog|a pet, loyal\n", /the comma or the pipe .* --separator/],
    ["Pets, common\ncat|a pet, furry\ndog|a pet, loyal\n", /the comma or the pipe/],
    ["cat: a pet; furry\n", /the semicolon or the colon/],
    ["cat = a pet, furry\n", /the comma or the "="/],
    ["cat - a pet, furry\n", /the comma or the "-"/],
    ["Pets, common\ncat;a pet, furry\ndog;a pet, loyal\n", /the comma or the semicolon/],
  ] as const;
  for (const [stdin, cause] of cases) assertRefused(await run(dict, ["cat"], { stdin }), cause);
  assert.equal(await output(["--separator", "|", "cat"], cases[0][0]), "a pet, furry\n");
  const clear = ['"a|b",x\n"c|d",y\n', "a|b,x\nc|d,y\ne,z\n", "a,x\nc,y: z\n", "a;x\nc;y, z\n"];
  clear.push("a,x\nb,y\nc|d,z\n", `a,x\n${"b,y\n".repeat(3)}${"c|d,z\n".repeat(9)}`);
  for (const text of clear) assert.equal(await output(["a"], text), "x\n");
});

Deno.test("Anki's declarations are obeyed, even when a spreadsheet has padded them", () => {
  const entries = [["He", 'say "hi"|\nagain'], ["#1", "first"]];
  assert.deepEqual(read(ANKI), { entries, notes: [] });
  for (const [name, mark] of [["tab", "\t"], ["semicolon", ";"], ["Space", " "], [",", ","]]) {
    for (const padding of ["", ",,", "\t"]) {
      const header = [`#separator:${name}`, "# a remark", "#html:false", "#guid column:2"]
        .map((line) => `${line}${line.includes(":") ? padding : ""}\n`).join("");
      const { entries, notes } = read(header + ["a", "id", '"b ""c"""'].join(mark));
      assert.deepEqual({ entries, notes }, { entries: [["a", 'b "c"']], notes: [] });
    }
  }
  assert.deepEqual(read('"#separator:,",,\na,b, c\n').entries, [["a", "b\tc"]]);
  assert.throws(() => read("#separator:dash\na-b\n"), /must be .* not "dash"/);
  assert.throws(() => read("#deck column:last\na\tb\n"), /column by its number/);
});

Deno.test("in a tab file, a cell is quoted only if it spans lines", async () => {
  const excel = 'cat\t"one\ntwo"\tnoun\r\ndog\tx\tnoun\r\n';
  assert.equal(await output(["-p", ""], excel), "cat\tone\\ntwo\tnoun\ndog\tx\tnoun\n");
  assert.match(await output(["--json", "cat"], excel), /"definition":"one\\ntwo\\tnoun"/);
  assert.deepEqual(read('a\tb\t"c\n""d"""\n"e\nf"\tg\n').entries, [
    ["a", 'b\tc\n"d"'],
    ["e\\nf", "g"],
  ]);
  const literal =
    '"a"\t"b"\nc\t"To be" or not\t\t\nd\t"open\ne\t"shut" it\n"\tmark\n"\tditto\nf\t"\n';
  assert.deepEqual(read(literal).entries, entriesOf(literal));
  assert.throws(() => read('a\t"b\nc"\nd\n'), /line 3: no tab/);
});

Deno.test("quotes that may hold one cell or several entries need a word from the user", () => {
  const text = 'a\t"open\nb\t5"\n';
  assert.throws(() => read(text), /line 1: .* line 2; .* #separator:tab.* --separator tab/);
  assert.deepEqual(read(text, "\t").entries, entriesOf(text));
  assert.deepEqual(read(`#separator:tab\n${text}`).entries, [["a", "open\nb\t5"]]);
});

Deno.test("an escaped bar is literal, and PyGlossary's header declares the rest", async () => {
  const body = "a\\|b|c\t1\nd\\\\e\t2\nf\\\\|g\t3\n##h\t4\n";
  const words = ["a|b", "c", "a\\", "b", "d\\e", "d\\\\e", "f\\", "g", "##h", "##name"];
  const found = async (stdin: string) => {
    const verdicts = (await run(dict, ["-e", ...words], { stdin })).stdout.split("\n");
    return words.filter((_, i) => verdicts[i] === "yes");
  };
  assert.deepEqual(await found(body), ["a|b", "c", "d\\\\e", "##h"]);
  const header = `##name\tMine, all; mine\n##about\t${"long ".repeat(SAMPLE_BYTES)}\n##more\tx\n`;
  assert.deepEqual(await found(header + body), ["a|b", "c", "d\\e", "f\\", "g", "##h"]);
  assert.equal(read(sourceOf(header + body, 99)).entries.length, 4);
});

Deno.test("--skip-bad names each bad line, counts them, and reads the rest", async () => {
  const tabs = Buffer.from("a\t1\nbroken\n\t2\ncaf\xe9\t3\nb\t4\n", "latin1");
  for (const [stdin, lines] of [[tabs, "2 3 4"], ['a,1\nc,"x"y\nd,"open\nb,4\n', "2 3"]] as const) {
    const { code, stdout, stderr } = await run(dict, ["--skip-bad", "-p", ""], { stdin });
    assert.deepEqual([code, stdout], [0, "a\t1\nb\t4\n"]);
    assert.equal(stderr.match(/(?<=^dict: line )\d/gm)!.sort().join(" "), lines);
    assert.match(stderr, new RegExp(`skipped ${lines.split(" ").length} bad lines\n$`));
  }
  const { code, stderr } = await run(dict, ["--skip-bad", "a"], { stdin: "text\n".repeat(99) });
  assert.deepEqual([code, stderr.split("\n").length], [2, 22]);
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
  if (/"[^"]*[\r\n][^]*"/.test(bytes.toString())) return; // a quoted cell may span lines
  if (expected && !bytes.subarray(0, 16).includes(0)) assert.deepEqual(attempt().entries, expected);
  if (!expected) assert.throws(attempt, InputError);
});

fuzzTest("a spreadsheet's export gives the entries of the tab file", 300, (random) => {
  const separator = random.pick([",", ";"]), lineEnd = random.pick(["\n", "\r\n", "\r"]);
  const cell = (text: string) =>
    /[",;]/.test(text) || random.below(4) === 0 ? `"${text.replaceAll('"', '""')}"` : text;
  const entries = randomEntries(random, random.below(6));
  const text = entries.map((entry) => entry.map(cell).join(separator)).join(lineEnd);
  assert.deepEqual(read(text, separator).entries, entries);
});

fuzzTest("any damaged file gives an answer or a clear message", 400, async (random) => {
  const stdin = mutate(
    random,
    random.pick([UNTIDY, ANKI, commas, semicolons, openQuote, ambiguous]),
  );
  const args = random.pick([["He"], ["-i", "-p", "h"], ["--json", "Li", "x"], ["--stats"]]);
  const { code, stdout, stderr } = await run(dict, args, { stdin });
  if (code === 2) {
    assert.match(
      stderr,
      /^dict: (line \d+:? |cannot tell|the data holds no entry|the separator|the header).*\n$/m,
    );
  } else if (args[0] === "--json") stdout.trimEnd().split("\n").forEach((line) => JSON.parse(line));
  else assert.equal(stdout === "", code === 1);
});
