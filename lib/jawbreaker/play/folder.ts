/** The game's folder among the user's data. */

import { isAbsolute, join } from "node:path";
import { isGranted } from "../../cli/io.ts";
import { InputError } from "../../common/input_error.ts";

/** Some text files, by name. Any method may throw. Tests supply their own. */
export interface Folder {
  /** Returns what the user would call the file `name`. */
  pathOf(name: string): string;
  /** Returns the text of the file `name`, or nothing if there is no such file. */
  read(name: string): string | undefined;
  /** Adds `text` to the file `name` in one piece, creating it and the folder if need be. */
  append(name: string, text: string): void;
  /** Makes `text` the whole of the file `name`. A failure leaves the old file as it was. */
  replace(name: string, text: string): void;
  /** Gives the file `name` the `newName`. */
  rename(name: string, newName: string): void;
}

const FOLDER_NAME = "jawbreaker";
const NO_PERMISSION = 'no permission ("deno task jawbreaker" has it)';

/** The real folder. Without the permissions to reach it, every method throws and none prompts. */
export const USER_FOLDER: Folder = {
  /** Returns the full path of the file `name`. */
  pathOf(name: string): string {
    return join(locate(), name);
  },
  /** See `Folder`. */
  read(name: string): string | undefined {
    try {
      return Deno.readTextFileSync(this.pathOf(name));
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) return undefined;
      throw error;
    }
  },
  /** See `Folder`. */
  append(name: string, text: string): void {
    Deno.mkdirSync(locate(), { recursive: true });
    Deno.writeTextFileSync(this.pathOf(name), text, { append: true });
  },
  /** Writes `text` in a draft, and renames that to `name`. */
  replace(name: string, text: string): void {
    const draft = `${name}.${crypto.randomUUID()}`;
    this.append(draft, ""); // From here on there is a draft to remove, even on a full disk.
    try {
      this.append(draft, text);
      this.rename(draft, name);
    } catch (error) {
      Deno.removeSync(this.pathOf(draft));
      throw error;
    }
  },
  /** See `Folder`. */
  rename(name: string, newName: string): void {
    Deno.renameSync(this.pathOf(name), this.pathOf(newName));
  },
};

/** Returns the path of the folder. Throws an `InputError` if it is unknown or out of bounds. */
function locate(): string {
  const path = join(dataHome(), FOLDER_NAME);
  if (isGranted({ name: "read", path }) && isGranted({ name: "write", path })) return path;
  throw new InputError(NO_PERMISSION);
}

/** Returns the folder where this system keeps the user's data, or throws an `InputError`. */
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
