/** Finding dictionaries in folders. */

import { join } from "node:path";
import { isGranted } from "../../cli/io.ts";
import { naming } from "./database.ts";
import { statOf } from "./disk.ts";

const SYSTEM_FOLDERS = [
  "/usr/share/dictd",
  "/usr/local/share/dictd",
  "/usr/share/stardict/dic",
  "/usr/local/share/stardict/dic",
] as const;
/** Variables of the environment, each with a folder below the one that it names. */
const USER_FOLDERS = [
  ["STARDICT_DATA_DIR", "."],
  ["HOME", ".stardict/dic"],
  ["HOME", ".local/share/stardict/dic"],
  ["XDG_DATA_HOME", "stardict/dic"],
] as const;
const PACKED = /\.(?:ifo|index)$/;
const TEXT = /\.(?:tsv|csv|tab)(?:\.gz)?$/;

/** Returns the paths of the packed dictionaries in those usual folders that may be read. */
export function installedPaths(): string[] {
  const own = USER_FOLDERS.flatMap(([variable, below]) => {
    const top = isGranted({ name: "env", variable }) && Deno.env.get(variable);
    return top ? [join(top, below)] : [];
  });
  const seen = new Set<string>();
  return [...own, ...SYSTEM_FOLDERS].flatMap((folder) => filesBelow(folder, seen))
    .filter((path) => PACKED.test(path));
}

/**
 * Returns the paths of the dictionaries in `folder` and below, and tells `note` of doubtful ones.
 */
export function pathsIn(folder: string, note: (message: string) => void): string[] {
  const paths = filesBelow(folder, new Set());
  for (const path of paths.filter((path) => /\.txt(?:\.gz)?$/.test(path))) {
    note(`${path} is passed over; if it is a dictionary, name it with --file`);
  }
  return paths.filter((path) => PACKED.test(path) || TEXT.test(path));
}

/** Returns the sorted files at or below `path`, but for hidden ones and those in folders `seen`. */
function filesBelow(path: string, seen: Set<string>): string[] {
  const stat = statOf(path);
  if (!stat?.isDirectory) return stat ? [path] : [];
  const real = Deno.realPathSync(path);
  if (seen.has(real)) return [];
  seen.add(real);
  return naming(path, () => Array.from(Deno.readDirSync(path), ({ name }) => name))
    .filter((name) => !name.startsWith(".") && name !== "res") // StarDict's pictures and sounds
    .sort().flatMap((name) => filesBelow(join(path, name), seen));
}
