import assert from "node:assert/strict";
import {
  type Cell,
  dealBoard,
  formatBoard,
  Game,
  InputError,
  parseBoard,
  RULES,
} from "../../lib/jawbreaker/mod.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { ReferenceGame } from "./reference.ts";

const sorted = (cells: Cell[]) => cells.map(({ row, column }) => `${row} ${column}`).sort();

fuzzTest("the engine agrees with the plain reference on every move", 200, (random) => {
  const rules = random.pick(Object.values(RULES));
  const [rows, columns] = [1 + random.below(7), 1 + random.below(7)];
  const deal = { seed: random.below(2 ** 32), rows, columns, colors: 2 + random.below(3) };
  // A few moves under the default rules leave holes, and empty columns that have not closed.
  const opening = new ReferenceGame(dealBoard(deal), "jawbreaker");
  for (let moves = random.below(4); moves > 0; moves--) {
    const cell = random.pick(opening.cells);
    if (opening.isLegal(cell)) opening.play(cell);
  }
  const game = new Game(opening.board, rules, deal.seed);
  const reference = new ReferenceGame(opening.board, rules.name, deal.seed);
  for (;;) {
    const { board, score, isOver } = reference;
    const counts = [...board.symbols].map((_, i) => board.cells.filter((c) => c === i + 1).length);
    assert.deepEqual(
      { board: game.board, score: game.score, isOver: game.isOver, counts: game.counts },
      { board, score, isOver, counts },
    );
    if (isOver) break;
    const cell = { row: random.below(rows + 2), column: random.below(columns + 2) };
    assert.deepEqual(sorted(game.setAt(cell)), sorted(reference.setAt(cell)));
    if (reference.isLegal(cell)) assert.equal(game.play(cell), reference.play(cell));
    else assert.throws(() => game.play(cell), InputError);
  }
});

fuzzTest("undoing moves brings back every earlier state, and play goes on alike", 200, (random) => {
  const rules = random.pick(Object.values(RULES));
  const deal = { seed: random.below(99), rows: 1 + random.below(5), columns: 1 + random.below(5) };
  const opening = new Game(dealBoard({ ...deal, colors: 3 }));
  opening.play({ row: 1, column: 1 + random.below(deal.columns) });
  const game = new Game(opening.board, rules, deal.seed);
  const stateOf = (g: Game) => [g.board, g.score, g.counts, g.nextColumn];
  const history: [Cell, () => void][] = [];
  for (let i = 0; i < 40; i++) {
    const cell = { row: 1 + random.below(deal.rows), column: 1 + random.below(deal.columns) };
    if (random.below(4) === 0) history.pop()?.[1]();
    else if (game.setAt(cell).length < rules.smallestSet) continue;
    else history.push([cell, game.playWithUndo(cell)]);
    const fresh = new Game(opening.board, rules, deal.seed);
    for (const [move] of history) fresh.play(move);
    assert.deepEqual(stateOf(game), stateOf(fresh));
  }
});

Deno.test("new columns may come from a list, after which none do", () => {
  const game = new Game(parseBoard("112\n112"), RULES.continuous, [[2]]);
  assert.deepEqual(game.nextColumn, [2]);
  game.play({ row: 1, column: 1 });
  assert.deepEqual([formatBoard(game.board), game.nextColumn], ["..2\n.22", []]);
  assert.equal(game.columnsAdded, 1);
  assert.deepEqual(new Game(parseBoard("11"), RULES.shifter).nextColumn, []);
  assert.deepEqual(new Game(parseBoard(".."), RULES.continuous).nextColumn, []);
});

Deno.test("undoing a first move empties again the columns that were given empty", () => {
  const game = new Game(parseBoard(".1.\n.12"), RULES.continuous);
  game.playWithUndo({ row: 1, column: 2 })();
  assert.equal(formatBoard(game.board), ".1.\n.12");
});

Deno.test("the largest board, in one colour, clears in one move", () => {
  const game = new Game(parseBoard(`${"1".repeat(1000)}\n`.repeat(1000)));
  assert.equal(game.play({ row: 1, column: 1000 }), 10 ** 12 - 1);
  assert.ok(game.isOver);
});

Deno.test("a game leaves the board that it was given alone", () => {
  const board = parseBoard("11\n22");
  new Game(board).play({ row: 2, column: 1 });
  assert.equal(formatBoard(board), "11\n22");
});

Deno.test("a rule set of the caller's own is just data", () => {
  const rules = { ...RULES.jawbreaker, setScore: [0, 10, 0], closeColumns: "right" } as const;
  const game = new Game(parseBoard("122"), rules);
  assert.equal(game.play({ row: 1, column: 2 }), 20);
  assert.equal(formatBoard(game.board), "..1");
});

Deno.test("a cell that is not on the board is refused, whatever its numbers", () => {
  const game = new Game(parseBoard("11\n11"));
  for (const [row, column] of [[1.5, 1], [1, NaN], [-1, 1], [1, 4], [2 ** 32 + 1, 1]]) {
    assert.throws(() => game.play({ row, column }), /is off the 2x2 board/);
  }
});
