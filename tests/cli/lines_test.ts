import assert from "node:assert/strict";
import { lineBlocks, MAX_LINE_BYTES, textLines } from "../../lib/cli/lines.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { sourceOf } from "../support/run.ts";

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
