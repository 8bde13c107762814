/** The game's directory among the user's data. */

import { isAbsolute, join } from "node:path";
import { isGranted } from "../../cli/io.ts";
import { InputError } from "../../common/input_error.ts";

/** Some text files, by name. Any method may throw. Tests supply their own. */
export interface Directory {
  /** Returns what the user would call the file `name`. */
  pathOf(name: string): string;
  /** Returns the text of the file `name`, which is empty if there is no such file. */
  read(name: string): string;
  /** Returns what `action` does, while no other process holds the lock. Write only inside it. */
  withLock<T>(action: () => T): T;
  /** Adds `text` to the file `name`, creating it if need be. */
  append(name: string, text: string): void;
  /** Makes `text` the whole of the file `name`. A failure leaves the old file as it was. */
  replace(name: string, text: string): void;
}

const DIRECTORY_NAME = "jawbreaker";
const LOCK_FILE = "lock";
const NO_PERMISSION = 'no permission ("deno task jawbreaker" has it)';

/** The real directory. Without the permissions, every method throws and none prompts. */
export const DATA_DIRECTORY: Directory = {
  /** Returns the full path of the file `name`. */
  pathOf(name: string): string {
    return join(locate(), name);
  },
  /** See `Directory`. */
  read(name: string): string {
    try {
      return Deno.readTextFileSync(this.pathOf(name));
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) return "";
      throw error;
    }
  },
  /** Creates the directory if need be. The system drops the lock of a process that dies. */
  withLock<T>(action: () => T): T {
    Deno.mkdirSync(locate(), { recursive: true });
    const lock = Deno.openSync(this.pathOf(LOCK_FILE), { create: true, write: true });
    try {
      lock.lockSync(true);
      return action();
    } finally {
      lock.close();
    }
  },
  /** See `Directory`. */
  append(name: string, text: string): void {
    Deno.writeTextFileSync(this.pathOf(name), text, { append: true });
  },
  /** Writes `text` in a draft, and renames that to `name`. */
  replace(name: string, text: string): void {
    const draft = this.pathOf(`${name}.draft`);
    Deno.writeTextFileSync(draft, text);
    Deno.renameSync(draft, this.pathOf(name));
  },
};

/** Returns the path of the directory. Throws an `InputError` if it is unknown or out of bounds. */
function locate(): string {
  const path = join(dataHome(), DIRECTORY_NAME);
  if (isGranted({ name: "read", path }) && isGranted({ name: "write", path })) return path;
  throw new InputError(NO_PERMISSION);
}

/** Returns where this system keeps the user's data, or throws an `InputError`. */
function dataHome(): string {
  const chosen = setting("XDG_DATA_HOME");
  if (isAbsolute(chosen)) return chosen;
  const [variable, below] = Deno.build.os === "windows"
    ? ["APPDATA", ""]
    : ["HOME", Deno.build.os === "darwin" ? "Library/Application Support" : ".local/share"];
  const base = setting(variable);
  if (base === "") throw new InputError(`${variable} is not set`);
  return join(base, below);
}

/** Returns the environment's `variable`, "" if it is unset. Throws an `InputError` if forbidden. */
function setting(variable: string): string {
  if (!isGranted({ name: "env", variable })) throw new InputError(NO_PERMISSION);
  return Deno.env.get(variable) ?? "";
}
