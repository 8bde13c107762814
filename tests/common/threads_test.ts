import assert from "node:assert/strict";
import { WorkerPool } from "../../lib/common/threads.ts";
import { ROOT, shell, systemTest } from "../support/run.ts";

const LIMITS = { factor: 3, sizes: [Infinity, 2n, "a\n", null] };
class Base {
  scale(value: number) {
    return value * LIMITS.factor;
  }
}
class Derived extends Base {}

/** Returns a pool of `count` threads that run `workerMain` with the names above. */
function poolOf<M, R>(workerMain: (message: M) => R, count = 1) {
  const module = { workerMain, Derived, Base, LIMITS, UNUSED: /not plain data/ };
  return new WorkerPool(module, count);
}

Deno.test("threads answer in order, with the classes and constants of their module", async () => {
  const pool = poolOf((value: number) => [new Derived().scale(value), LIMITS.sizes], 2);
  await pool.ready();
  const answers = await Promise.all([pool.run(4), pool.run(5), pool.run(6, 1)]);
  assert.deepEqual(answers, [12, 15, 18].map((value) => [value, LIMITS.sizes]));
  pool.close();
});

Deno.test("every thread gets a broadcast while its parent waits on shared memory", () => {
  const cell = new Int32Array(new SharedArrayBuffer(4));
  const pool = poolOf((cell: Int32Array) => Atomics.add(cell, 0, 1), 2);
  pool.broadcast(cell);
  for (let i = 0; i < 10_000 && Atomics.load(cell, 0) < 2; i++) Atomics.wait(cell, 0, cell[0], 5);
  pool.close();
  assert.equal(cell[0], 2);
});

Deno.test("a failure rejects every answer, and closing, with its cause", async () => {
  const pool = poolOf((length: number) => new Array(length));
  const cause = /^Error: a thread failed: RangeError: Invalid array length$/;
  for (const answer of [pool.run(-1), pool.run(1)]) await assert.rejects(answer, cause);
  await assert.rejects(pool.run(2), cause);
  assert.throws(() => pool.close(), cause);
});

Deno.test("a parent that never yields learns of a failure", () => {
  const pool = poolOf((length: number) => new Array(length));
  pool.broadcast(-1);
  assert.throws(() => {
    for (let i = 0; i < 10_000; i++) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
      pool.throwIfFailed();
    }
  }, /Invalid array length/);
  assert.throws(() => pool.close());
});

systemTest("the check of threads names each missing or doubled name", async (scratch) => {
  const main = (imports: string, body: string) =>
    `${imports}\nexport * from "../parts.ts";\nexport function workerMain() { return ${body}; }`;
  const cases: Record<string, [source: string, fault?: RegExp]> = {
    sound: [main('import { SHARE } from "../parts.ts";', "SHARE")],
    unexported: [main("const SPINS = 3;", "SPINS"), /SPINS is not defined/],
    unlisted: [main('import { OTHER } from "../other.ts";', "OTHER"), /OTHER is not defined/],
    renamed: [main('import { SHARE as PART } from "../parts.ts";', "PART"), /PART is not defined/],
    doubled: [main("const SHARE = 2;", "SHARE"), /SHARE is declared in .*main.ts and .*parts.ts/],
    swapped: [main('import { OTHER as SHARE } from "../other.ts";', "SHARE"), /SHARE is declared/],
    global: [main("const performance = 1;", "performance"), /performance is a global/],
    variable: [main("export let calls = 0;", "calls++"), /constant/],
    pattern: [main("export const WORD = /a/;", "WORD"), /WORD is not plain data/],
    unloadable: [main("export class A { static b = JSON.parse(globalThis.c); }", "A"), /JSON/],
  };
  Deno.writeTextFileSync(`${scratch}/parts.ts`, "export const SHARE = 1;");
  Deno.writeTextFileSync(`${scratch}/other.ts`, "export const OTHER = 1;\nglobalThis.c = 1;");
  cases.unloadable[0] = `import "../other.ts";\n${cases.unloadable[0]}`;
  for (const [name, [source]] of Object.entries(cases)) {
    Deno.mkdirSync(`${scratch}/${name}`);
    Deno.writeTextFileSync(`${scratch}/${name}/main.ts`, source);
  }
  const { code, stderr } = await shell(`deno run -A '${ROOT}tests/check_threads.ts' .`, scratch);
  assert.equal(code, 1);
  for (const [name, [, fault = /^$/]] of Object.entries(cases)) {
    assert.match(stderr.split("\n").filter((line) => line.startsWith(name)).join(), fault, name);
  }
});
