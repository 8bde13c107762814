import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Random } from "../../lib/common/random.ts";
import { dict } from "../../lib/dict/command.ts";
import {
  BLOCK_BYTES,
  readSummary,
  stampOf,
  VERSION_LINE,
} from "../../lib/dict/files/index_format.ts";
import { assertRefused, ROOT, run, shell, systemTest } from "../support/run.ts";
import { output, randomEntries, tabFile } from "./model.ts";
import { lineOf } from "./sets.ts";

/** Writes each of `texts` to a file in `dir`, indexes them, and returns their paths. */
async function indexed(dir: string, ...texts: string[]) {
  const paths = texts.map((
    text,
    i,
  ) => (Deno.writeTextFileSync(`${dir}/${i}`, text), `${dir}/${i}`));
  assert.equal((await run(dict, ["--index", ...paths.flatMap((path) => ["-f", path])])).code, 0);
  return paths;
}

/** Changes the byte at `at`, counted from the end if negative, of the index of `path`. */
function damage(path: string, at: number) {
  const bytes = Deno.readFileSync(`${path}.dictindex`);
  bytes[at < 0 ? bytes.length + at : at] ^= 1;
  Deno.writeFileSync(`${path}.dictindex`, bytes);
}

systemTest(
  "an index gives the answers and the notes of its file, under every option",
  async (dir) => {
    const entries = randomEntries(new Random(1), 3000).filter((entry) =>
      !/["\0]/.test(entry.join())
    );
    const texts = [
      `${tabFile(entries)}long\t${"x".repeat(3 * BLOCK_BYTES)}\n`,
      'A title\r\nlong,"two\r\nlines"\r\n',
      "##name\tx\nlo\\\\ng|long\t<b>x</b>\n",
    ];
    for (const [i, path] of (await indexed(dir, ...texts)).entries()) {
      for (
        const options of [[], ["-i"], ["--ignore-accents"], ["-i", "--ignore-accents", "--pretty"]]
      ) {
        for (let first = 0; first < 100; first += 5) {
          const words = entries.slice(first, first + 5).map(([word]) => word);
          const args = [...options, "--", "long", "lo\\ng", "LONG", ...words];
          const { stdout, stderr } = await run(dict, ["-f", path, ...args]);
          const expected = await run(dict, args, { stdin: texts[i] });
          assert.deepEqual([stdout, stderr.replace(`${path}: `, "")], [
            expected.stdout,
            expected.stderr,
          ]);
        }
      }
    }
  },
);

systemTest("an index that is stale, damaged or of another version is passed over", async (dir) => {
  const faults: [(path: string) => void, RegExp][] = [
    [(path) => Deno.writeTextFileSync(path, "b\t2\n", { append: true }), /the data has changed/],
    [(path) => Deno.utimeSync(path, 1, 1), /the data has changed/],
    [(path) => Deno.chmodSync(path, 0o600), /the data has changed/],
    [(path) => damage(path, VERSION_LINE.length - 2), /another version/],
    [(path) => damage(path, VERSION_LINE.length + 2), /checksum/],
    [(path) => damage(path, VERSION_LINE.length + BLOCK_BYTES + 99), /checksum/],
    [(path) => damage(path, -20), /checksum/],
    [(path) => Deno.truncateSync(`${path}.dictindex`, 5000), /truncated|checksum/],
    [(path) => Deno.truncateSync(`${path}.dictindex`), /truncated/],
  ];
  const [other, ...paths] = await indexed(dir, "a\t1\n", ...faults.map(() => "a\t1\n"));
  for (const [i, [spoil, cause]] of faults.entries()) {
    assert.equal(await output(["-f", paths[i], "a"], ""), "1\n");
    spoil(paths[i]);
    const { code, stdout, stderr } = await run(dict, ["-f", paths[i], "a"]);
    assert.deepEqual([code, stdout], [0, "1\n"]);
    assert.match(stderr, /^dict: passing over .*dictindex: .*\n$/);
    assert.match(stderr, cause);
  }
  assert.match((await run(dict, ["-f", other, "--separator", "tab", "a"])).stderr, /built with/);
});

systemTest("--add keeps an index usable, and does not revive a stale one", async (dir) => {
  const [path, stale] = await indexed(dir, "a,1\n", "a,1\n");
  for (const word of ["a", "b|c"]) await output(["-f", path, "--add", word, "2, 3"], "");
  assert.equal(await output(["-f", path, "a", "c"], ""), "a\t1\na\t2, 3\nc\t2, 3\n");
  using data = Deno.openSync(path), index = Deno.openSync(`${path}.dictindex`);
  assert.equal(readSummary(index, stampOf(data), {}).summary.entries, 3);
  damage(path, VERSION_LINE.length);
  assert.match((await run(dict, ["-f", path, "a"])).stderr, /checksum/); // so it was in use
  Deno.writeTextFileSync(stale, "a,9\nb,9\n");
  assert.match((await run(dict, ["-f", stale, "--add", "c", "3"])).stderr, /out of date/);
  assert.equal((await run(dict, ["-f", stale, "a"])).stdout, "9\n");
});

systemTest(
  "a large indexed file is read for a large batch, or for a person's suggestions",
  async (dir) => {
    const lines = Array.from({ length: 100_001 }, (_, i) => `${lineOf("counters", i)}\n`);
    const [path] = await indexed(dir, lines.join(""));
    assert.equal((await run(dict, ["-f", path, "xord7"])).stderr, 'dict: "xord7" not found\n');
    assert.match(
      (await run(dict, ["-f", path, "xord7"], { terminal: ["stderr"] })).stderr,
      /nearest: "word7"/,
    );
    const words = lines.map((line) => line.split("\t")[0]);
    assert.equal(
      await output(["-f", path], words.slice(-99).join("\n")),
      lines.slice(-99).join(""),
    );
    damage(path, VERSION_LINE.length);
    assert.ok(await output(["-f", path], words.join("\n")) === lines.join(""));
  },
);

systemTest("a build that fails leaves only the data, and an index is as private", async (dir) => {
  const data = Buffer.from(`a\t${"b".repeat(9 << 20)}\n`);
  Deno.writeFileSync(`${dir}/data`, data, { mode: 0o600 });
  const command = `DENO_DIR=.cache deno run -RW "${ROOT}dict.ts" -f data --index`;
  assert.equal((await shell(`${command}; ls -l data.*`, dir)).stdout.slice(0, 10), "-rw-------");
  const limited = await shell(`rm data.*; ulimit -f 8192; ${command}`, dir);
  assertRefused(limited, /cannot index data: .*too large/);
  assert.equal((await shell("ls", dir)).stdout, "data\n");
  assert.ok(data.equals(Deno.readFileSync(`${dir}/data`)));
});
