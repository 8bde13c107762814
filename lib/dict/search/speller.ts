/** The nearest spellings of missing words, gathered from keys as they stream past. */

import type { TextBuffer } from "../table/text_buffer.ts";
import { editsBetween, Letters } from "./edits.ts";
import type { Keys } from "./keys.ts";

const MAX_TARGETS = 32; // one bit each
const MAX_SUGGESTIONS = 5;
const MAX_EDITS = 2;
const LONGEST_SHORT_WORD = 4; // such a word is allowed one edit only
const LONGEST_TARGET = 64;
const PLACES = LONGEST_TARGET + MAX_EDITS;
const FIRST_EXIT = 6; // by this place nearly every key is out, so the exit is well predicted
const BYTE_VALUES = 256;
const encoder = new TextEncoder();

/** A word for which spellings are sought, and the best so far: all `edits` away, in order. */
interface Target {
  readonly letters: Letters;
  edits: number;
  spellings: string[];
}

/**
 * Finds the keys nearest to a few words, by edit distance with case set aside.
 *
 * A sieve spares nearly every key that measure. A letter of a key is "foreign" to a word if the
 * word does not have it within the allowed number of edits of that place. Each foreign letter takes
 * an edit, so a few rule the word out. Each word has one bit of an integer, so that one pass over a
 * key serves them all. A letter is known by its last byte; to confuse two only lets a key through.
 */
export class Speller {
  readonly #targets: Target[] = [];
  /** By place and byte, the words to which that letter is not foreign there. */
  readonly #native = new Int32Array((PLACES + 1) * BYTE_VALUES);
  /** By number of letters, the words that a key so long could be near. */
  readonly #fitsLength = new Int32Array(PLACES + 1);
  readonly #offered = new Letters();
  #short = 0;
  #sought = 0;

  /** Seeks spellings for the first `MAX_TARGETS` of `keys`, if there are any, unless very long. */
  constructor(keys?: Keys) {
    for (let k = 0; keys && k < Math.min(keys.count, MAX_TARGETS); k++) {
      const letters = new Letters();
      letters.read(keys.sourceOf(k), keys.starts[k], keys.ends[k]);
      const edits = letters.count <= LONGEST_SHORT_WORD ? 1 : MAX_EDITS;
      this.#targets.push({ letters, edits, spellings: [] });
      if (letters.count <= LONGEST_TARGET) this.#addToSieve(1 << k, letters.codes, edits);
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

  /** Considers the key in `text` from `start` to `end`. */
  offer(text: TextBuffer, start: number, end: number): void {
    if (!this.isSeeking || this.#startsFarOff(text, start, end)) return;
    const passed = this.#sieve(text.bytes, start, end);
    if (passed !== 0) this.#measure(text, start, end, passed);
  }

  /** Returns the nearest keys offered for the word at `index`, in order. */
  spellings(index: number): readonly string[] {
    return this.#targets[index]?.spellings ?? [];
  }

  /** Enters the word with the given `bit` and `letters`, which is allowed so many `edits`. */
  #addToSieve(bit: number, letters: readonly number[], edits: number): void {
    this.#sought |= bit;
    if (edits === 1) this.#short |= bit;
    for (let shift = -edits; shift <= edits; shift++) {
      if (letters.length + shift > 0) this.#fitsLength[letters.length + shift] |= bit;
      for (const [place, code] of letters.entries()) {
        if (place + shift < 0) continue;
        const letter = String.fromCodePoint(code);
        for (const form of [letter, letter.toUpperCase()]) {
          this.#native[(place + shift) * BYTE_VALUES + encoder.encode(form).at(-1)!] |= bit;
        }
      }
    }
  }

  /**
   * A short cut past `#sieve`, without its loop: tells whether the key in `text` from `start` to
   * `end` begins with six ASCII letters that rule out every word.
   */
  #startsFarOff({ view }: TextBuffer, start: number, end: number): boolean {
    const head = view.getInt32(start, true), rest = view.getUint16(start + 4, true);
    if (end - start < 6 || ((head | rest) & 0x80808080) !== 0) return false;
    const native = this.#native;
    const a = native[head & 0xff], b = native[0x100 | head >> 8 & 0xff];
    const c = native[0x200 | head >> 16 & 0xff], d = native[0x300 | head >> 24];
    const e = native[0x400 | rest & 0xff], f = native[0x500 | rest >> 8];
    // At least four of the six are native: all of one half and one of the other, or two of each.
    const four = a & b & c & (d | e | f) | d & e & f & (a | b | c) |
      (a & b | c & (a | b)) & (d & e | f & (d | e));
    return (four & this.#sought) === 0;
  }

  /** Returns the bits of the words that the key in `bytes` from `start` to `end` may be near. */
  #sieve(bytes: Uint8Array, start: number, end: number): number {
    // The words with no foreign letter so far, with at most one, and with at most two.
    let none = this.#sought, one = none, two = none & ~this.#short;
    const natives = this.#native;
    let place = 0;
    for (let at = start, next = bytes[at]; at < end;) {
      const byte = next;
      next = bytes[++at];
      if (isContinuation(next)) continue; // never so at the end of a key
      const native = natives[place++ * BYTE_VALUES + byte];
      two &= one | native;
      one &= none | native;
      none &= native;
      if (place >= FIRST_EXIT && ((one | two) === 0 || place > PLACES)) return 0;
    }
    return (one | two) & this.#fitsLength[place];
  }

  /** Keeps the key in `text` from `start` to `end` for those words of `bits` that it is near. */
  #measure(text: TextBuffer, start: number, end: number, bits: number): void {
    this.#offered.read(text, start, end);
    for (; bits !== 0; bits &= bits - 1) {
      const bit = bits & -bits, target = this.#targets[31 - Math.clz32(bit)];
      const edits = editsBetween(this.#offered, target.letters, target.edits);
      if (edits > target.edits) continue;
      const kept = edits < target.edits ? [] : target.spellings;
      target.spellings = [...new Set([...kept, text.decode(start, end)])].sort()
        .slice(0, MAX_SUGGESTIONS);
      target.edits = edits;
      if (edits < MAX_EDITS) this.#short |= bit;
    }
  }
}

/** Tells whether `byte` continues a UTF-8 character, rather than starting one. */
const isContinuation = (byte: number): boolean => (byte & 0xc0) === 0x80;
