import assert from "node:assert/strict";
import {
  atMostOne,
  byteSize,
  oneOf,
  splitArguments,
  wholeNumber,
} from "../../lib/cli/arguments.ts";

const OPTIONS = {
  all: { type: "boolean", short: "a" },
  name: { type: "string" },
  at: { type: "string", multiple: true },
} as const;

/** Splits a command `line` whose words are separated by spaces. */
const split = (line: string) => splitArguments(line.split(" "), OPTIONS);

Deno.test("options and operands mix, and -- ends the options", async () => {
  assert.deepEqual(await split("x -a --at 1 - --name=n --at=2 -- --all"), {
    options: { all: true, at: ["1", "2"], name: "n" },
    operands: ["x", "-", "--all"],
  });
});

Deno.test("a negative number is an operand or a value, not an option", async () => {
  assert.deepEqual(await split("-3,-2 --name -5"), {
    options: { name: "-5" },
    operands: ["-3,-2"],
  });
});

Deno.test("a misused option is named", async () => {
  await assert.rejects(split("--fast=1"), /unknown option "--fast=1"/);
  await assert.rejects(split("-az"), /unknown option "-z"/);
  await assert.rejects(split("--constructor"), /unknown option "--constructor"/);
  await assert.rejects(split("--all=yes"), /--all takes no value/);
  await assert.rejects(split("--name"), /--name needs a value/);
  await assert.rejects(split("--name --all"), /--name needs a value/);
  await assert.rejects(split("--name a --name b"), /--name is given twice/);
  const { options } = await split("-a --at 1");
  assert.throws(
    () => atMostOne(options, ["all", "name", "at"]),
    /--all and --at/,
  );
});

Deno.test("values are read, or refused with what would do", () => {
  assert.equal(wholeNumber("N", "9", 2, 9), 9);
  for (const text of ["1", "10", "", "3.0", "0x3", " 3"]) {
    assert.throws(() => wholeNumber("N", text, 2, 9), /N must be a whole number from 2 to 9/);
  }
  assert.deepEqual(["1k", "512M", "1.5GiB"].map((text) => byteSize("S", text)), [
    1024,
    2 ** 29,
    3 * 2 ** 29,
  ]);
  for (const text of ["512", "0M", "M"]) assert.throws(() => byteSize("S", text), /like 512M/);
  assert.equal(oneOf("C", "b", ["a", "b"]), "b");
  assert.throws(() => oneOf("C", "c", ["a", "b"]), /C must be one of a, b, not "c"/);
});
