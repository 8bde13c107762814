import assert from "node:assert/strict";
import { prism } from "../../lib/prism/command.ts";
import damaged from "../../data/prism/damaged.txt" with { type: "text" };
import reactor from "../../data/prism/reactor.txt" with { type: "text" };
import { fuzzTest, mutate } from "../support/fuzz.ts";
import { assertRefused, run, shell, systemTest } from "../support/run.ts";
import { FAR } from "./model.ts";

const SMALL = "1 2 3 4\n0 5 1 -2.5\n1 2 3 6\n3 0 3 0\n";

/** Returns what the options in `line` print for `stdin`, which must go well. */
async function output(line: string, stdin = SMALL) {
  const { code, stdout, stderr } = await run(prism, line.split(" ").filter(Boolean), { stdin });
  assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
  return stdout;
}

Deno.test("the summary gives every figure", async () => {
  assert.deepEqual((await output("")).split("\n"), [
    "shape      4 x 6 x 4",
    "bounds     x 0:3, y 0:5, z 1:3",
    "readings   4",
    "points     3",
    "repeats    1",
    "density    3.13% of 96 cells",
    "min        -2.5 at 0,5,1",
    "max        6 at 1,2,3",
    "sum        3.5",
    "mean       1.1666666666666667",
    "",
  ]);
});

Deno.test("--json gives them as one object", async () => {
  assert.deepEqual(JSON.parse(await output("--json")), {
    dimensions: 3,
    readings: 4,
    points: 3,
    repeats: 1,
    badLines: 0,
    shape: [4, 6, 4],
    bounds: { low: [0, 0, 1], high: [3, 5, 3] },
    cells: 96,
    density: 3 / 96,
    min: -2.5,
    minAt: [0, 5, 1],
    max: 6,
    maxAt: [1, 2, 3],
    sum: 3.5,
    mean: 3.5 / 3,
  });
});

Deno.test("far corners overflow neither the cell count, the density nor the sum", async () => {
  const corners = (axes: number) => `${"0 ".repeat(axes)}${FAR}\n${`${FAR} `.repeat(axes)}2`;
  const json = await output("--json", corners(3));
  assert.ok(json.includes(`"cells":${2n ** 159n},`) && json.includes('"sum":9007199254740993,'));
  assert.equal(JSON.parse(json).density, 2 ** -158);
  assert.match(await output("", corners(30)), /density +4\.61e-477% of about 4\.34\d+e\+478 cells/);
});

Deno.test("empty input is an empty array for every output", async () => {
  const { points, shape, min, sum, mean } = JSON.parse(await output("--json", ""));
  assert.deepEqual([points, shape, min, sum, mean], [0, [], null, 0, null]);
  assert.match(await output("", "# nothing\n"), /^shape +empty\nreadings +0\n/);
  assert.equal(await output("--at 1,2", ""), "0\n");
  assert.equal(await output("--top 3 --box 0:1", ""), "");
  assert.equal(await output("--export csv --dimensions 2", ""), "x,y,value\n");
  assert.match(await output("--export npy", ""), /'shape': \(0,\)/);
  assert.equal((await run(prism, ["--slice", "z=1"])).code, 0);
});

Deno.test("--at prints each value, and 0 where nothing was read", async () => {
  assert.equal(await output(`--at 0,5,1 --at 1,1,1 --at ${FAR},0,0 --at 1,2,3`), "-2.5\n0\n0\n6\n");
});

Deno.test("--top prints the largest first", async () => {
  assert.equal(await output("--top 2"), "1 2 3 6\n3 0 3 0\n");
  assert.match(await output("--top 1", reactor), /^3[123] (18|19|20) [456] 9\d\d\n$/);
});

Deno.test("--box restricts every output, both ends included, and shifts nothing", async () => {
  assert.equal(await output("--box 1:3,0:2,3:3 --export tns"), "1 2 3 6\n3 0 3 0\n");
  assert.equal(await output("--box 1:,:,3 --at 0,5,1 --at 1,2,3"), "0\n6\n");
  const { readings, points, shape, cells } = JSON.parse(await output("--box 1:2,2:9,0:9 --json"));
  assert.deepEqual([readings, points, shape, cells], [2, 1, [2, 3, 4], 4]);
  assert.equal(JSON.parse(await output("--box 8:9,8:9,8:9 --json")).points, 0);
});

Deno.test("--repeat decides what a second reading does", async () => {
  const stdin = "7 5\n7 9\n7 1\n7 3\n";
  for (
    const [rule, value] of Object.entries({ last: 3, first: 5, sum: 18, mean: 4.5, min: 1, max: 9 })
  ) {
    assert.equal(await output(`--repeat ${rule} --at 7`, stdin), `${value}\n`);
  }
  assertRefused(await run(prism, ["--repeat", "error"], { stdin }), /line 2: the point 7 was read/);
});

Deno.test("bad lines are reported, the rest is answered, and only --skip-bad exits 0", async () => {
  for (const [args, expected] of [[[], 2], [["--skip-bad"], 0]] as const) {
    const { code, stdout, stderr } = await run(prism, ["--export", "tns", ...args], {
      stdin: damaged,
    });
    assert.deepEqual([code, stdout], [expected, "0 0 0 10\n1 0 0 20\n5 0 0 60\n"]);
    assert.deepEqual(stderr.match(/line \d|\d bad lines/g), [
      "line 1",
      "line 4",
      "line 5",
      "line 6",
      "4 bad lines",
    ]);
  }
});

