import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { Output } from "../../lib/cli/output.ts";
import { formatBytes, formatCount } from "../../lib/common/format.ts";
import { mix32 } from "../../lib/common/random.ts";
import { Dictionary } from "../../lib/dict/mod.ts";
import { Normalizer } from "../../lib/dict/keys/normalizer.ts";
import { WordBatch } from "../../lib/dict/keys/word_batch.ts";
import { definitionOf, type Kind, KINDS, lineOf, textbookHash } from "../dict/sets.ts";
import { ROOT, shell } from "../support/run.ts";
import {
  cells,
  entryPoint,
  formatSeconds,
  type Settings,
  sideBySide,
  type Suite,
  timeCalls,
} from "./measure.ts";

const MILLION = 1e6;
const DICT = entryPoint("dict", "--allow-read");

/** Names a file in `scratch` with the `count` lines that `line` gives, writing it if need be. */
function input(
  name: string,
  count: number,
  line: (index: number) => string,
  { scratch }: Settings,
): string {
  const fileName = `dict-${name.replace(/\W+/g, "-")}-${count}.txt`;
  if (existsSync(join(scratch, fileName))) return fileName;
  using file = Deno.createSync(join(scratch, "dict.partial"));
  const out = new Output(file);
  for (let i = 0; i < count; i++) out.line(line(i));
  out.flush();
  Deno.renameSync(join(scratch, "dict.partial"), join(scratch, fileName));
  return fileName;
}

/** Names a file of `count` entries of `kind`, and one of 0.4 times as many words, half missing. */
function job(kind: Kind, count: number, settings: Settings): { data: string; words: string } {
  const word = (i: number): string => KINDS[kind]((mix32(i) >>> 0) % count + i % 2 * count);
  return {
    data: input(kind, count, (i) => lineOf(kind, i), settings),
    words: input(`${kind} words`, 0.4 * count, word, settings),
  };
}

/** Compares a batch with the baselines, having checked that the outputs are identical. */
async function againstPeers(settings: Settings): Promise<string[][]> {
  const { data, words } = job("random", 5 * MILLION, settings);
  const { "dict-abseil": abseil, "dict-cdb": cdb } = settings.peers;
  const rows = [["dict", `${DICT} --file ${data} < ${words}`]];
  if (abseil) rows.push(["C++ Abseil `flat_hash_map`", `"${abseil}" ${words} < ${data}`]);
  if (cdb) {
    rows.push([
      "tinycdb, build then query",
      `cdb -c -m dict.cdb < ${data} && "${cdb}" dict.cdb < ${words}`,
    ]);
  }
  const sums = new Set<string>();
  for (const [, command] of rows) {
    sums.add((await shell(`${command} | cksum`, settings.scratch)).stdout);
  }
  assert.equal(sums.size, 1, "the outputs differ");
  return compare("5M entries, 2M look-ups", rows, settings);
}

/** Compares asking one word of a stream with `awk`. A missing word also has spellings sought. */
function againstAwk(settings: Settings): string[][] {
  const { data } = job("random", 5 * MILLION, settings), last = KINDS.random(5 * MILLION - 1);
  return compare("One word of 5M, on stdin", [
    ["dict", `${DICT} ${last} < ${data}`],
    ["dict, a missing word", `${DICT} elephant < ${data}`],
    ["awk", `awk -F'\\t' '$1=="${last}"' < ${data}`],
  ], settings);
}

/** Returns a table under `heading` of `rows`, each a name and a command, against the first. */
function compare(heading: string, rows: readonly string[][], settings: Settings): string[][] {
  const results = sideBySide(rows.map(([, command]) => command), settings);
  const ratios = results.map(({ seconds }) => (seconds / results[0].seconds).toFixed(2));
  return [
    [heading, "Time", "Memory", "Time against the first"],
    ...rows.map(([name], i) => [name, ...cells(results[i]), ratios[i]]),
  ];
}

