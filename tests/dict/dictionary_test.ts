import assert from "node:assert/strict";
import { Dictionary, type DictionaryOptions, InputError } from "../../lib/dict/mod.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { type Entry, Model, randomWord } from "./model.ts";

fuzzTest("the dictionary agrees with a Map as adds and look-ups are mixed", 40, (random) => {
  const ignoreCase = random.below(2) === 0, longest = 1 + random.below(9);
  const dictionary = new Dictionary({ ignoreCase }), model = new Model([], ignoreCase);
  const entries: Entry[] = [];
  for (let step = 0; step < 600; step++) {
    const word = randomWord(random, longest);
    if (random.below(2)) {
      entries.push([word, `${step}`]);
      dictionary.add(word, `${step}`);
      model.add([word, `${step}`]);
    }
    assert.deepEqual(dictionary.get(word), model.get(word));
    assert.equal(dictionary.has(word), model.get(word).length > 0);
  }
  for (const key of model.keys.keys()) assert.deepEqual(dictionary.get(key), model.get(key));
  assert.equal(dictionary.size, entries.length);
  assert.deepEqual([...dictionary], entries);
});

Deno.test("every letter is found in each of its equivalent forms", () => {
  const letters = Array.from({ length: 1 << 16 }, (_, unit) => String.fromCharCode(unit))
    .filter((letter) => /\p{Cased}/u.test(letter) || letter.normalize("NFD") !== letter);
  const exact = new Dictionary(), caseless = new Dictionary({ ignoreCase: true });
  for (const letter of letters) {
    exact.add(`x${letter}`, letter);
    caseless.add(`x${letter}`, letter);
    assert.ok(exact.get(`x${letter}`.normalize("NFD")).includes(letter), letter);
    for (const form of letter === "ı" ? [] : [letter.toLowerCase(), letter.toUpperCase()]) {
      assert.ok(caseless.get(`x${form}`.normalize("NFD")).includes(letter), letter);
    }
  }
});

Deno.test("a definition is any string, and comes back in an array of the caller's own", () => {
  const dictionary = new Dictionary(), definition = " two\nlines\t\ud800";
  dictionary.add("odd", definition);
  dictionary.get("odd").pop();
  assert.deepEqual(dictionary.get("odd"), [definition]);
});

Deno.test("what cannot be a word is refused by add, and never found", () => {
  const dictionary = new Dictionary();
  dictionary.add("\ufffd", "the replacement character");
  for (const word of ["", "  ", "a\tb", "a\nb", "a\r", "\ud800"]) {
    assert.throws(() => dictionary.add(word, ""), InputError);
    assert.equal(dictionary.has(word), false);
  }
  assert.throws(() => dictionary.add(`a${"\u0301".repeat(1001)}`, ""), /1,000 accents/);
  assert.throws(() => dictionary.add("a", 1 as never), /definition must be a string/);
  assert.throws(() => dictionary.get(null as never), /word must be a string/);
  assert.equal(dictionary.size, 1);
});

Deno.test("the library loads text, and mixes it with what is added", () => {
  const dictionary = new Dictionary({ ignoreCase: true, ignoreAccents: true });
  dictionary.add(" Über ", "above");
  const notes = dictionary.load('\ufeffMy words\r\nuber,a taxi\r\n"ab|Übel","two\r\nlines"');
  assert.deepEqual(notes, ['line 1 has no definition and is taken as a title: "My words"']);
  assert.deepEqual(dictionary.get("UBER"), ["above", "a taxi"]);
  assert.deepEqual(dictionary.withPrefix("ub").map(([word]) => word), [
    "ab|Übel",
    "uber",
    " Über ",
  ]);
  dictionary.add("ubique", "everywhere");
  assert.equal(dictionary.withPrefix("ub").length, 4);
  assert.deepEqual(dictionary.glob("?BEL"), [["ab|Übel", "two\nlines"]]);
  assert.deepEqual(dictionary.search("ÉVERY"), [["ubique", "everywhere"]]);
  assert.deepEqual(dictionary.suggest("ubek"), ["Übel", "Über"]);
  assert.deepEqual([...dictionary].map(([word]) => word), [" Über ", "uber", "ab|Übel", "ubique"]);
  dictionary.load("ubu=a king\nbroken\n", { separator: "=", skipBad: true });
  assert.equal(dictionary.withPrefix("ub").length, 5);
});

Deno.test("each folding is its own, and the loosest unites whatever another does", () => {
  const finds = (options: DictionaryOptions, word: string, asked: string) => {
    const dictionary = new Dictionary(options);
    dictionary.add(word, "");
    return dictionary.has(asked);
  };
  const foldings = [{}, { ignoreCase: true }, { ignoreAccents: true }];
  assert.deepEqual(foldings.map((options) => finds(options, "é", "e")), [false, false, true]);
  assert.deepEqual(foldings.map((options) => finds(options, "é", "É")), [false, true, false]);
  for (const asked of ["α", "αι", "ᾷ"]) { // a stored index relies on this
    const isUnited = foldings.some((options) => finds(options, "ᾳ", asked));
    assert.equal(finds({ ignoreCase: true, ignoreAccents: true }, "ᾳ", asked), isUnited);
  }
});

Deno.test("text that is refused adds nothing", () => {
  const dictionary = new Dictionary();
  for (const text of ["a\tb\nbroken\n", "a\t\ud800"]) {
    assert.throws(() => dictionary.load(text), InputError);
  }
  assert.deepEqual([dictionary.size, dictionary.has("a"), [...dictionary]], [0, false, []]);
});
