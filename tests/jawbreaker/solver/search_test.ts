import assert from "node:assert/strict";
import { Random } from "../../../lib/common/random.ts";
import { dealBoard, Game, parseBoard, RULES, solve } from "../../../lib/jawbreaker/mod.ts";
import { upperBound } from "../../../lib/jawbreaker/solver/beam.ts";
import { BeamLayer } from "../../../lib/jawbreaker/solver/beam_layer.ts";
import { Columns } from "../../../lib/jawbreaker/solver/bitboard/columns.ts";
import { Frontier } from "../../../lib/jawbreaker/solver/bitboard/frontier.ts";
import { Position } from "../../../lib/jawbreaker/solver/bitboard/position.ts";
import { Budget } from "../../../lib/jawbreaker/solver/budget.ts";
import { searchExhaustively } from "../../../lib/jawbreaker/solver/completion.ts";
import { Grid } from "../../../lib/jawbreaker/solver/grid/grid.ts";
import { NO_ENTRY } from "../../../lib/jawbreaker/solver/hash_chains.ts";
import { Neighborhood, TracedPlayout } from "../../../lib/jawbreaker/solver/neighborhood.ts";
import { drawPatternParameters } from "../../../lib/jawbreaker/solver/parameters.ts";
import { Evaluator } from "../../../lib/jawbreaker/solver/patterns/evaluator.ts";
import { PatternSearch } from "../../../lib/jawbreaker/solver/patterns/pattern_search.ts";
import { Planner } from "../../../lib/jawbreaker/solver/planner.ts";
import { cellAt, placeOf } from "../../../lib/jawbreaker/solver/playout.ts";
import { START, Trail } from "../../../lib/jawbreaker/solver/trail.ts";
import { fuzzTest } from "../../support/fuzz.ts";
import { unevenBoard } from "./boards.ts";

fuzzTest("a beam layer keeps the most valuable positions, one for each key", 40, (random) => {
  const capacity = 1 + random.below(300), words = new Int32Array(1);
  const layer = new BeamLayer(capacity, words);
  for (let round = 0; round < 2; round++, layer.clear()) {
    const best = new Map<number, number>();
    for (let i = 0; i < 600; i++) {
      const key = words[0] = random.below(400), value = random.fraction();
      best.set(key, Math.max(value, best.get(key) ?? 0));
      const slot = value > layer.threshold ? layer.claim(value, key >> 1 << 5, key & 1) : NO_ENTRY;
      if (slot !== NO_ENTRY) layer.put(slot, value, 0, START, key + 1);
    }
    const kept = Array.from({ length: layer.size }, (_, slot) => {
      layer.load(slot);
      return [words[0], layer.scores[slot]];
    });
    const byValue = (a: number[], b: number[]) => b[1] - a[1];
    assert.deepEqual(kept.sort(byValue), [...best].sort(byValue).slice(0, capacity));
    assert.deepEqual(layer.bestLine(new Trail()), [kept[0][0] + 1]);
  }
});

fuzzTest("equal columns have equal ids, however they were made", 5, (random) => {
  const columns = new Columns(3), ids = new Map<string, number>();
  for (let i = 0; i < 2000; i++) {
    const items = Array.from({ length: random.below(9) }, () => random.below(3));
    const holes = random.below(1 << items.length), rest = items.filter((_, y) => !(holes >> y & 1));
    const id = columns.without(columns.add(items), holes);
    assert.equal(id, columns.add(rest));
    assert.equal(id, ids.get(rest.join()) ?? id);
    ids.set(rest.join(), id);
  }
  assert.equal(new Set(ids.values()).size, ids.size);
});

Deno.test("many different removals from one column are not confused", () => {
  const columns = new Columns(2), items = Array.from({ length: 20 }, (_, y) => y % 3 & 1);
  const id = columns.add(items), random = new Random(1);
  for (let i = 0; i < 2000; i++) {
    const holes = random.below(1 << 20), rest = items.filter((_, y) => !(holes >> y & 1));
    assert.equal(columns.without(id, holes), columns.add(rest));
  }
});

fuzzTest("a grid moves its items as the rules engine does", 60, (random) => {
  const rules = random.pick(Object.values(RULES).filter(({ refill }) => !refill));
  const board = unevenBoard(random, 1 + random.below(9), 1 + random.below(9), 3);
  const game = new Game(board, rules), grid = new Grid(board, rules);
  while (!game.isOver) {
    const index = random.below(grid.cells.length), cell = cellAt(board, grid.moveAt(index));
    if (game.setAt(cell).length < rules.smallestSet) continue;
    assert.equal(grid.play(index), game.setAt(cell).length);
    game.play(cell);
    assert.deepEqual(grid.words, new Grid(game.board, rules).words);
  }
});

fuzzTest("bitboards and a frontier find the sets that the rules engine does", 60, (random) => {
  const board = unevenBoard(random, 1 + random.below(31), 1 + random.below(9), 2);
  const game = new Game(board), sizes = new Map<string, number>();
  for (let i = 0; i < board.cells.length; i++) {
    const cell = { row: Math.floor(i / board.columns) + 1, column: i % board.columns + 1 };
    const set = game.colorAt(cell) === 1 ? game.setAt(cell) : [];
    sizes.set(set.map((cell) => JSON.stringify(cell)).sort().join(), set.length);
  }
  const view = { order: [1, 2], mirrored: random.below(2) === 0 };
  const position = new Position(board, RULES.jawbreaker, view, new Columns(2));
  const largest = position.selectLargest(0);
  assert.equal(largest, Math.max(...sizes.values()));
  if (largest > 0) assert.equal(game.setAt(cellAt(board, position.move)).length, largest);
  let frontier = new Frontier();
  for (let x = 1; x <= board.columns + 1; x++) {
    const before = frontier;
    (frontier = new Frontier()).extend(before, position.mask(x, 0));
  }
  assert.equal(frontier.closed, [...sizes.values()].reduce((sum, size) => sum + size * size, 0));
});

