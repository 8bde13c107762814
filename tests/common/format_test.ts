import assert from "node:assert/strict";
import { countOf, formatBytes, formatDuration, printable, quote } from "../../lib/common/format.ts";

Deno.test("counts, sizes and durations are written for people", () => {
  assert.deepEqual([countOf(1, "point"), countOf(1234567, "entry", "entries")], [
    "1 point",
    "1,234,567 entries",
  ]);
  assert.deepEqual([0, 1023, 1536, 2 ** 32, 1e30].map(formatBytes), [
    "0 bytes",
    "1023 bytes",
    "1.5 KiB",
    "4 GiB",
    "1.0e+30 bytes",
  ]);
  assert.deepEqual([0.2, 600, 9000].map(formatDuration), ["1 s", "10 min", "2.5 h"]);
});

Deno.test("text that a terminal would obey is spelled out, and long text is cut", () => {
  assert.equal(printable("é\t\x1b[2J\x9b\u202e"), "é\t\\x1b[2J\\x9b\\u202e");
  assert.equal(quote("a".repeat(61)), `"${"a".repeat(60)}..."`);
});
