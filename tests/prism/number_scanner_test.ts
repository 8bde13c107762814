import assert from "node:assert/strict";
import type { Random } from "../../lib/common/random.ts";
import { NumberScanner } from "../../lib/prism/read/number_scanner.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { randomValue } from "./model.ts";

const scanner = new NumberScanner();

/** Asserts that the whole of `text` is read, to what `Number` gives. */
function assertExact(text: string) {
  assert.equal(scanner.scan(new TextEncoder().encode(`${text}\n`), 0, false), text.length, text);
  assert.equal(scanner.value, Number(text), text);
}

/** Returns up to `most` random digits, rich in zeros and nines. */
function digits(random: Random, most: number) {
  const alphabet = random.pick(["0123456789", "0000000001", "9999999998"]);
  return Array.from({ length: 1 + random.below(most) }, () => random.pick(alphabet)).join("");
}

Deno.test("the edges of the doubles parse as Number has them", () => {
  const texts =
    "0 -0 +5 .5 5. 1e23 8.5E22 9007199254740993.0 9007199254740993.000000000000000001 " +
    "1.7976931348623157e308 1.7976931348623159e308 2.2250738585072011e-308 4.9e-324 2.4e-324 " +
    "0e999999999999 1e-999999999999 1e270 1e271 1e-270 1e-271 0.000000000000000000000000001";
  texts.split(" ").forEach(assertExact);
  assertExact(`0.${"0".repeat(400)}1e401`);
  assertExact(`1${"0".repeat(400)}e-400`);
});

fuzzTest("any decimal parses to exactly what Number gives", 300, (random) => {
  for (let i = 0; i < 20; i++) {
    const exponent = random.pick(["", `e${random.below(60) - 30}`, `E${random.below(700) - 350}`]);
    assertExact(`${random.pick(["", "-"])}${digits(random, 20)}.${digits(random, 20)}${exponent}`);
    assertExact(`${digits(random, 40)}.${digits(random, 40)}${exponent}`);
    assertExact(String(randomValue(random)));
    assertExact(randomValue(random).toExponential(random.below(25)));
    // Halfway between two doubles, and a hair to either side.
    const places = random.below(random.pick([12, 70]));
    const odd = 2n ** 53n + 2n * BigInt(random.below(2 ** 32)) * BigInt(random.below(2 ** 20)) + 1n;
    assertExact(
      `${odd * 5n ** BigInt(places) * 100n + BigInt(random.below(3) - 1)}e-${places + 2}`,
    );
  }
});
