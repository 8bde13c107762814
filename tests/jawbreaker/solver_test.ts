import assert from "node:assert/strict";
import type { Random } from "../../lib/common/random.ts";
import { jawbreaker } from "../../lib/jawbreaker/command.ts";
import {
  type Board,
  dealBoard,
  Game,
  parseBoard,
  RULES,
  type Rules,
  type Solution,
  solve,
} from "../../lib/jawbreaker/mod.ts";
import { FAMILY, Patterns, SAVING } from "../../lib/jawbreaker/solver/patterns.ts";
import { Position } from "../../lib/jawbreaker/solver/position.ts";
import { Team } from "../../lib/jawbreaker/solver/team.ts";
import { LearnedWeights } from "../../lib/jawbreaker/solver/weights.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { assertRefused, run, shell, systemTest } from "../support/run.ts";
import { ReferenceGame } from "./reference.ts";

const ALL_RULES = Object.values(RULES).filter((rules) => !rules.slideRows && !rules.refill);
const NEVER = { signal: new AbortController().signal };

/** Returns the best score on `board` under `rules`, by trying every game in the reference. */
function bruteForce(board: Board, rules: string, known = new Map()): number {
  const key = board.cells.join("");
  if (known.has(key)) return known.get(key);
  const start = new ReferenceGame(board, rules);
  const scores = start.cells.filter((cell) => start.isLegal(cell)).map((cell) => {
    const game = new ReferenceGame(board, rules);
    return game.play(cell) + bruteForce(game.board, rules, known);
  });
  known.set(key, scores.length > 0 ? Math.max(...scores) : start.score);
  return known.get(key);
}

/** Returns a `random` board of that size, whose columns may be short or empty. */
function unevenBoard(random: Random, rows: number, columns: number, colors: number) {
  const board = dealBoard({ seed: random.below(2 ** 32), rows, columns, colors });
  for (let x = 0; x < columns; x++) {
    const gap = random.below(4) === 0 ? random.below(rows + 1) : 0;
    for (let y = 0; y < gap; y++) board.cells[y * columns + x] = 0;
  }
  return board;
}

/** Asserts that `solution` is a whole game on `board` under `rules` that earns its score. */
function assertReplays(board: Board, rules: Rules, { moves, score }: Solution) {
  const game = new Game(board, rules);
  for (const move of moves) game.play(move);
  assert.deepEqual([game.isOver, game.score], [true, score]);
}

/** Returns the total score with that much `work` on a few seeded boards. */
function total(rules: Rules, work: number) {
  const deal = { rows: 15, columns: 15 };
  return [1, 2, 3, 4].map((seed) => solve(dealBoard({ ...deal, seed }), rules, { work }).score)
    .reduce((sum, score) => sum + score);
}

for (const rules of ALL_RULES) {
  fuzzTest(`${rules.name} boards of 16 cells are solved as by brute force`, 5, (random) => {
    const [rows, columns] = random.pick([[4, 4], [4, 4], [2, 8], [8, 2], [1, 16], [16, 1]]);
    const board = unevenBoard(random, rows, columns, 2 + random.below(2));
    const solution = solve(board, rules, { work: 1e6 });
    assertReplays(board, rules, solution);
    assert.deepEqual([solution.isOptimal, solution.score], [true, bruteForce(board, rules.name)]);
  });
}

fuzzTest("every solution replays to its score, however little work is allowed", 60, (random) => {
  const side = () => 1 + random.below(random.pick([6, 16, 45]));
  const board = unevenBoard(random, side(), side(), 2 + random.below(8));
  const rules = random.pick(ALL_RULES);
  assertReplays(board, rules, solve(board, rules, { work: 1 + random.below(6000) }));
});

Deno.test("a search that was cut short or narrow does not claim to be optimal", () => {
  for (const rules of ALL_RULES) {
    for (const deal of [{ rows: 7, columns: 9 }, { rows: 40, columns: 3 }]) {
      assert.equal(solve(dealBoard({ ...deal, seed: 1 }), rules, { work: 3000 }).isOptimal, false);
    }
  }
});

Deno.test("a small board is proved even when there is little work to spare", () => {
  for (const rules of ALL_RULES) {
    assert.ok(solve(parseBoard("12213\n11233\n41223"), rules, { work: 10_000 }).isOptimal);
  }
});

Deno.test("a board with no moves is solved by playing none", () => {
  const stuck = solve(parseBoard("12\n31"), RULES.samegame);
  assert.deepEqual(stuck, { moves: [], score: -2, isOptimal: true });
  assert.deepEqual(solve(parseBoard("..")), { moves: [], score: 0, isOptimal: true });
});