Deno.test("the upper bound takes each colour in one set, with the bonus if all can go", () => {
  assert.equal(upperBound(RULES.samegame, [5, 0, 2]), 1009);
  assert.equal(upperBound(RULES.samegame, [5, 1, 2]), 9);
});

Deno.test("a budget stops a search once its work is done, its time is up or it is halted", () => {
  const budget = new Budget({ work: 1000, deadline: Infinity });
  while (!budget.spend(1));
  assert.ok(budget.work > 1000 && budget.work < 1100);
  assert.deepEqual(budget.part(0.25), { work: 250, deadline: Infinity });
  assert.ok(new Budget({ work: Infinity, deadline: 0 }).spend(1));
  assert.ok(new Budget({ work: Infinity, deadline: Infinity, halt: Int32Array.of(1) }).spend(1));
});

Deno.test("a neighbourhood keeps most of a game, also after the first move that it drops", () => {
  const board = dealBoard({ seed: 1, rows: 12, columns: 30 }), rules = RULES["pocket-pc"];
  const places = Int32Array.from(
    solve(board, rules, { work: 5000 }).moves,
    (cell) => placeOf(board, cell),
  );
  const neighborhood = new Neighborhood(board, rules, places), random = new Random(1);
  const kept = Array.from({ length: 40 }, () => neighborhood.open(random).moves);
  const longest = Math.max(...kept.map(({ length }) => length));
  const mean = kept.flat().length / kept.length;
  assert.ok(mean > 0.75 * longest && mean < 0.95 * longest, `${mean} of ${longest}`);
  assert.deepEqual(new Neighborhood(parseBoard("11222"), rules, Int32Array.of(1025, 3073)).colors, [
    2,
    1,
  ]);
});

Deno.test("a move is repeated wherever its items are, unless its set has changed", () => {
  const board = parseBoard("1123\n2213"),
    at = (row: number, column: number) => placeOf(board, { row, column });
  const original = new TracedPlayout(board, RULES.samegame);
  const [twos, ones, threes] = [at(2, 1), at(2, 1), at(1, 2)].map((place) => original.play(place));
  const pair = new TracedPlayout(board, RULES.samegame).play(at(1, 1));
  const replay = (...removals: typeof pair[]) => {
    const traced = new TracedPlayout(board, RULES.samegame);
    for (const removal of removals) traced.repeat(removal);
    return traced.playout.game.counts;
  };
  assert.deepEqual([threes.first, threes.last, ones.size], [3, 3, 3]);
  assert.deepEqual(replay(ones, threes), [3, 3, 0]);
  assert.deepEqual(replay(twos, pair, ones, ones), [0, 1, 2]);
});

Deno.test("a search that had to drop a position is not exhaustive", () => {
  const board = dealBoard({ seed: 1, rows: 4, columns: 5, colors: 3 });
  const verdicts = [1e3, 1e8].map((memory) => {
    const budget = new Budget({ work: Infinity, deadline: Infinity });
    return searchExhaustively(board, RULES.samegame, { target: -Infinity, budget, memory })
      .isExhaustive;
  });
  assert.deepEqual(verdicts, [false, true]);
});

Deno.test("a planner improves several of its best games, and in the end only the best", () => {
  const planner = new Planner({
    ...{ board: dealBoard({ seed: 1 }), rules: RULES.samegame, guess: [], threads: 1 },
    ...{ budget: new Budget({ work: 1e6, deadline: Infinity }), random: new Random(1) },
  });
  const found: number[] = [], improved: number[] = [];
  for (let attempt; (attempt = planner.next());) {
    const isFresh = attempt.kind === "fresh";
    const best = isFresh ? { ...attempt.line, score: 2000 + found.length * 7 % 25 } : attempt.line;
    (isFresh ? found : improved).push(best.score);
    planner.record(attempt, { best, work: 10_000, milliseconds: 0 });
  }
  const tried = [...new Set(improved)];
  assert.ok(tried.length > 3 && tried.length < found.length);
  assert.deepEqual(tried, found.sort().reverse().slice(0, tried.length));
  assert.deepEqual(improved.slice(-10), Array(10).fill(planner.best.score));
});

Deno.test("the second colour can be taken from just behind the first loose move", () => {
  // Only taking the 2s first lets all the 3s meet. The saved colour has no items.
  const board = parseBoard("3.\n23\n23"), evaluator = Evaluator.shared(3), rules = RULES.samegame;
  const order = ["1", "2", "3"].map((symbol) => board.symbols.indexOf(symbol) + 1);
  const position = new Position(board, rules, { order }, evaluator.columns);
  const drawn = drawPatternParameters(9, 3, position.counts, true, new Random(1));
  const parameters = { ...drawn, direction: 1, turn: Infinity };
  const moves = new PatternSearch(position, rules, evaluator, parameters, -Infinity)
    .run(new Budget({ work: Infinity, deadline: Infinity }))!;
  assert.deepEqual(moves.map((move) => cellAt(board, move).column), [1, 1]);
});
