import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { exportArray, type Format, readPoints, SparseArray } from "../../lib/prism/mod.ts";

/** Returns the array that `text` holds, exported in `format`. */
function exported(text: string, format: Format) {
  return Buffer.concat([...exportArray(readPoints(text).array, format)]);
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

Deno.test("a format or axis name that could break the file is refused", () => {
  assert.throws(() => exportArray(new SparseArray(1), "xls" as Format), /one of tns/);
  assert.throws(() => exportArray(new SparseArray(1), "csv", ["=1+1"]), /letters and digits/);
});
