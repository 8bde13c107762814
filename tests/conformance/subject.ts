/** Running the program under test, which may hang, crash or never stop printing. */

import { Buffer } from "node:buffer";
import { describeFailure } from "../../lib/cli/failure.ts";
import { InputError } from "../../lib/common/input_error.ts";
import type { Result } from "./cases.ts";

const MAX_OUTPUT_BYTES = 1 << 16;

/**
 * Runs the `command`, a program and its arguments, with `input` on stdin. It is stopped, with all
 * that it has started, after `seconds` or when `signal` aborts. Throws if it cannot be started.
 */
export async function runSubject(
  command: readonly string[],
  input: string,
  seconds: number,
  signal: AbortSignal,
): Promise<Result> {
  const child = start(command);
  const readers = [child.stdout.getReader(), child.stderr.getReader()];
  let stoppedFor: string | undefined;
  const stop = (reason: string): void => {
    stoppedFor ??= reason;
    killGroup(child.pid);
    readers.forEach((reader) => reader.cancel());
  };
  const interrupt = (): void => stop("interrupted");
  signal.addEventListener("abort", interrupt);
  const timer = setTimeout(() => stop(`still running after ${seconds} s`), seconds * 1000);
  const [status, stdout, stderr] = await Promise.all([
    child.status.finally(() => killGroup(child.pid)),
    ...readers.map((reader) => readText(reader, () => stop("stopped for printing too much"))),
    new Blob([input]).stream().pipeTo(child.stdin).catch(() => ""), // It need not read its input.
  ]);
  clearTimeout(timer);
  signal.removeEventListener("abort", interrupt);
  const ending = stoppedFor ?? (status.signal ? `killed by ${status.signal}` : status.code);
  return { ending, stdout: stdout!, stderr: stderr! };
}

/** Starts the `program` with `args`, as the leader of a new process group. */
function start([program, ...args]: readonly string[]): Deno.ChildProcess {
  const streams = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
  try {
    return new Deno.Command(program, { args, ...streams, detached: true, env: { NO_COLOR: "1" } })
      .spawn();
  } catch (error) {
    throw new InputError(`cannot run ${program}: ${describeFailure(error)}`);
  }
}

/** Ends every process that is left in the group of `leader`. */
function killGroup(leader: number): void {
  try {
    Deno.kill(-leader, "SIGKILL");
  } catch {
    // None is left.
  }
}

/** Returns all the text from `reader`, calling `overflow` if there is too much of it. */
async function readText(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  overflow: () => void,
): Promise<string> {
  let bytes = Buffer.alloc(0);
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    bytes = Buffer.concat([bytes, next.value]);
    if (bytes.length > MAX_OUTPUT_BYTES) overflow();
  }
  return bytes.toString();
}
