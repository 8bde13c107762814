import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import { prism } from "../../lib/prism/command.ts";
import reactor from "../../data/prism/reactor.txt" with { type: "text" };
import { fuzzTest } from "../support/fuzz.ts";
import { run, type Setting } from "../support/run.ts";
import { FAR, randomCoordinates, randomValue } from "./model.ts";

const SMALL = "1 0 0 4\n1 0 1 9\n2 1 1 -3\n3 1 0 2.5\n";

/** Returns what the options in `line` print for `stdin` in `setting`. */
async function view(line: string, stdin: string, setting: Setting = {}) {
  const { code, stdout } = await run(prism, line.split(" "), { stdin, ...setting });
  assert.equal(code, 0);
  return stdout;
}

Deno.test("a piped slice or projection is a table with coordinates on two sides", async () => {
  assert.equal(await view("--slice z=0", SMALL), "y\\x\t1\t2\t3\n0\t4\t0\t0\n1\t0\t0\t2.5\n");
  assert.equal(await view("--project z", SMALL), "y\\x\t1\t2\t3\n0\t9\t0\t0\n1\t0\t-3\t2.5\n");
  assert.equal(await view("--project X", SMALL), "z\\y\t0\t1\n0\t4\t2.5\n1\t9\t-3\n");
  assert.equal(await view("--slice y=1 --project z", SMALL), "x\t1\t2\t3\nvalue\t0\t-3\t2.5\n");
  assert.equal(await view("--map", "5 6 7"), "y\\x\t5\n6\t7\n");
});

Deno.test("an axis goes by the name in the header, or by its usual one if that is free", async () => {
  assert.match(await view("--project z", `z y x value\n${SMALL}`), /^x\\y\t/);
  assert.match(await view("--project z", `i j k value\n${SMALL}`), /^j\\i\t/);
});

Deno.test("a plane too large for a table is scaled down, and says so", async () => {
  const { stdout, stderr } = await run(prism, ["--map"], { stdin: `0 0 1\n${FAR} ${FAR} 2` });
  const rows = stdout.trimEnd().split("\n").map((line) => line.split("\t"));
  assert.deepEqual([rows.length, rows[1][0], rows[1][1], rows[100][100]], [
    101,
    "0:90071992547409",
    "1",
    "2",
  ]);
  assert.match(stderr, /scaled down/);
});

Deno.test("without colour a heat map is drawn in characters, y upward", async () => {
  const window = { columns: 20, rows: 12 };
  const map = await view("--project z", SMALL, { terminal: ["stdout"], noColor: true, window });
  assert.deepEqual(map.split("\n"), [
    "maximum along z",
    "  y",
    "  │    ····++++",
    "1 ┤    ····++++",
    "  │@@@@",
    "0 ┤@@@@",
    "  └┬───┬───┬─── x",
    "   1   2   3",
    "-3 ·:-=+*#%@ 9",
    "each square shows the maximum along z",
    "the data run from -3 to 9",
    "",
  ]);
});

Deno.test("in colour the reactor's hot spot has the legend's hottest colour", async () => {
  const map = await view("--slice z=5", reactor, { terminal: ["stdout"] });
  const hottest = map.trimEnd().split("\n").filter((line) => line.includes(";5;231"));
  const labels = hottest.map((line) => stripVTControlCharacters(line).trim().split(" ")[0]);
  assert.deepEqual(labels, ["20", "│", "283"]);
});

fuzzTest("a heat map of any points fits its window", 150, async (random) => {
  const draw = randomCoordinates(random, 3);
  const lines = Array.from(
    { length: 1 + random.below(30) },
    () => `${draw().join(" ")} ${randomValue(random).toExponential()}`,
  );
  const window = { columns: 70 + random.below(80), rows: 12 + random.below(40) };
  const setting: Setting = { terminal: ["stdout"], noColor: random.below(2) === 0, window };
  const map = stripVTControlCharacters(
    await view(`--project ${random.pick(["x", "y,z"])}`, lines.join("\n"), setting),
  );
  assert.doesNotMatch(map, /NaN|undefined|Infinity/);
  assert.ok(map.split("\n").length <= window.rows);
  for (const line of map.split("\n")) assert.ok(line.length <= window.columns, line);
});

/** Returns the lines of the map that the options in `line` draw of `stdin` without colour. */
async function plainMap(line: string, stdin: string, window = { columns: 80, rows: 24 }) {
  return (await view(line, stdin, { terminal: ["stdout"], noColor: true, window })).split("\n");
}

Deno.test("a square image is drawn square, and the legend says how it was shrunk", async () => {
  const image = Array.from({ length: 256 ** 2 }, (_, i) => `${i >> 8} ${i & 255} ${i}`).join("\n");
  const lines = stripVTControlCharacters(await view("--map", image, { terminal: ["stdout"] }))
    .split("\n");
  assert.deepEqual(
    lines.flatMap((line) => /[│┤](▄+)/.exec(line)?.[1].length ?? []),
    Array(16).fill(32),
  );
  assert.match(lines.at(-3)!, /^1799 .* 65535$/);
  assert.equal(
    lines.at(-2),
    "each square shows the maximum in 8 x 8 cells; the data run from 0 to 65535",
  );
  assert.match((await plainMap("--map --reduce min", image)).at(-3)!, /^0 .* 61680$/);
  assert.match((await plainMap("--map --reduce count", image)).at(-3)!, /^@ 256$/);
});

Deno.test("a long thin array keeps the detail of its short side", async () => {
  assert.match((await plainMap("--map", "0 0 1\n9999 5 2")).at(-2)!, / x 1 cells/);
});

Deno.test("a logarithmic scale has equal ratios, and a shade for 0 or less", async () => {
  const lines = await plainMap("--map --log", "0 1\n1 30\n2 1000\n3 0\n4 -5", {
    columns: 60,
    rows: 9,
  });
  assert.equal(lines[1], "│··++@@oooo");
  assert.match(lines.at(-2)!, /^o 0 or less +1 .* 1000, logarithmic$/);
});

Deno.test("ticks are round numbers in the file's units, under their cells", async () => {
  const lines = await plainMap("--map --cell 0.1", "-0.7 1\n0.3 2\n1.2 3", {
    columns: 80,
    rows: 9,
  });
  assert.deepEqual(lines.slice(1, 4), [
    "│··                  ++                @@",
    "└────┬─────────┬─────────┬─────────┬───── x",
    "     -0.5      0         0.5       1",
  ]);
});

Deno.test("a name reaches neither a terminal as a control nor a table as a formula", async () => {
  const stdin = "=a\x1b[2J,v\n1,2\n";
  assert.equal(await view("--map", stdin), "'=a\\x1b[2J\t1\nv\t2\n");
  assert.ok(!(await plainMap("--map", stdin)).join().includes("\x1b"));
  assert.ok(!(await view("--skip-bad", stdin)).includes("\x1b"));
});

Deno.test("a round tick that falls inside a cell is placed inside it", async () => {
  assert.match(await view("--cell 0.3 --export svg", "0.3 1\n0.6 2"), /x="213.33" [^>]*>0.5</);
});
