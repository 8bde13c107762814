import assert from "node:assert/strict";
import { jawbreaker } from "../../../lib/jawbreaker/command.ts";
import { dealBoard, formatBoard, RULES } from "../../../lib/jawbreaker/mod.ts";
import { assertRefused, ROOT, run, shell, systemTest } from "../../support/run.ts";

const BOARDS = [1, 2, 3].map((seed) => formatBoard(dealBoard({ seed, rows: 6 })) + "\n");

/** Runs `jawbreaker --solve` with the arguments in `line`, and `stdin`. */
function runSolve(line: string, stdin = "") {
  return run(jawbreaker, ["--solve", ...line.split(" ")], { stdin });
}

Deno.test("--solve prints a script that earns its score", async () => {
  for (const { name } of Object.values(RULES)) {
    const game = `--seed 11 --rules ${name}`;
    const { stdout, code } = await runSolve(`${game} --time 0.1 --threads 2`);
    assert.match(stdout, /^(\d+ \d+\n)+# score: -?\d+\n$/);
    const replayed = await run(jawbreaker, game.split(" "), { stdin: stdout });
    assert.ok(stdout.endsWith(`# ${replayed.stdout.split("\n").at(-2)}\n`));
    assert.equal(code, 0);
  }
});

Deno.test("--solve stops early and says so when its game is optimal", async () => {
  const { stdout } = await runSolve("2 4 --seed 7 --time 3600");
  assert.match(stdout, /\n# optimal: no game scores more\n# score: 11\n$/);
});

Deno.test("several boards are each solved as if alone, and then totalled", async () => {
  const line = "--board - --work 2000 --rules samegame";
  let games = "", total = 0;
  for (const board of BOARDS) {
    const { stdout } = await runSolve(line, board);
    games += stdout;
    total += Number(stdout.match(/# score: (-?\d+)\n$/)![1]);
  }
  assert.equal((await runSolve(line, BOARDS.join("\n"))).stdout, `${games}# total: ${total}\n`);
});

Deno.test("--json prints one object a board, with the script's game and its improvements", async () => {
  const stdin = `${BOARDS[0]}\n11\n`;
  const { stdout } = await runSolve("--board - --work 2000 --json", stdin);
  const [first, second, ...rest] = stdout.trimEnd().split("\n").map((line) => JSON.parse(line));
  const script = first.moves.map((move: number[]) => move.join(" ") + "\n").join("");
  const alone = await runSolve("--board - --work 2000", BOARDS[0]);
  assert.equal(alone.stdout, `${script}# score: ${first.score}\n`);
  assert.deepEqual([first.optimal, second.optimal, second.score, rest], [false, true, 3, []]);
  const [earliest, last] = [first.improvements[0], first.improvements.at(-1)];
  assert.ok(earliest.score < last.score && earliest.seconds <= last.seconds && last.seconds > 0);
  assert.equal(last.score, first.score);
});

Deno.test("with --work, the search seed decides the game and the threads do not", async () => {
  const games = [];
  for (const options of ["--search-seed 5", "--search-seed 5 --threads 3", "--search-seed 6"]) {
    games.push((await runSolve(`--seed 1 --work 3000 ${options}`)).stdout);
  }
  assert.equal(games[0], games[1]);
  assert.notEqual(games[0], games[2]);
});

systemTest("--from starts from a script, and prints it with the rest", async (scratch) => {
  const from = `--from ${scratch}/moves`;
  Deno.writeTextFileSync(`${scratch}/moves`, "# a bad start\n1 1\n");
  const { stdout } = await runSolve(`--board - ${from}`, "1122\n2211\n");
  assert.match(stdout, /^1 1\n(\d \d\n)+# optimal: no game with this opening [^]*# score: 21\n$/);
  assertRefused(await runSolve(`--board - ${from}`, "11\n\n22\n"), /--from starts one board/);
  assertRefused(await runSolve(`--board - ${from} --rules samegame`, "12\n"), /moves: line 2: /);
});

Deno.test("misused solver options are refused", async () => {
  const refusals = {
    "--solve": /--board FILE or --seed N/,
    "--seed 1 --time 2": /add --solve/,
    "--seed 1 --json": /add --solve/,
    "--seed 1 --solve --time 0": /above 0/,
    "--seed 1 --solve --time -1": /above 0/,
    "--seed 1 --solve --time 1m": /above 0/,
    "--seed 1 --solve --work 0": /--work must be a whole number/,
    "--seed 1 --solve --threads 0": /--threads must be a whole number/,
    "--seed 1 --solve --search-seed x": /--search-seed must be a whole number/,
    "--seed 1 --solve --time 1 --work 5": /cannot be used together/,
  };
  for (const [line, cause] of Object.entries(refusals)) {
    assertRefused(await run(jawbreaker, line.split(" ")), cause);
  }
});

systemTest("SIGINT, SIGTERM and SIGHUP print the best game so far", async () => {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    const child = new Deno.Command(Deno.execPath(), {
      args: ["run", "jawbreaker.ts", "--solve", "--board", "-", "--time", "3600"],
      cwd: ROOT,
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    // The first board is solved at once, and its game shows that the second has begun.
    await new Blob([`11\n\n${BOARDS.join("\n")}`]).stream().pipeTo(child.stdin);
    let stdout = "";
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      if (stdout === "") child.kill(signal);
      stdout += text;
    }
    assert.match(stdout, /# score: 3\n(\d+ \d+\n)+# score: \d+\n# total: \d+\n$/);
    assert.match(await new Response(child.stderr).text(), /stopped after board 2 of 4/);
    assert.equal((await child.status).code, 0);
  }
});

systemTest("a large board is solved with no permission, and its script replays", async () => {
  const game = "deno run jawbreaker.ts 200 300 --seed 2";
  const { stdout } = await shell(
    `moves=$(${game} --solve --time 0.2); tail -n 1 <<< "$moves"; ${game} <<< "$moves" | tail -n 1`,
  );
  assert.match(stdout, /^# (score: \d{9}\n)\1$/);
});
