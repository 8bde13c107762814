/** Running a program from a test, in this process or as a real one. */

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { fileURLToPath } from "node:url";
import type { Options } from "../../lib/cli/arguments.ts";
import { type Input, isGranted, type Sink, type Source } from "../../lib/cli/io.ts";
import { execute, type Program } from "../../lib/cli/program.ts";

/** The project's top folder, with a trailing separator. */
export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** How a run ended. `bytes` is stdout before decoding. */
export interface Outcome {
  code: number;
  stdout: string;
  stderr: string;
  bytes: Uint8Array;
}

/** The surroundings of an in-process run. */
export interface Setting {
  stdin?: string | Uint8Array | Source | Input;
  /** The streams that are terminals. */
  terminal?: readonly ("stdin" | "stdout" | "stderr")[];
  noColor?: boolean;
  window?: { columns: number; rows: number };
}

/** Returns a source that gives out `data`, at most `chunk` bytes a read. */
export function sourceOf(data: string | Uint8Array, chunk = Infinity, terminal = false): Source {
  let rest: Uint8Array = Buffer.from(data);
  return {
    isTerminal: () => terminal,
    readSync(buffer) {
      const part = rest.subarray(0, Math.min(chunk, buffer.length));
      buffer.set(part);
      rest = rest.subarray(part.length);
      return part.length || null;
    },
  };
}

/** Returns `source` with a `read` method, which is `readSync` unless it has its own. */
export function inputOf(source: Source): Input {
  return { read: (buffer) => Promise.resolve(source.readSync(buffer)), ...source };
}

/** Returns a sink that keeps what it is given, and claims to be a `terminal` or not. */
export function recorder(terminal = false): Sink & { bytes(): Buffer } {
  const parts: Uint8Array[] = [];
  return {
    isTerminal: () => terminal,
    writeSync: (bytes) => (parts.push(bytes.slice()), bytes.length),
    bytes: () => Buffer.concat(parts),
  };
}

/** Runs `program` with `args` in this process, which needs no permission. */
export async function run<O extends Options>(
  program: Program<O>,
  args: readonly string[],
  { stdin = "", terminal = [], noColor = false, window = { columns: 80, rows: 24 } }: Setting = {},
): Promise<Outcome> {
  const stdout = recorder(terminal.includes("stdout"));
  const stderr = recorder(terminal.includes("stderr"));
  const isData = typeof stdin === "string" || stdin instanceof Uint8Array;
  const source = isData ? sourceOf(stdin, Infinity, terminal.includes("stdin")) : stdin;
  const code = await execute(program, args, {
    stdin: inputOf(source),
    stdout,
    stderr,
    color: stdout.isTerminal() && !noColor,
    windowSize: () => window,
  });
  return outcome(code, stdout.bytes(), stderr.bytes());
}

/** Runs the bash `script` in `cwd` with this Deno first on the path. For `systemTest` bodies. */
export async function shell(script: string, cwd = ROOT): Promise<Outcome> {
  const prelude = 'unset INIT_CWD; PATH="$(dirname "$0"):$PATH"; ';
  const { code, stdout, stderr } = await new Deno.Command("bash", {
    args: ["-c", prelude + script, Deno.execPath()],
    cwd,
    stdin: "null",
  }).output();
  return outcome(code, Buffer.from(stdout), Buffer.from(stderr));
}

/**
 * Declares a test that starts processes or writes files, which is reported as ignored when the
 * permissions are missing. Its `body` gets a scratch folder that is removed afterwards.
 */
export function systemTest(name: string, body: (scratch: string) => void | Promise<void>): void {
  const allowed = (["run", "read", "write", "env"] as const).every((name) => isGranted({ name }));
  Deno.test(name, { ignore: !allowed }, async () => {
    const scratch = Deno.makeTempDirSync();
    try {
      await body(scratch);
    } finally {
      Deno.removeSync(scratch, { recursive: true });
    }
  });
}

/** Asserts that a run exited 2 with nothing on stdout and one line matching `cause` on stderr. */
export function assertRefused({ code, stdout, stderr }: Outcome, cause: RegExp): void {
  assert.match(stderr, cause);
  assert.match(stderr, /^[^\n]+\n$/);
  assert.deepEqual({ code, stdout }, { code: 2, stdout: "" });
}

/** Bundles an exit `code` with the bytes of both streams. */
function outcome(code: number, stdout: Buffer, stderr: Buffer): Outcome {
  return { code, stdout: stdout.toString(), stderr: stderr.toString(), bytes: stdout };
}
