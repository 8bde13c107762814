/** Ruling out parts of a packed dictionary that cannot answer a question, without parsing them. */

import { Buffer } from "node:buffer";
import type { Match } from "../entry_table.ts";
import { type Folding, normalize } from "../keys/normalizer.ts";
import type { Encoding } from "./encoding.ts";

/** Tells whether `bytes` may hold something. It can be wrong only in saying that they do. */
export type Prefilter = (bytes: Uint8Array) => boolean;

const MAX_RUN = 32;
const MAX_KEY = 256;
/** A pattern that covers whatever dictd may disregard in a word. */
const DISREGARDED = "[^a-z\\d\\t\\n]*";

/**
 * Returns a prefilter for text in which one of `keys` may `match`, once the text is decoded from
 * `encoding` and normalised under `folding`. In an index, a word follows a line end or a
 * NUL, and a tab or a NUL follows it.
 */
export function prefilterFor(
  keys: readonly string[],
  match: Match,
  folding: Folding,
  encoding: Encoding,
): Prefilter {
  const hasRun = encoding.isUtf8 ? runFilter(keys, match, folding) : undefined;
  const patterns = keys.map((key) => {
    const literal = key.slice(0, MAX_KEY).replace(/\W/g, (unit) => `\\u${hex(unit)}`);
    const after = match === "exact" && key.length <= MAX_KEY ? " *[\\t\\0]" : "";
    return match === "search" ? literal : `${literal}(?<![^\\0\\n ]${literal})${after}`;
  });
  const pattern = new RegExp(patterns.join("|"));
  return (bytes) =>
    (hasRun?.(bytes) ?? true) && pattern.test(normalize(encoding.decode(bytes), folding));
}

/**
 * Returns a quicker prefilter for UTF-8 in which one of `keys` may `match` under `folding`, if there is one.
 * NFC makes no ASCII letter or digit from anything else, but for K from the Kelvin sign. So unless
 * case or accents are ignored, a run of the others in a key must be among the bytes as it is.
 */
function runFilter(keys: readonly string[], match: Match, folding: Folding): Prefilter | undefined {
  const runs = keys.map((key) =>
    key.split(/[^\dA-JL-Za-z]/).reduce((a, b) => b.length > a.length ? b : a).slice(0, MAX_RUN)
  );
  const { ignoreCase, ignoreAccents, dictd } = folding;
  if (ignoreCase || ignoreAccents || runs.includes("")) return;
  const patterns = runs.map((run, i) => {
    const letters = [...run].join(dictd === "alphanumeric" ? DISREGARDED : "");
    const isWhole = dictd && match === "exact" && run === keys[i];
    return isWhole
      ? `${letters}${DISREGARDED}\\t(?<=^${DISREGARDED}${letters}${DISREGARDED}\\t)`
      : letters;
  });
  const pattern = new RegExp(patterns.join("|"), dictd ? "im" : "");
  return ({ buffer, byteOffset, length }) =>
    pattern.test(Buffer.from(buffer, byteOffset, length).toString("latin1"));
}

/** Returns the four hexadecimal digits of the UTF-16 code `unit`. */
function hex(unit: string): string {
  return unit.charCodeAt(0).toString(16).padStart(4, "0");
}
