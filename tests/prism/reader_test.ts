import assert from "node:assert/strict";
import { readPoints } from "../../lib/prism/mod.ts";
import spreadsheet from "../../data/prism/spreadsheet.csv" with { type: "text" };
import { FAR } from "./model.ts";

const CLEAN = "1 2 3 4.5\n10 0 3 -7\n0 0 0 0.125\n";
const ROWS = [[0, 0, 0, 0.125], [1, 2, 3, 4.5], [10, 0, 3, -7]];
const COMMAS = CLEAN.replaceAll(" ", ",");
const SEMICOLONS = CLEAN.replaceAll(" ", ";");

/** Returns the rows and the problems that `text` gives. */
function read(text: string, dimensions?: number) {
  const { array, problems } = readPoints(text, { dimensions });
  return { rows: [...array].map((entry) => entry.flat()), problems };
}

const SPELLINGS = {
  "tabs": CLEAN.replaceAll(" ", "\t"),
  "aligned columns": CLEAN.replaceAll(" ", " \t ").replace(/^|$/gm, "  "),
  "commas": COMMAS,
  "commas and spaces": CLEAN.replaceAll(" ", " , "),
  "semicolons": SEMICOLONS,
  "semicolons and decimal commas": SEMICOLONS.replaceAll(".", ","),
  "spaces and decimal commas": CLEAN.replaceAll(".", ","),
  "quotes": COMMAS.replace(/[^,\n]+/g, '"$&"'),
  "quoted decimal commas": COMMAS.replace(/(\d+)\.(\d+)/g, '"$1,$2"'),
  "CRLF": CLEAN.replaceAll("\n", "\r\n"),
  "CR": CLEAN.replaceAll("\n", "\r"),
  "a byte-order mark": `\ufeff${CLEAN}`,
  "no final newline": CLEAN.trimEnd(),
  "blank lines and comments": `# 1 2 3 4\n\n${CLEAN.replace("\n", " # note\n \n% 5 6 7 8\n")}`,
  "a title and a header": `Reactor run 7, 3 May\n\nx1 x2 x3 flux\n${CLEAN}`,
  "export details": `sep=,\nRows,3\n"Flight, first",,,\nx,y,z,value\nm,m,m,K\n${COMMAS},,,\n`,
  "an empty last column": `x,y,z,value,\n${COMMAS.replaceAll("\n", ",\n")}`,
  "a quoted empty last column": COMMAS.replaceAll("\n", ',""\n'),
  "coordinates with a point": CLEAN.replaceAll(" ", ".0 "),
  "exponents": CLEAN.replace(/\S+/g, (field) => Number(field).toExponential(18)),
  "Fortran exponents": CLEAN.replace("4.5", "0.45D+01").replace("-7", "-7d0"),
  "signs": CLEAN.replace("1 ", "+1 ").replace("\n0 ", "\n-0.0 "),
};
for (const [name, text] of Object.entries(SPELLINGS)) {
  Deno.test(`a file with ${name} gives the clean file's result`, () => {
    assert.deepEqual(read(text), { rows: ROWS, problems: [] });
  });
}