Deno.test("a little work plays well, and more plays better", () => {
  for (const [rules, floor] of [[RULES.samegame, 10_000], [RULES.jawbreaker, 15_000]] as const) {
    const [little, more] = [total(rules, 3000), total(rules, 60_000)];
    assert.ok(more > little && more > floor, `${rules.name}: ${little}, then ${more}`);
  }
});

Deno.test("fixed work gives the same game in this thread and in another", async () => {
  const team = new Team(1);
  for (const rules of ALL_RULES) {
    for (const deal of [{ seed: 3 }, { seed: 3, rows: 4, columns: 5 }, { seed: 3, rows: 36 }]) {
      const board = dealBoard(deal);
      const threaded = await team.solve(board, rules, { work: 8000 }, NEVER);
      assert.deepEqual(threaded, solve(board, rules, { work: 8000 }));
    }
  }
  team.close();
});

Deno.test("a search that is stopped gives its best game, and the next one follows it", async () => {
  for (const threads of [0, 2]) {
    const board = dealBoard({ seed: 5, rows: 15, columns: 15 });
    const stop = new AbortController();
    const audience = { signal: stop.signal, report: () => stop.abort() };
    const team = new Team(threads);
    const first = team.solve(board, RULES.samegame, { seconds: 3600 }, audience);
    const second = team.solve(board, RULES.jawbreaker, { work: 2000 }, NEVER);
    assertReplays(board, RULES.samegame, await first);
    assertReplays(board, RULES.jawbreaker, await second);
    team.close();
  }
});

Deno.test("the library refuses rules of its own and limits that are not positive", () => {
  const board = dealBoard({ seed: 1 });
  assert.throws(() => solve(board, { ...RULES.samegame, clearBonus: 5 }), /only the rule sets/);
  for (const limit of [{ seconds: 0 }, { work: NaN }, { seconds: Infinity }]) {
    assert.throws(() => solve(board, RULES.samegame, limit), /above 0/);
  }
});

fuzzTest("every pattern has a learned weight", 200, (random) => {
  const view = { order: [1, 2, 3, 4, 5], mirrored: false };
  const { columns, words } = new Position(
    unevenBoard(random, 31, 3, 2 + random.below(4)),
    RULES.samegame,
    view,
  );
  const patterns = new Patterns(columns);
  for (const [phase, end] of [FAMILY.end, FAMILY.run].entries()) {
    const length = patterns.list(words[1], words[2], words[3], phase);
    assert.ok(length <= patterns.found.length);
    assert.ok(patterns.found.subarray(0, length).every((pattern) => pattern > 0 && pattern < end));
  }
});

Deno.test("the learned weights are as many as the patterns", () => {
  const sizes = LearnedWeights.get().map((table) => table.length / 2);
  assert.deepEqual(sizes, [FAMILY.end, FAMILY.run]);
  assert.ok(LearnedWeights.get()[SAVING].some((weight) => weight < 0));
});

Deno.test("--solve prints a script that earns its score", async () => {
  for (const { name } of ALL_RULES) {
    const game = ["--seed", "11", "--rules", name];
    const { stdout, code } = await run(jawbreaker, [...game, "--solve", "--time", "0.1"]);
    assert.match(stdout, /^(\d+ \d+\n)+# score: -?\d+\n$/);
    const replayed = await run(jawbreaker, game, { stdin: stdout });
    assert.ok(stdout.endsWith(`# ${replayed.stdout.split("\n").at(-2)}\n`));
    assert.equal(code, 0);
  }
});

Deno.test("--solve stops early and says so when its game is optimal", async () => {
  const { stdout } = await run(jawbreaker, ["2", "4", "--seed", "7", "--solve", "--time", "3600"]);
  assert.match(stdout, /\n# optimal[^\n]*\n# score: 11\n$/);
});

Deno.test("misused solver options are refused", async () => {
  const refusals = {
    "--solve": /--board FILE or --seed N/,
    "--seed 1 --time 2": /add --solve/,
    "--seed 1 --solve --time 0": /above 0/,
    "--seed 1 --solve --time -1": /above 0/,
    "--seed 1 --solve --time 1m": /above 0/,
    "--seed 1 --solve --work 0": /--work must be a whole number/,
    "--seed 1 --solve --time 1 --work 5": /cannot be used together/,
    "--resume --solve": /give nothing else/,
  };
  for (const [line, cause] of Object.entries(refusals)) {
    assertRefused(await run(jawbreaker, line.split(" ")), cause);
  }
});

systemTest("a large board is solved with no permission, and its script replays", async () => {
  const game = "deno run jawbreaker.ts 200 300 --seed 2";
  const { stdout } = await shell(
    `moves=$(${game} --solve --time 0.2); tail -n 1 <<< "$moves"; ${game} <<< "$moves" | tail -n 1`,
  );
  assert.match(stdout, /^# (score: \d{9}\n)\1$/);
});
