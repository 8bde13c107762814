/** `--add`: appending an entry to a text file without harming it. */

import { describeFailure } from "../../cli/failure.ts";
import { openFile, type Source } from "../../cli/io.ts";
import { lineBlocks } from "../../cli/lines.ts";
import { utf8Length } from "../../cli/text.ts";
import { writeAll } from "../../cli/output.ts";
import { InputError } from "../../common/input_error.ts";
import { definitionAt } from "../entry_table.ts";
import { checkWord, trimSpaces } from "../keys/headword.ts";
import { Normalizer } from "../keys/normalizer.ts";
import { WordBatch } from "../keys/word_batch.ts";
import { EntryReader, type ReadOptions } from "../text/entry_reader.ts";
import type { Format } from "../text/format.ts";
import { isTabFile } from "../text/quoted_rows.ts";
import { readAt, sourceOf, surviveSizeLimit } from "./disk.ts";
import { extendIndex } from "./index_builder.ts";
import { stampOf } from "./index_format.ts";
import { hasIndex, INDEX_SUFFIX } from "./text_database.ts";

const TAIL_BYTES = 1 << 16;

/**
 * Appends an entry of `word` and `definition` to the file at `path`, in its own format and line
 * ends, creating it if need be. The file is locked, read to its end under `options` as it will be
 * with the entry, and put back as it was if the write fails. Throws an `InputError` when the entry
 * is not added.
 */
export function appendEntry(
  path: string,
  word: string,
  definition: string,
  options: ReadOptions,
): void {
  checkWord(word);
  if (/[\t\n\r]/.test(definition)) {
    throw new InputError("a definition to add cannot hold a tab or a line end");
  }
  if (trimSpaces(definition) === "") throw new InputError("the definition is empty");
  if (/\.(?:ifo|index|gz|dz)$/.test(path)) {
    throw new InputError(`cannot add to ${path}: it is not a plain text file`);
  }
  const file = openFile(path, { read: true, append: true, create: true });
  try {
    if (!file.statSync().isFile) throw new InputError("it is not an ordinary file");
    file.lockSync(true);
    const cells = [word, definition].map(trimSpaces);
    surviveSizeLimit();
    appendLocked(path, file, cells, options);
  } catch (error) {
    throw new InputError(`cannot add to ${path}: ${describeFailure(error)}`);
  } finally {
    file.close();
  }
}

/** Does the work of `appendEntry` on the open, locked `file`, given the entry's two `cells`. */
function appendLocked(
  path: string,
  file: Deno.FsFile,
  cells: string[],
  options: ReadOptions,
): void {
  const size = file.statSync().size, stamp = stampOf(file), line = `${cells.join("\t")}\n`;
  const format = formatOf(file, options), { lineEnd, isEnded } = lastLineEnd(file, size);
  const addition = (isEnded ? "" : lineEnd) + rowOf(cells, format) + lineEnd;
  const reader = readerOf(file, addition, options), last = readToEnd(reader);
  // A later run may not name the separator, so the one that it would tell must not change either.
  const sniffed = reader.count > 1 ? sniffedSeparator(file, "") : undefined;
  if (last !== line || (sniffed && sniffed !== sniffedSeparator(file, addition))) {
    throw new InputError("with this entry, the file would be read in another way");
  }
  try {
    writeAll(file, addition);
    file.syncDataSync();
  } catch (error) {
    file.truncateSync(size);
    throw error;
  }
  try {
    if (hasIndex(path)) extendIndex(path, file, line, stamp, options);
  } catch (error) {
    options.note(`${path}${INDEX_SUFFIX} is out of date: ${describeFailure(error)}`);
  }
}

/** Returns a reader, under `options`, of `file` as it would be with `tail` after it. */
function readerOf(file: Deno.FsFile, tail: string, options: ReadOptions): EntryReader {
  const rest = sourceOf(new TextEncoder().encode(tail));
  const source: Source = {
    ...rest,
    readSync: (buffer) => file.readSync(buffer) ?? rest.readSync(buffer),
  };
  file.seekSync(0, Deno.SeekMode.Start);
  return new EntryReader(lineBlocks(source), { ...options, utf8Length });
}

/** Reads all of `reader`, and returns the line of its last entry. */
function readToEnd(reader: EntryReader): string | undefined {
  let last;
  for (const batch of reader.batches(new WordBatch(new Normalizer({})))) {
    const { text, starts, count } = batch;
    if (count > 0) last = `${batch.decode(count - 1)}\t${definitionAt(text, starts[count - 1])}\n`;
    text.length = 0;
  }
  return last;
}

/**
 * Returns the format of `file` under `options`. Throws an `InputError` if it is text with no entry.
 */
function formatOf(file: Deno.FsFile, options: ReadOptions): Format {
  const reader = readerOf(file, "", { ...options, note: () => {} });
  for (const { count } of reader.batches(new WordBatch(new Normalizer({})))) if (count > 0) break;
  return reader.format;
}

/** Returns the separator that is told from `file` with `tail` after it, if one can be. */
function sniffedSeparator(file: Deno.FsFile, tail: string): string | undefined {
  try {
    return readerOf(file, tail, { skipBad: true, note: () => {} }).format.separator;
  } catch {
    return undefined;
  }
}

/** Returns the kind of line end last used in `file`, of `size` bytes, and whether one ends it. */
function lastLineEnd(file: Deno.FsFile, size: number): { lineEnd: string; isEnded: boolean } {
  const length = Math.min(size, TAIL_BYTES);
  const tail = new TextDecoder().decode(readAt(file, size - length, length));
  const lineEnd = tail.match(/\r\n|\r|\n/g)?.at(-1) ?? "\n";
  return { lineEnd, isEnded: tail === "" || tail.endsWith(lineEnd) };
}

/** Returns the row of `cells` in `format`: quoted where they need it, and in their own columns. */
function rowOf(cells: readonly string[], format: Format): string {
  const { separator, otherColumns } = format;
  const row = cells.map((cell) =>
    !isTabFile(format) && (/[",;#|:=]| - /.test(cell) || cell.includes(separator))
      ? `"${cell.replaceAll('"', '""')}"`
      : cell
  );
  for (const column of otherColumns.toSorted((a, b) => a - b)) row.splice(column, 0, "");
  return row.join(separator);
}
