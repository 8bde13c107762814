import assert from "node:assert/strict";
import { Output } from "../../lib/cli/output.ts";
import { execute, type Program } from "../../lib/cli/program.ts";
import { systemIo } from "../../lib/cli/stdio.ts";
import { InputError } from "../../lib/common/input_error.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { assertRefused, recorder, run, shell, systemTest } from "../support/run.ts";

/** For each program, a command whose output is far more than a pipe holds. */
const TALKATIVE = {
  chomp: "deno run chomp.ts 2x500000",
  jawbreaker: "deno run jawbreaker.ts 1000 1000 --seed 1 < /dev/null",
  dict: "seq -f 'a%g\tb' 99999 | deno run dict.ts --prefix a",
  prism: "seq -f '%g 1 1' 99999 | deno run prism.ts --export tns",
};

/** Returns a program that writes a line and then throws `error`. */
function failing(error: unknown): Program {
  return {
    name: "demo",
    help: "",
    options: {},
    run(_, { out }) {
      out.line("so far");
      throw error;
    },
  };
}

Deno.test("a failure keeps the output so far, and is one printable line", async () => {
  const cases = [
    [new InputError("bad\x1b[2J\nline"), "demo: bad\\x1b[2J\\x0aline\n"],
    [
      new RangeError("Array buffer allocation failed"),
      "demo: there is not enough memory for this input\n",
    ],
    [new TypeError("a fault"), "demo: a fault\n"],
  ];
  for (const [error, message] of cases) {
    const { code, stdout, stderr } = await run(failing(error), []);
    assert.deepEqual([code, stdout, stderr], [2, "so far\n", message]);
  }
});

Deno.test("a closed pipe hides neither a failure nor an exit code", async () => {
  const stdout = {
    isTerminal: () => false,
    writeSync(): never {
      throw new Deno.errors.BrokenPipe();
    },
  };
  const io = { ...systemIo(), stdout, stderr: recorder() };
  assert.equal(await execute(failing(new InputError("bad")), [], io), 2);
  const missing: Program = { ...failing(0), run: (_, { out }) => (out.line("some"), 1) };
  assert.equal(await execute(missing, [], io), 1);
  assert.equal(io.stderr.bytes().toString(), "demo: bad\n");
});

fuzzTest("buffered output arrives whole and in order through short writes", 20, (random) => {
  const sink = recorder();
  const out = new Output({
    ...sink,
    writeSync: (bytes) => sink.writeSync(bytes.subarray(0, 9999)),
  });
  const texts = Array.from(
    { length: 20 },
    () => random.pick(["a", "é", "語", "😀"]).repeat(2 ** random.below(17)),
  );
  for (const text of texts) out.write(random.below(2) ? text : new TextEncoder().encode(text));
  out.flush();
  assert.equal(sink.bytes().toString(), texts.join(""));
});

for (const [name, command] of Object.entries(TALKATIVE)) {
  systemTest(`${name} has the shared manners`, async () => {
    assert.match((await shell(`deno run ${name}.ts --help`)).stdout, /^Usage: [^]*^Examples:/m);
    assert.match(
      (await shell(`deno run ${name}.ts --version`)).stdout,
      RegExp(`^${name} \\d+\\.\\d+\\.\\d+\n$`),
    );
    assertRefused(await shell(`deno run ${name}.ts --nonsense`), /unknown option "--nonsense"/);
    assertRefused(await shell(`${command} > /dev/full`), /cannot write the output: No space left/);
    const { code, stdout, stderr } = await shell(`set -o pipefail; ${command} | head -c 1`);
    assert.deepEqual([code, stdout.length, stderr], [0, 1, ""]);
  });
}

systemTest("unreadable or endless input is refused by every reader", async () => {
  for (const command of ["chomp.ts -", "jawbreaker.ts --seed 1", "dict.ts word", "prism.ts"]) {
    assertRefused(
      await shell(`deno run ${command} < lib`),
      /cannot read the input: it is a folder/,
    );
    assertRefused(await shell(`deno run ${command} < /dev/zero`), /longer than the limit/);
  }
});

systemTest("a missing permission or file says what to do", async () => {
  assertRefused(await shell("deno run dict.ts --file README.md a"), /put --allow-read after/);
  assertRefused(await shell("deno run -R dict.ts --file nowhere a"), /nowhere: .*check the name/);
  assertRefused(await shell("deno run -R dict.ts --file lib a"), /lib: it is a folder/);
});

systemTest("a task takes a file name relative to the folder it is called in", async () => {
  assert.equal(
    (await shell("cd data/dict && deno task -q dict --file elements.tsv He")).stdout,
    "helium\n",
  );
});
