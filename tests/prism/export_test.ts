import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import {
  exportArray,
  type ExportOptions,
  type Format,
  readPoints,
  SparseArray,
} from "../../lib/prism/mod.ts";

/** Returns the array that `text` holds, exported in `format`. */
function exported(text: string, format: Format, options: ExportOptions = {}) {
  return Buffer.concat([...exportArray(readPoints(text).array, format, options)]);
}

/** Returns the shape and the cells of the `npy` file in `bytes`. */
function dense(bytes: Buffer) {
  const cells = new Float64Array(
    Uint8Array.from(bytes.subarray(10 + bytes.readUInt16LE(8))).buffer,
  );
  return { shape: /\((.*?)\)/.exec(bytes.toString("latin1"))![1], cells: [...cells] };
}

Deno.test("tns is sorted by number, and writes magnitudes from 2^53 up with an exponent", () => {
  assert.equal(
    String(exported("10 0 1e20\n9 1000000007 -0\n9 2 -9007199254740991\n0 0 1e-7", "tns")),
    "0 0 1e-7\n9 2 -9007199254740991\n9 1000000007 -0\n10 0 1e+20\n",
  );
});

Deno.test("npy has an aligned header and every cell from the origin, last axis fastest", () => {
  const bytes = exported("1 2 -1.5\n2 40000 7\n0 1 3", "npy");
  const start = 10 + bytes.readUInt16LE(8);
  assert.equal(start % 64, 0);
  assert.equal(bytes.toString("latin1", 0, 8), "\x93NUMPY\x01\x00");
  assert.match(
    bytes.toString("latin1", 10, start),
    /^\{'descr': '<f8', 'fortran_order': False, 'shape': \(3, 40001,\)\} *\n$/,
  );
  const cells = new Float64Array(3 * 40001);
  [cells[1], cells[40003], cells[cells.length - 1]] = [3, -1.5, 7];
  assert.ok(bytes.subarray(start).equals(new Uint8Array(cells.buffer)));
});

Deno.test("a huge npy is refused with its size", () => {
  assert.throws(() => exported("999 999 999 1", "npy"), /1000 x 1000 x 1000 would take 7.5 GiB/);
  assert.throws(() => exported("9007199254740991 ".repeat(30), "npy"), /over 1e\+308 bytes/);
  assert.throws(() => exported("0 ".repeat(66), "npy"), /at most 64 dimensions/);
});

Deno.test("vtk pads a plane to three axes, and carries a fourth as data", () => {
  const head = "# vtk DataFile Version 3.0\nprism\nASCII\nDATASET POLYDATA\nPOINTS 2 double\n";
  const data =
    "VERTICES 2 4\n1 0\n1 1\nPOINT_DATA 2\nSCALARS value double 1\nLOOKUP_TABLE default\n";
  assert.equal(String(exported("3 4 0.5\n1 2 9", "vtk")), `${head}1 2 0\n3 4 0\n${data}9\n0.5\n`);
  assert.equal(
    String(exported("5 6 7 8 0.5\n1 2 3 4 9", "vtk")),
    `${head}1 2 3\n5 6 7\n${data}9\n0.5\nFIELD axes 1\nw 1 2 double\n4\n8\n`,
  );
});

Deno.test("an unknown format, or the wrong number of names, is refused", () => {
  assert.throws(() => exportArray(new SparseArray(1), "xls" as Format), /one of tns/);
  assert.throws(() => exportArray(new SparseArray(1), "csv", ["a", "b"]), /need 1 names/);
  assert.equal(
    String(Buffer.concat([...exportArray(new SparseArray(1), "csv", ["t"])])),
    "t,value\n",
  );
});

Deno.test("csv has the header's names, as text that reads back", () => {
  assert.equal(
    String(exported("time,sensor,temp\n1,5,20.5", "csv")),
    "time,sensor,temp\n1,5,20.5\n",
  );
  const csv = String(exported('=cmd();a, ""b;T (°C)\n1;5;2'.replace('a, ""b', '"a, ""b"'), "csv"));
  assert.equal(csv, `'=cmd(),"a, ""b",T (°C)\n1,5,2\n`);
  assert.deepEqual(readPoints(csv).axes, ["'=cmd()", 'a, "b']);
});

