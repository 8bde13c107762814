/** Writing small StarDict and dictd dictionaries, from the specifications of the formats. */

import { Buffer } from "node:buffer";
import { constants, crc32, deflateRawSync, gzipSync } from "node:zlib";

/** A headword and its definition. */
export type Packed = readonly [word: string, definition: string | Buffer];

/** The inflated size of a chunk: so small that most definitions take several. */
export const CHUNK_BYTES = 16;

/** Returns `value` as a big-endian number of `size` bytes. */
export function bigEndian(value: number, size = 4): Buffer {
  return Buffer.from(value.toString(16).padStart(2 * size, "0"), "hex");
}

/** Returns `data` compressed as dictzip does. */
export function dictzip(data: Buffer): Buffer {
  const little = (value: number, size = 2) => bigEndian(value, size).reverse();
  const chunks = Array.from(
    { length: Math.ceil(data.length / CHUNK_BYTES) },
    (_, i) =>
      deflateRawSync(data.subarray(i * CHUNK_BYTES, (i + 1) * CHUNK_BYTES), {
        finishFlush: constants.Z_FULL_FLUSH,
      }),
  );
  const numbers = [1, CHUNK_BYTES, chunks.length, ...chunks.map(({ length }) => length)];
  const extra = Buffer.concat([
    Buffer.from("XX\x01\0!RA"),
    ...[2 * numbers.length, ...numbers].map((value) => little(value)),
  ]);
  return Buffer.concat([
    ...[Buffer.from("1f8b080c000000000003", "hex"), little(extra.length), extra],
    ...[Buffer.from("name\0"), ...chunks, Buffer.of(3, 0)],
    ...[little(crc32(data), 4), little(data.length, 4)],
  ]);
}

/** Writes the definitions of `entries` after `stem`, with `suffix`; returns where each lies. */
function writeDefinitions(stem: string, suffix: string, entries: readonly Packed[]) {
  const parts = entries.map(([, definition]) => Buffer.from(definition)),
    all = Buffer.concat(parts);
  Deno.writeFileSync(stem + suffix, suffix.endsWith(".dz") ? dictzip(all) : all);
  let end = 0;
  return parts.map(({ length }) => [(end += length) - length, length]);
}

/**
 * Writes a dictd dictionary of `entries` whose paths start with `stem`; returns that of its index.
 */
export function writeDictd(stem: string, entries: readonly Packed[], suffix = ".dict.dz"): string {
  const base64 = (value: number) => bigEndian(value, 3).toString("base64").replace(/^A+(?=.)/, "");
  const lines = writeDefinitions(stem, suffix, entries).map((place, i) => {
    const [word, ...headword] = entries[i][0].split("\t");
    return `${[word, ...place.map(base64), ...headword].join("\t")}\n`;
  });
  Deno.writeTextFileSync(`${stem}.index`, lines.join(""));
  return `${stem}.index`;
}

/** Writes a StarDict dictionary of `entries` whose paths start with `stem`; returns its `.ifo`. */
export function writeStarDict(
  stem: string,
  entries: readonly Packed[],
  { types = "m", bits = 32, suffix = ".dict.dz", gzip = false, synonyms = {} } = {},
): string {
  const idx = Buffer.concat(
    writeDefinitions(stem, suffix, entries).flatMap((
      [offset, length],
      i,
    ) => [Buffer.from(`${entries[i][0]}\0`), bigEndian(offset, bits / 8), bigEndian(length)]),
  );
  Deno.writeFileSync(`${stem}.idx${gzip ? ".gz" : ""}`, gzip ? gzipSync(idx) : idx);
  const syn = Object.entries<number>(synonyms)
    .map(([word, target]) => Buffer.concat([Buffer.from(`${word}\0`), bigEndian(target)]));
  if (syn.length > 0) Deno.writeFileSync(`${stem}.syn`, Buffer.concat(syn));
  Deno.writeTextFileSync(
    `${stem}.ifo`,
    `StarDict's dict ifo file\nversion=3.0.0\nbookname=Star=Book\nwordcount=${entries.length}\n` +
      `synwordcount=${syn.length}\nidxfilesize=${idx.length}\nidxoffsetbits=${bits}\n` +
      (types && `sametypesequence=${types}\n`),
  );
  return `${stem}.ifo`;
}
