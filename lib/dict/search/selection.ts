import { LF } from "../../common/bytes.ts";
import { definitionAt, type Match } from "../entry_table.ts";
import { HashTable } from "../hash_table.ts";
import { KeyBatch } from "../keys/key_batch.ts";
import type { Normalizer } from "../keys/normalizer.ts";
import type { WordBatch } from "../keys/word_batch.ts";
import { NONE } from "../table/records.ts";
import { Glob } from "./glob.ts";
import { Speller } from "./speller.ts";

const SEARCH_GROUP = 128; // the lines that a search first tries as one string

/**
 * Picks, from entries that stream past, those that answer a few words known beforehand, so that
 * the rest take no memory. For a missing word it picks the entries of the nearest spellings.
 */
export class Selection {
  readonly #match: Match;
  readonly #normalizer: Normalizer;
  readonly #keys = new KeyBatch();
  readonly #wanted = new HashTable(); // from the asked keys to their indexes
  readonly #wantedLengths: readonly number[];
  readonly #speller: Speller;
  readonly #globs: readonly Glob[];
  readonly #needles: readonly string[];

  /** Prepares to pick the entries that `match` the `asked` words. */
  constructor(asked: WordBatch, match: Match) {
    const keys = this.#keys.derive(asked), { normalizer } = asked, lengths = new Set<number>();
    for (let k = 0; k < keys.count; k++) {
      const source = keys.sourceOf(k), start = keys.starts[k], end = keys.ends[k];
      this.#wanted.add(keys.hashes[k], this.#wanted.records.link(source, start, end, k));
      lengths.add(end - start);
    }
    this.#wantedLengths = [...lengths];
    this.#match = match;
    this.#normalizer = normalizer;
    this.#speller = new Speller(keys);
    const texts = asked.decodeAll();
    this.#globs = match === "glob" ? texts.map((text) => new Glob(text, normalizer)) : [];
    this.#needles = texts.map((text) => normalizer.normalize(text));
  }

  /**
   * Appends the wanted lines among `entries` to the text of `picked`, and lists only them there.
   */
  pick(entries: WordBatch, picked: WordBatch): void {
    const isPicked = new Uint8Array(entries.count);
    if (this.#match === "search") this.#markByDefinition(entries, isPicked);
    else this.#markByKey(this.#keys.derive(entries), isPicked);
    picked.restart(entries.syntax);
    for (let owner = isPicked.indexOf(1); owner >= 0; owner = isPicked.indexOf(1, owner + 1)) {
      const start = entries.starts[owner], end = entries.ends[owner];
      const address = picked.text.length;
      picked.text.appendField(entries.text, start, entries.text.find(LF, end), LF);
      picked.push(address, address + end - start);
    }
  }

  /** Sets `isPicked` for each word that has a wanted one of `keys`. */
  #markByKey(keys: KeyBatch, isPicked: Uint8Array): void {
    const isWanted = this.#match === "exact"
      ? this.#isAskedOrNear
      : this.#match === "prefix"
      ? this.#hasPrefix
      : this.#fitsGlob;
    for (let k = 0; k < keys.count; k++) {
      if (isWanted.call(this, keys, k)) isPicked[keys.ownerOf(k)] = 1;
    }
  }

  /** Tells whether the key at `index` of `keys` is asked for, or among the nearest so far. */
  #isAskedOrNear(keys: KeyBatch, index: number): boolean {
    const source = keys.sourceOf(index), start = keys.starts[index], end = keys.ends[index];
    const record = this.#wanted.find(source, start, end, keys.hashes[index]);
    if (record !== NONE && this.#speller.isSeeking) {
      for (const asked of this.#wanted.records.values(record, end - start)) {
        this.#speller.drop(asked);
      }
    }
    return this.#speller.offer(source, start, end) || record !== NONE;
  }

  /** Tells whether the key at `index` of `keys` starts with an asked one. */
  #hasPrefix(keys: KeyBatch, index: number): boolean {
    const source = keys.sourceOf(index), start = keys.starts[index];
    for (const length of this.#wantedLengths) {
      const end = start + length;
      if (end > keys.ends[index]) continue;
      const hash = this.#normalizer.hash(source, start, end);
      if (this.#wanted.find(source, start, end, hash) !== NONE) return true;
    }
    return false;
  }

  /** Tells whether the key at `index` of `keys` fits an asked pattern. */
  #fitsGlob(keys: KeyBatch, index: number): boolean {
    for (const glob of this.#globs) {
      if (glob.matches(keys.sourceOf(index), keys.starts[index], keys.ends[index])) return true;
    }
    return false;
  }

  /** Sets `isPicked` for each of `entries` whose definition holds an asked text. */
  #markByDefinition({ text, starts, count }: WordBatch, isPicked: Uint8Array): void {
    const holdsNeedle = (haystack: string): boolean => {
      const normal = this.#normalizer.normalize(haystack);
      return this.#needles.some((needle) => normal.includes(needle));
    };
    for (let first = 0; first < count; first += SEARCH_GROUP) {
      const end = Math.min(first + SEARCH_GROUP, count);
      if (!holdsNeedle(text.decode(starts[first], text.find(LF, starts[end - 1])))) continue;
      for (let i = first; i < end; i++) isPicked[i] = +holdsNeedle(definitionAt(text, starts[i]));
    }
  }
}
