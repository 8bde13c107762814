/** The nearest spellings of missing words, gathered from keys as they stream past. */

import { highestBitIndex } from "../../common/bits.ts";
import type { KeyBatch } from "../keys/key_batch.ts";
import { codePointAt, sequenceLength, type TextBuffer } from "../table/text_buffer.ts";
import { baseLetter, editDistance, Letters, NO_LETTER, SEVERAL_LETTERS } from "./edit_distance.ts";

/** The most words for which one speller seeks spellings: one for each bit of an integer. */
export const MAX_TARGETS = 32;

/** The most words that are suggested. */
export const MAX_SUGGESTIONS = 5;

const MAX_EDITS = 2;
const MAX_SHORT_LENGTH = 4; // a word so short is allowed one edit only
const MAX_TARGET_LENGTH = 64;
const PLACES = MAX_TARGET_LENGTH + MAX_EDITS;
const FIRST_EXIT = 6; // by this place nearly every key is out, so the exit is well predicted
const BYTE_VALUES = 256;

/** The nearest `words`, sorted, all `edits` away. Only with no edits may there be over five. */
export interface Suggestions {
  readonly edits: number;
  readonly words: readonly string[];
}

/** A word for which spellings are sought, and the nearest keys so far. */
interface Target {
  readonly letters: Letters;
  edits: number;
  keys: Set<string>;
}

/**
 * Finds the keys nearest to a few words, by the edit distance between their base letters.
 *
 * A sieve spares nearly every key that measure. A letter of a key is a mismatch if the word does
 * not have it within the allowed number of edits of that place. Each mismatch takes an edit, so a
 * few rule the word out. Each word has one bit of an integer, so that one pass over a key serves
 * them all. A letter is known by its low byte; to confuse two only lets a key through.
 */
export class Speller {
  readonly #targets: Target[] = [];
  /** By place and byte, the words for which that letter is no mismatch there. */
  readonly #fitsPlace = new Int32Array((PLACES + 1) * BYTE_VALUES);
  /** By number of letters, the words that a key so long could be near. */
  readonly #fitsLength = new Int32Array(PLACES + 1);
  readonly #offered = new Letters();
  #short = 0; // the words that are allowed fewer than two edits
  #sought = 0;

  /** Seeks spellings for the first `MAX_TARGETS` of `keys`, unless they are very long. */
  constructor(keys: KeyBatch) {
    for (let k = 0; k < Math.min(keys.count, MAX_TARGETS); k++) {
      const letters = new Letters();
      letters.read(keys.sourceOf(k), keys.starts[k], keys.ends[k]);
      const edits = letters.count <= MAX_SHORT_LENGTH ? 1 : MAX_EDITS;
      this.#targets.push({ letters, edits, keys: new Set() });
      if (letters.count <= MAX_TARGET_LENGTH) this.#addToSieve(1 << k, letters.codes, edits);
    }
  }

  /** Whether any word still needs spellings. */
  get isSeeking(): boolean {
    return this.#sought !== 0;
  }

  /** Stops seeking spellings for the word at `index`, which has been found. */
  drop(index: number): void {
    if (index < MAX_TARGETS) this.#sought &= ~(1 << index);
  }

  /** Considers the key in `text` from `start` to `end`; tells if it is among the nearest so far. */
  offer(text: TextBuffer, start: number, end: number): boolean {
    const passed = this.isSeeking ? this.#sieve(text.bytes, start, end) : 0;
    return passed !== 0 && this.#measure(text, start, end, passed);
  }

  /** Returns the nearest keys offered for the word at `index`. */
  nearest(index: number): Suggestions {
    const { edits, keys } = this.#targets[index];
    return { edits, words: [...keys].sort() };
  }

  /** Enters the word with the given `bit` and `letters`, which is allowed so many `edits`. */
  #addToSieve(bit: number, letters: readonly number[], edits: number): void {
    this.#sought |= bit;
    if (edits === 1) this.#short |= bit;
    for (let shift = -edits; shift <= edits; shift++) {
      if (letters.length + shift > 0) this.#fitsLength[letters.length + shift] |= bit;
      for (const [place, code] of letters.entries()) {
        if (place + shift < 0) continue;
        // The sieve leaves ASCII as it is, so it meets capitals too.
        const capital = code < 0x80 ? String.fromCharCode(code).toUpperCase().charCodeAt(0) : code;
        this.#fitsPlace[(place + shift) * BYTE_VALUES + code % BYTE_VALUES] |= bit;
        this.#fitsPlace[(place + shift) * BYTE_VALUES + capital % BYTE_VALUES] |= bit;
      }
    }
  }

  /** Returns the bits of the words that the key in `bytes` from `start` to `end` may be near. */
  #sieve(bytes: Uint8Array, start: number, end: number): number {
    // The words with no mismatch so far, with at most one, and with at most two.
    let none = this.#sought, one = none, two = none & ~this.#short;
    const fitsPlace = this.#fitsPlace;
    let place = 0;
    for (let at = start; at < end;) {
      let letter = bytes[at];
      if (letter < 0x80) {
        at++;
      } else {
        letter = baseLetter(codePointAt(bytes, at));
        at += sequenceLength(bytes[at]);
        if (letter === NO_LETTER) continue;
        if (letter === SEVERAL_LETTERS) return one | two;
      }
      const fits = fitsPlace[place++ * BYTE_VALUES + (letter & 0xff)];
      two &= one | fits;
      one &= none | fits;
      none &= fits;
      if (place >= FIRST_EXIT && ((one | two) === 0 || place > PLACES)) return 0;
    }
    return (one | two) & this.#fitsLength[place];
  }

  /**
   * Keeps the key in `text` from `start` to `end` for those words of `bits` that it is among the
   * nearest to, and tells whether there are any.
   */
  #measure(text: TextBuffer, start: number, end: number, bits: number): boolean {
    this.#offered.read(text, start, end);
    let isKept = false;
    while (bits !== 0) {
      const index = highestBitIndex(bits), target = this.#targets[index];
      bits ^= 1 << index;
      const edits = editDistance(this.#offered, target.letters, target.edits);
      if (edits > target.edits) continue;
      if (edits < target.edits) target.keys.clear();
      if (edits < MAX_EDITS) this.#short |= 1 << index;
      const key = text.decode(start, end), keys = target.keys.add(key);
      if (edits > 0 && keys.size > MAX_SUGGESTIONS) keys.delete([...keys].sort().pop()!);
      target.edits = edits;
      isKept ||= keys.has(key);
    }
    return isKept;
  }
}
