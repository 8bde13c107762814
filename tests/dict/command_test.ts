import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import elements from "../../data/dict/elements.tsv" with { type: "text" };
import oddWords from "../../data/dict/odd_words.tsv" with { type: "text" };
import { dict } from "../../lib/dict/command.ts";
import { fuzzTest } from "../support/fuzz.ts";
import {
  assertRefused,
  ROOT,
  run,
  type Setting,
  shell,
  sourceOf,
  systemTest,
} from "../support/run.ts";
import { tmuxTest } from "../support/tmux.ts";
import { type Entry, Model, output, randomEntries, randomWord, tabFile, trim } from "./model.ts";

const FILE = ["--file", `${ROOT}data/dict/elements.tsv`];

/** Returns the exit code, stdout and stderr of `dict` for `args`. */
async function ask(args: string[], stdin: Setting["stdin"] = elements, setting: Setting = {}) {
  const { code, stdout, stderr } = await run(dict, args, { ...setting, stdin });
  return [code, stdout, stderr] as const;
}

Deno.test("one word gives bare definitions, and several give pairs in the order asked", async () => {
  assert.equal(await output(["He"], elements), "helium\n");
  assert.equal(await output(["a"], " a \t b \n"), "b\n");
  assert.equal(
    await output(["He", " H ", "He"], elements),
    "He\thelium\nH\thydrogen\nHe\thelium\n",
  );
});

Deno.test("a missing word exits 1 after the others, with the nearest spellings", async () => {
  const data = "colour|color\ta\ncolon\tb\nCollar\tc\nécole\td\n";
  assert.deepEqual(await ask(["colro", "colon", "collar", "ecloe", "zebra", "cxlxx"], data), [
    1,
    "colon\tb\n",
    'dict: "colro" not found; nearest: "color"\n' +
    'dict: "collar" not found; nearest: "Collar"\n' +
    'dict: "ecloe" not found; nearest: "école"\n' +
    'dict: "zebra" not found\n' +
    'dict: "cxlxx" not found\n',
  ]);
});

Deno.test("--exists says yes or no for each word", async () => {
  assert.deepEqual((await ask(["--exists", "He", "Xx"])).slice(0, 2), [1, "yes\nno\n"]);
  assert.equal(await output(["-e", "-p", "Z"], elements), "yes\n");
});

Deno.test("--prefix gives each entry once, sorted by its word", async () => {
  assert.equal(await output(["-p", "Z"], elements), "Zn\tzinc\nZr\tzirconium\n");
  assert.equal(await output(["-pi", "a"], "ab|ac\t1\nb\t2\nAa\t3\n"), "Aa\t3\nab|ac\t1\n");
  assert.equal(await output(["-p", ""], "b\t1\na\t2\nb\t3\n"), "a\t2\nb\t1\nb\t3\n");
  assert.deepEqual(await ask(["-p", "Q"]), [1, "", 'dict: no word starts with "Q"\n']);
});

Deno.test("--json gives an object for each word", async () => {
  const [, stdout] = await ask(["--json", "alarm", "path", 'x"'], oddWords);
  assert.deepEqual(stdout.trimEnd().split("\n").map((line) => JSON.parse(line)), [
    { word: "alarm", found: true, entries: [{ word: "alarm", definition: "\x1b[31mred\x07" }] },
    { word: "path", found: true, entries: [{ word: "path", definition: "C:\\new\\table" }] },
    { word: 'x"', found: false, entries: [] },
  ]);
  assert.equal(await output(["--json", "-e", "H"], elements), '{"word":"H","found":true}\n');
});

Deno.test("a terminal is shown control characters, and a pipe is given them", async () => {
  assert.equal(await output(["alarm"], oddWords), "\x1b[31mred\x07\n");
  const [, shown] = await ask(["alarm"], oddWords, { terminal: ["stdout"] });
  assert.equal(shown, "\\x1b[31mred\\x07\n");
});

Deno.test("--stats, or no word, reports on the table", async () => {
  for (const args of [["--stats"], []]) {
    assert.match(
      await output(args, elements),
      /^entries +118\ndistinct words +118\nmemory .*KiB\nload +46.1% of 256 slots\n[^]* 1 +\d+ +#+\n/,
    );
  }
  const { entries, words, slots, probes } = JSON.parse(await output(["--json"], "a|b\t1\na\t2\n"));
  const counted = probes.reduce((sum: number, count: number) => sum + count);
  assert.deepEqual([entries, words, slots, counted], [2, 3, 8, 3]);
});

Deno.test("bad usage is refused", async () => {
  const cases = [
    [["--stats", "H"], /--stats takes no words/],
    [["--exists"], /--exists needs a word/],
    [["--stats", "-p"], /cannot be used together/],
    [["H", " "], /the word is empty/],
    [["a\tb"], /no tab/],
    [["--glob", "--search", "a"], /cannot be used together/],
    [["--pretty", "--json", "a"], /cannot be used together/],
    [["--glob", "a".repeat(251)], /limited to 250/],
    [["--index"], /--index needs --file/],
    [["--add", "a", "b"], /--add needs --file/],
    [["--add", "-f", "x", "a"], /a word and a definition/],
    [["--add", "-f", "x", "--encoding", "latin1", "a", "b"], /cannot be used together/],
  ] as const;
  for (const [args, cause] of cases) {
    assertRefused(await run(dict, args, { stdin: elements }), cause);
  }
});

