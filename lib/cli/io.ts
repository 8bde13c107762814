/** The streams that a command is given, and the files that it opens. */

import { InputError } from "../common/input_error.ts";
import { describeFailure } from "./failure.ts";

/** Somewhere bytes come from. A `Deno.FsFile` is one. */
export interface Source {
  /** Fills the start of `buffer` and returns the byte count, or null at the end of the input. */
  readSync(buffer: Uint8Array): number | null;
  /** Tells whether a person is typing the input. */
  isTerminal(): boolean;
}

/** A source that can also be read while signals and timers are served. A `Deno.FsFile` is one. */
export interface Input extends Source {
  /** Resolves to what `readSync` would return. */
  read(buffer: Uint8Array): Promise<number | null>;
}

/** Somewhere bytes go. A `Deno.FsFile` is one. */
export interface Sink {
  /** Writes a leading part of `bytes` and returns its length. */
  writeSync(bytes: Uint8Array): number;
  /** Tells whether a person is watching the output. */
  isTerminal(): boolean;
}

/** A command's view of the outside world. Tests supply their own. */
export interface Io {
  readonly stdin: Input;
  readonly stdout: Sink;
  readonly stderr: Sink;
  /** Whether stdout may be coloured: it is a terminal and `NO_COLOR` is unset. */
  readonly color: boolean;
  /** Returns the terminal's size in characters. Call it only when a stream is a terminal. */
  windowSize(): { readonly columns: number; readonly rows: number };
}

/** Tells, without ever prompting, whether the process holds `permission`. */
export function isGranted(permission: Deno.PermissionDescriptor): boolean {
  return Deno.permissions.querySync(permission).state === "granted";
}

/**
 * Opens the file at `path` with Deno's `options`, without ever prompting for a permission. Throws
 * an `InputError` that says what to do when it cannot.
 */
export function openFile(path: string, options: Deno.OpenOptions = { read: true }): Deno.FsFile {
  if (path === "") throw new InputError("the file name is empty");
  const needs = { read: options.read, write: options.write || options.append };
  const missing = (["read", "write"] as const)
    .filter((name) => needs[name] && !isGranted({ name, path }))
    .map((name) => `--allow-${name}`);
  if (missing.length > 0) {
    throw new InputError(`cannot open ${path}: put ${missing.join(" ")} after "deno run"`);
  }
  try {
    const file = Deno.openSync(path, options);
    if (!file.statSync().isDirectory) return file;
    file.close();
    throw new Deno.errors.IsADirectory();
  } catch (error) {
    throw new InputError(`cannot open ${path}: ${describeFailure(error)}`);
  }
}
