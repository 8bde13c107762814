import assert from "node:assert/strict";
import { formatBoard, parseBoard, parseBoards, parseMove } from "../../lib/jawbreaker/mod.ts";

Deno.test("a board reads the same however it was saved", () => {
  for (
    const text of [
      "a.0\naB0",
      "a.0\r\naB0\r\n\r\n",
      "a.0\raB0\r",
      "\ufeffa.0\naB0\n",
      "\n a . 0 \n\ta\tB\u00a00\n \n",
      "a.0\naB0\nscore: -12\n",
      "# a title\na.0 # a remark\n# between\naB0\n",
    ]
  ) assert.equal(formatBoard(parseBoard(text)), "a.0\naB0", JSON.stringify(text));
});

Deno.test("a faulty board is refused with its line and its fault", () => {
  for (
    const [text, fault] of [
      ["\n\n", /the board has no rows/],
      ["\n123\n12", /line 3: this row has 2 cells, but the one above has 3/],
      ["12\n1.", /line 2: column 2 is empty, so the item above it floats/],
      ["1,2", /line 1: "," is not a cell/],
      ["1\x1b2", /line 1: "\\x1b" is not a cell/],
      ["10 11\n10 11", /line 1: "10" could be one cell or several; a cell is one digit or letter/],
      ["1 2 3\n1 23", /line 2: "23" could be/],
      ["12\nscore: 0\n12", /line 3: a score line splits the board/],
      ["score: 0", /the board has no rows/],
      ["12\n\n12", /line 3: a blank line splits the board/],
      ["1".repeat(1001), /line 1: a board has at most 1,000 columns/],
      ["1\n".repeat(1001), /line 1001: a board has at most 1,000 rows/],
    ] as const
  ) assert.throws(() => parseBoard(text), fault);
});

Deno.test("several boards are read in turn, each with its own size and colours", () => {
  const boards = parseBoards("# one\n12\n# still one\n34\n\n\nabc\nscore: 3\n1\n");
  assert.deepEqual(boards.map(formatBoard), ["12\n34", "abc", "1"]);
});

Deno.test("a line of a script is a move, a comment, both or neither", () => {
  for (const line of ["3 14", "\t03\t14 ", "3 14# why"]) {
    assert.deepEqual(parseMove(line), { row: 3, column: 14 });
  }
  for (const line of ["", "  ", " # 3 14"]) assert.equal(parseMove(line), undefined);
  for (const line of ["3", "3 14 15", "3,14", "3 1.4", "3 1e1"]) {
    assert.throws(() => parseMove(line), /a move is two numbers/);
  }
});
