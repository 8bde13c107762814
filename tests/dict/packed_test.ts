/** StarDict and dictd dictionaries, gzipped text, folders, and the installed dictionaries. */

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { Random } from "../../lib/common/random.ts";
import { dict } from "../../lib/dict/command.ts";
import { mutate } from "../support/fuzz.ts";
import { assertRefused, run, systemTest } from "../support/run.ts";
import { tmuxTest } from "../support/tmux.ts";
import { type Entry, output, tabFile } from "./model.ts";
import { bigEndian, dictzip, writeDictd, writeStarDict } from "./packed.ts";
import { definitionOf, KINDS } from "./sets.ts";

const PETS: Entry[] = [["cat", "a pet\nthat purrs"], ["Dog", "a pet that barks"], ["a|b", "a bar"]];

/** Returns what `dict` prints for `args` from the file at `path`, which must go well. */
function ask(path: string, ...args: string[]) {
  return output(["-f", path, ...args], "");
}

/** Replaces the contents of the file at `path` with what `change` makes of them. */
function rewrite(path: string, change: (bytes: Buffer) => Uint8Array | string) {
  Deno.writeFileSync(path, Buffer.from(change(Buffer.from(Deno.readFileSync(path)))));
}

systemTest("every format gives the answers of the tab file, however it is asked", async (dir) => {
  const entries = Array.from(
    { length: 900 },
    (_, i): Entry => [KINDS.accented(i % 800), definitionOf(i)],
  );
  const words = entries.map(([word]) => word), text = tabFile(entries);
  Deno.writeFileSync(`${dir}/text.tsv.gz`, gzipSync(text));
  Deno.writeTextFileSync(`${dir}/text.tsv`, text);
  const paths = [
    `${dir}/text.tsv.gz`,
    writeDictd(`${dir}/a`, entries),
    writeDictd(`${dir}/b`, entries, ".dict"),
    writeStarDict(`${dir}/c`, entries),
    writeStarDict(`${dir}/d`, entries, { bits: 64, gzip: true, suffix: ".dict" }),
    writeStarDict(`${dir}/e`, entries),
  ];
  rewrite(`${dir}/e.dict.dz`, () => gzipSync(entries.map(([, text]) => text).join("")));
  const questions = [
    ...[[words[0]], [words[799].normalize("NFD"), `${words[400]}x`], words.slice(0, 40), []],
    ...[["--json", words[5], "x"], ["-e", words[5], "x"], ["-e", "--json"], ["-p", "é"]],
    ...[["-i", "--ignore-accents", "--glob", "E*A?"], ["--search", "-i", "AB", "zz"]],
    ["-e", "--search", "ab", "123"],
  ];
  for (const args of questions) {
    const answer = (path: string) => run(dict, ["-f", path, ...args], { stdin: words.join("\n") });
    const expected = await answer(`${dir}/text.tsv`);
    assert.notEqual(expected.stdout, "");
    for (const path of paths) assert.deepEqual(await answer(path), expected, `${path} ${args}`);
  }
});

systemTest("a pipe gets one line, JSON the true text, and a bar is no alternate", async (dir) => {
  const path = writeStarDict(`${dir}/pets`, PETS);
  assert.equal(await ask(path, "cat"), "a pet\\nthat purrs\n");
  assert.equal(JSON.parse(await ask(path, "--json", "cat")).entries[0].definition, PETS[0][1]);
  assert.equal((await run(dict, ["-f", path, "-e", "a|b", "a", "dog"])).stdout, "yes\nno\nno\n");
});

systemTest("a synonym finds its entry, which is listed once", async (dir) => {
  const path = writeStarDict(`${dir}/pets`, PETS, { synonyms: { dog: 1, puss: 0, cat: 1 } });
  assert.equal(await ask(path, "cat"), "a pet\\nthat purrs\na pet that barks\n");
  assert.equal(await ask(path, "-i", "dog"), "a pet that barks\n");
  assert.equal(await ask(path, "-p", "pu"), "cat\ta pet\\nthat purrs\n");
  assert.equal(await ask(path, "--search", "bark"), "Dog\ta pet that barks\n");
  assert.equal(JSON.parse(await ask(path, "--list", "--json")).entries, 3);
});

systemTest("StarDict's fields have their own markup, and sounds are left out", async (dir) => {
  const sound = Buffer.concat([bigEndian(3), Buffer.of(0, 0xff, 0)]);
  const join = (...parts: (string | Buffer)[]) =>
    Buffer.concat(parts.map((part) => Buffer.from(part)));
  const forms = {
    "": join("m<i>\0W", sound, "h<i>x</i>\0"),
    mWh: join("<i>\0", sound, "<i>x</i>"),
  };
  for (const [types, definition] of Object.entries(forms)) {
    const path = writeStarDict(`${dir}/a`, [["a", definition]], { types });
    assert.equal(await ask(path, "a"), "<i>\\n<i>x</i>\n");
    const { stdout } = await run(dict, ["-f", path, "a"], { terminal: ["stdout"] });
    assert.equal(stdout, "<i>\n\x1b[3mx\x1b[0m\n");
  }
});