fuzzTest("the command agrees with a Map, for words and for prefixes", 60, async (random) => {
  const entries = randomEntries(random, random.below(300))
    .filter((entry) => !entry.some((cell) => cell.startsWith('"'))); // it might span lines
  const model = new Model(entries, random.below(2) === 0), isPrefix = random.below(2) === 0;
  const words = Array.from({ length: 1 + random.below(40) }, () => trim(randomWord(random, 3)))
    .filter((word) => !word.includes("\0")).concat("first"); // no argument can hold a NUL
  const startingWith = (prefix: string) => {
    const keys = [...model.keys.keys()].filter((key) => key.startsWith(model.key(prefix)));
    const found = new Set(keys.flatMap((key) => model.keys.get(key)!.flat()));
    const order = ([word]: Entry) => Buffer.from(word);
    return entries.filter((entry) => found.has(entry))
      .sort((a, b) => Buffer.compare(order(a), order(b)));
  };
  const expected = words.map((word) => {
    const found = isPrefix ? startingWith(word) : model.find(word);
    const listed = found.map(([word, definition]) => ({ word, definition }));
    return `${JSON.stringify({ word, found: found.length > 0, entries: listed })}\n`;
  });
  const options = [...model.ignoreCase ? ["-i"] : [], ...isPrefix ? ["-p"] : []];
  const [, stdout] = await ask(["--json", ...options, "--", ...words], tabFile(entries));
  assert.equal(stdout, expected.join(""));
});

fuzzTest("a word one slip away is always suggested", 200, async (random) => {
  const letters = Array.from({ length: 2 + random.below(12) }, () => random.pick([..."abcdé語"]));
  const word = letters.join(""), at = random.below(letters.length - 1);
  const slipped = random.pick([
    letters.toSpliced(at, 1),
    letters.toSpliced(at, 0, "ж"),
    letters.toSpliced(at, 1, "x"),
    letters.toSpliced(at, 2, letters[at + 1], letters[at]),
  ]).join("");
  const [, , stderr] = await ask([slipped], `${word}\t1\n`);
  assert.equal(
    stderr,
    slipped === word ? "" : `dict: "${slipped}" not found; nearest: "${word}"\n`,
  );
});

Deno.test("a long word is suggested with any two letters changed, and not with three", async () => {
  for (let changed = 1; changed < 1 << 7; changed++) {
    const word = [..."abcdefg"].map((letter, i) => changed >> i & 1 ? "x" : letter).join("");
    const [, , stderr] = await ask([word], "abcdefg\t1\n");
    assert.equal(stderr.includes("nearest"), word.match(/x/g)!.length <= 2, word);
  }
});

systemTest("a batch gives pairs, and one count of the missing, however it arrives", async () => {
  for (const chunk of [1, 2, 3, Infinity]) {
    assert.deepEqual(await ask(FILE, sourceOf("\ufeffHe\r\n\r\nXx\n H \t\rYy", chunk)), [
      1,
      "He\thelium\nH\thydrogen\n",
      "dict: 2 of 4 words not found\n",
    ]);
  }
  assert.equal(await output(FILE, "He\n"), "He\thelium\n");
  assert.equal(await output([...FILE, "-pi"], "z\nk\n"), await output(["-pi", "z", "k"], elements));
  assertRefused(await run(dict, FILE, { stdin: Buffer.of(10, 0xe9) }), /line 2 of the words/);
});

tmuxTest("the prompt answers, completes, edits and recalls words", async (tmux) => {
  await tmux.run("deno run -R dict.ts --file data/dict/elements.tsv");
  await tmux.waitFor(/118 entries; .* to leave\n>/);
  await tmux.send("He\r");
  await tmux.waitFor(/> He\nHe\s+helium\n>/);
  await tmux.send("\x1b[A\x7fg\r");
  await tmux.waitFor(/> Hg\nHg\s+mercury\n>/);
  await tmux.send("X\t");
  await tmux.waitFor(/> Xe/);
  await tmux.send("\rUu\r");
  await tmux.waitFor(/xenon\n> Uu\n.*"Uu" not found; nearest: "Au", "Cu", "Eu", "Lu", "Pu"\n>/);
  await tmux.send("\x04");
  assert.equal(await tmux.assertRestored(), 1);
});

tmuxTest("a forgotten < gets a hint", async (tmux) => {
  await tmux.run("deno run dict.ts H");
  await tmux.waitFor(/need --allow-read; add <\s+DATA/);
});

systemTest("more data than a cap on memory allows is refused", async () => {
  const endless = `yes $'a\\t${"b".repeat(999)}' | (ulimit -d 700000; deno run dict.ts)`;
  assertRefused(await shell(endless), /there is not enough memory/);
});