const BAD_LINES = {
  "1 -2 3 4": 'field 2, "-2", is a negative coordinate',
  "1 2.5 3 4": 'field 2, "2.5", is a fractional coordinate',
  "1 2 3.00000000000000000001 4": "is a fractional coordinate",
  "1e-400 2 3 4": "is a fractional coordinate",
  "9007199254740992 2 3 4": "is a coordinate beyond 2^53 - 1",
  "1 2 3 9007199254740993": "is an integer beyond 2^53",
  "1 2 3 -90071992547409930": "is an integer beyond 2^53",
  "1 2 3 1e999": "is beyond the largest number",
  "1 2 3 1,234": '"1,234", is ambiguous',
  "1 2 3": '"1 2 3" has 3 fields, not 4',
  "1 2 3 4 5": "has 5 fields, not 4",
  "7.5": "has 1 field, not 4",
  "1,2,3,4": "has 1 field, not 4",
  "1 2 3 NaN": 'field 4, "NaN", is not a number',
  "NaN NaN NaN NaN": "is not a number",
  "1 2 3 Infinity": "is not a number",
  "x 2 3 4": 'field 1, "x", is not a number',
  "1 a b c": 'field 2, "a", is not a number',
  "#N/A 2 3 4": 'field 1, "#N/A", is not a number',
  "1 2 3 \u00a04": '"\\u00a04", is not a number',
  "1 2\u202f3 4": '"1 2\\u202f3 4" has 3 fields',
  "1 2 3 0x10": "is not a number",
  "1 2 3 50%": "is not a number",
  "1 2 3 4e": "is not a number",
  '1 2 3 "4': "is not a number",
  "1 2 3 \x1b[2J": '"\\x1b[2J", is not a number',
};
for (const [line, cause] of Object.entries(BAD_LINES)) {
  Deno.test(`${JSON.stringify(line)} is a bad line, first or last`, () => {
    for (const [text, number] of [[`${line}\n${CLEAN}`, 1], [`${CLEAN}${line}`, 4]] as const) {
      const { rows, problems } = read(text);
      assert.deepEqual([rows, problems.length], [ROWS, 1]);
      assert.ok(
        problems[0].startsWith(`line ${number}: `) && problems[0].includes(cause),
        problems[0],
      );
    }
  });
}

Deno.test("an empty field is a bad line, even in a whole column with a name", () => {
  assert.deepEqual(read(`1,,3,4\n1,2,3,\n${COMMAS}1,2,3,4,`).problems, [
    "line 1: field 2 is empty",
    "line 2: field 4 is empty",
    'line 6: "1,2,3,4," has 5 fields, not 4',
  ]);
  assert.deepEqual(read("x,y,z,value\n1,2,3,\n4,5,6,\n").rows, []);
  assert.deepEqual(read("x (m)\ty (m)\tz (m)\tflux\n1\t2\t3\t\n4\t5\t6\t\n").rows, []);
});

Deno.test("a mark before three digits counts only where the file shows that it is decimal", () => {
  assert.deepEqual(read("1;1,234").rows, [[1, 1.234]]);
  assert.deepEqual(read("1 1.234").rows, [[1, 1.234]]);
  assert.deepEqual(read("1;1.234\n2;0.5").rows, [[1, 1.234], [2, 0.5]]);
  assert.deepEqual(read("1 0,234\n2 1234,567").rows, [[1, 0.234], [2, 1234.567]]);
  for (
    const text of ["2.000;4,5", "1;12.000", "1;1,234\n2;0.5\n3;0.5", '1,"1,234"', "1 1,234\n2 4,5"]
  ) {
    assert.match(read(text).problems.join(), /^line 1: .* is ambiguous[^,]*$/);
  }
});

Deno.test("points that set off thousands are not taken for decimal ones", () => {
  const doubtful = "1\t1.027\n2\t1.079\n3\t1.495\n";
  assert.deepEqual(read(`${doubtful}4\t1.446,25\n5\t958,75`).rows, [[5, 958.75]]);
  assert.deepEqual(read(`${doubtful}4\t1.446.000\n5\t2.000.000\n6\t12`).rows, [[6, 12]]);
  assert.deepEqual(read(`${doubtful}4\t1.446,25`).rows, [[1, 1.027], [2, 1.079], [3, 1.495]]);
});

Deno.test("the extremes of coordinates and values are good", () => {
  assert.deepEqual(read(`${FAR} 9007199254740992\n9.007199254740990e15 9007199254740993.0`), {
    rows: [[FAR - 1, 2 ** 53], [FAR, 2 ** 53]],
    problems: [],
  });
});

