/** The sets that data/dict/README.txt describes, but for those on the forms of a file. */

import assert from "node:assert/strict";
import alternates from "../../data/dict/alternates.tsv" with { type: "text" };
import cases from "../../data/dict/case.tsv" with { type: "text" };
import collisions from "../../data/dict/collisions.tsv" with { type: "text" };
import elements from "../../data/dict/elements.tsv" with { type: "text" };
import empty from "../../data/dict/empty.tsv" with { type: "text" };
import oddWords from "../../data/dict/odd_words.tsv" with { type: "text" };
import prefixes from "../../data/dict/prefixes.tsv" with { type: "text" };
import repeats from "../../data/dict/repeats.tsv" with { type: "text" };
import textbook from "../../data/dict/textbook_collisions.tsv" with { type: "text" };
import unicode from "../../data/dict/unicode.tsv" with { type: "text" };
import wrapAround from "../../data/dict/wrap_around.tsv" with { type: "text" };
import { dict } from "../../lib/dict/command.ts";
import { Dictionary } from "../../lib/dict/mod.ts";
import { EntryTable } from "../../lib/dict/entry_table.ts";
import { FIRST_SLOTS, HashTable, MAX_LOAD } from "../../lib/dict/hash_table.ts";
import { Normalizer } from "../../lib/dict/keys/normalizer.ts";
import { WordBatch } from "../../lib/dict/keys/word_batch.ts";
import { NONE } from "../../lib/dict/table/records.ts";
import { EntryReader } from "../../lib/dict/text/entry_reader.ts";
import { ROOT, run, systemTest } from "../support/run.ts";
import { entriesOf, type Entry, Model, output } from "./model.ts";
import { type Kind, KINDS, lineOf, textbookHash } from "./sets.ts";

const FILES = {
  alternates,
  cases,
  collisions,
  elements,
  oddWords,
  prefixes,
  repeats,
  textbook,
  unicode,
  wrapAround,
};

/** Returns the text of the generated set with `count` entries of `kind`. */
function generate(kind: Kind, count: number) {
  return Array.from({ length: count }, (_, i) => `${lineOf(kind, i)}\n`).join("");
}

/**
 * Loads the tab file `text` as the command does, with `normalizer`. Asserts that it gives the
 * model's answer for each key and for a longer word, and returns the table.
 */
function checkLoaded(text: string, normalizer: Normalizer) {
  const reader = new EntryReader([new TextEncoder().encode(text)], { note: assert.fail });
  const table = new EntryTable(normalizer);
  table.load((batch) => reader.batches(batch));
  const model = new Model(entriesOf(text), normalizer.folding.ignoreCase);
  const words = [...model.keys.keys()].flatMap((key) => [key, `${key}a`]);
  const found: Entry[][] = [];
  table.findEach(WordBatch.of(words, normalizer), "exact", false, (_, entries) => {
    found.push(Array.from(entries, (entry) => [table.wordOf(entry), table.definitionOf(entry)]));
  });
  assert.deepEqual(found, words.map((word) => model.find(word)));
  assert.equal(table.hashTable.size, model.keys.size);
  return table.hashTable;
}

/** Asserts that adding and loading both give the model's answers for `text`. */
function check(text: string, ignoreCase = false) {
  const entries = entriesOf(text), model = new Model(entries, ignoreCase);
  const dictionary = new Dictionary({ ignoreCase });
  for (const entry of entries) dictionary.add(...entry);
  const words = entries.flatMap(([word]) => [word, word.slice(0, -1), ...word.split("|")]);
  assert.deepEqual(words.map((word) => dictionary.get(word)), words.map((word) => model.get(word)));
  return checkLoaded(text, new Normalizer({ ignoreCase }));
}

/** Returns the definitions that the command prints for `args` from `text`. */
async function lookUp(text: string, ...args: string[]) {
  return (await output(args, text)).split("\n").slice(0, -1);
}

for (const [name, text] of Object.entries(FILES)) {
  Deno.test(`every word of ${name} has the right definitions, with case and without`, async () => {
    check(text, false);
    check(text, true);
    const model = new Model(entriesOf(text)), words = [...model.keys.keys()];
    const pairs = words.flatMap((word) => model.get(word).map((found) => `${word}\t${found}`));
    assert.deepEqual(await lookUp(text, "--", ...words), pairs);
  });
}

for (const kind of Object.keys(KINDS) as Kind[]) {
  Deno.test(`a large set of ${kind} is found with short probes`, () => {
    const text = generate(kind, 6000), table = check(text);
    const probes = checkLoaded(text, new Normalizer({}, 1)).probeCounts();
    const mean = probes.reduce((sum, count, i) => sum + count * (i + 1), 0) / table.size;
    const ideal = (1 + 1 / (1 - table.size / table.capacity)) / 2; // for a random hash
    assert.ok(mean < 1.2 * ideal, `${mean} probes, not ${ideal}`);
  });
}

Deno.test("the elements are all there", async () => {
  assert.equal(entriesOf(elements).length, 118);
  assert.deepEqual(await lookUp(elements, "H", "Og"), ["H\thydrogen", "Og\toganesson"]);
});

