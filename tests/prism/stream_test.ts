import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import type { Source } from "../../lib/cli/io.ts";
import { lineBlocks } from "../../lib/cli/lines.ts";
import { Random } from "../../lib/common/random.ts";
import { prism } from "../../lib/prism/command.ts";
import { InputError, readPoints } from "../../lib/prism/mod.ts";
import { formatValue } from "../../lib/prism/number_text.ts";
import { PointReader } from "../../lib/prism/read/reader.ts";
import sptensor from "../../data/prism/small.sptensor" with { type: "text" };
import spreadsheet from "../../data/prism/spreadsheet.csv" with { type: "text" };
import symmetric from "../../data/prism/symmetric.mtx" with { type: "text" };
import { fuzzTest, mutate } from "../support/fuzz.ts";
import { run, sourceOf } from "../support/run.ts";
import { Model, randomCoordinates, randomValue } from "./model.ts";

/** Returns a source that gives out `bytes` in two parts, cut `at` any index inside. */
function cutAt(bytes: Uint8Array, at: number): Source {
  const [first, second] = [bytes.subarray(0, at), bytes.subarray(at)].map((part) => sourceOf(part));
  return {
    isTerminal: () => false,
    readSync: (into) => first.readSync(into) ?? second.readSync(into),
  };
}

/** Returns `count` random readings in `dimensions`, spelled at random, and their model. */
function randomFile(random: Random, dimensions: number, count: number) {
  const model = new Model(dimensions), draw = randomCoordinates(random, dimensions);
  const separator = random.pick([" ", "\t", ",", ", "]), end = random.pick(["\n", "\r\n", "\r"]);
  const lines = Array.from({ length: count }, () => {
    const point = draw(), value = randomValue(random);
    model.set(point, value);
    const spelled = point.map((c) => random.pick([`${c}`, `${c}`, `${c}.0`, `"${c}"`]));
    return random.pick(["", "", end, `# é${end}`]) +
      [...spelled, formatValue(value)].join(separator);
  });
  const text = random.pick(["", "\ufeff"]) + lines.join(end) + random.pick(["", end]);
  return { model, bytes: Buffer.from(text) };
}

fuzzTest("input cut at every byte agrees with a Map in 1 to 8 dimensions", 2, (random) => {
  for (let dimensions = 1; dimensions <= 8; dimensions++) {
    const short = randomFile(random, dimensions, 4), long = randomFile(random, dimensions, 100);
    const cuts = [...short.bytes.keys()].map((at) => ({ ...short, stdin: cutAt(short.bytes, at) }));
    const drips = [1, 2, 61].map((chunk) => ({ ...long, stdin: sourceOf(long.bytes, chunk) }));
    for (const { model, stdin } of [...cuts, ...drips]) {
      const reader = new PointReader({});
      for (const block of lineBlocks(stdin)) reader.push(block);
      const { array, problems, notes } = reader.finish();
      assert.deepEqual([[...array], problems, notes], [model.entries(), [], []]);
    }
  }
});

fuzzTest("tns and csv read back to the same array, digit for digit", 40, async (random) => {
  const { model, bytes } = randomFile(random, 1 + random.below(8), 1 + random.below(80));
  const format = ["--export", random.pick(["tns", "csv"])];
  const { stdout } = await run(prism, format, { stdin: bytes });
  assert.deepEqual([...readPoints(stdout).array], model.entries());
  assert.equal((await run(prism, format, { stdin: stdout })).stdout, stdout);
});