systemTest("a dictd index is folded, and its own records are not words", async (dir) => {
  const entries: Entry[] = [["", "?"], ["haus", "1"], ["uboot\tU-Boot", "2"], ["maße", "3"], [
    "a b",
    "4",
  ]];
  const path = writeDictd(`${dir}/a`, [
    ["00databaseshort", "00-database-short\n  Mine\n"],
    ...entries,
  ]);
  assert.equal(await ask(path, "Haus", "U-Boot", "a - b"), "Haus\t1\nU-Boot\t2\na - b\t4\n");
  assert.equal(await ask(path, "-p", ""), "a b\t4\nhaus\t1\nmaße\t3\nU-Boot\t2\n");
  assert.equal(
    (await run(dict, ["-f", path, "-e", "Masse", "00databaseshort"])).stdout,
    "no\nno\n",
  );
  assert.match(await ask(path, "--list"), /^Mine +4 entries +\d+ bytes +\/.*a\.index\n$/);
  const all = writeDictd(`${dir}/b`, [["00-database-allchars", "\n"], ["c", "1"], ["c++", "2"]]);
  assert.equal(await ask(all, "C++"), "2\n");
});

systemTest("one word is found however the index spells it", async (dir) => {
  const dictd = writeDictd(`${dir}/a`, [["Ice-Cream", "1"], ["izmir", "2"]]);
  assert.equal(await ask(dictd, "icecream") + await ask(dictd, "İzmir"), "1\n2\n");
  assert.equal(await ask(writeStarDict(`${dir}/b`, [["\u212aelvin", "3"]]), "Kelvin"), "3\n");
});

systemTest("a word that is not UTF-8 gets a note, and --encoding applies", async (dir) => {
  for (const [write, list] of [[writeDictd, "index"], [writeStarDict, "idx"]] as const) {
    const path = write(`${dir}/a`, [["caf?", "1"], ["tea", "2"]]);
    rewrite(`${dir}/a.${list}`, (bytes) => bytes.fill(0xe9, 3, 4));
    const { code, stdout, stderr } = await run(dict, ["-f", path, "tea"]);
    assert.deepEqual([code, stdout], [0, "2\n"]);
    assert.match(stderr, /a word is not UTF-8; .* --encoding/);
    assert.equal(await ask(path, "--encoding", "latin1", "café"), "1\n");
  }
});

systemTest("a 64-bit offset is read whole", async (dir) => {
  const path = writeStarDict(`${dir}/a`, [["a", "near"]], { bits: 64, suffix: ".dict" });
  rewrite(`${dir}/a.idx`, (bytes) => bytes.fill(1, 5, 6));
  assertRefused(await run(dict, ["-f", path, "a"]), /past the end/);
});

systemTest("an entry that is not UTF-8 is named when it is asked for", async (dir) => {
  const path = writeDictd(`${dir}/a`, [["bad", Buffer.from("caf\xe9", "latin1")], ["good", "x"]]);
  assertRefused(await run(dict, ["-f", path, "bad"]), /a.dict.dz: the entry "bad" .* not UTF-8/);
  const { code, stdout } = await run(dict, ["-f", path, "bad", "good"]);
  assert.deepEqual([code, stdout], [2, "good\tx\n"]);
  assert.equal(await ask(path, "--search", "x"), "good\tx\n");
  assert.equal(await ask(path, "--encoding", "latin1", "bad"), "café\n");
});

systemTest("a look-up inflates only the chunks that it needs", async (dir) => {
  const path = writeDictd(`${dir}/a`, [["a", "x".repeat(32)], ["b", "the end"]]);
  rewrite(
    `${dir}/a.dict.dz`,
    (bytes) => bytes.fill(0xff, bytes.indexOf("name") + 5, bytes.indexOf("name") + 9),
  );
  assert.equal(await ask(path, "b"), "the end\n");
  assertRefused(await run(dict, ["-f", path, "a"]), /a.dict.dz: the entry "a" .* damaged/);
});

