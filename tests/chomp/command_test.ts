import assert from "node:assert/strict";
import positions from "../../data/chomp/positions.txt" with { type: "text" };
import { chomp } from "../../lib/chomp/command.ts";
import { formatPosition, InputError, parsePosition } from "../../lib/chomp/mod.ts";
import { fuzzTest, mutate } from "../support/fuzz.ts";
import { assertRefused, run, type Setting, shell, sourceOf, systemTest } from "../support/run.ts";
import { tmuxTest } from "../support/tmux.ts";

const ANSWERS = "WIN: 33322\nLOSS\nWIN: 2221000\nWIN: 12,9,7\nWIN: 8888844444\n";

/** Asserts that the command line `args` succeeds and prints just `expected`. */
async function assertPrints(args: string, expected: string, setting?: Setting) {
  const { code, stdout, stderr } = await run(chomp, args.split(" "), setting);
  assert.deepEqual({ code, stdout, stderr }, { code: 0, stdout: expected, stderr: "" }, args);
}

Deno.test("one line gives the leftmost winning move, in the notation asked", async () => {
  const cases = {
    "33333": "WIN: 33322",
    "33322": "LOSS",
    "33321": "WIN: 22221",
    "11": "WIN: 10",
    "1": "LOSS",
    "4321000": "WIN: 2221000",
    "99986": "WIN: 88886",
    "87765": "WIN: 86665",
    "3,3,3,2,1": "WIN: 2,2,2,2,1",
    "3x5": "WIN: 33322",
    "9X2": "WIN: 98",
    "10x2": "WIN: 10,9",
    "12,0": "WIN: 1,0",
  };
  for (const [position, answer] of Object.entries(cases)) {
    await assertPrints(position, `${answer}\n`);
  }
});

Deno.test("--all, --count and --json report everything", async () => {
  await assertPrints("--all 99986", "WIN: 88886\nWIN: 99555\nWIN: 99984\n");
  await assertPrints("--all 33322", "LOSS\n");
  await assertPrints("--count 3x5", "10\n");
  await assertPrints("--count 100", "1\n");
  await assertPrints("--count --json 21", '{"position":[2,1],"losingPositions":2}\n');
  await assertPrints("--json 21", '{"position":[2,1],"verdict":"LOSS","moves":[]}\n');
  assert.deepEqual(JSON.parse((await run(chomp, ["--json", "87765"])).stdout).moves, [
    { square: { row: 6, column: 1 }, position: [8, 6, 6, 6, 5] },
    { square: { row: 0, column: 2 }, position: [8, 7, 0, 0, 0] },
  ]);
});

Deno.test("--show marks the poison and the bite, in colour only on a terminal", async () => {
  const drawing = "WIN: 22221\nX x x\n# # # #\nP # # # #\n";
  await assertPrints("--show 33321", drawing);
  await assertPrints("--show 33321", drawing, { terminal: ["stdout"], noColor: true });
  await assertPrints("--show 210", "LOSS\n#\nP #\n");
  assert.ok((await run(chomp, ["--show", "1"], { terminal: ["stdout"] })).stdout.includes("\x1b["));
});

Deno.test("stdin gets one answer a line, however it was saved", async () => {
  const saved = [
    positions,
    `\ufeff${positions.replaceAll("\n", "\r\n\r\n")}`,
    positions.replaceAll("\n", " \r").trim(),
    positions.replace("12,12,7", '"12, 12, 7"'),
  ];
  for (const text of saved) {
    await assertPrints("-", ANSWERS, { stdin: text });
    await assertPrints("-", ANSWERS, { stdin: sourceOf(text, 3) });
  }
  await assertPrints("--all -", "WIN: 86665 WIN: 87000\nLOSS\n", { stdin: "87765\n1\n" });
  await assertPrints("--count -", "10\n7\n", { stdin: "3x5\n4x3\n" });
  await assertPrints("-", "");
});

Deno.test("bad input gets one line that names the fault and its place", async () => {
  const cases: [string[], RegExp][] = [
    [[], /give a position/],
    [["33", "21"], /"21" is a second argument/],
    [[""], /empty/],
    [["032"], /column 1 has height 0/],
    [["3342"], /from 3 to 4 at column 3/],
    [["301"], /from 0 to 1 at column 3/],
    [["33a"], /"a" at character 3/],
    [["-33"], /"-" at character 1/],
    [["+3"], /"\+" at character 1/],
    [["3,-1"], /"-" at character 3/],
    [["3,,1"], /column 2 has ""/],
    [["1,000"], /column 2 has "000"/],
    [["3\x1b[2J"], /"\\x1b" at character 2/],
    [["0x5"], /rows in "0x5" starts with 0/],
    [["3x"], /columns in "3x" is missing/],
    [["3x5x2"], /"x" at character 4/],
    [["2x1000001"], /at most 1,000,000 columns/],
    [["--fast", "3"], /unknown option "--fast"/],
    [["--count", "--all", "3"], /cannot be used together/],
    [["--show", "2x1001"], /at most 1000/],
    [["--max-memory", "lots", "3"], /--max-memory must be a size/],
    [["--max-memory", "0M", "3x5"], /--max-memory/],
    [["--first", "machine", "3"], /--first needs --play/],
    [["--play", "3x5"], /needs a terminal/],
    [["9".repeat(200)], /1.76e\+15 positions.* 1 TiB; --max-memory allows 4 GiB/],
    [["--max-memory", "1M", "9x30"], /211,915,131 positions.*--max-memory allows 1 MiB/],
    [["--max-memory", "9T", "9x200"], /more than the solver can address/],
    [["999999x1000000"], /--max-memory/],
  ];
  for (const [args, cause] of cases) assertRefused(await run(chomp, args), cause);
  assertRefused(await run(chomp, ["-"], { stdin: "33\n\n12\n" }), /line 3: heights must never/);
  assertRefused(await run(chomp, ["-"], { stdin: "\n9x200\n" }), /line 2: too large/);
});

fuzzTest("any text is a position that reads back, or gets a message", 3000, (random) => {
  const text = mutate(random, random.pick(["33321", "12,12,7", "3x5", "10"])).toString();
  let written;
  try {
    written = parsePosition(text);
  } catch (error) {
    assert.ok(error instanceof InputError);
    return assert.doesNotMatch(error.message, /\n|undefined|NaN/);
  }
  const { position, notation } = written;
  const [, rows, columns] = /^(\d+)x(\d+)$/i.exec(text) ?? [];
  if (rows) assert.deepEqual(position, new Array(Number(columns)).fill(Number(rows)));
  else assert.equal(formatPosition(position, notation), text.replaceAll(" ", ""));
  assert.ok(position[0] > 0 && position.every((height, i) => !(height > position[i - 1])));
});

systemTest("the entry point runs with no permission, threads included", async () => {
  const { code, stdout, stderr } = await shell(`
    deno run chomp.ts 33321 && deno run chomp.ts --threads 2 4x500 | cut -c 1-9 &&
    deno run chomp.ts - < data/chomp/positions.txt && deno run chomp.ts 12`);
  assert.equal(stdout, `WIN: 22221\nWIN: 4444\n${ANSWERS}`);
  assert.match(stderr, /^chomp: heights must never increase.*\n$/);
  assert.equal(code, 2);
});

tmuxTest("a long search shows the time left, and Ctrl-C stops it", async (tmux) => {
  await tmux.run("deno run chomp.ts 8x100");
  await tmux.waitFor(/solving: \d+%, about .* left/);
  await tmux.send("\x03");
  assert.equal(await tmux.assertRestored(), 130);
});