Deno.test("empty data has no words, and says so", async () => {
  assert.equal(check(empty).size, 0);
  const { code, stdout, stderr } = await run(dict, ["a"], { stdin: empty });
  assert.deepEqual([code, stdout, stderr], [
    1,
    "",
    'dict: the data is empty\ndict: "a" not found\n',
  ]);
});

Deno.test("repeats keep file order, and a word's own entries precede its alternates", async () => {
  assert.deepEqual(await lookUp(repeats, "set"), [
    "to put",
    "a collection",
    "to become solid",
    "to put",
  ]);
  assert.deepEqual(await lookUp(alternates, "color"), ["to paint", "a hue"]);
  assert.deepEqual(await lookUp(alternates, "gray"), ["a unit of dose", "between black and white"]);
  assert.deepEqual(await lookUp(alternates, "echo"), ["a repeat"]);
});

Deno.test("case counts unless it is ignored, and the Unicode form never does", async () => {
  assert.deepEqual(await lookUp(cases, "Co"), ["cobalt"]);
  assert.deepEqual(await lookUp(cases, "-i", "co"), ["cobalt", "carbon monoxide"]);
  assert.deepEqual(await lookUp(cases, "-i", "STRAẞE"), ["a street", "a street sign"]);
  assert.deepEqual(await lookUp(cases, "-i", "οδοσ"), ["a road sign", "a road"]);
  assert.deepEqual(await lookUp(unicode, "cafe\u0301"), ["composed", "decomposed"]);
  assert.deepEqual(await lookUp(unicode, "\ud55c"), ["Hangul in jamo"]);
  assert.deepEqual(await lookUp(unicode, "fin"), ["no ligature"]);
});

Deno.test("words with one hash, or all at home in the last slot, are told apart", () => {
  const normalizer = new Normalizer({}, 0);
  for (const [text, sharedBits] of [[collisions, 32], [wrapAround, 10]] as const) {
    const words = entriesOf(text).map(([word]) => word);
    const { text: source, starts, ends, hashes } = WordBatch.of(words, normalizer);
    assert.equal(new Set(hashes.map((hash) => hash >>> (32 - sharedBits))).size, 1);
    assert.equal(checkLoaded(text, normalizer).probeCounts().length, words.length);
    const table = new HashTable(); // which, unlike one that is loaded, grows as the words come
    for (const [added, hash] of hashes.entries()) {
      table.add(hash, table.records.link(source, starts[added], ends[added], added));
      for (const i of words.keys()) {
        const record = table.find(source, starts[i], ends[i], hashes[i]);
        const values = record === NONE ? [] : [...table.records.values(record, words[i].length)];
        assert.deepEqual(values, i <= added ? [i] : []);
      }
    }
  }
});

Deno.test("words with one textbook hash each have their own under ours", () => {
  const words = entriesOf(textbook).map(([word]) => word);
  assert.equal(new Set(words.map(textbookHash)).size, 1);
  assert.equal(new Set(WordBatch.of(words, new Normalizer({}, 1)).hashes).size, 243);
});

Deno.test("the hash changes from run to run", () => {
  const hashes = Array.from(
    { length: 5 },
    () => WordBatch.of(["word"], new Normalizer({})).hashes[0],
  );
  assert.ok(new Set(hashes).size > 1);
});

Deno.test("nothing is lost on either side of each growth step", () => {
  for (let slots = FIRST_SLOTS; slots <= 1 << 13; slots *= 2) {
    const full = slots * MAX_LOAD;
    const sizes = [full - 1, full, full + 1];
    const capacities = sizes.map((size) => check(generate("counters", size)).capacity);
    assert.deepEqual(capacities, [slots, slots, 2 * slots]);
  }
});

Deno.test("a table that is added to doubles at the same steps, and repeats take no slots", () => {
  const table = new EntryTable(new Normalizer({}));
  const capacities = [..."abcdefg"].map((word) => (table.add(word, ""), table.hashTable.capacity));
  assert.deepEqual(capacities, [8, 8, 8, 8, 8, 8, 16]);
  assert.equal(check("a\tb\n".repeat(99)).capacity, FIRST_SLOTS);
});

Deno.test("very long words and definitions come back whole", async () => {
  const stem = "long".repeat(100_000), definition = "définition ".repeat(500_000).trim();
  const text = `${stem}a\tshort\n${stem}b\t${definition}\n${stem}é\taccented\n`;
  check(text);
  assert.ok(await output([`${stem}b`], text) === `${definition}\n`);
});

Deno.test("a set large enough for the second thread loads whole", async () => {
  const { entries, words } = JSON.parse(await output(["--json"], generate("counters", 250_000)));
  assert.deepEqual([entries, words], [250_000, 250_000]);
});

systemTest("README.txt explains every file and every generated kind", () => {
  const readme = Deno.readTextFileSync(`${ROOT}data/dict/README.txt`);
  const files = ["", "malformed"].flatMap((
    dir,
  ) => [...Deno.readDirSync(`${ROOT}data/dict/${dir}`)]);
  const names = [...files.map(({ name }) => name), ...Object.keys(KINDS)];
  assert.deepEqual(names.filter((name) => !readme.includes(name)), ["README.txt"]);
});