systemTest("a truncated or damaged file is named", async (dir) => {
  const cut = (count: number) => (bytes: Buffer) => bytes.subarray(0, -count);
  const replace = (a: string, b: string) => (bytes: Buffer) => bytes.toString().replace(a, b);
  const cases = [
    ["s.idx", cut(2), /s.idx: it is truncated/],
    ["s.idx", cut(12), /s.idx: .* 2 words, and the .ifo says 3/],
    ["s.idx", (bytes: Buffer) => bytes.fill(1, 8, 9), /s.dict.dz: .*"cat" .* past the end/],
    ["s.syn", cut(8), /s.syn: it is truncated/],
    ["s.syn", (bytes: Buffer) => bytes.fill(3, 7), /s.syn is damaged/],
    ["s.ifo", replace("Star", "Moon"), /s.ifo: it does not start with/],
    ["s.ifo", cut(60), /s.ifo: it is truncated/],
    ["s.ifo", replace("=m", "=mm"), /s.dict.dz: .* has no end/],
    ["s.dict.dz", cut(1), /s.dict.dz: it is truncated/],
    ["s.dict.dz", cut(30), /s.dict.dz: it is truncated/],
    ["s.dict.dz", (bytes: Buffer) => bytes.fill(17, 23, 24), /s.dict.dz: .* wrong length/],
    ["s.dict.dz", () => "plain text", /s.dict.dz: .* not gzip/],
    ["d.dict.dz", () => dictzip(Buffer.from("a pet\nthat purr")), /d.dict.dz: .* past the end/],
    ["d.index", cut(1), /d.index: it is truncated/],
    ["d.index", replace("cat\tA", "cat\t!"), /d.index: it is damaged: "cat\t!/],
    ["d.index", replace("Dog\tQ\t", "Dog "), /d.index: it is damaged: "Dog Q"/],
    ["t.gz", cut(3), /t.gz: it is truncated/],
  ] as const;
  for (const [name, change, cause] of cases) {
    Deno.writeFileSync(`${dir}/t.gz`, gzipSync("cat\ta pet\n"));
    const path = {
      s: writeStarDict(`${dir}/s`, PETS, { synonyms: { cat: 0 } }),
      d: writeDictd(`${dir}/d`, PETS),
    }[name[0]] ?? `${dir}/t.gz`;
    rewrite(`${dir}/${name}`, change);
    assertRefused(await run(dict, ["-f", path, "cat"]), cause);
  }
  assertRefused(await run(dict, ["-f", `${dir}/s.idx`, "cat"]), /use --file .*s.ifo/);
  Deno.removeSync(`${dir}/s.syn`);
  assertRefused(await run(dict, ["-f", `${dir}/s.ifo`, "cat"]), /cannot open .*s.syn/);
});

systemTest("any damage gives an answer, or a message that names a file", async (dir) => {
  const random = new Random(1);
  for (let round = 0; round < 300; round++) {
    const star = writeStarDict(`${dir}/s`, PETS, { synonyms: { cats: 0 } });
    const dictd = writeDictd(`${dir}/d`, PETS);
    const name = random.pick(["s.ifo", "s.idx", "s.syn", "s.dict.dz", "d.index", "d.dict.dz"]);
    rewrite(`${dir}/${name}`, (bytes) => mutate(random, bytes));
    const args = random.pick([["cat", "x"], ["-p", ""], ["--search", "pet"], ["--list"]]);
    const { code, stderr } = await run(dict, ["-f", name[0] === "s" ? star : dictd, ...args]);
    if (code === 2) {
      assert.match(
        stderr,
        /\/[sd]\.\w+.*(damaged|truncated|past the end|UTF-8|start with|no end|cannot open)/,
      );
    }
  }
});

systemTest(
  "several files answer in turn, and one that fails does not stop the rest",
  async (dir) => {
    Deno.mkdirSync(`${dir}/below`);
    writeStarDict(`${dir}/below/s`, PETS);
    writeDictd(`${dir}/d`, [["cat", "a whip"]]);
    Deno.writeTextFileSync(`${dir}/mine.csv`, "cat,a command\ncab,a taxi\n");
    const all = "a pet\\nthat purrs\na whip\na command\n";
    assert.equal(await ask(dir, "cat"), all);
    assert.equal(
      await ask(`${dir}/mine.csv`, "-f", `${dir}/d.index`, "cat"),
      "a command\na whip\n",
    );
    const { entries } = JSON.parse(await ask(dir, "--json", "cat"));
    assert.deepEqual(entries.map(({ source }: { source: string }) => source), [
      "Star=Book",
      "d",
      "mine.csv",
    ]);
    assert.match((await run(dict, ["-f", dir, "cax"])).stderr, /nearest: "cab", "cat"\n$/);
    assert.match((await run(dict, ["-f", dir, "cáb"])).stderr, /nearest: "cab"\n$/);
    Deno.writeTextFileSync(`${dir}/a.tsv`, "broken\n");
    Deno.writeTextFileSync(`${dir}/z.ifo`, "broken\n");
    const { code, stdout, stderr } = await run(dict, ["-f", dir, "cat"]);
    assert.deepEqual([code, stdout], [2, all]);
    assert.match(stderr, /z.ifo: .*\n.*a.tsv: line 1: /);
  },
);

tmuxTest("with no data, the installed dictionaries answer and are named", async (tmux) => {
  Deno.mkdirSync(`${tmux.scratch}/.stardict/dic`, { recursive: true });
  writeStarDict(`${tmux.scratch}/.stardict/dic/s`, [["qqzz", "a test"]]);
  const command = `DENO_DIR='${tmux.scratch}/cache' HOME='${tmux.scratch}' deno run -RE dict.ts`;
  await tmux.run(
    `${command} qqzz; ${command} qqzz | cat; ${command} --list | grep -o 'Star.*entry'`,
  );
  await tmux.waitFor(/qqzz {2}\(Star=Book\)\n {2}a test\nStar=Book\s+a test\nStar=Book +1 entry/);
});
