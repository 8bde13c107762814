import assert from "node:assert/strict";
import { prism } from "../../lib/prism/command.ts";
import { type ReadOptions, readPoints } from "../../lib/prism/mod.ts";
import { run, sourceOf } from "../support/run.ts";

/** Returns the names, rows and messages that `text` gives under `options`. */
function read(text: string, options?: ReadOptions) {
  const { array, problems, notes } = readPoints(text, options);
  const rows = [...array].map((entry) => entry.flat());
  return { names: [...array.axes, array.valueName].join("|"), rows, said: [...problems, ...notes] };
}

const HEADERS = {
  "time,sensor,temp\n1,5,20.5": "time|sensor|temp",
  "time sensor temp\n1 5 20.5": "time|sensor|temp",
  "Time (s)\tSensor ID\t温度\n1\t5\t20.5": "Time (s)|Sensor ID|温度",
  "x (m) y [m] T\n1 5 20.5": "x (m)|y [m]|T",
  "x,y,2020\n1,5,20.5": "x|y|2020",
  "i,,v\n1,5,20.5": "i|y|v",
  "# y x T\n1 5 20.5": "y|x|T",
  "# y x T\n# run by me\n1,5,20.5": "y|x|T",
  "%y;x;T\n1;5;20.5": "y|x|T",
  "# a b c\n1 5 20.5": "x|y|value",
  "# y x z T\n1 5 20.5": "x|y|value",
  "sep=;\na;b;c\n1;5;20,5": "a|b|c",
};
for (const [text, names] of Object.entries(HEADERS)) {
  Deno.test(`${JSON.stringify(text)} has the columns ${names}`, () => {
    assert.deepEqual(read(text), { names, rows: [[1, 5, 20.5]], said: [] });
  });
}

for (
  const title of ["ERR ERR 5", "ERR ERR ERR", "Reactor run", "Flux value table", "Run of 3 May"]
) {
  Deno.test(`the title ${title} is quoted on stderr, with exit 0`, async () => {
    const { code, stdout, stderr } = await run(prism, ["--export", "csv"], {
      stdin: `\n${title}\n1 1 7\n2 2 8\n`,
    });
    assert.deepEqual([code, stdout, stderr], [
      0,
      "x,y,value\n1,1,7\n2,2,8\n",
      `prism: line 2 is taken as a title: "${title}"\n`,
    ]);
  });
}

const REFUSED = {
  "x,y,value\n0,0,5,25\n1,0,6,75": /header has 3 fields and the rows have 4/,
  "a,b,c,d\n0,0,5\n1,0,6": /header has 4 fields and the rows have 3/,
  "a,b,c\n0,5,1,5,6,5": /header has 3 fields and the rows have 6/,
  '"a" "b" "c"\n"1" 0 0 5': /header has 3 fields and the rows have 4/,
  "x y flux\n1 0 0 5": /header has 3 fields and the rows have 4/,
  "row\tcol\tdata\n1\t0\t0\t5": /header has 3 fields and the rows have 4/,
  ",row,col,data\n0,5,6,3.5\n1,7,8,4.5": /row index/,
  "\trow\tcol\tdata\n0\t5\t6\t3.5": /row index/,
  "Unnamed: 0,a,b\n0,5,6": /row index/,
  "value,row,col\n1,2,3": /"value" in column 1 of 3/,
};
for (const [text, cause] of Object.entries(REFUSED)) {
  Deno.test(`${JSON.stringify(text)} is refused, and --columns suggested`, () => {
    assert.throws(() => read(text), cause);
    assert.throws(() => read(text), /--columns/);
  });
}

Deno.test("stated dimensions or numbered columns settle a header that was refused", () => {
  assert.deepEqual(read(",x,y,value\n0,1,2,3", { dimensions: 3 }).rows, [[0, 1, 2, 3]]);
  assert.deepEqual(read(",x,y,value\n0,1,2,3", { columns: [3, 2, 4] }).names, "y|x|value");
  assert.deepEqual(read('"a" "b"\n"r1" 4 5', { columns: [2, 3] }).rows, [[4, 5]]);
  assert.throws(() => read('"a" "b"\n"1" 4 5', { columns: ["a", "b"] }), /has 2 fields/);
});

Deno.test("a header outlasts any number of bad lines below it", () => {
  assert.equal(read(`a,b,c\n${"1,2,NaN\n".repeat(500)}1,2,3`).names, "a|b|c");
});

Deno.test("x, y and z go by name, and by position only if the header has none of them", async () => {
  const slice = (stdin: string) => run(prism, ["--slice", "x=5"], { stdin });
  assert.equal((await slice("# y x T\n1 5 20.5\n")).stdout, "y\t1\nT\t20.5\n");
  assert.equal((await slice("t,X (m),T\n1,5,20.5\n")).stdout, "t\t1\nT\t20.5\n");
  assert.equal((await slice("a,b,T\n5,1,20.5\n")).stdout, "b\t1\nT\t20.5\n");
  assert.match((await slice("a,y,T\n5,1,20.5\n")).stderr, /no axis "x"/);
  assert.match((await slice("a,b,x\n5,1,20.5\n")).stderr, /no axis "x"/);
  assert.match((await slice("x_min,x_max,T\n5,1,20.5\n")).stderr, /more than one axis "x"/);
});

