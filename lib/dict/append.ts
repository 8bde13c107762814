/** `--add`: appending an entry to a data file without harming it. */

import { describeFailure } from "../cli/failure.ts";
import { openFile } from "../cli/io.ts";
import { InputError } from "../common/input_error.ts";
import { EntryReader } from "./read/entry_reader.ts";
import { checkWord, trimSpaces } from "./search/spelling.ts";
import { Words } from "./search/words.ts";
import { Hasher } from "./table/hasher.ts";

const TAIL_BYTES = 1 << 16;

/** An entry to be added, and where. */
export interface Addition {
  readonly path: string;
  /** The file's separator, if the user has named it. */
  readonly separator: string | undefined;
  readonly word: string;
  readonly definition: string;
}

/**
 * Appends an entry to a file, in the file's own separator and line ends, creating it if need be.
 * The file is locked, checked to its end first, and put back as it was if anything fails. `note`
 * is told of a title. Throws an `InputError` when the entry is not added.
 */
export function appendEntry(addition: Addition, note: (message: string) => void): void {
  const { path, word, definition } = addition;
  checkWord(word);
  if (/[\t\n\r]/.test(definition)) {
    throw new InputError("a definition to add cannot hold a tab or a line end");
  }
  if (trimSpaces(definition) === "") throw new InputError("the definition is empty");
  const file = openFile(path, { read: true, append: true, create: true });
  try {
    if (!file.statSync().isFile) throw new InputError("it is not an ordinary file");
    file.lockSync(true);
    appendLocked(file, addition, note);
  } catch (error) {
    throw new InputError(`cannot add to ${path}: ${describeFailure(error)}`);
  } finally {
    file.close();
  }
}

/** Does the work of `appendEntry` on the open, locked `file`. */
function appendLocked(file: Deno.FsFile, addition: Addition, note: (text: string) => void): void {
  const reader = new EntryReader(file, addition.separator, note);
  for (const entries of reader.batches(new Words(new Hasher(false)))) entries.text.length = 0;
  const separator = reader.separator ?? "\t";
  const size = file.statSync().size;
  const { lineEnd, isEnded } = lastLineEnd(file, size);
  const cells = [addition.word, addition.definition].map((text) => cell(text, separator));
  const bytes = new TextEncoder().encode(
    (isEnded ? "" : lineEnd) + cells.join(separator) + lineEnd,
  );
  try {
    for (let done = 0; done < bytes.length;) done += file.writeSync(bytes.subarray(done));
    file.syncDataSync();
    if (separatorOf(file, addition.separator) !== separator) {
      throw new InputError("with this entry, the file would seem to have another separator");
    }
  } catch (error) {
    file.truncateSync(size);
    throw error;
  }
}

/** Returns the separator with which `file` is read, which is `given` if that is defined. */
function separatorOf(file: Deno.FsFile, given: string | undefined): string | undefined {
  file.seekSync(0, Deno.SeekMode.Start);
  const reader = new EntryReader(file, given, () => {});
  reader.batches(new Words(new Hasher(false))).next();
  return reader.separator;
}

/** Returns the kind of line end last used in `file`, of `size` bytes, and whether one ends it. */
function lastLineEnd(file: Deno.FsFile, size: number): { lineEnd: string; isEnded: boolean } {
  const bytes = new Uint8Array(Math.min(size, TAIL_BYTES));
  file.seekSync(size - bytes.length, Deno.SeekMode.Start);
  file.readSync(bytes);
  const tail = new TextDecoder().decode(bytes);
  const lineEnd = tail.match(/\r\n|\r|\n/g)?.at(-1) ?? "\n";
  return { lineEnd, isEnded: tail === "" || tail.endsWith(lineEnd) };
}

/** Returns `text`, trimmed, as a cell of a file with `separator`: in quotes where it needs them. */
function cell(text: string, separator: string): string {
  const trimmed = trimSpaces(text);
  const needsQuotes = separator !== "\t" && (/[",;#]/.test(trimmed) || trimmed.includes(separator));
  return needsQuotes ? `"${trimmed.replaceAll('"', '""')}"` : trimmed;
}
