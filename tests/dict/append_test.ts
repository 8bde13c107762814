import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { Random } from "../../lib/common/random.ts";
import { dict } from "../../lib/dict/command.ts";
import { assertRefused, ROOT, run, shell, systemTest } from "../support/run.ts";
import { Model, output, randomWord, trim } from "./model.ts";

/** Runs `--add` on the file at `path` with the `word` and its `definition`. */
function add(path: string, word: string, definition: string) {
  return run(dict, ["--file", path, "--add", "--", word, definition]);
}

systemTest("--add creates a file, and follows the form of one that exists", async (scratch) => {
  const path = `${scratch}/data`;
  assert.equal((await add(path, " a ", "b")).code, 0);
  assert.equal(Deno.readTextFileSync(path), "a\tb\n");
  const cases = [
    ["", 'x\t"y", z\n'],
    ["\ufeff", 'x\t"y", z\n'],
    ["# a comment", '\nx\t"y", z\n'],
    ["a\tb", '\nx\t"y", z\n'],
    ["a\tb\r\nc\td", '\r\nx\t"y", z\r\n'],
    ["a\tb\r", 'x\t"y", z\r'],
    ["a,b\r\n", 'x,"""y"", z"\r\n'],
    ["a;b", '\nx;"""y"", z"\n'],
    ["#separator:tab\n#deck column:1\n", '\tx\t"""y"", z"\n'],
  ];
  for (const [before, added] of cases) {
    Deno.writeTextFileSync(path, before);
    assert.equal((await add(path, "x", '"y", z')).code, 0);
    assert.equal(Buffer.from(Deno.readFileSync(path)).toString(), before + added);
    assert.equal(await output(["--file", path, "x"], ""), '"y", z\n');
  }
});

systemTest("--add leaves a file as it was when it refuses", async (scratch) => {
  const path = `${scratch}/data`;
  const cases = [
    ["a\tb\n", "x\ty", "z", /no tab/],
    ["a\tb\n", "x", "y\nz", /tab or a line end/],
    ["a\tb\n", "x", "y\tz", /tab or a line end/],
    ["a\tb\n", " ", "z", /the word is empty/],
    ["a\tb\n", "x", " ", /the definition is empty/],
    ["caf\xe9\tb\n", "x", "y", /not UTF-8/],
    ["a\tb\nbroken\n", "x", "y", /line 2: no tab/],
    ['a,"open\n', "x", "y", /never closed/],
    ["cat|a pet, furry\ndog|a pet, loyal\n", "x", "y", /--separator/],
    ['a\t"open\n', 'x"', "y", /would be read in another way/],
    ["##name\tMine\n", "##x", "y", /would be read in another way/],
    ["# one, two\nA letter to a friend\n", "x", "y", /line 2: no tab/],
  ] as const;
  for (const [text, word, definition, cause] of cases) {
    Deno.writeFileSync(path, Buffer.from(text, "latin1"));
    assertRefused(await add(path, word, definition), cause);
    assert.equal(Buffer.from(Deno.readFileSync(path)).toString("latin1"), text);
  }
  assertRefused(await add(`${scratch}/new`, "", "y"), /the word is empty/);
  assert.equal(existsSync(`${scratch}/new`), false);
  assertRefused(await add("/dev/null", "x", "y"), /not an ordinary file/);
});

systemTest("--add with a named separator does not change how later runs read", async (scratch) => {
  const path = `${scratch}/data`, before = "d,e\na,b;c\n";
  Deno.writeTextFileSync(path, before);
  const { code, stderr } = await run(dict, ["-f", path, "--separator", ";", "--add", "x", "y"]);
  assert.match(stderr, /would be read in another way/);
  assert.deepEqual([code, Deno.readTextFileSync(path)], [2, before]);
});

systemTest("whatever is added reads back, in every separator", async (scratch) => {
  const random = new Random(1), path = `${scratch}/data`;
  for (const separator of "\t,;") {
    Deno.writeTextFileSync(path, `first${separator}entry`);
    const model = new Model([["first", "entry"]]);
    for (let i = 0; i < 40; i++) {
      const [word, definition] = [4, 9].map((most) =>
        randomWord(random, most).replaceAll("\0", "0")
      );
      const { stderr } = await add(path, word, definition);
      if (separator === "\t" && /in another way|a quote here/.test(stderr)) continue;
      assert.equal(stderr, "");
      model.add([word, trim(definition)]);
    }
    for (const word of model.keys.keys()) {
      assert.equal(await output(["-f", path, "--", word], ""), `${model.get(word).join("\n")}\n`);
    }
  }
});

systemTest("adds that run at once take turns", async (scratch) => {
  const path = `${scratch}/data`;
  using holder = Deno.createSync(path);
  holder.lockSync(true);
  const adding = shell(
    `for word in 1 2 3 4; do deno run -RW "${ROOT}dict.ts" -f data --add $word x & done; wait`,
    scratch,
  );
  holder.writeSync(Buffer.from("half"));
  await new Promise((resolve) => setTimeout(resolve, 300)); // so that some wait at the lock
  holder.writeSync(Buffer.from(",written"));
  holder.unlockSync();
  assert.equal((await adding).stderr, "");
  const lines = Deno.readTextFileSync(path).split("\n").sort();
  assert.deepEqual(lines, ["", "1,x", "2,x", "3,x", "4,x", "half,written"]);
});

systemTest("an entry that does not fit on the disk is taken back", async (scratch) => {
  const before = `a\t${"b".repeat((8 << 20) - 20)}`;
  Deno.writeTextFileSync(`${scratch}/data`, before);
  const command = `DENO_DIR=cache deno run -RW "${ROOT}dict.ts" -f data --add x ${"y".repeat(100)}`;
  const limited = `ulimit -f 8192; ${command}`; // which leaves room for Deno's own cache
  assertRefused(await shell(limited, scratch), /cannot add to data: .*File too large/);
  assert.ok(Deno.readTextFileSync(`${scratch}/data`) === before);
});
