/** The dictionaries that one run reads. */

import { isGranted } from "../../cli/io.ts";
import type { Context } from "../../cli/program.ts";
import { InputError } from "../../common/input_error.ts";
import type { Database, Settings } from "./database.ts";
import { statOf } from "./disk.ts";
import { TextDatabase } from "./text_database.ts";

/** The files of a packed dictionary other than the one by which it is named. */
const COMPANION = /\.(?:dict|dict\.dz|idx|idx\.gz|syn)$/;

/** Open dictionaries. One that fails is reported and dropped, so long as another is left. */
export class Catalog {
  /** Those that have not failed, in order. */
  readonly all: Database[] = [];
  /** Whether they are the installed ones, rather than named by the user. */
  readonly areInstalled: boolean;
  /** Whether a fault has been reported. */
  hasFailed = false;
  readonly #context: Context;

  /** Starts with none. */
  constructor(areInstalled: boolean, context: Context) {
    this.areInstalled = areInstalled;
    this.#context = context;
  }

  /**
   * Opens `files` and the dictionaries in those that are folders, under `settings`. With none, it
   * opens the installed dictionaries or else stdin. Stored indexes are opened if `useIndex`.
   */
  async open(files: readonly string[], settings: Settings, useIndex: boolean): Promise<void> {
    const paths = this.areInstalled ? await installed() : await this.#expand(files);
    for (const path of paths.length > 0 ? paths : [undefined]) {
      try {
        this.all.push(await openDatabase(path, settings, this.#context, useIndex));
      } catch (error) {
        this.#report(error, this.all.length === 0 && path === paths.at(-1));
      }
    }
  }

  /** Returns what `action` returns for each dictionary for which it does not fail. */
  map<T>(action: (database: Database) => T): T[] {
    return [...this.all].flatMap((database) => {
      try {
        return [action(database)];
      } catch (error) {
        this.#report(error, this.all.length === 1);
        this.all.splice(this.all.indexOf(database), 1)[0].close();
        return [];
      }
    });
  }

  /** Tells the user of `fault`, which makes the run a failure but does not end it. */
  fail(fault: string): void {
    this.#context.out.flush();
    this.#context.note(fault);
    this.hasFailed = true;
  }

  /** Releases the files of them all. */
  close(): void {
    for (const database of this.all) database.close();
  }

  /** Returns `files`, with each folder replaced by the dictionaries in it. */
  async #expand(files: readonly string[]): Promise<string[]> {
    const paths = [];
    for (const file of files) {
      const found = statOf(file)?.isDirectory
        ? (await import("./folders.ts")).pathsIn(file, this.#context.note)
        : [file];
      if (found.length === 0) throw new InputError(`${file}: it is a folder with no dictionary`);
      paths.push(...found);
    }
    return [...new Set(paths)];
  }

  /**
   * Reports the `error` of one dictionary, or throws it if that `isLast` or the fault is not its.
   */
  #report(error: unknown, isLast: boolean): void {
    if (isLast || !(error instanceof InputError)) throw error;
    this.fail(error.message);
  }
}

/** Returns the paths of the installed dictionaries. Throws an `InputError` if there are none. */
async function installed(): Promise<string[]> {
  const paths = (await import("./folders.ts")).installedPaths();
  if (paths.length > 0) return paths;
  const why = isGranted({ name: "read" })
    ? "no dictionary is installed"
    : "the installed dictionaries need --allow-read";
  throw new InputError(`no data was given, and ${why}; add < DATA or --file DATA, or see --help`);
}

/** Opens the dictionary at `path`, of the format that its name tells, or else stdin. */
async function openDatabase(
  path: string | undefined,
  settings: Settings,
  context: Context,
  useIndex: boolean,
): Promise<Database> {
  if (path?.endsWith(".ifo")) {
    return new (await import("./stardict.ts")).StarDictDatabase(path, settings, context);
  }
  if (path?.endsWith(".index")) {
    return new (await import("./dictd.ts")).DictdDatabase(path, settings, context);
  }
  const stem = path?.replace(COMPANION, "");
  const own = stem !== path && [`${stem}.ifo`, `${stem}.index`].find(statOf);
  if (own) throw new InputError(`${path} is only a part of a dictionary; use --file ${own}`);
  return await TextDatabase.open(path, settings, context, useIndex);
}