/** Times a batch on each kind of word and form of file, per byte and against the first. */
function byInput(settings: Settings): string[][] {
  const count = 2 * MILLION, { words } = job("random", count, settings);
  const forms: Record<string, (index: number) => string> = {
    "CRLF": (i) => `${lineOf("random", i)}\r`,
    "quoted CSV": (i) => `"${KINDS.random(i)}","${definitionOf(i)}"`,
  };
  const jobs = [
    ...(Object.keys(KINDS) as Kind[]).map((name) => ({ name, ...job(name, count, settings) })),
    ...Object.entries(forms).map(([name, line]) => ({
      name,
      data: input(name, count, line, settings),
      words,
    })),
  ];
  const results = sideBySide(
    jobs.map(({ data, words }) => `${DICT} --file ${data} < ${words}`),
    settings,
  );
  const sizes = jobs.map(({ data }) => Deno.statSync(join(settings.scratch, data)).size);
  const perByte = results.map(({ seconds }, i) => seconds / sizes[i]);
  return [
    ["2M entries, 0.8M look-ups", "Size", "Time", "Memory", "Time per byte, against the first"],
    ...jobs.map((
      { name },
      i,
    ) => [name, formatBytes(sizes[i]), ...cells(results[i]), (perByte[i] / perByte[0]).toFixed(2)]),
  ];
}

/** Times each option, loading included, at two sizes. */
function byOption(settings: Settings): string[][] {
  const options = [
    "< WORDS",
    "--exists < WORDS",
    "--json < WORDS",
    "--ignore-case < WORDS",
    "--prefix < WORDS",
    "--encoding windows-1252 < WORDS",
    "--stats",
    "--ignore-case Elephant",
    "--prefix ele",
    "--prefix ''",
    "--glob '*eph?n*'",
    "--search elephant",
    "--add elephant large",
  ];
  const columns = [MILLION / 2, 5 * MILLION].map((count) => {
    const { data, words } = job("random", count, settings);
    Deno.copyFileSync(join(settings.scratch, data), join(settings.scratch, "dict.copy"));
    const command = `${entryPoint("dict", "--allow-read --allow-write")} --file dict.copy`;
    return sideBySide(
      options.map((option) => `${command} ${option.replace("WORDS", words)}`),
      settings,
    );
  });
  return [
    ["`--file DATA` and", "0.5M entries", "Memory", "5M entries", "Memory"],
    ...options.map((
      option,
      i,
    ) => [`\`${option}\``, ...columns.flatMap((column) => cells(column[i]))]),
  ];
}

/**
 * Compares one word from an indexed file, and from the given peers' data, with the smallest job.
 */
function oneWord(settings: Settings): string[][] {
  const { data } = job("random", 5 * MILLION, settings), { littre, wordnet } = settings.peers;
  Deno.copyFileSync(join(settings.scratch, data), join(settings.scratch, "dict.indexed"));
  const index = `${entryPoint("dict", "--allow-read --allow-write")} --file dict.indexed --index`;
  sideBySide([index], { ...settings, runs: 1 });
  const rows = [
    ["Small: `He < elements.tsv`", `${DICT} He < "${ROOT}data/dict/elements.tsv"`],
    ["An indexed file of 5M entries", `${DICT} --file dict.indexed ${KINDS.random(MILLION)}`],
  ];
  if (littre) rows.push(["Littré", `${DICT} --file "${littre}" CHOCOLAT`]);
  if (wordnet) rows.push(["WordNet", `${DICT} --file "${wordnet}" dog`]);
  return compare("One word", rows, settings);
}

/** Compares with `sdcv` on Littré, having checked that the two find as many entries. */
async function againstSdcv(settings: Settings): Promise<string[][]> {
  const { littre, sdcv } = settings.peers, table = [["Littré", "dict", "sdcv", "Times as fast"]];
  if (!littre || !sdcv) return table;
  const ours = `${DICT} --file "${littre}"`;
  const theirs = `"${sdcv}" --only-data-dir --data-dir "${dirname(littre)}" -u XMLittre`;
  const all = (await shell(`${ours} --prefix '' | cut -f 1`)).stdout.trimEnd().split("\n");
  const words = input("littre", 10_000, (i) => all[(mix32(i) >>> 0) % all.length], settings);
  const jobs = [
    ["One word", `${ours} CHOCOLAT`, `${theirs} -n -e CHOCOLAT`],
    ["10,000 words", `${ours} < ${words}`, `${theirs} -e < ${words}`],
    ["`--search chocolat`", `${ours} --search chocolat`, `${theirs} -n '|chocolat'`],
  ];
  for (const [name, ...commands] of jobs) {
    const count = async (command: string) => (await shell(command, settings.scratch)).stdout;
    assert.equal(
      await count(`${commands[0]} | grep -c ''`),
      await count(`${commands[1]} | grep -c '^-->XMLittre'`),
    );
    const [a, b] = sideBySide(commands, settings).map(({ seconds }) => seconds);
    table.push([name, formatSeconds(a), formatSeconds(b), (b / a).toFixed(2)]);
  }
  return table;
}

