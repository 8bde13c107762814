/** What the benchmarks share: timing whole processes side by side, and printing tables. */

import { formatBytes } from "../../lib/common/format.ts";
import { ROOT } from "../support/run.ts";

/** What the user asked of `deno task bench`. */
export interface Settings {
  /** The absolute paths of peers and their data, by the name given to `--peer NAME=PATH`. */
  readonly peers: Readonly<Record<string, string>>;
  /** How many times each command is run. */
  readonly runs: number;
  /** A folder for generated inputs, which suites may reuse between runs. */
  readonly scratch: string;
}

/** One table of `docs/performance.md`. */
export interface Suite {
  /** What it is asked for by: the program's name, a hyphen and a topic. */
  readonly name: string;
  /** The names of the peers that it compares against, when they are given. */
  readonly peers?: readonly string[];
  /** Measures, and returns the table's rows with the headings first. */
  run(settings: Settings): string[][] | Promise<string[][]>;
}

/** The median time of a command, and the most memory it held. */
export interface Measurement {
  readonly seconds: number;
  readonly bytes: number;
}

/** Returns the shell words that run the entry point `program` with Deno's `flags`. */
export function entryPoint(program: string, flags = ""): string {
  return `"${Deno.execPath()}" run ${flags} "${ROOT}${program}.ts"`;
}

/** Returns the middle one of `values`, which must not be empty. */
export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * Runs the shell `commands` in turn, `runs` times over, in the scratch folder, discarding their
 * output. Exit codes 0 and 1 are accepted. Peak memory comes from GNU `time`.
 */
export function sideBySide(commands: readonly string[], settings: Settings): Measurement[] {
  const rounds = Array.from(
    { length: settings.runs },
    () => commands.map((command) => measure(command, settings.scratch)),
  );
  return commands.map((_, i) => ({
    seconds: median(rounds.map((round) => round[i].seconds)),
    bytes: Math.max(...rounds.map((round) => round[i].bytes)),
  }));
}

/** Returns the median seconds that `action` takes in this process, over `runs` calls. */
export function timeCalls(runs: number, action: () => unknown): number {
  return median(Array.from({ length: runs }, () => {
    const start = performance.now();
    action();
    return (performance.now() - start) / 1000;
  }));
}

/** Writes `seconds` to three figures, in seconds or milliseconds. */
export function formatSeconds(seconds: number): string {
  if (seconds >= 100) return `${Math.round(seconds)} s`;
  return seconds >= 0.9995 ? `${seconds.toPrecision(3)} s` : `${(seconds * 1e3).toPrecision(3)} ms`;
}

/** Returns the two table cells of a `measurement`: time and memory. */
export function cells(measurement: Measurement): string[] {
  return [formatSeconds(measurement.seconds), formatBytes(measurement.bytes)];
}

/** Lays out `rows`, headings first, as a Markdown table. */
export function formatTable([headings, ...rows]: readonly string[][]): string {
  const widths = headings.map((_, i) =>
    Math.max(3, ...[headings, ...rows].map((r) => r[i].length))
  );
  return [headings, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`)
    .join("\n");
}

/** Runs the shell `command` once in `cwd` and measures it. */
function measure(command: string, cwd: string): Measurement {
  const start = performance.now();
  const { code, stderr } = new Deno.Command("time", {
    args: ["-f", "%M", "sh", "-c", command],
    cwd,
    stdin: "null",
    stdout: "null",
  }).outputSync();
  const seconds = (performance.now() - start) / 1000;
  const report = new TextDecoder().decode(stderr).trim().split("\n");
  if (code > 1 || report.some((line) => line.includes("error"))) {
    throw new Error(`${command} failed: ${report[0]}`);
  }
  return { seconds, bytes: Number(report.at(-1)) * 1024 };
}
