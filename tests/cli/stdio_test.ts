import assert from "node:assert/strict";
import { Random } from "../../lib/common/random.ts";
import { assertRefused, ROOT, shell, systemTest } from "../support/run.ts";

/** Copies stdin to stdout, with the method that its argument names. */
const CAT = `
import { writeAll } from "${ROOT}lib/cli/output.ts";
import { systemIo } from "${ROOT}lib/cli/stdio.ts";
const { stdin, stdout } = systemIo(), buffer = new Uint8Array(1 << 16);
for (let n; n = await stdin[Deno.args[0]](buffer);) writeAll(stdout, buffer.subarray(0, n));`;

/** Waits for a signal, gets it again at once, says which it was, and then never yields. */
const STUBBORN = `
import { interruptibly } from "${ROOT}lib/cli/signals.ts";
setInterval(() => {}, 1000);
console.log(await interruptibly(["SIGHUP", "SIGTERM"], async (signal) => {
  console.log(Deno.pid);
  await new Promise((resolve) => signal.onabort = resolve);
  Deno.kill(Deno.pid, signal.reason);
  return signal.reason;
}));
for (const end = Date.now() + 60_000; Date.now() < end;);`;

systemTest("non-blocking pipes with slow ends carry every byte once", async (scratch) => {
  const random = new Random(1);
  const lines = Array.from(
    { length: 600 },
    (_, i) => `${i}`.padEnd(random.pick([1, 9, 90, 1022, 1023, 1024, 4095, 4096, 9000]), "x"),
  );
  Deno.writeTextFileSync(`${scratch}/data`, lines.join("\n"));
  Deno.writeTextFileSync(`${scratch}/cat.ts`, CAT);
  // dd leaves its flags set on the pipes, which the next command shares.
  const nonBlocking = "dd iflag=nonblock oflag=nonblock count=0 status=none";
  for (const method of ["readSync", "read"]) {
    const { code, stdout, stderr } = await shell(
      `set -o pipefail; (sleep 0.3; dd bs=777 status=none < data) |
      (${nonBlocking}; deno run cat.ts ${method}) | (sleep 0.5; dd bs=3 status=none) | cmp - data`,
      scratch,
    );
    assert.deepEqual([code, stdout, stderr], [0, "", ""]);
  }
});

systemTest(
  "a signal, even doubled, interrupts a job, and a later one ends the process",
  async (scratch) => {
    Deno.writeTextFileSync(`${scratch}/job.ts`, STUBBORN);
    const { stdout } = await shell(
      `deno run -A job.ts | (read pid; kill -HUP $pid; read name; echo $name; kill $pid; cat)
    echo \${PIPESTATUS[0]}`,
      scratch,
    );
    assert.equal(stdout, "SIGHUP\n143\n");
  },
);

systemTest("every program says when its input is not UTF-8", async () => {
  for (const command of ["chomp.ts -", "jawbreaker.ts --seed 1"]) {
    for (const filter of ["gzip -n", "iconv -t UTF-16"]) {
      assertRefused(await shell(`echo '1 1' | ${filter} | deno run ${command}`), /not UTF-8/);
    }
  }
});
