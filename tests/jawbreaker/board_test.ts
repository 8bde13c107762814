import assert from "node:assert/strict";
import { dealBoard, formatBoard, InputError } from "../../lib/jawbreaker/mod.ts";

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

Deno.test("a deal out of range is refused by name", () => {
  for (const bad of [{ seed: -1 }, { seed: 0.5 }, { rows: 0 }, { columns: 1001 }, { colors: 10 }]) {
    assert.throws(
      () => dealBoard({ seed: 1, ...bad }),
      (error) => error instanceof InputError && error.message.startsWith(Object.keys(bad)[0]),
    );
  }
});
