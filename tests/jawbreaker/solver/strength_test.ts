// The solver's heuristics can be wrong and still give legal games, so these tests set floors under
// its scores at fixed work. Each floor is a little below what it scores.

import assert from "node:assert/strict";
import { Random } from "../../../lib/common/random.ts";
import {
  type Board,
  dealBoard,
  Game,
  RULES,
  type Rules,
  solve,
} from "../../../lib/jawbreaker/mod.ts";
import { Budget } from "../../../lib/jawbreaker/solver/budget.ts";
import { searchBitboards, searchGrid } from "../../../lib/jawbreaker/solver/completion.ts";
import { byRank, Playout } from "../../../lib/jawbreaker/solver/playout.ts";
import { greedyScore, plainScore } from "./baselines.ts";

const unlimited = () => new Budget({ work: Infinity, deadline: Infinity });

/** Returns the sum of `score` for a few seeded boards of that size. */
function total(size: object, score: (board: Board, seed: number) => number) {
  return [1, 2, 3, 4].reduce((sum, seed) => sum + score(dealBoard({ ...size, seed }), seed), 0);
}

Deno.test("a little work plays well, and more plays better", () => {
  for (const [rules, floor] of [[RULES.samegame, 12_000], [RULES.jawbreaker, 16_000]] as const) {
    const [little, more] = [3000, 60_000].map((work) =>
      total({ rows: 15, columns: 15 }, (board) => solve(board, rules, { work }).score)
    );
    assert.ok(more > little && more > floor, `${rules.name}: ${little}, then ${more}`);
  }
});

Deno.test("tall, wide and large boards are played better than by saving one colour", () => {
  const games: [number, number, number, Rules][] = [
    [90, 2, 4, RULES.samegame],
    [60, 4, 9, RULES["pocket-pc"]],
    [40, 16, 5, RULES.samegame],
    [6, 120, 5, RULES.samegame],
    [50, 6, 5, RULES.jawbreaker],
  ];
  for (const [rows, columns, colors, rules] of games) {
    const board = dealBoard({ seed: 2, rows, columns, colors });
    const { score } = solve(board, rules, { work: 40_000 }), plain = plainScore(board, rules);
    assert.ok(score > plain + Math.abs(plain) / 5, `${rows}x${columns}: ${score} against ${plain}`);
  }
});

Deno.test("rules that slide or refill are played over twice as well as by the largest set", () => {
  for (const rules of [RULES.shifter, RULES.continuous, RULES.megashift]) {
    const found = total({}, (board, seed) => solve(board, rules, { work: 20_000 }, { seed }).score);
    const greedy = total({}, (board, seed) => greedyScore(board, rules, seed));
    assert.ok(found > 2.5 * greedy, `${rules.name}: ${found} against ${greedy}`);
  }
});

Deno.test("each search alone reaches its floor", () => {
  const trials = [
    [searchBitboards, RULES.jawbreaker, { rows: 12, columns: 20 }, 8000, 3750],
    [searchBitboards, RULES.samegame, { rows: 15, columns: 15 }, 1500, 2030],
    [searchBitboards, RULES.samegame, { rows: 4, columns: 60, colors: 4 }, 500, 600],
    [searchGrid, RULES["pocket-pc"], { rows: 50, columns: 5, colors: 8 }, 3000, 820],
  ] as const;
  for (const [search, rules, size, effort, floor] of trials) {
    let sum = 0;
    for (let seed = 1; seed <= 24; seed++) {
      const board = dealBoard({ ...size, seed }),
        playout = new Playout(board, new Game(board, rules));
      const order = byRank(playout.game.counts), random = new Random(seed), budget = unlimited();
      const request = {
        order,
        saves: size.rows > 4,
        target: -Infinity,
        effort,
        budget,
        memory: 1e8,
        random,
      };
      playout.follow(search(board, rules, request)!);
      assert.ok(playout.game.isOver || rules.smallestSet === 1);
      playout.hurry(budget);
      sum += playout.game.score;
    }
    assert.ok(sum / 24 > floor, `${rules.name}, ${size.rows} rows: ${sum / 24}`);
  }
});

Deno.test("quick play leaves fewer items when it works from the top down", () => {
  const [atOnce, topDown] = [1, 60].map((bands) =>
    total({ rows: 60, columns: 20, colors: 9 }, (board) => {
      const game = new Game(board, RULES.samegame), order = byRank(game.counts);
      new Playout(board, game).finish(
        { order, bands, secondShare: 0, smallFirst: false },
        unlimited(),
      );
      return game.counts.reduce((sum, count) => sum + count);
    })
  );
  assert.ok(topDown < 0.9 * atOnce, `${topDown} against ${atOnce}`);
});
