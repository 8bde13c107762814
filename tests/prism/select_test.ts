import assert from "node:assert/strict";
import { prism } from "../../lib/prism/command.ts";
import { type Reduction, select, SparseArray } from "../../lib/prism/mod.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { run } from "../support/run.ts";
import { Model } from "./model.ts";

const REDUCTIONS: Reduction[] = ["sum", "mean", "min", "max", "count"];
const SMALL = "1 0 0 4\n1 0 1 9\n2 1 1 -3\n3 1 0 2.5\n1 0 1 1\n";

/** Returns what the options in `line` print for `stdin`. */
async function output(line: string, stdin = SMALL) {
  const { code, stdout, stderr } = await run(prism, line.split(" "), { stdin });
  assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
  return stdout;
}

fuzzTest("a selection, and its table, agree with filtering a list", 100, async (random) => {
  const array = new SparseArray(4), reduce = random.pick(REDUCTIONS);
  for (let i = 0; i < 80; i++) {
    array.set(array.axes.map(() => random.below(3)), random.below(40) / 7 - 2);
  }
  const [sliced, projected] = array.axes.toSorted(() => random.fraction() - 0.5);
  const at = random.below(3), range = [random.below(3) - 2, random.below(3) + 1] as const;
  const model = new Model(2, reduce === "count" ? "sum" : reduce);
  for (const [point, value] of array) {
    if (value < range[0] || value > range[1] || point[array.axes.indexOf(sliced)] !== at) continue;
    const kept = point.filter((_, axis) => ![sliced, projected].includes(array.axes[axis]));
    model.set(kept, reduce === "count" ? 1 : value);
  }
  const part = select(array, { range, slice: { [sliced]: at }, project: [projected], reduce });
  assert.deepEqual([[...part], part.shape], [model.entries(), [3, 3]]);
  const table = await output(
    `--range ${range.join(":")} --slice ${sliced}=${at} --project ${projected} --reduce ${reduce}`,
    [...array].map((entry) => entry.flat().join(" ")).join("\n"),
  );
  const rows = [0, 1, 2].map((y) => [y, ...[0, 1, 2].map((x) => model.get([x, y]))].join("\t"));
  assert.deepEqual(table.split("\n").slice(1, -1), rows);
});

Deno.test("every output works on a slice or a projection", async () => {
  assert.equal(await output("--slice z=1 --top 1"), "1 0 1\n");
  assert.equal(await output("--slice z=1 --bottom 1"), "2 1 -3\n");
  assert.equal(await output("--project z --reduce sum --at 1,0"), "5\n");
  assert.equal(await output("--project x,z --reduce count --export csv"), "y,count\n0,2\n1,2\n");
  const { dimensions, shape, cells, sum } = JSON.parse(
    await output("--box 1:,:,: --slice y=0 --json"),
  );
  assert.deepEqual([dimensions, shape, cells, sum], [2, [4, 2], 6, 5]);
});

Deno.test("alone, a selection prints a value, a map or a summary, by the axes left", async () => {
  assert.equal(await output("--project x,y,z --reduce sum"), "4.5\n");
  assert.match(await output("--slice w=1", "1 2 3 1 5\n"), /^shape +2 x 3 x 4\n/);
});

Deno.test("a range applies to final values, before a projection, with either end open", async () => {
  assert.equal(await output("--range 5: --export tns"), "");
  assert.equal(await output("--range 5: --repeat sum --export tns"), "1 0 1 10\n");
  assert.equal(await output("--range :1 --project z --export tns"), "1 0 1\n2 1 -3\n");
  assert.equal(await output("--range -3:-3 --top 9"), "2 1 1 -3\n");
});
