import assert from "node:assert/strict";
import { EXIT } from "../../lib/cli/program.ts";
import { playScript } from "../../lib/jawbreaker/script.ts";
import { chooseSetup, SETUP_OPTIONS, startGame } from "../../lib/jawbreaker/setup.ts";
import { FAULTS } from "../jawbreaker/reference.ts";
import { assertRefused, run, shell, sourceOf, systemTest } from "../support/run.ts";
import { CASES, casesMatching, passes } from "./cases.ts";
import { faultyProgram } from "./faulty.ts";
import { describeTest } from "./report.ts";

const TASK = "deno task -q conformance";

/** Returns our own scripted play, with `open` in place of opening a file. */
const ours: typeof faultyProgram = (open) => ({
  name: "jawbreaker",
  help: "",
  options: { ...SETUP_OPTIONS, fault: { type: "string" } },
  run(given, context) {
    playScript(startGame(chooseSetup(given, open)), context);
    return EXIT.success;
  },
});

/** Runs the list in-process on the program that `make` returns, and names the tests that fail. */
async function failures(make: typeof faultyProgram, ...extra: string[]): Promise<string[]> {
  const names = [];
  for (const test of CASES) {
    const args = [...extra, ...test.args, ...test.board ? ["--board", "board.txt"] : []];
    const outcome = await run(make(() => sourceOf(test.board!)), args, { stdin: test.moves });
    if (!passes(test, { ...outcome, ending: outcome.code })) names.push(test.name);
  }
  return names;
}

Deno.test("the engine and the plain reference both pass the test list", async () => {
  assert.deepEqual(await failures(ours), []);
  assert.deepEqual(await failures(faultyProgram), []);
});

const CAUGHT_BY = {
  "diagonal-joins": "diagonal-falling",
  "no-falling": "fall-one",
  "square-scoring": "pair-across",
  "wrap-around": "no-wrap-sideways",
  "falls-one-row": "fall-over-several-gaps",
  "whole-colour": "two-sets-of-a-colour",
  "no-closing": "samegame-close-left",
  "early-bonus": "samegame-pair",
  "no-sliding": "shifter-slide",
  "no-new-columns": "continuous-new-column",
};

for (const fault of FAULTS) {
  Deno.test(`a program with the fault ${fault} fails ${CAUGHT_BY[fault]}`, async () => {
    assert.ok((await failures(faultyProgram, "--fault", fault)).includes(CAUGHT_BY[fault]));
  });
}

Deno.test("a refusal needs exit 2, no output and the right line number", () => {
  const test = CASES.find(({ refusal }) => refusal === "line 4")!;
  const right = { ending: 2, stdout: "", stderr: "bad move on line 4\n" };
  assert.ok(passes(test, right));
  for (const wrong of [{ ending: 1 }, { stdout: "x" }, { stderr: "" }, { stderr: "line 14\n" }]) {
    assert.ok(!passes(test, { ...right, ...wrong }));
  }
});

Deno.test("a difference in white space is spelled out, and no other", () => {
  const noteFor = (stdout: string) =>
    /note +(.*)/.exec(describeTest(CASES[0], { ending: 0, stdout, stderr: "" }, "failed"))?.[1];
  assert.equal(
    noteFor("12\n34 \nscore: 0\n"),
    'white space differs: line 2 is "34 \\n", not "34\\n"',
  );
  assert.match(noteFor("12\n34\nscore: 0")!, /line 3 is "score: 0", not "score: 0\\n"/);
  assert.match(noteFor("12\n34\nscore: 0\n\n")!, /line 4 is "\\n", not the end/);
  assert.match(noteFor("\n12\n34\nscore: 0\n")!, /line 1 is "\\n"/);
  assert.equal(noteFor("12\r\n34\r\nscore: 1\r\n"), undefined);
});

Deno.test("the last line of a long traceback is reported whole", () => {
  const cause = `IndexError: ${"list index out of range ".repeat(20)}!`;
  const stderr = `Traceback:\n${'  File "mine.py", line 3\n'.repeat(99)}${cause}\n`;
  const report = describeTest(CASES[0], { ending: 1, stdout: "", stderr }, "failed");
  assert.ok(report.endsWith(`... / ${cause}`));
});

Deno.test("tests are picked by their name or by their rules", () => {
  const names = (text: string) => casesMatching(text).map(({ name }) => name);
  assert.deepEqual(names("plus"), ["plus-shape"]);
  assert.ok(names("jawbreaker").includes("plus-shape"));
  assert.ok(!names("jawbreaker").includes("samegame-pair"));
});

systemTest("a refusal counts only from a program that plays", async () => {
  const broken = await shell(`${TASK} --timeout 60 sh -c 'echo line 1 2 4 >&2; exit 2'`);
  assert.match(broken.stdout, /note +this would pass[^]*\nFAIL: 0 of \d+ tests passed/);
  const real = await shell(`${TASK} --timeout 60 --only size-zero deno run -R jawbreaker.ts`);
  assert.match(real.stdout, /PASS: 1 of 1/);
});

systemTest("the real program passes every test", async () => {
  const { code, stdout } = await shell(`${TASK} --timeout 60 deno run --allow-read jawbreaker.ts`);
  assert.match(stdout, new RegExp(`\nPASS: ${CASES.length} of ${CASES.length} tests passed\n$`));
  assert.equal(code, 0);
});

systemTest("a program that hangs, crashes or babbles gets a verdict in plain ASCII", async () => {
  for (
    const [seconds, script, happened] of [
      [1, "sleep 600 & sleep 600", /happened +still running after 1 s/],
      [60, "kill -KILL $$", /happened +killed by SIGKILL/],
      [60, 'yes "$(printf "\\033[2Jé")"', /happened +stopped for printing too much, \\u001b\[2J/],
    ] as const
  ) {
    const options = `--only one-by-one --timeout=${seconds}`;
    const { code, stdout } = await shell(`${TASK} ${options} sh -c '${script}'`);
    assert.match(stdout, happened);
    assert.match(
      stdout,
      /^FAIL {2}one-by-one[ -~\n]*\nFAIL: 0 of 1 tests passed.*\n {2}one-by-one\n$/,
    );
    assert.equal(code, 1);
  }
});

systemTest("a program that cannot be started is refused", async () => {
  assertRefused(await shell(`${TASK} ./no-such-program`), /cannot run .\/no-such-program/);
  assertRefused(await shell(TASK), /name the program/);
});
