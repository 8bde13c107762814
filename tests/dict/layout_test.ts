import assert from "node:assert/strict";
import { dict } from "../../lib/dict/command.ts";
import { decodeEntities } from "../../lib/dict/output/entities.ts";
import { renderMarkup } from "../../lib/dict/output/markup.ts";
import { displayWidth, wrap } from "../../lib/dict/output/wrap.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { run } from "../support/run.ts";
import { output } from "./model.ts";

/** Returns what a terminal of so many `columns` is sent for `args` and `stdin`. */
async function shown(args: string[], stdin: string, columns = 80, noColor = false) {
  const window = { columns, rows: 24 };
  return (await run(dict, args, { stdin, terminal: ["stdout"], window, noColor })).stdout;
}

Deno.test("escapes and markup are read where they are declared, or with --pretty", async () => {
  const entry = "a\t<b>C:</b>\\new\\\\ &amp;\n", raw = entry.slice(2);
  assert.equal(await shown(["a"], entry), raw);
  assert.equal(await output(["a"], `##name\tx\n${entry}`), raw);
  assert.equal(await shown(["a"], `##name\tx\n${entry}`), "\x1b[1mC:\x1b[0m\new\\ &\n");
  assert.equal(await shown(["a"], `#html:true\n${entry}`, 80, true), "C:\\new\\\\ &\n");
  assert.equal(await shown(["a"], `#html:false\n${entry}`), raw);
  assert.equal(await output(["--pretty", "a"], entry), "C:\new\\ &\n");
});

Deno.test("HTML becomes breaks, lists and styles", () => {
  const html = `<style>p {}</style><!-- a > b --><h1>Title</h1>\n<p>one\n  two<br><br>three</p>
    <ol><li>a<ul><li>b</li></ul></li><li><i>c </i> <x-y z>d</ol>a < b <neut, n, sg><pre>x\n y</pre>
    <table><tr><td>1</td><td>2</td></tr><tr><td>3</td></tr></table>`;
  assert.deepEqual(renderMarkup(html, "html", false, true), [
    ...["\x1b[1mTitle\x1b[0m", "one two", "", "three"],
    ...["  1. a", "    • b", "  2. \x1b[3mc\x1b[0m d"],
    ...["a < b <neut, n, sg>", "x", " y", "1 2", "3"],
  ]);
});

Deno.test("Pango and XDXF keep their spaces and line breaks", () => {
  const xml = '\n<k>a</k>\n<tr>eɪ</tr><rref>a.wav</rref>\n\n  <span style="italic">b</span>';
  assert.deepEqual(renderMarkup(xml, "xml", false, true), [
    ...["\x1b[1ma\x1b[0m", "[eɪ]", "", "  \x1b[3mb\x1b[0m"],
  ]);
});

Deno.test("where markup is not declared, what only looks like a tag survives", () => {
  const text = 'house <n>, <neut, n, sg> a <b and c> <foo>d</foo><img src="e"><br>\nf';
  assert.deepEqual(renderMarkup(text, "plain", true, false), [
    ...["house <n>, <neut, n, sg> a <b and c> d", "f"],
  ]);
  assert.deepEqual(renderMarkup("\\night\\ <i>x</i>", "plain", false, true), [
    "\\night\\ <i>x</i>",
  ]);
});

Deno.test("entities are decoded once, and unknown ones stay", () => {
  assert.equal(
    decodeEntities("&amp;lt; &eacute;&Ouml;&OElig; &#233;&#x1F600; &mdash;&hellip;&rsaquo;&Omega;"),
    "&lt; éÖŒ é😀 —…›Ω",
  );
  assert.equal(
    decodeEntities("&apos;&gt;&iquest;&ge;&no; &#9999999; R&D"),
    "'>¿≥&no; &#9999999; R&D",
  );
});

Deno.test("lines break between words, keep their indents, and count wide letters twice", () => {
  assert.deepEqual(wrap("  1. one two three four", 14), [
    "  1. one two",
    "     three",
    "     four",
  ]);
  assert.deepEqual(wrap("\x1b[1mcafe\u0301\x1b[0m noir x", 9), [
    "\x1b[1mcafe\u0301\x1b[0m noir",
    "x",
  ]);
  assert.deepEqual(wrap("日本語の辞書", 7), ["日本語", "の辞書"]);
  assert.deepEqual(wrap("abcdefgh", 5), ["abcde", "fgh"]);
});

Deno.test("a long definition is a block under its word, and a short one is a line", async () => {
  const data = "a\tshort\nb\tone two three four five\nc\tlast\n";
  assert.equal(
    await shown(["a", "b", "c"], data, 16),
    "a\tshort\n\n\x1b[1mb\x1b[0m\n  one two three\n  four five\n\nc\tlast\n",
  );
  assert.equal(await shown(["b"], data, 16), "one two three\nfour five\n");
});

fuzzTest("nothing sends its own escape sequence, or passes the edge", 300, async (random) => {
  const parts = "\x1b[31m &#27; &#x9b; \x9b \x07 &#13; <b> </b> <ol> <li> \\n \\t word 語 <br> $& <"
    .split(" ");
  const text = () => Array.from({ length: 30 }, () => random.pick([" ", ...parts])).join("");
  const header = random.pick(["", "##name\tx\n", "#html:true\n"]), columns = 12 + random.below(60);
  const args = [...random.pick([[], ["--pretty"]]), "-p", ""];
  const screen = await shown(args, `${header}w\x1b${text()}\t${text()}.\n`, columns);
  // deno-lint-ignore no-control-regex
  assert.doesNotMatch(screen.replace(/\x1b\[[0-3]m|[\n\t]/g, ""), /\p{Cc}|^$/u);
  for (const line of screen.split("\n")) assert.ok(displayWidth(line) <= columns, line);
});