Deno.test("stated dimensions outvote the readings", () => {
  assert.deepEqual(read(`${CLEAN}5 6 7`, 2).rows, [[5, 6, 7]]);
});

Deno.test("good readings are found after any number of bad lines", () => {
  const { array, badLines, problems } = readPoints("1 2 3 NaN\n".repeat(2500) + CLEAN);
  assert.deepEqual([array.size, badLines, problems.length], [3, 2500, 10]);
});

Deno.test("text alone is bad, but a header alone is an empty array", () => {
  assert.equal(readPoints("hello there\nworld\n").badLines, 2);
  assert.equal(readPoints("a b c d\ne f g h\n").badLines, 2);
  assert.equal(readPoints("x y value\nnot a number\n").badLines, 1);
  assert.deepEqual(readPoints("i,j,value\n").axes, ["i", "j"]);
  assert.equal(readPoints("time,x,flux\n1,2,NaN\n").badLines, 1);
  const { array, problems } = readPoints("Flight\nx,y,value\n");
  assert.deepEqual([array.shape, problems], [[0, 0], []]);
});

Deno.test("a spreadsheet's export is read", () => {
  assert.deepEqual(read(spreadsheet), {
    rows: [[0, 0, 0, 0.125], [1, 2, 3, 4.5], [5, 6, 7, 1.234], [10, 0, 3, -1234.25]],
    problems: [],
  });
});

Deno.test("what is not UTF-8 text is named as such", () => {
  assert.throws(() => read([...CLEAN].join("\0")), /not UTF-8/);
  assert.deepEqual(read(`${CLEAN}1 2 3 \ufffd4`).problems, ["line 4: the text is not UTF-8"]);
  assert.match(readPoints("x,\ufffdC\n1,2").notes[0], /header is not UTF-8/);
});

Deno.test("more coordinates than the limit are refused", () => {
  assert.throws(() => read("1 ".repeat(1002)), /1,001 coordinates, and the limit is 1,000/);
});

Deno.test("the stated decimal mark settles an ambiguous number", () => {
  assert.match(readPoints("1 1,234").notes[0], /--decimal/);
  assert.equal(readPoints("1 1,234", { decimal: "," }).array.get([1]), 1.234);
  assert.equal(readPoints("1;1.234", { decimal: "." }).array.get([1]), 1.234);
  assert.equal(readPoints("1 1.234", { decimal: "," }).badLines, 1);
});

Deno.test("a first line that counts the points is checked against them", () => {
  assert.deepEqual(read(`3\n${CLEAN}`), { rows: ROWS, problems: [] });
  assert.deepEqual(read(`4\n${CLEAN}`).problems, ["the file declares 4 entries but has 3"]);
  assert.match(read(`${CLEAN}3`).problems[0], /has 1 field/);
});

Deno.test("a reading that a sum cannot take is a bad line, listed in order", () => {
  const { array, problems } = readPoints(`${"0 0\n".repeat(99)}1 ${FAR}\n1 2\nx\n1 -1\n`, {
    repeat: "sum",
  });
  assert.deepEqual(problems.map((problem) => problem.slice(0, 13)), [
    "line 101: the",
    'line 102: "x"',
  ]);
  assert.equal(array.get([1]), FAR - 1);
});

Deno.test("a number that looks plain at first is still read exactly, or refused", () => {
  const { array, badLines } = readPoints(
    "3 .\n4 -.\n1 0.12345678901234567\n2 123456789.123456789\n",
  );
  assert.deepEqual([...array, badLines], [
    [[1], 0.12345678901234567],
    [[2], 123456789.12345679],
    2,
  ]);
});

Deno.test("a tie between two widths goes to the wider", () => {
  assert.deepEqual(read("1 2\n3 4 5").rows, [[3, 4, 5]]);
});

Deno.test("only the start of the input can hold titles", () => {
  assert.equal(readPoints(`${"1 NaN\n".repeat(200)}oops\n1 2`).badLines, 201);
});
