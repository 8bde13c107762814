/** Folding, suggestions, patterns and full-text search, through the command and the library. */

import assert from "node:assert/strict";
import { dict } from "../../lib/dict/command.ts";
import { Dictionary } from "../../lib/dict/mod.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { run } from "../support/run.ts";
import { entriesOf, type Entry, output, tabFile } from "./model.ts";

/** Returns the words that the command suggests for `args` from a file of `words`. */
async function suggested(args: string[], words: string[]) {
  const { stderr } = await run(dict, args, { stdin: tabFile(words.map((word) => [word, "x"])) });
  return stderr.split("nearest:")[1]?.match(/(?<= ")[^"]+/g) ?? [];
}

Deno.test("case folding keeps the dotless i apart", async () => {
  assert.equal(await output(["-i", "ilik"], "ılık\twarm\nilik\tmarrow\n"), "marrow\n");
  assert.equal(await output(["-i", "ıLıK"], "ılık\twarm\nilik\tmarrow\n"), "warm\n");
});

Deno.test("--ignore-accents disregards marks and invisible characters, but not case", async () => {
  const data = "über\t1\nİzmir\t2\nco\u00adop\u200berate\t3\n한\t4\n";
  assert.equal(await output(["--ignore-accents", "uber"], data), "1\n");
  assert.equal(await output(["--ignore-accents", "coöperate"], data), "3\n");
  assert.equal(await output(["--ignore-accents", "-i", "izmir"], data), "2\n");
  for (const args of [["izmir"], ["-p", "하"]]) {
    assert.equal((await run(dict, ["--ignore-accents", ...args], { stdin: data })).code, 1);
  }
});

Deno.test("suggestions are spelled as in the file, and case and accents rank first", async () => {
  assert.deepEqual(await suggested(["uber"], [..."abcde"].map((c) => `${c}ber`).concat("über")), [
    "über",
  ]);
  assert.deepEqual(await suggested(["-i", "strase"], ["Weg|Straße"]), ["Straße"]);
  assert.deepEqual(await suggested(["STRASSE"], ["STRASS", "Straße"]), ["Straße"]);
  assert.deepEqual(await suggested(["ete"], ["eta", "É\u00adT\u00adÉ"]), ["É\u00adT\u00adÉ"]);
  assert.deepEqual(await suggested(["xa"], [..."gfedcba"].map((c) => `${c}a`)), [
    ...["aa", "ba", "ca", "da", "ea"],
  ]);
  assert.deepEqual(await suggested(["chocolat"], ["CHOCOLAT"]), ["CHOCOLAT"]);
  assert.deepEqual(await suggested(["-i", "a\\c"], ["##name", "A\\\\B"]), ["A\\B"]);
  assert.deepEqual(await suggested(["abcd"], ["abxy"]), []);
  assert.deepEqual(await suggested(["abcde"], ["abcxy", "abcdx", "abxye"]), ["abcdx"]);
});

Deno.test("a terminal is shown the entries that differ only in case or accents", async () => {
  const stdin = "Über\t1\nuber!\t2\nüber\t3\nÜber\t4\n", terminal = ["stdout"] as const;
  const { code, stdout, stderr } = await run(dict, ["uber"], { stdin, terminal });
  assert.deepEqual([code, stdout], [1, "Über\t1\nÜber\t4\nüber\t3\n"]);
  assert.equal(stderr, 'dict: "uber" has no exact entry; showing "Über", "über"\n');
  const seven = tabFile([..."AÀÁÂÃÄÅ"].map((word) => [word, "x"]));
  assert.equal((await run(dict, ["a"], { stdin: seven, terminal })).stdout, seven);
  assert.equal((await run(dict, ["uber"], { stdin })).stdout, "");
  assert.equal((await run(dict, ["ober"], { stdin, terminal })).stdout, "");
  assert.equal((await run(dict, ["-e", "uber"], { stdin, terminal })).stdout, "no\n");
});

Deno.test("a word that ends sorts before one that goes on, even with a control character", () => {
  const dictionary = new Dictionary();
  dictionary.load("sixsix\t1\nsixsix\x01\t2\n");
  assert.deepEqual(dictionary.withPrefix("sixsix\x01"), [["sixsix\x01", "2"]]);
});

Deno.test("a prefix lists an entry with 20,000 alternates once", async () => {
  const line = `${Array.from({ length: 20_000 }, (_, i) => `w${i}`).join("|")}\tmany\n`;
  assert.equal(await output(["-p", "w"], line), line);
});

fuzzTest("a pattern matches what its regular expression does", 150, async (random) => {
  const tokens = { "*": ".*", "?": ".", "[a-b]": "[a-b]", "[!é]": "[^é]", "\\*": "\\*" };
  const parts = Object.entries({ ...tokens, a: "a", b: "b", é: "é", "😀": "😀" });
  const picked = Array.from({ length: 1 + random.below(5) }, () => random.pick(parts));
  const stem = "x".repeat(random.pick([0, 0, 29, 30, 31, 62])); // for states of several integers
  const pattern = stem + picked.map(([token]) => token).join("");
  const expression = new RegExp(`^${stem}${picked.map(([, part]) => part).join("")}$`, "u");
  const letters = () =>
    Array.from({ length: 1 + random.below(5) }, () => random.pick([..."abcé😀*"]));
  const entries = Array.from({ length: 99 }, (_, i): Entry => [stem + letters().join(""), `${i}`]);
  const expected = entries.filter(([word]) => expression.test(word))
    .sort(([a], [b]) => a < b ? -1 : +(a > b));
  const { stdout } = await run(dict, ["--glob", pattern], { stdin: tabFile(entries) });
  const dictionary = new Dictionary();
  dictionary.load(tabFile(entries));
  assert.deepEqual([entriesOf(stdout), dictionary.glob(pattern)], [expected, expected]);
});

Deno.test("a pattern fits alternates, folds with the words, and never backtracks", async () => {
  const data = `Zymology|Zymo\t1\nzymologic\t2\n${"a".repeat(100_000)}\t3\n[x\t4\n`;
  assert.equal(
    await output(["--glob", "-i", "[X-Z]Y*olog?", "[x"], data),
    "Zymology|Zymo\t1\n[x\t4\n",
  );
  assert.deepEqual(
    await run(dict, ["--glob", `${"*a".repeat(99)}*b`], { stdin: data }).then((r) => r.code),
    1,
  );
});

Deno.test("--search lists, in file order, the entries whose definitions hold the text", async () => {
  const filler = "x\tnothing\n".repeat(200);
  const data = `b\tun Café\n${filler}café\tnot here\na|c\tle cafe\u0301 noir\n`;
  assert.equal(await output(["--search", "café"], data), "a|c\tle cafe\u0301 noir\n");
  assert.equal(
    entriesOf(await output(["--search", "-i", "--ignore-accents", "CAFE"], data)).join(),
    "b,un Café,a|c,le cafe\u0301 noir",
  );
  assert.match(await output(["--search", "--json", "Café"], data), /"entries":\[{"word":"b",/);
  const { code, stderr } = await run(dict, ["--search", "a|c"], { stdin: data });
  assert.deepEqual([code, stderr], [1, 'dict: no definition holds "a|c"\n']);
});
