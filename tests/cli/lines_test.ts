import assert from "node:assert/strict";
import { Buffer, isUtf8 } from "node:buffer";
import { lineBlocks, lineBlocksUntil, MAX_LINE_BYTES } from "../../lib/cli/lines.ts";
import { textLines, utf8Length } from "../../lib/cli/text.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { inputOf, sourceOf } from "../support/run.ts";

fuzzTest("every kind of line end gives the same lines, however the input is cut", 500, (random) => {
  const parts = ["a", "é", "abcdefg", "\n", "\r", "\r\n"];
  const text = Array.from({ length: random.below(12) }, () => random.pick(parts)).join("");
  const expected = text.split(/\r\n|\r|\n/);
  if (expected.at(-1) === "") expected.pop();
  const mark = text && random.pick(["", "\ufeff"]);
  const lines = [...textLines(sourceOf(mark + text, 1 + random.below(random.pick([6, 60]))))];
  assert.deepEqual(lines, expected.map((text, i) => ({ text, number: i + 1 })));
});

Deno.test("a line at the limit is read, and a longer one is refused", () => {
  const line = (length: number) => sourceOf(new Uint8Array(length).fill(97));
  assert.deepEqual([...lineBlocks(line(MAX_LINE_BYTES))].map((b) => b.length), [
    MAX_LINE_BYTES + 1,
  ]);
  assert.throws(() => [...lineBlocks(line(MAX_LINE_BYTES + 1))], /longer than the limit of 16 MiB/);
});

Deno.test("a single CR is noticed anywhere in a large block", () => {
  for (const length of [65535, 65536, 200000]) {
    const lines = [...textLines(sourceOf(`${"a".repeat(length)}\rb`))];
    assert.deepEqual(lines.map(({ text }) => text.length), [length, 1]);
  }
});

Deno.test("the lines before one that is not UTF-8 are given, and that one is named", () => {
  const texts: string[] = [];
  assert.throws(() => {
    for (const { text } of textLines(sourceOf(Uint8Array.of(97, 10, 10, 0xe9, 10, 98)))) {
      texts.push(text);
    }
  }, /line 3 is not UTF-8/);
  assert.deepEqual(texts, ["a", ""]);
});

Deno.test("reading without blocking gives every line, or the whole ones before an abort", async () => {
  const textOf = async (...args: Parameters<typeof lineBlocksUntil>) =>
    (await Array.fromAsync(lineBlocksUntil(...args), (block) => String.fromCharCode(...block)))
      .join("");
  const controller = new AbortController();
  assert.equal(await textOf(inputOf(sourceOf("a\r\nb\nc", 2)), controller.signal), "a\nb\nc\n");
  const source = sourceOf("a\r\nb\nc", 2);
  const read = (buffer: Uint8Array) =>
    new Promise<number>((resolve) => {
      const count = source.readSync(buffer);
      if (count) resolve(count);
      else controller.abort();
    });
  assert.equal(await textOf({ ...source, read }, controller.signal), "a\nb\n");
});

fuzzTest("the first line that is not UTF-8 is found, and U+FFFD itself is valid", 100, (random) => {
  const lines = Array.from({ length: 1 + random.below(60) }, () => {
    const text = random.pick(["a", "語", "\ufffd"]).repeat(random.pick([0, 1, 9, 9000]));
    return Buffer.from(`${text}\n`).fill(0xe8, 0, text && random.below(40) === 0 ? 1 : 0);
  });
  const bad = lines.findIndex((line) => !isUtf8(line));
  const valid = Buffer.concat(bad < 0 ? lines : lines.slice(0, bad));
  assert.equal(utf8Length(Buffer.concat(lines)), valid.length);
});