/** Times loads of up to 20M words. */
function atScale(settings: Settings): string[][] {
  const counts = [100, 2 * MILLION, 5 * MILLION, 20 * MILLION];
  const files = counts.map((count) => input("random", count, (i) => lineOf("random", i), settings));
  const results = sideBySide(files.map((file) => `${DICT} --stats < ${file}`), settings);
  return [
    ["Words loaded", "Time", "Memory"],
    ...counts.map((count, i) => [formatCount(count), ...cells(results[i])]),
  ];
}

/**
 * Returns the nanoseconds of `add` and `get`, ours and then a `Map`'s, on `count` words of `kind`.
 */
function libraryCosts(kind: Kind, count: number, runs: number): number[] {
  const text = Array.from({ length: count }, (_, i) => KINDS[kind](i)).join("\n");
  const rounds = Math.ceil(MILLION / count);
  /** Times `action` on words that are new strings, as if just read: V8 has not yet hashed them. */
  const cost = (action: (words: string[]) => void): number => {
    const lists = Array.from({ length: runs * rounds }, () => text.split("\n"));
    return timeCalls(runs, () => lists.splice(-rounds).forEach(action)) / (rounds * count) * 1e9;
  };
  let dictionary = new Dictionary(), map = new Map<string, string[]>();
  return [
    cost((words) => {
      dictionary = new Dictionary();
      for (const word of words) dictionary.add(word, "");
    }),
    cost((words) => {
      map = new Map();
      for (const word of words) map.get(word)?.push("") ?? map.set(word, [""]);
    }),
    cost((words) => assert.ok(words.every((word) => dictionary.get(word).length > 0))),
    cost((words) => assert.ok(words.every((word) => map.get(word)!.length > 0))),
  ];
}

/** Times the library beside a `Map` of arrays, which does not normalise its keys. */
function library({ runs }: Settings): string[][] {
  const cases = (["random", "accented", "CJK", "repeats"] as const)
    .flatMap((kind) => [1000, MILLION].map((count) => [kind, count] as const));
  return [
    ["Nanoseconds a call", "`add`", "`Map`", "`get`", "`Map`"],
    ...cases.map(([kind, count]) => [
      `${kind}, ${formatCount(count)}`,
      ...libraryCosts(kind, count, runs).map((cost) => cost.toFixed(0)),
    ]),
  ];
}

/** Returns the distinct `hashes`, and the mean probes when `home` places each among `slots`. */
function spread(hashes: number[], slots: number, home: (hash: number) => number): string[] {
  const taken = new Uint8Array(slots);
  let probes = 0;
  for (const hash of hashes) {
    let slot = home(hash);
    for (probes++; taken[slot]; slot = (slot + 1) % slots) probes++;
    taken[slot] = 1;
  }
  return [formatCount(new Set(hashes).size), (probes / hashes.length).toFixed(2)];
}

/** Shows how the textbook hash and ours spread families of words under linear probing. */
function byHash(): string[][] {
  const count = 10_000, bits = 14;
  const kinds = [
    "random",
    "counters",
    "shared prefix",
    "shared suffix",
    "anagrams",
    "textbook collisions",
  ] as const;
  return [
    ["10,000 words in 16,384 slots", "Textbook: hashes", "Probes", "Ours: hashes", "Probes"],
    ...kinds.map((kind) => {
      const words = Array.from({ length: count }, (_, i) => KINDS[kind](i));
      const ours = WordBatch.of(words, new Normalizer({})).hashes;
      return [
        kind,
        ...spread(words.map(textbookHash), 2 ** bits, (hash) => hash % 2 ** bits),
        ...spread(ours, 2 ** bits, (hash) => hash >>> (32 - bits)),
      ];
    }),
  ];
}

export const suites: readonly Suite[] = [
  { name: "dict-peers", peers: ["dict-abseil", "dict-cdb"], run: againstPeers },
  { name: "dict-awk", run: againstAwk },
  { name: "dict-word", peers: ["littre", "wordnet"], run: oneWord },
  { name: "dict-sdcv", peers: ["littre", "sdcv"], run: againstSdcv },
  { name: "dict-inputs", run: byInput },
  { name: "dict-options", run: byOption },
  { name: "dict-scale", run: atScale },
  { name: "dict-library", run: library },
  { name: "dict-hash", run: byHash },
];
