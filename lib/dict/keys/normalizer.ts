/** The form in which words are compared, which is their "key", and its hash. */

import { SPACE } from "../../common/bytes.ts";
import { MAX_BYTES_PER_UNIT } from "../../common/memory.ts";
import { freshSeed } from "../../common/random.ts";
import { ANY_BYTE, CAPITALS, hashOf, UNUSUAL } from "../table/swar.ts";
import type { TextBuffer } from "../table/text_buffer.ts";

/** The differences between words that are disregarded. Those of Unicode form always are. */
export interface Folding {
  readonly ignoreCase?: boolean;
  /** Whether marks and invisible characters are dropped. */
  readonly ignoreAccents?: boolean;
  /** How a dictd index has folded its words: to lower case, and perhaps to letters and digits. */
  readonly dictd?: "lower case" | "alphanumeric";
}

/** The folding that unites the most words. */
export const LOOSEST: Folding = { ignoreCase: true, ignoreAccents: true };

// U+0345, the iota subscript, is kept: case folding makes it a letter.
const ACCENTS = /(?!\u0345)[\p{M}\p{Default_Ignorable_Code_Point}]/gu;
const UNFOLDED = /\p{Changes_When_Casefolded}/gu;
const PUNCTUATION = /[^\p{L}\p{M}\p{N} \t\n]/gu;
// Marks and Hangul jamo combine with their neighbours; the rest may split a word or spoil it.
const DEPENDENT = /[\p{M}\u1100-\u11ff\p{Cc}\p{Cs}|]/u;
const NOT_ALONE = 1;
/** For each folding, a memo of `#normalizeUnit`, with 0 for a unit that has not been asked for. */
const unitMemos: Uint16Array[] = [];

/**
 * Returns `text` in NFC and under `folding`. Nothing reaches across a line end, so many words can
 * be normalised in one call.
 */
export function normalize(text: string, { ignoreCase, ignoreAccents, dictd }: Folding): string {
  let key = text.normalize();
  if (dictd === "alphanumeric") key = key.replace(PUNCTUATION, "").replace(/ {2,}/g, " ");
  if (dictd) key = key.replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ");
  if (ignoreCase) key = key.toLowerCase().replace(UNFOLDED, foldLetter);
  if (ignoreAccents) key = key.normalize("NFD").replace(ACCENTS, "");
  return ignoreCase || ignoreAccents ? key.normalize() : key;
}

/** Returns the full case folding of a lower-case `letter` that has one, as ß has ss and ς has σ. */
function foldLetter(letter: string): string {
  return letter.toUpperCase().toLowerCase();
}

/** How the words of one dictionary are normalised and hashed. */
export class Normalizer {
  readonly folding: Folding;
  /** The kinds of byte, as `hashOf` takes them, without which a word is its own only key. */
  readonly notPlain: number;
  readonly #seed: number;
  readonly #units: Uint16Array;

  /** Sets the `folding`, and the hash that the 32-bit integer `seed` chooses. */
  constructor(folding: Folding, seed: number = freshSeed()) {
    const { ignoreCase, ignoreAccents, dictd } = this.folding = folding;
    this.notPlain = UNUSUAL | (ignoreCase || dictd ? CAPITALS : 0) |
      (dictd === "alphanumeric" ? ANY_BYTE : 0);
    this.#seed = seed | 0;
    const memo = (ignoreCase ? 1 : 0) + (ignoreAccents ? 2 : 0);
    this.#units = unitMemos[memo] ??= new Uint16Array(1 << 16);
  }

  /** Returns `text` normalised. */
  normalize(text: string): string {
    return normalize(text, this.folding);
  }

  /**
   * Returns the hash of the key in `text` from `start` to `end`. It is 0 only if the text has one
   * of the kinds of byte to `refuse`.
   */
  hash(text: TextBuffer, start: number, end: number, refuse = 0): number {
    return hashOf(text.view, start, end, this.#seed, refuse);
  }

  /**
   * A short cut for one `word`: puts its key in `key`, and tells how the two compare. It fails
   * unless the word is trimmed and valid, has no bar, and can be normalised letter by letter.
   */
  normalizeKey(word: string, key: TextBuffer): "same" | "changed" | "failed" {
    if (this.folding.dictd) return "failed";
    key.length = 0;
    key.reserve(word.length * MAX_BYTES_PER_UNIT);
    const bytes = key.bytes, units = this.#units;
    let length = 0, changes = 0;
    for (let i = 0; i < word.length; i++) {
      const unit = word.charCodeAt(i), code = units[unit] ||= this.#normalizeUnit(unit);
      if (code === NOT_ALONE) return "failed";
      changes |= code ^ unit;
      if (code < 0x80) {
        bytes[length++] = code;
        continue;
      }
      bytes[length++] = code < 0x800 ? 0xc0 | code >> 6 : 0xe0 | code >> 12;
      if (code >= 0x800) bytes[length++] = 0x80 | code >> 6 & 0x3f;
      bytes[length++] = 0x80 | code & 0x3f;
    }
    key.length = length;
    if (length === 0 || bytes[0] === SPACE || bytes[length - 1] === SPACE) return "failed";
    return changes === 0 ? "same" : "changed";
  }

  /**
   * Returns the UTF-16 code `unit` normalised, or `NOT_ALONE` unless that is one unit by itself.
   */
  #normalizeUnit(unit: number): number {
    const letter = String.fromCharCode(unit), key = this.normalize(letter);
    return key.length !== 1 || DEPENDENT.test(letter) ? NOT_ALONE : key.charCodeAt(0);
  }
}