Deno.test("only the first ten bad lines are listed", async () => {
  const { stderr } = await run(prism, [], { stdin: SMALL + "oops\n".repeat(1200) });
  assert.match(stderr, /^(prism: line .*\n){10}prism: 1,200 bad lines left out .*\n$/);
});

Deno.test("input with only bad lines gives no result, even with --skip-bad", async () => {
  for (const stdin of ["1 2 3 NaN\n", "x,y,value\n0.5,1,2\n", "hello\n"]) {
    const { code, stdout, stderr } = await run(prism, ["--json", "--skip-bad"], { stdin });
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, /1 bad line left out, and no good one/);
  }
});

Deno.test("bad usage is refused with its cause", async () => {
  const cases = {
    "points.txt": /prism < FILE/,
    "--at 1,2": /--at 1,2 has 2 coordinates, but the readings have 3/,
    "--at 1,-2,3": /whole number .* not "-2"/,
    "--box 0:9": /--box has 1 range/,
    "--box 5:1,:,:": /ends before it starts/,
    "--box 1:2:3": /like 0:9/,
    "--top 0": /--top must be/,
    "--json --top 1": /cannot be used together/,
    "--slice z": /like z=5/,
    "--project q": /no axis "q"; the readings have x, y, z/,
    "--project z --slice z=1": /only once/,
    "--project x,y,z --map": /no axis is left/,
    "--slice z=1 --slice z=2": /only once/,
    "--slice z=1 --at 1,2,3": /the selection has 2 dimensions/,
    "--slice z=0.5": /--cell allows others/,
    "--top 1 --bottom 1": /cannot be used together/,
    "--range 5:1": /ends before it starts/,
    "--range x": /--range takes numbers/,
    "--cell 0": /sizes above 0/,
    "--cell 1,2": /2 cell sizes cannot serve 3 axes/,
    "--cell 1 --at 1e300,0,0": /within 10\^15 cells/,
    "--count --repeat sum": /--count and --repeat/,
    "--columns 1": /at least 1 coordinate/,
    "--columns 1,,2": /names or numbers/,
    "--columns 0,1": /numbered from 1/,
    "--columns 1,5": /no column 5; the lines have 4 fields/,
    "--columns 1,1": /only once/,
    "--columns a,b": /no header names "a", "b"/,
    "--columns 1,2 --dimensions 2": /1 coordinate, not 2/,
    "--reduce sum": /--reduce needs --project/,
    "--project z --reduce median": /one of sum, mean/,
    "--log": /--log needs a map/,
    "--crop --export csv": /--crop needs --export npy or mtx/,
    "--export mtx": /two axes, not 3/,
    "--export svg": /x, y, z are left/,
    "--watch": /not one/,
    "--watch --export csv": /cannot be used together/,
    "--map": /x, y, z are left/,
    "--export xls": /one of tns, csv, npy, mtx, vtk, svg/,
    "--repeat median": /one of last/,
    "--dimensions 0": /from 1 to 1,000/,
  };
  for (const [line, cause] of Object.entries(cases)) {
    assertRefused(await run(prism, line.split(" "), { stdin: SMALL }), cause);
  }
});

Deno.test("a query that cannot fit is refused before the stream is used up", async () => {
  const lines = new TextEncoder().encode(SMALL);
  const stdin = {
    isTerminal: () => false,
    readSync: (into: Uint8Array) => (into.set(lines), lines.length),
  };
  assertRefused(await run(prism, ["--at", "1,2"], { stdin }), /3 dimensions/);
});

Deno.test("a terminal is neither waited on nor sent binary", async () => {
  assertRefused(await run(prism, [], { terminal: ["stdin"] }), /prism < FILE/);
  assertRefused(
    await run(prism, ["--export", "npy"], { stdin: SMALL, terminal: ["stdout"] }),
    /binary/,
  );
});

fuzzTest("a damaged option value gives an answer or a message about it", 200, async (random) => {
  const [option, value] = random.pick([["--at", "1,2,3"], ["--box", "0:9,2,:5"], [
    "--slice",
    "z=3,y=2",
  ]]);
  const outcome = await run(prism, [`${option}=${mutate(random, value)}`], { stdin: SMALL });
  if (outcome.code !== 0) assertRefused(outcome, new RegExp(`${option}|axis`));
  else assert.doesNotMatch(outcome.stdout, /NaN|undefined/);
});

systemTest("more points than a cap on memory allows end with a message", async () => {
  // Wide points fill the memory soonest. The cap leaves Deno some 200 MiB.
  const endless = `seq -f "%.0f ${`${FAR} `.repeat(8)}1" 1e9`;
  const outcome = await shell(`ulimit -d 750000; ${endless} | deno run prism.ts`);
  assertRefused(outcome, /not enough memory/);
});

systemTest("the entry point needs no permission, and minds its output", async () => {
  const top = "deno run prism.ts --top 9999 < data/prism/reactor.txt";
  const piped = await shell(`${top} | head -1`);
  assert.deepEqual([piped.stdout, piped.stderr], [await output("--top 1", reactor), ""]);
  const bad = "(echo 1 x 3 4; cat data/prism/reactor.txt) | deno run prism.ts --export vtk";
  const cut = await shell(`{ ${bad}; echo $? >&2; } | true`);
  assert.match(cut.stderr, /1 bad line left out\n2\n$/);
  assertRefused(await shell(`${top} > /dev/full`), /cannot write the output/);
  assertRefused(await shell("deno run prism.ts < data"), /cannot read the input/);
});
