/** The standard streams, made to wait when another process has left them non-blocking. */

import { indexOfByte, LF } from "../common/bytes.ts";
import type { Io } from "./io.ts";

const USUAL_WINDOW = { columns: 80, rows: 24 } as const;
const RETRY_MS = 1;
/** The most bytes that a pipe takes whole or not at all. */
const PIPE_BUF = Deno.build.os === "linux" ? 4096 : 512;
/** The size of the line buffer behind `Deno.stdout`. */
const LINE_BUFFER_BYTES = 1024;

/** Returns the streams of this process. */
export function systemIo(): Io {
  const isWatched = Deno.stdout.isTerminal();
  return {
    stdin: {
      isTerminal: () => Deno.stdin.isTerminal(),
      readSync: (buffer) => whenReady(() => Deno.stdin.readSync(buffer)),
      read: readStdin,
    },
    stdout: {
      isTerminal: () => isWatched,
      writeSync: (bytes) => writeStdout(bytes, isWatched ? 1 : PIPE_BUF),
    },
    stderr: {
      isTerminal: () => Deno.stderr.isTerminal(),
      writeSync: (bytes) => whenReady(() => Deno.stderr.writeSync(bytes)),
    },
    color: !Deno.noColor && isWatched,
    windowSize() {
      const size = Deno.consoleSize();
      return size.columns > 0 && size.rows > 0 ? size : USUAL_WINDOW;
    },
  };
}

/**
 * Writes a leading part of `bytes` to stdout, which takes up to `atomic` bytes whole or not at all,
 * and returns its length. Deno buffers stdout by lines, and a write that would block does not say
 * how much it took. So each part is one of three kinds for which that is known: whole lines that
 * are atomic (none), a long run without an LF (none), or a short one (all, into the buffer).
 */
function writeStdout(bytes: Uint8Array, atomic: number): number {
  const lines = bytes.lastIndexOf(LF, atomic - 1) + 1;
  const lineEnd = lines || indexOfByte(bytes, LF);
  const part = lineEnd < 0 ? bytes : bytes.subarray(0, lineEnd);
  if (lines > 0 || part.length >= LINE_BUFFER_BYTES) {
    return whenReady(() => Deno.stdout.writeSync(part));
  }
  whenReady((tries) => Deno.stdout.writeSync(tries === 0 ? part : new Uint8Array()));
  return part.length;
}

/** Reads stdin into `buffer`, as `Input.read` does. */
async function readStdin(buffer: Uint8Array): Promise<number | null> {
  for (;;) {
    try {
      return await Deno.stdin.read(buffer);
    } catch (error) {
      if (!(error instanceof Deno.errors.WouldBlock)) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** Calls `transfer`, with the number of earlier tries, until its stream is ready for it. */
function whenReady<T>(transfer: (tries: number) => T): T {
  for (let tries = 0;; tries++) {
    try {
      return transfer(tries);
    } catch (error) {
      if (!(error instanceof Deno.errors.WouldBlock)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}
