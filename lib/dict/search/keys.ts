import { LF } from "../table/bytes.ts";
import { isRepeated } from "../table/quads.ts";
import { TextBuffer } from "../table/text_buffer.ts";
import { fold } from "./folding.ts";
import { checkMarks, forEachPart, MAX_MARKS, RANK } from "./spelling.ts";
import type { Words } from "./words.ts";

/** The words that are not plain, folded, a line each. All `Keys` share it. */
const folded = new TextBuffer();

/**
 * The hashed keys of a batch of words: one for each word, in order, and then those of any parts.
 * A plain word is its own key, where it lies. The others are gathered and folded in one call,
 * which costs far less than a call each. Keys are valid only until the next `Keys` is made.
 */
export class Keys {
  count: number;
  /** For each key, its address in `sourceOf` it, the address just after it, and its hash. */
  readonly starts: number[];
  readonly ends: number[];
  readonly hashes: number[];
  readonly #words: Words;
  readonly #isFolded: Uint8Array; // by word
  readonly #partOwners: number[] = [];
  readonly #partRanks: number[] = [];

  /** Makes the keys of `words`, `withParts` if they are those of entries. */
  constructor(words: Words, withParts: boolean) {
    const unusual = unusualAmong(words);
    const own = (items: number[]): number[] =>
      unusual.length > 0 ? items.slice(0, words.count) : items;
    this.count = words.count;
    this.starts = own(words.starts);
    this.ends = own(words.ends);
    this.hashes = own(words.hashes);
    this.#words = words;
    this.#isFolded = new Uint8Array(words.count);
    if (unusual.length > 0) this.#derive(unusual, withParts);
  }

  /** Returns the text that holds the key at `index`. */
  sourceOf(index: number): TextBuffer {
    return index < this.#words.count && this.#isFolded[index] === 0 ? this.#words.text : folded;
  }

  /** Returns the index of the word that has the key at `index`. */
  ownerOf(index: number): number {
    return index < this.#words.count ? index : this.#partOwners[index - this.#words.count];
  }

  /** Returns the `RANK` of the key at `index`. */
  rankOf(index: number): number {
    return index < this.#words.count ? RANK.whole : this.#partRanks[index - this.#words.count];
  }

  /** Sets the keys of the words at the indexes `unusual` and, if `withParts`, of their parts. */
  #derive(unusual: readonly number[], withParts: boolean): void {
    const words = this.#words, { hasChanged, hasBars } = foldWords(words, unusual);
    let line = 0, word = 0;
    const addPart = (start: number, end: number, rank: number): void => {
      this.#setFolded(this.count++, start, end);
      this.#partOwners.push(word);
      this.#partRanks.push(rank);
    };
    for (word of unusual) {
      const start = words.starts[word], length = words.ends[word] - start;
      const end = hasChanged ? folded.find(LF, line) : line + length;
      const isSame = !hasChanged ||
        (end - line === length && isRepeated(folded.view, line, end, words.text.view, start));
      if (isSame) {
        this.hashes[word] = words.hasher.hash(folded, line, end);
      } else {
        this.#isFolded[word] = 1;
        this.#setFolded(word, line, end);
      }
      if (withParts && hasBars) forEachPart(folded, line, end, addPart);
      line = end + 1;
    }
  }

  /** Makes the key at `index` the folded text from `start` to `end`. */
  #setFolded(index: number, start: number, end: number): void {
    this.starts[index] = start;
    this.ends[index] = end;
    this.hashes[index] = this.#words.hasher.hash(folded, start, end);
  }
}

/** Returns the indexes of those `words` that are not plain. */
function unusualAmong({ hashes, count }: Words): number[] {
  const unusual = [];
  for (let word = 0; word < count; word++) if (hashes[word] === 0) unusual.push(word);
  return unusual;
}

/** Puts the `words` at the indexes `unusual` in `folded`; tells if any changed, or has a bar. */
function foldWords(
  words: Words,
  unusual: readonly number[],
): { hasChanged: boolean; hasBars: boolean } {
  const { text, starts, ends, hasher } = words;
  folded.length = 0;
  for (const word of unusual) {
    if (ends[word] - starts[word] > MAX_MARKS) checkMarks(words.decode(word));
    folded.appendField(text, starts[word], ends[word], LF);
  }
  const before = folded.decode(), after = fold(before, hasher.ignoreCase);
  const hasChanged = after !== before;
  if (hasChanged) {
    folded.length = 0;
    folded.appendString(after);
  }
  return { hasChanged, hasBars: after.includes("|") };
}
