/** Small helpers for files on disk. */

import { isGranted, type Source } from "../../cli/io.ts";
import { InputError } from "../../common/input_error.ts";

/** Returns, without ever prompting, what is known of `path`, if it exists and may be read. */
export function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return isGranted({ name: "read", path }) ? Deno.statSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** Returns `length` bytes of `file` from `start`. Throws an `InputError` if it ends before them. */
export function readAt(file: Deno.FsFile, start: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  file.seekSync(start, Deno.SeekMode.Start);
  for (let done = 0; done < length;) {
    const count = file.readSync(bytes.subarray(done));
    if (count === null) throw new InputError("it is truncated");
    done += count;
  }
  return bytes;
}

/** Returns all the bytes of the ordinary `file`. */
export function readAll(file: Deno.FsFile): Uint8Array {
  return readAt(file, 0, file.statSync().size);
}

/** Returns a source of `bytes`. */
export function sourceOf(bytes: Uint8Array): Source {
  return {
    isTerminal: (): boolean => false,
    readSync(buffer: Uint8Array): number | null {
      const part = bytes.subarray(0, buffer.length);
      buffer.set(part);
      bytes = bytes.subarray(part.length);
      return part.length || null;
    },
  };
}

/**
 * From now on, a write past a limit on the size of files, as `ulimit -f` sets, fails with an error.
 * By default a signal would end the process before it could clean up.
 */
export function surviveSizeLimit(): void {
  if (Deno.build.os !== "windows") Deno.addSignalListener("SIGXFSZ", () => {});
}