const TABLE = [
  ["when", "temp", "note", "y", "x", "tag"],
  ["2024-01-05T10:00", "20.5", '"wet, cold; ""very"" so"', "2", "1", "a#4"],
  ["Tuesday", "-3", '5"', "4", "3", "b"],
];
for (const separator of [",", ";", "\t", " "]) {
  Deno.test(`columns are picked from among text, between ${JSON.stringify(separator)}`, () => {
    const lines = TABLE.map((row) => row.join(separator));
    const rows = [[1, 2, 20.5], [3, 4, -3]], names = "x|y|temp";
    for (const columns of [["x", "y", "temp"], [5, 4, 2], ["X", 4, "temp"]]) {
      assert.deepEqual(read(lines.join("\n"), { columns }), { names, rows, said: [] });
    }
    assert.deepEqual(read(lines.slice(1).join("\n"), { columns: [5, 4, 2] }).rows, rows);
  });
}

Deno.test("a column that is not picked may be empty, but not missing or doubled", () => {
  const columns = ["b", "d"];
  assert.deepEqual(read("a\tb\tc\td\te\n\t1\t\t2\t\nx y\t3\t\t4\tz", { columns }).rows, [[1, 2], [
    3,
    4,
  ]]);
  assert.deepEqual(
    read("a,b,c,d\n,1,,2\n,5,,6\n1,2,3\n1,2,3,4,5\nx,,y,2\n#x,7,,8", { columns }).said,
    [
      'line 4: "1,2,3" has 3 fields, not 4',
      'line 5: "1,2,3,4,5" has 5 fields, not 4',
      "line 6: field 2 is empty",
    ],
  );
  assert.throws(
    () => read("a,b,c\n1,2,3", { columns }),
    /no column "d"; the readings have a, b, c/,
  );
});

Deno.test("text in every line gets the advice to pick columns", () => {
  assert.match(read("day,x,v\nMon,1,2\nTue,3,4").said.at(-1)!, /^--columns/);
});

Deno.test("a quoted field may span lines, wherever the input is cut", async () => {
  const note = (i: number) => i % 3 ? "plain" : `"one\n\n7,7,7\n# ${"-".repeat(60)}"`;
  const lines = Array.from({ length: 150_000 }, (_, i) => `${note(i)},${i % 5},1\n`);
  for (const [count, chunk] of [[5, 1], [300, 7], [150_000, 50_021]]) {
    const stdin = sourceOf(`n,x,v\n${lines.slice(0, count).join("")}"open,1,1\n`, chunk);
    const args = ["--columns", "x,v", "--repeat", "sum", "--export", "tns"];
    const { stdout, stderr } = await run(prism, args, { stdin });
    assert.equal(stdout, [0, 1, 2, 3, 4].map((x) => `${x} ${count / 5}\n`).join(""));
    assert.match(
      stderr,
      new RegExp(`^prism: line ${count + 3 * Math.ceil(count / 3) + 2}: .*\n.*1 bad`),
    );
  }
});

Deno.test("two stray quotes do not swallow the lines between them", () => {
  const { rows, said } = read('n,x,v\nok,0,1\n"a,1,1\nok,2,1\n"b,3,1\n', { columns: ["x", "v"] });
  assert.deepEqual([rows, said.length], [[[0, 1], [2, 1]], 2]);
});

Deno.test("counting makes every column a coordinate", () => {
  assert.deepEqual(read("1 2 3\n1 2 3\n4 5 6", { count: true }), {
    names: "x|y|z|count",
    rows: [[1, 2, 3, 2], [4, 5, 6, 1]],
    said: [],
  });
  assert.deepEqual(read("3\n7\n3\n", { count: true }).rows, [[3, 2], [7, 1]]);
  const molecule = "3\nwater\nO 0.0 0.1 0\nH 0.7 -0.4 0\nH 0.9 -0.2 0";
  assert.deepEqual(read(molecule, { count: true, columns: [2, 3], cell: 0.5 }), {
    names: "x|y|count",
    rows: [[0, 0, 1], [0.5, -0.5, 2]],
    said: ['line 2 is taken as a title: "water"'],
  });
});

Deno.test("a title that a spreadsheet has padded is neither the header nor a bad line", () => {
  for (const options of [{}, { columns: ["a", "b", "c"] }, { columns: [1, 2, 3] }]) {
    assert.deepEqual(read("Report,,\nPlace,,Found\na,b,c\n1,2,3", options), {
      names: "a|b|c",
      rows: [[1, 2, 3]],
      said: [
        'line 1 is taken as a title: "Report,,"',
        'line 2 is taken as a title: "Place,,Found"',
      ],
    });
  }
});

Deno.test("where two separators fit the picked columns, the one with more numbers is meant", () => {
  assert.deepEqual(read("1,5 2,5 3,5", { columns: [1], count: true, cell: 0.5 }).rows, [[1.5, 1]]);
});

Deno.test("between spaces, a second space is no empty column", () => {
  assert.equal(read("a 1 2\nb 3 4\n 5 6", { columns: [2, 3] }).said.length, 1);
});

Deno.test("a quoted field past the limit is bad, and the lines after it are read", () => {
  const text = `n,x,v\n"open,0,0\n${"ok,1,1\n".repeat(20_000)}end",2,1`;
  assert.deepEqual(read(text, { columns: ["x", "v"], repeat: "sum" }).rows, [[1, 20_000], [2, 1]]);
});
