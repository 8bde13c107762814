import assert from "node:assert/strict";
import positions from "../../data/chomp/positions.txt" with { type: "text" };
import { chomp, reportTo } from "../../lib/chomp/command.ts";
import { formatPosition, InputError, parsePosition, Solver } from "../../lib/chomp/mod.ts";
import type { Program } from "../../lib/cli/program.ts";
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

Deno.test("--list prints the losers in the notation asked", async () => {
  await assertPrints("--list 33", "10\n21\n32\n");
  await assertPrints("--list 2,2,0", "1,0,0\n2,1,0\n");
  await assertPrints("--list 2x3", "100\n210\n221\n");
  await assertPrints("--list --json 33", "[1,0]\n[2,1]\n[3,2]\n");
  const { stdout } = await run(chomp, ["--list", "1000000x2"]);
  const expected = Array.from({ length: 1_000_000 }, (_, q) => `${q + 1},${q}\n`);
  assert.ok(stdout === expected.join(""));
});

Deno.test("--openings prints a line for each rectangle", async () => {
  await assertPrints(
    "--openings 2x3",
    "1\t1\t\n1\t2\t0,1\n1\t3\t0,1\n2\t1\t1,0\n2\t2\t1,1\n2\t3\t1,2\n",
  );
  assert.match((await run(chomp, ["--openings", "9x12"])).stdout, /\n8\t10\t4,5 3,8\n/);
  await assertPrints(
    "--openings --json 11",
    '{"rows":1,"columns":1,"bites":[]}\n{"rows":1,"columns":2,"bites":[{"row":0,"column":1}]}\n',
  );
});

Deno.test("--grundy prints values, and names the line that is too large", async () => {
  await assertPrints("--grundy 3x3", "5\n");
  await assertPrints("--grundy --json 1", '{"position":[1],"grundy":0}\n');
  await assertPrints("--grundy -", "13\n2\n0\n9\n", { stdin: "6x6\n2x2\n33322\n3x4\n" });
  for (const large of ["9x200", "1000x1000"]) {
    const { code, stdout, stderr } = await run(chomp, ["--grundy", "-"], {
      stdin: `3x3\n${large}\n`,
    });
    assert.deepEqual({ code, stdout }, { code: 2, stdout: "5\n" });
    assert.match(stderr, /line 2: too large.*--max-memory/);
  }
});

Deno.test("--explain shows short positions, and ranges in long ones", async () => {
  const key = "A square is row,column, counted from 0 at the poison.\n";
  await assertPrints("--explain 1", `LOSS: only the poison is left.\n${key}`);
  await assertPrints("--explain -", `LOSS: only the poison is left.\n${key}\n`, { stdin: "1" });
  await assertPrints(
    "--explain 22",
    `WIN: take the square in row 1, column 1, which leaves 21.
Then each of the 2 moves that avoid the poison has a winning reply.
${key}
Move  Leaves  Reply  Leaves
1,0   11      0,1    10
0,1   20      1,0    10
`,
  );
  await assertPrints(
    "--explain 2x5000",
    `WIN: take the square in row 1, column 4999.
Then each of the 9,998 moves that avoid the poison has a winning reply.
${key}
Move           Reply
0,1 to 0,4999  1,0 to 1,4998
1,0 to 1,4998  0,1 to 0,4999
`,
  );
  const replies = new Solver().explain(parsePosition("3x200").position).replies;
  const printed = (await run(chomp, ["--explain", "3x200"])).stdout.split("\n").slice(5, -1);
  const expanded = printed.flatMap((line) => {
    const [moves, answers] = line.split(/  +/).map((cell) => {
      const [row, column, lastRow = row, lastColumn = column] = cell.match(/\d+/g)!.map(Number);
      const steps = Math.abs(lastRow - row) + Math.abs(lastColumn - column);
      return Array.from({ length: steps + 1 }, (_, i) => ({
        row: row + i * Math.sign(lastRow - row),
        column: column + i * Math.sign(lastColumn - column),
      }));
    });
    return moves.map((move, i) => ({ move, reply: answers[i] }));
  });
  assert.deepEqual(expanded, replies);
  const { verdict, move } = JSON.parse((await run(chomp, ["--explain", "--json", "11"])).stdout);
  assert.deepEqual([verdict, move.position], ["WIN", [1, 0]]);
});

Deno.test("a log gets one line for each search with over ten minutes left", async () => {
  const reports = [[0, 6], [0.001, 1], [0.5, 590], [0.001, 1], [0.001, 7.2], [0.002, 14], [0, 1], [
    0.5,
    660,
  ]];
  const program: Program = {
    ...chomp,
    run(_, context) {
      const onProgress = reportTo(context);
      for (const [done, seconds] of reports) onProgress(done, seconds);
      return 0;
    },
  };
  assert.equal(
    (await run(program, [])).stderr,
    "chomp: solving: 0%, about 2.0 h left\nchomp: solving: 50%, about 11 min left\n",
  );
  assert.doesNotMatch((await run(program, [], { terminal: ["stderr"] })).stderr, /chomp:/);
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
    `# boards\n"# one, two"\n${positions.replace("12,12,7", '"12,12,7" # 3x5')}  #\n`,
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
    [["--list", "--grundy", "3"], /cannot be used together/],
    [["--explain", "--show", "3"], /cannot be used together/],
    [["--openings", "332"], /only a full rectangle/],
    [["--list", "-"], /--list takes one position/],
    [["--openings", "--max-memory", "50M", "4x1400"], /--max-memory allows 50 MiB/],
    [["--opponent", "easy", "3"], /--opponent needs --play/],
    [["--show", "2x1001"], /at most 1000/],
    [["--max-memory", "lots", "3"], /--max-memory must be a size/],
    [["--max-memory", "0M", "3x5"], /--max-memory/],
    [["--first", "machine", "3"], /--first needs --play/],
    [["--play", "--opponent", "hard"], /--opponent must be one of perfect, easy, human/],
    [["--play", "--opponent", "human", "--first", "machine"], /cannot be used together/],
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

systemTest("a batch keeps within --max-memory, and a list ends with its reader", async () => {
  const peak = async (input: string, limit: string) => {
    const { stdout, code } = await shell(`${input} | deno eval '
      import { chomp } from "./lib/chomp/command.ts";
      import { systemIo } from "./lib/cli/stdio.ts";
      import { execute } from "./lib/cli/program.ts";
      let most = 0;
      const writeSync = (bytes) => (most = Math.max(most, Deno.memoryUsage().rss), bytes.length);
      const io = { ...systemIo(), stdout: { isTerminal: () => false, writeSync } };
      const code = await execute(chomp, ["--max-memory", "${limit}", "--threads", "2", "-"], io);
      console.log(String(most >> 20));
      Deno.exit(code);'`);
    assert.equal(code, 0);
    return Number(stdout);
  };
  assert.ok(await peak("yes 1x1000000 | head -60", "10M") < 250);
  assert.ok(await peak("printf '%s\\n' 16x17 15x18 17x16 14x19 13x21 12x24", "200M") < 300);
  assert.equal((await shell("deno run chomp.ts --list 1000x4 | head -1")).stdout, "1,0,0,0\n");
});

tmuxTest("a long search shows the time left, and Ctrl-C stops it", async (tmux) => {
  await tmux.run("deno run chomp.ts 8x100");
  await tmux.waitFor(/solving: \d+%, about .* left/);
  await tmux.send("\x03");
  assert.equal(await tmux.assertRestored(), 130);
});