Deno.test("vtk places x, y and z, and no name can pass for a keyword or two words", () => {
  const vtk = String(exported("time,z,metadata,x,heat flux\n1,2,3,4,5", "vtk"));
  assert.match(vtk, /double\n4 0 2\nVERT/);
  assert.match(vtk, /SCALARS heat%20flux double 1\nLOOKUP_TABLE default\n5\n/);
  assert.match(vtk, /FIELD axes 2\ntime 1 1 double\n1\n%6detadata 1 1 double\n3\n$/);
});

Deno.test("a Matrix Market file exports with its declared shape, counted from 1", () => {
  const file = "%%MatrixMarket matrix coordinate real general\n2 3 1\n1 2 7\n";
  assert.deepEqual(dense(exported(file, "npy")), { shape: "2, 3,", cells: [0, 7, 0, 0, 0, 0] });
  assert.equal(String(exported(file, "mtx")), file);
  assert.equal(String(exported(file, "tns")), "1 2 7\n");
});

Deno.test("mtx counts from 1 where npy counts from 0, and both crop alike", () => {
  const patch = "1000000 1000001 4\n1000001 1000003 -5\n";
  assert.match(String(exported(patch, "mtx")), /\n1000002 1000004 2\n1000001 1000002 4\n/);
  assert.match(String(exported(patch, "mtx", { crop: true })), /\n2 3 2\n1 1 4\n2 3 -5\n$/);
  assert.throws(() => exported(patch, "npy"), /7.3 TiB.*--crop/);
  assert.deepEqual(dense(exported(patch, "npy", { crop: true })), {
    shape: "2, 3,",
    cells: [4, 0, 0, 0, 0, -5],
  });
});

Deno.test("a dense export of cells starts at the lowest occupied one", () => {
  const { array } = readPoints("-0.05 0.3 1\n0.1 0.45 2\n", { cell: 0.1 });
  assert.deepEqual(dense(Buffer.concat([...exportArray(array, "npy")])), {
    shape: "3, 2,",
    cells: [1, 0, 0, 0, 0, 2],
  });
});

Deno.test("a slice exports with the shape that it has in the whole array", () => {
  const text = "0 0 0 1\n1 2 1 2\n0 1 1 3\n";
  assert.deepEqual(dense(exported(text, "npy", { slice: { z: 0 } })).cells, [1, 0, 0, 0, 0, 0]);
  const total = exported(text, "npy", { project: ["x", "y", "z"], reduce: "sum" });
  assert.deepEqual(dense(total), { shape: "", cells: [6] });
});

Deno.test("svg draws each cell in its place, with round ticks and escaped names", () => {
  const svg = String(exported("a<b,c&d,</svg>\n0,0,1\n1,0,1\n19,9,100\n", "svg"));
  assert.deepEqual(svg.match(/ d="M\d+ \d+h\d+v1/g), [' d="M0 0h2v1', ' d="M19 9h1v1']);
  assert.match(svg, /translate\(0 320\) scale\(32 -32\)/);
  const texts = Array.from(svg.matchAll(/>([^<]*)<\/text>/g), (match) => match[1]);
  assert.equal(
    texts.join(" "),
    "&lt;/svg&gt; by a&lt;b and c&amp;d 0 2 4 6 8 10 12 14 16 18 0 2 4 6 8 a&lt;b c&amp;d 20 40 60 80 100 &lt;/svg&gt;",
  );
  assert.match(svg, /x="80" [^>]*>2</);
});

Deno.test("a logarithmic svg has ticks at powers of ten, and a colour for 0 or less", () => {
  const svg = String(exported("0 0 1\n1 0 1e6\n2 0 0\n3 0 -4\n", "svg", { log: true }));
  assert.match(svg, />100<.*>10000<.*log scale.*0 or less/s);
  assert.match(svg, /fill="#5fb0a8" d="M2 0h2v1/);
});