/** Reads `line` of a 2-D file with spaces in the plainest way: a row, "bad", or nothing to read. */
function referenceRow(line: string) {
  if (/^[ \t]*"?(%|#)|^[ \t,;"]*$/.test(line)) return undefined;
  const field = String.raw`("[ \t]*[^ \t"]+[ \t]*"|[^ \t"]+)`;
  const match = new RegExp(`^[ \\t]*${field}[ \\t]+${field}[ \\t]+${field}([ \\t]+([#%][^]*)?)?$`)
    .exec(line);
  const row = match?.slice(1, 4).map((quoted, i) => {
    const text = quoted.replace(/[" \t]/g, "");
    const parts = /^[+-]?(?=\.?\d)(\d*)(?:\.|,(?=\d))?(\d*)(?:[de]([+-]?\d+))?$/i.exec(text);
    if (!parts || /^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) return NaN;
    const number = Number(text.replace(",", ".").replace(/d/i, "e"));
    if (i === 2) return /^[+-]?\d+$/.test(text) && BigInt(parts[1]) > 2n ** 53n ? NaN : number;
    const decimals = (parts[1] + parts[2]).slice(
      Math.max(parts[1].length + Number(parts[3] ?? 0), 0),
    );
    return number >= 0 && number < 2 ** 53 && !/[1-9]/.test(decimals) ? Math.abs(number) : NaN;
  });
  return row?.every(Number.isFinite) ? row : "bad";
}

fuzzTest("a damaged line is read as a plain reference reads it, or reported", 400, (random) => {
  const sample = '12 7 4.5\n3.0 "4" -1e-3\n9007199254740991 1e2 1,25 # c\n5\t6\t9007199254740992\n';
  const text = "0 0 0\n".repeat(64) + mutate(random, sample);
  const model = new Model(2), bad: number[] = [];
  text.split(/\r\n?|\n/).forEach((line, i) => {
    const row = referenceRow(line);
    if (row === "bad") bad.push(i + 1);
    else if (row) model.set(row.slice(0, 2), row[2]);
  });
  const { array, problems } = readPoints(text);
  assert.deepEqual([...array], model.entries());
  assert.deepEqual(problems.map((problem) => Number(/^line (\d+): \S/.exec(problem)![1])), bad);
});

fuzzTest("a damaged start gives readings that fit, or a clear message", 600, (random) => {
  const sample = random.pick([
    sptensor,
    spreadsheet,
    symmetric,
    "x,y,v\n1,2,3,\n4,5,6,\n",
    "a\n1 2",
  ]);
  const text = String(mutate(random, sample));
  try {
    const { array, axes, badLines, problems } = readPoints(text);
    assert.equal(axes.length, array.dimensions);
    assert.ok(problems.length >= Math.min(badLines, 10));
    assert.ok(array.readings === 0 || array.dimensions > 0);
    for (const problem of problems) {
      assert.match(problem, /^(line \d+: (field|"|the |.* is outside)|the file declares)/);
    }
    assert.doesNotMatch(problems.join(), /undefined/);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    assert.match(error.message, /Matrix Market|sptensor|not UTF-8|column/);
  }
});

Deno.test("a stream long enough for the second thread gives the one-thread result", async () => {
  const random = new Random(3);
  const lines = Array.from(
    { length: 90_000 },
    () =>
      `${random.below(300)} ${random.below(300)}.0 ${random.fraction() / 3} # ${"-".repeat(40)}`,
  );
  lines[70_000] = "1 2 1,234";
  lines[80_000] = `# ${"long ".repeat(300_000)}`;
  lines[89_999] = "#REF! 2 3";
  const text = lines.join("\n");
  const { array, problems, notes } = readPoints(text, { repeat: "sum" });
  const stdin = sourceOf(text, 50_000);
  const { stdout, stderr } = await run(prism, ["--repeat", "sum", "--export", "tns"], { stdin });
  assert.equal(stdout, [...array].map((entry) => `${entry.flat().join(" ")}\n`).join(""));
  assert.deepEqual(problems.map((problem) => problem.slice(0, 10)), ["line 70001", "line 90000"]);
  assert.equal(
    stderr,
    [...problems, ...notes, "2 bad lines left out"].map((note) => `prism: ${note}\n`).join(""),
  );
});

Deno.test("a repeat ends a long stream with its line, under the rule error", async () => {
  const stdin = Array.from({ length: 80_000 }, (_, i) => `${i % 60_000} 1 # ${"-".repeat(90)}\n`)
    .join("");
  const { code, stdout, stderr } = await run(prism, ["--repeat", "error"], { stdin });
  assert.deepEqual([code, stdout, stderr], [
    2,
    "",
    "prism: line 60001: the point 0 was read before\n",
  ]);
});
