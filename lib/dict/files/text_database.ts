/** A text file of entries: on disk, perhaps gzipped or indexed, or on stdin. */

import { openFile, type Source } from "../../cli/io.ts";
import { lineBlocks } from "../../cli/lines.ts";
import { utf8Length } from "../../cli/text.ts";
import type { Context } from "../../cli/program.ts";
import { InputError } from "../../common/input_error.ts";
import type { EntryTable, Match } from "../entry_table.ts";
import { Normalizer } from "../keys/normalizer.ts";
import type { WordBatch } from "../keys/word_batch.ts";
import { EntryReader } from "../text/entry_reader.ts";
import type { Format } from "../text/format.ts";
import { type Article, Database, type Markup, naming, type Settings } from "./database.ts";
import { asUtf8 } from "./encoding.ts";
import { sourceOf, statOf } from "./disk.ts";
import type { StoredIndex } from "./stored_index.ts";

/** What is added to the name of a file to name its stored index. */
export const INDEX_SUFFIX = ".dictindex";

const ENTRIES_PER_LOOK_UP = 200; // so many are loaded in the time of one look-up in a stored index
const MIN_LOOK_UPS = 32;
const MAX_QUICK_ENTRIES = 100_000; // so many are read in about the time that Deno takes to start

/** See `Database`. */
export class TextDatabase extends Database {
  readonly #file: Deno.FsFile | undefined;
  #source: () => Source;
  #format: Format | undefined;
  #index: StoredIndex | undefined;
  #indexedLookUps = 0;
  #candidates: EntryTable | undefined; // those that the index gave last
  readonly #notes = new Set<string>();

  /** Opens the file at `path`, or else stdin, under `settings`. */
  private constructor(path: string | undefined, settings: Settings, context: Context) {
    super(path, new Normalizer(settings.folding), settings, context);
    const file = this.#file = path === undefined ? undefined : openFile(path);
    this.#source = () => file ?? context.stdin;
  }

  /**
   * Opens the file at `path`, or else stdin, under `settings`, with any stored index if `useIndex`.
   */
  static async open(
    path: string | undefined,
    settings: Settings,
    context: Context,
    useIndex: boolean,
  ): Promise<TextDatabase> {
    const database = new TextDatabase(path, settings, context), file = database.#file;
    if (path === undefined || !file) return database;
    if (path.endsWith(".gz")) {
      const { gunzip } = await import("./gzip.ts");
      database.#source = () => sourceOf(gunzip(file));
    }
    if (useIndex && hasIndex(path)) {
      const { StoredIndex } = await import("./stored_index.ts");
      database.#index = database.#unlessPassedOver(() => new StoredIndex(path, file, settings));
    }
    return database;
  }

  /** See `Database.name`. */
  override get name(): string {
    return this.path?.replace(/^.*[\\/]/, "") ?? "stdin";
  }

  /** See `Database.byteLength`. */
  override get byteLength(): number {
    return this.#file?.statSync().size ?? 0;
  }

  /** See `Database.size`. */
  override get size(): number {
    return this.#index?.summary.entries ?? super.size;
  }

  /** See `Database.selectNearest`. A large indexed file is read for them only if a person waits. */
  override selectNearest(asked: WordBatch): EntryTable {
    const { stdout, stderr } = this.context;
    const isSlow = this.#index && this.size > MAX_QUICK_ENTRIES;
    const isSkipped = isSlow && !stdout.isTerminal() && !stderr.isTerminal();
    return (isSkipped && this.#candidates) || super.selectNearest(asked);
  }

  /** Stores the index of the file beside it. */
  async storeIndex(): Promise<void> {
    const { storeIndex } = await import("./index_builder.ts");
    await storeIndex(this.path!, this.#file!, this.settings, {
      read: (batch) => this.read(batch),
      describe: () => ({ format: this.#format!, notes: [...this.#notes] }),
    });
  }

  /** See `Database.close`. */
  override close(): void {
    this.#file?.close();
    this.#index?.close();
  }

  /** See `Database.read`. */
  protected override *read(batch: WordBatch): Generator<WordBatch, void> {
    const { separator, encoding, skipBad } = this.settings;
    const source = encoding === undefined ? this.#source() : asUtf8(this.#source(), encoding);
    const note = (message: string): void => this.#note(message);
    const reader = new EntryReader(lineBlocks(source), { separator, skipBad, note, utf8Length });
    this.#format = reader.format;
    for (const entries of reader.batches(batch)) {
      yield entries;
      this.showProgress(reader.count);
    }
    if (reader.count === 0 && reader.comments > 0) {
      throw new InputError("the data holds no entry, only comments");
    }
    if (reader.count === 0) note("the data is empty");
  }

  /**
   * See `Database.lookUp`. The stored index serves until loading the file would have been as quick.
   */
  protected override lookUp(asked: WordBatch, match: Match): EntryTable | undefined {
    const index = this.#index;
    if (!index || match !== "exact") return;
    this.#indexedLookUps += asked.count;
    if (this.#indexedLookUps > MIN_LOOK_UPS + this.size / ENTRIES_PER_LOOK_UP) return;
    const lines = this.#unlessPassedOver(() => index.candidates(asked.decodeAll()));
    if (!lines) return;
    this.#format = index.summary.format;
    for (const note of index.summary.notes) this.#note(note);
    return this.#candidates = this.load((batch) => [index.list(lines, batch)]);
  }

  /** See `Database.articles`. */
  protected override articles(table: EntryTable, entries: readonly number[][]): Article[][] {
    const { dialect, isHtml } = this.#format!;
    let markup: Markup = isHtml ? "html" : "undeclared";
    if (dialect === "pyglossary") markup = "escaped";
    return entries.map((found) =>
      found.map((entry) => new LineArticle(this, table, entry, markup))
    );
  }

  /**
   * Returns what `use` makes of the stored index. If it fails, the index is dropped with a note.
   */
  #unlessPassedOver<T>(use: () => T): T | undefined {
    try {
      return naming(`passing over ${this.path}${INDEX_SUFFIX}`, use);
    } catch (error) {
      this.context.note(`${(error as Error).message}; --index builds it again`);
      this.#index?.close();
      return this.#index = undefined;
    }
  }

  /** Tells the user `message` about the file, unless that has been done. */
  #note(message: string): void {
    if (this.#notes.has(message)) return;
    this.#notes.add(message);
    this.context.note(this.path === undefined ? message : `${this.path}: ${message}`);
  }
}

/** An article that is decoded only when it is written, since there may be millions. */
class LineArticle implements Article {
  readonly database: Database;
  readonly #table: EntryTable;
  readonly #entry: number;
  readonly #markup: Markup;

  /** Stands for the `entry` of `table`, which is from `database` and in `markup`. */
  constructor(database: Database, table: EntryTable, entry: number, markup: Markup) {
    this.database = database;
    this.#table = table;
    this.#entry = entry;
    this.#markup = markup;
  }

  /** See `Article`. */
  get word(): string {
    return this.#table.wordOf(this.#entry);
  }

  /** See `Article`. */
  get sections(): Article["sections"] {
    return [{ text: this.#table.definitionOf(this.#entry), markup: this.#markup }];
  }
}

/** Tells whether the file at `path` has a stored index that may be read. */
export function hasIndex(path: string): boolean {
  return statOf(path + INDEX_SUFFIX) !== undefined;
}
