import assert from "node:assert/strict";
import { Random } from "../../../lib/common/random.ts";
import {
  type Board,
  dealBoard,
  Game,
  parseBoard,
  RULES,
  solve,
} from "../../../lib/jawbreaker/mod.ts";
import { SolverPool } from "../../../lib/jawbreaker/solver/solver_pool.ts";
import { fuzzTest } from "../../support/fuzz.ts";
import { ReferenceGame } from "../reference.ts";
import { assertReplays, unevenBoard } from "./boards.ts";

const ALL_RULES = Object.values(RULES);
const FINITE_RULES = ALL_RULES.filter((rules) => !rules.refill);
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

for (const rules of FINITE_RULES) {
  fuzzTest(`${rules.name} boards of 16 cells are solved as by brute force`, 5, (random) => {
    const [rows, columns] = random.pick([[4, 4], [4, 4], [2, 8], [8, 2], [1, 16], [16, 1]]);
    const board = unevenBoard(random, rows, columns, 2 + random.below(2));
    const solution = solve(board, rules, { work: 1e6 });
    assertReplays(board, rules, solution);
    assert.deepEqual([solution.isOptimal, solution.score], [true, bruteForce(board, rules.name)]);
  });
}

fuzzTest("every solution replays to its score, however little work is allowed", 120, (random) => {
  const side = () => 1 + random.below(random.pick([6, 16, 45]));
  const board = unevenBoard(random, side(), side(), 2 + random.below(8));
  const rules = random.pick(ALL_RULES), seed = random.below(9);
  const work = 1 + random.below(random.pick([100, 12_000]));
  assertReplays(board, rules, solve(board, rules, { work }, { seed }), seed);
});

Deno.test("a board searched in strips, some of them empty, replays to its score", () => {
  for (const rules of ALL_RULES) {
    const board = unevenBoard(new Random(1), 4, 150, 4);
    board.cells.forEach((_, i) => Math.abs(i % 150 - 60) < 30 && (board.cells[i] = 0));
    assertReplays(board, rules, solve(board, rules, { work: 12_000 }));
  }
});

Deno.test("a search that was cut short or narrow does not claim to be optimal", () => {
  for (const rules of ALL_RULES) {
    for (const deal of [{ rows: 7, columns: 9 }, { rows: 40, columns: 3 }]) {
      assert.equal(solve(dealBoard({ ...deal, seed: 1 }), rules, { work: 3000 }).isOptimal, false);
    }
  }
});

Deno.test("a small board is proved even when there is little work to spare", () => {
  for (const rules of FINITE_RULES) {
    assert.ok(solve(parseBoard("12213\n11233\n41223"), rules, { work: 10_000 }).isOptimal);
  }
});

Deno.test("a board with no moves is solved by playing none", () => {
  const stuck = solve(parseBoard("12\n31"), RULES.samegame);
  assert.deepEqual(stuck, { moves: [], score: -2, isOptimal: true });
  assert.deepEqual(solve(parseBoard("..")), { moves: [], score: 0, isOptimal: true });
  assert.deepEqual(solve(parseBoard("12\n31"), RULES.megashift).moves, []);
});

Deno.test("no move depends on a column that is yet to be seen", async () => {
  const pool = new SolverPool(0), board = dealBoard({ seed: 4, colors: 4 }), limit = { work: 5000 };
  for (const rules of [RULES.continuous, RULES.megashift]) {
    const [first, ...others] = [1, 2, 3].map((seed) => {
      const { moves } = solve(board, rules, limit, { seed }), game = new Game(board, rules, seed);
      return moves.slice(
        0,
        1 + moves.findIndex((move) => (game.play(move), game.columnsAdded > 0)),
      );
    });
    assert.ok(first.length > 0);
    assert.deepEqual(others, [first, first]);
    const { moves } = await pool.solve(board, rules, limit, { ...NEVER, untilReveal: true });
    const game = new Game(board, rules);
    assert.equal(
      moves.findIndex((move) => (game.play(move), game.columnsAdded > 0)),
      moves.length - 1,
    );
  }
});

Deno.test("an opening is kept and scored, and each better game is reported", () => {
  const board = dealBoard({ seed: 6 });
  for (const rules of ALL_RULES) {
    const opening = solve(board, rules, { work: 1 }).moves.slice(0, 9), scores: number[] = [];
    const onImprovement = (score: number) => scores.push(score);
    const solution = solve(board, rules, { work: 4000 }, { opening, onImprovement });
    assertReplays(board, rules, solution);
    assert.deepEqual(solution.moves.slice(0, 9), opening);
    assert.deepEqual(scores, [...new Set(scores)].sort((a, b) => a - b));
    assert.equal(scores.at(-1), solution.score);
  }
});

Deno.test("fixed work gives the same game on any thread, and another search seed another", async () => {
  const pool = new SolverPool(2), limit = { work: 6000 };
  for (const rules of ALL_RULES) {
    for (const deal of [{ seed: 3 }, { seed: 3, rows: 4, columns: 5 }, { seed: 3, rows: 36 }]) {
      const board = dealBoard(deal);
      assert.deepEqual(await pool.solve(board, rules, limit, NEVER), solve(board, rules, limit));
    }
    const board = dealBoard({ seed: 3 });
    assert.notDeepEqual(solve(board, rules, limit, { searchSeed: 2 }), solve(board, rules, limit));
  }
  pool.close();
});

Deno.test("a search that is stopped gives a whole game, and the next one follows it", async () => {
  for (const [threads, rules] of [[0, RULES.samegame], [2, RULES.continuous]] as const) {
    const board = dealBoard({ seed: 5, rows: 15, columns: 15 });
    const stop = new AbortController(), pool = new SolverPool(threads);
    const options = { signal: stop.signal, onProgress: () => stop.abort() };
    const first = pool.solve(board, rules, { seconds: 3600 }, options);
    const second = pool.solve(board, RULES.jawbreaker, { work: 2000 }, NEVER);
    assertReplays(board, rules, await first);
    assertReplays(board, RULES.jawbreaker, await second);
    pool.close();
  }
});

Deno.test("the library refuses rules of its own, limits that are not positive and bad openings", () => {
  const board = dealBoard({ seed: 1 });
  assert.throws(() => solve(board, { ...RULES.samegame, clearBonus: 5 }), /only the rule sets/);
  for (const limit of [{ seconds: 0 }, { work: NaN }, { seconds: Infinity }]) {
    assert.throws(() => solve(board, RULES.samegame, limit), /above 0/);
  }
  const opening = [{ row: 99, column: 1 }];
  assert.throws(
    () => solve(board, RULES.samegame, { work: 1 }, { opening }),
    /off the 10x12 board/,
  );
});
