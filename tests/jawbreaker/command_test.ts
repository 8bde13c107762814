import assert from "node:assert/strict";
import { jawbreaker } from "../../lib/jawbreaker/command.ts";
import { dealBoard, formatBoard, InputError } from "../../lib/jawbreaker/mod.ts";
import { chooseSetup } from "../../lib/jawbreaker/setup.ts";
import { fuzzTest, mutate } from "../support/fuzz.ts";
import { assertRefused, ROOT, run, shell, sourceOf, systemTest } from "../support/run.ts";
import { ReferenceGame } from "./reference.ts";

Deno.test("with no moves, the starting board is printed", async () => {
  const { code, stdout } = await run(jawbreaker, ["--seed", "7"]);
  assert.deepEqual([code, stdout], [0, `${formatBoard(dealBoard({ seed: 7 }))}\nscore: 0\n`]);
  assert.match((await run(jawbreaker, ["2", "9", "--colors", "2"])).stdout, /^([12]{9}\n){2}score/);
});

Deno.test("a size may be written with an x", async () => {
  assert.equal((await run(jawbreaker, ["2x4", "--seed", "7"])).stdout, "5311\n1351\nscore: 0\n");
});

Deno.test("a bad move is named with its line", async () => {
  const refuse = async (stdin: string, cause: RegExp) =>
    assertRefused(await run(jawbreaker, ["--seed", "7", "--rules", "samegame"], { stdin }), cause);
  await refuse("#\r\n11 1", /line 2: row 11, column 1 is off the 10x12 board/);
  await refuse("1 1", /line 1: the item at row 1, column 1 is alone/);
  await refuse("\ufeff10 1\n1 1", /line 2: row 1, column 1 is empty/);
});

Deno.test("arguments that contradict each other are refused", async () => {
  for (
    const [args, cause] of [
      ["--board b --seed 1", /--board and --seed/],
      ["--board b --colors 3", /--board and --colors/],
      ["--board b 3 3", /--board sets the size/],
      ["10x12x3", /a size is two numbers/],
      ["--resume --seed 1", /give nothing else/],
      ["--scores 3 3", /give nothing else/],
      ["--board b --clearable", /--board and --clearable/],
      ["--clearable", /every board can be emptied under jawbreaker rules/],
      ["--clearable --rules megashift", /replace every empty column/],
      ["--clearable --rules samegame 1x1", /a lone item/],
      ["--time 3", /--time is an option of the solver/],
      ["--replay m", /give --board FILE or --seed N/],
      ["--replay m --seed 1", /--replay needs a terminal/],
      ["--replay m --seed 1 --solve", /--solve and --replay/],
      ["--resume", /needs a terminal/],
    ] as const
  ) assertRefused(await run(jawbreaker, args.split(" ")), cause);
});

Deno.test("a forgotten < gets a hint when the output is redirected", async () => {
  assertRefused(await run(jawbreaker, [], { terminal: ["stdin"] }), /add < MOVES/);
});

fuzzTest("a board file is read as written, or refused in one line", 500, (random) => {
  const bytes = mutate(random, "..1a\n2.1a\r\n2 3 3 B\n");
  try {
    const given = { options: { board: "b.txt" }, operands: [] };
    const { board } = chooseSetup(given, () => sourceOf(bytes, 1 + random.below(9)));
    const lines = bytes.toString().split(/[\r\n]/).map((line) => line.split("#")[0]);
    const rows = lines.map((line) => line.replace(/\s/g, "")).filter(Boolean);
    assert.equal(formatBoard(board), rows.join("\n"));
    assert.ok(board.cells.every((color, i) => color === 0 || board.cells[i + board.columns] !== 0));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    assert.match(error.message, /^b\.txt: (line \d+.+|the board has no rows)$/);
  }
});

fuzzTest("a script is played as written, or refused with a line number", 300, async (random) => {
  const stdin = mutate(random, "4 1\n# note\n4 2\r\n\n3 4 # why\n");
  const outcome = await run(jawbreaker, ["4", "4", "--seed", "7"], { stdin });
  if (outcome.code !== 0) return assertRefused(outcome, /^jawbreaker: line \d+\b/);
  const game = new ReferenceGame(dealBoard({ rows: 4, columns: 4, seed: 7 }), "jawbreaker");
  for (
    const [, row, column] of String(stdin).replace(/#[^\r\n]*/g, "").matchAll(/(\d+)\s+(\d+)/g)
  ) {
    game.play({ row: Number(row), column: Number(column) });
  }
  assert.equal(outcome.stdout, `${formatBoard(game.board)}\nscore: ${game.score}\n`);
});

systemTest("scripted play finds a relative file and leaves the store alone", async (scratch) => {
  Deno.writeTextFileSync(`${scratch}/b.txt`, "11\n");
  const task = `deno task -q --config "${ROOT}deno.json" jawbreaker`;
  const { stdout } = await shell(
    `export XDG_DATA_HOME=$PWD; echo 1 1 | ${task} --board b.txt; echo 1 1 | ${task} 1 1; ls`,
    scratch,
  );
  assert.equal(stdout, "..\nscore: 3\n.\nscore: 0\nb.txt\n");
});

systemTest("a board that cannot be read, and a full disk, are reported", async () => {
  assertRefused(await shell("deno run jawbreaker.ts --board README.md"), /--allow-read/);
  assertRefused(await shell("deno run -R jawbreaker.ts --board lib"), /it is a folder/);
  assertRefused(await shell("deno run -R jawbreaker.ts --board /dev/zero"), /longer than/);
  assertRefused(await shell("deno run jawbreaker.ts > /dev/full"), /cannot write/);
});
