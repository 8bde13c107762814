import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { type Input, InputDecoder } from "../../lib/terminal/input.ts";
import { fuzzTest, mutate } from "../support/fuzz.ts";

const key = (name: string): Input[] => [{ kind: "key", key: name }];
const bytesOf = (text: string) => Buffer.from(text, "latin1");

const MEANINGS: [string, Input[]][] = [
  ["q", key("q")],
  ["[", key("[")],
  [" ", key(" ")],
  ["\r", key("enter")],
  ["\x03", key("ctrl-c")],
  ["\x7f", key("backspace")],
  ["\x1b[A", key("up")],
  ["\x1bOB", key("down")],
  ["\x1b[1;5C", key("right")],
  ["\x1b[15~", key("other")],
  ["\x1b[[A", key("other")],
  ["\x1bq", key("other")], // Alt-q
  ["\x1b\r", key("other")],
  ["\x1b\x03", [...key("escape"), ...key("ctrl-c")]],
  ["\x1b[200~q \r\x1b[A\x1b\x1b[201~", []], // a paste
  ["\x1b\x1b[D", [...key("escape"), ...key("left")]],
  ["\x1b[<0;300;7M", [{ kind: "click", x: 299, y: 6 }]],
  ["\x1b[<16;1;1M", [{ kind: "click", x: 0, y: 0 }]],
  ["\x1b[<35;2;3M", [{ kind: "move", x: 1, y: 2 }]],
  ["\x1b[M \xf0q", [{ kind: "click", x: 207, y: 80 }]],
  ["\x1b[<0;300;7m", []], // a release
  ["\x1b[<2;5;5M", []], // the right button
  ["\x1b[<64;5;5M", []], // the wheel
  ["\x1b[M#qq", []],
];

Deno.test("each key and mouse report is decoded", () => {
  for (const [text, inputs] of MEANINGS) {
    assert.deepEqual(new InputDecoder().feed(bytesOf(text)), inputs, JSON.stringify(text));
  }
});

Deno.test("a lone escape byte is the Escape key after a pause, and only once", () => {
  const decoder = new InputDecoder();
  assert.deepEqual(decoder.feed(bytesOf("\x1b")), []);
  assert.deepEqual(decoder.pause(), key("escape"));
  assert.deepEqual(decoder.pause(), []);
  assert.deepEqual(decoder.feed(bytesOf("q")), key("q"));
});

Deno.test("a sequence with pauses in it is never read as typed letters", () => {
  const decoder = new InputDecoder();
  const inputs = [..."\x1b[A"].flatMap((byte) => [
    ...decoder.feed(bytesOf(byte)),
    ...decoder.pause(),
  ]);
  assert.deepEqual(inputs, [...key("escape"), ...key("up")]);
});

fuzzTest("inputs are the same in a burst as in any pieces, and garbage passes", 500, (random) => {
  const picked = Array.from({ length: 12 }, () => random.pick(MEANINGS));
  const clean = bytesOf(picked.map(([text]) => text).join(""));
  assert.deepEqual(new InputDecoder().feed(clean), picked.flatMap(([, inputs]) => inputs));

  const bytes = Buffer.concat([mutate(random, clean), bytesOf("\x03\x03\x03\x03")]);
  const decoder = new InputDecoder();
  const inputs = [];
  for (let at = 0; at < bytes.length;) {
    inputs.push(...decoder.feed(bytes.subarray(at, at += 1 + random.below(5))));
  }
  assert.deepEqual(inputs, new InputDecoder().feed(bytes));
  assert.deepEqual(inputs.slice(-1), key("ctrl-c"));
});
