import assert from "node:assert/strict";
import { newColumn } from "../../lib/jawbreaker/board.ts";
import {
  dealBoard,
  dealClearable,
  formatBoard,
  InputError,
  RULES,
} from "../../lib/jawbreaker/mod.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { ReferenceGame } from "./reference.ts";

// These boards are a promise to users. If this test fails, the code is wrong, not the test.
Deno.test("a seed gives the same board in every release", () => {
  assert.deepEqual(formatBoard(dealBoard({ seed: 7 })).split("\n"), [
    "531113511431",
    "332144324442",
    "454424124512",
    "452542545215",
    "225535425323",
    "131233244434",
    "244533244251",
    "253215445132",
    "221442113112",
    "112143314114",
  ]);
  const small = { rows: 2, columns: 9 };
  assert.equal(formatBoard(dealBoard({ ...small, seed: 0, colors: 2 })), "122122222\n211222222");
  assert.equal(
    formatBoard(dealBoard({ ...small, seed: 2 ** 32 - 1, colors: 9 })),
    "633969927\n454316442",
  );
});

Deno.test("a seed gives the same new columns and clearable board in every release", () => {
  const board = dealBoard({ seed: 7 });
  assert.deepEqual([0, 1, 60, 119, 120].map((i) => newColumn(board, 7, i).join("")), [
    "145112412",
    "2233355",
    "11414",
    "3",
    "",
  ]);
  const clearable = (rules: "samegame" | "shifter") =>
    formatBoard(dealClearable({ seed: 7, rows: 7, columns: 8 }, RULES[rules]).board).replaceAll(
      "\n",
      "/",
    );
  assert.equal(
    clearable("samegame"),
    "43131434/45532234/52241211/14345432/15325122/55233143/44552215",
  );
  assert.equal(
    clearable("shifter"),
    "31332333/25323345/42151415/31155114/44524522/52524342/54411352",
  );
});

fuzzTest(
  "a clearable board is full, shares its colours, and is emptied by its moves",
  60,
  (random) => {
    const rules = random.pick([RULES.samegame, RULES["pocket-pc"], RULES.shifter]);
    const [rows, columns, colors] = [
      1 + random.below(12),
      2 + random.below(11),
      2 + random.below(8),
    ];
    const { board, moves } = dealClearable(
      { seed: random.below(1000), rows, columns, colors },
      rules,
    );
    const mean = rows * columns / colors;
    for (let color = 1; color <= colors; color++) {
      const count = board.cells.filter((cell) => cell === color).length;
      assert.ok(Math.abs(count - mean) <= 4 + 2 * Math.sqrt(mean));
    }
    assert.ok(board.cells.every(Boolean));
    const game = new ReferenceGame(board, rules.name);
    for (const move of moves) game.play(move);
    assert.ok(!game.board.cells.some(Boolean));
  },
);

Deno.test("a deal out of range is refused by name", () => {
  for (const bad of [{ seed: -1 }, { seed: 0.5 }, { rows: 0 }, { columns: 1001 }, { colors: 10 }]) {
    assert.throws(
      () => dealBoard({ seed: 1, ...bad }),
      (error) => error instanceof InputError && error.message.startsWith(Object.keys(bad)[0]),
    );
  }
});

Deno.test("no clearable board is dealt for rules under which items would be stranded", () => {
  const rules = { ...RULES.samegame, closeColumns: "never" } as const;
  assert.throws(() => dealClearable({ seed: 1, rows: 1, columns: 2 }, rules), /do not close/);
});
