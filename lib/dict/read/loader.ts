/** Filling a glossary from the data that the command line names. */

import { openFile, type Source } from "../../cli/io.ts";
import type { Context } from "../../cli/program.ts";
import { countOf } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import { Glossary } from "../search/glossary.ts";
import type { Selection } from "../search/selection.ts";
import { Words } from "../search/words.ts";
import type { Hasher } from "../table/hasher.ts";
import type { TextBuffer } from "../table/text_buffer.ts";
import { ThreadedMemory } from "../table/threaded_memory.ts";
import { asUtf8 } from "./encoding.ts";
import { EntryReader } from "./entry_reader.ts";

/** Where the data is and how it is read. What is undefined was left to the defaults. */
export interface Data {
  /** The file, or undefined for stdin. */
  readonly path: string | undefined;
  readonly separator: string | undefined;
  readonly encoding: string | undefined;
  readonly hasher: Hasher;
}

/** Returns a glossary of the entries of `data`: all of them, or only those in `selection`. */
export function load(data: Data, context: Context, selection?: Selection): Glossary {
  if (data.path === undefined && context.stdin.isTerminal()) {
    throw new InputError("no data was given; add < DATA or --file DATA, or see --help");
  }
  const file = data.path === undefined ? undefined : openFile(data.path);
  const memory = new ThreadedMemory();
  try {
    const source = file ?? context.stdin;
    return new Glossary((text) => read(source, text, data, context, selection), memory);
  } finally {
    context.progress.clear();
    memory.close();
    file?.close();
  }
}

/** Does the reading for `load`: appends lines of `source` to `text`, and yields their words. */
function* read(
  source: Source,
  text: TextBuffer,
  { separator, encoding, hasher }: Data,
  { note, progress }: Context,
  selection?: Selection,
): Generator<Words, void> {
  const utf8 = encoding === undefined ? source : asUtf8(source, encoding);
  const reader = new EntryReader(utf8, separator, note);
  const kept = new Words(hasher, text);
  for (const entries of reader.batches(selection ? new Words(hasher) : kept)) {
    if (selection) {
      selection.pick(entries, kept);
      entries.text.length = 0;
    }
    yield kept;
    progress.update(() => `reading: ${countOf(reader.count, "entry", "entries")}`);
  }
  if (reader.count === 0 && reader.comments > 0) {
    throw new InputError("the data holds no entry, only comments");
  }
  if (reader.count === 0) note("the data is empty");
}
