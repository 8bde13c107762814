/** The conformance report, in plain ASCII whatever the program printed. */

import type { Case, Result } from "./cases.ts";

const MAX_DETAIL_LENGTH = 300;
const UNEARNED = "this would pass, but the program plays no game in the list correctly";

/** How a test went. An "unearned" one looks right, but from a program that cannot play. */
export type Verdict = "passed" | "failed" | "unearned";

/** Returns the paragraph on `test`: what it is, its `result`, and the `verdict`. */
export function describeTest(test: Case, result: Result, verdict: Verdict): string {
  const line = test.refusal === "any" ? "" : ` that names ${test.refusal}`;
  const expected = test.output ? `exit 0, ${flatten(test.output)}` : `exit 2, a message${line}`;
  const { ending, stdout, stderr } = result;
  const happened = [
    typeof ending === "number" ? `exit ${ending}` : flatten(ending),
    shorten(flatten(stdout)),
    ending !== 0 && stderr.trim() !== "" ? `message: ${describeMessage(stderr)}` : "",
  ];
  const details = {
    arguments: test.args.join(" "),
    board: flatten(test.board ?? ""),
    moves: flatten(test.moves),
    expected,
    happened: happened.filter(Boolean).join(", "),
    note: verdict === "unearned" ? UNEARNED : describeSpacing(test.output ?? "", stdout),
  };
  return [
    `${verdict === "passed" ? "PASS" : "FAIL"}  ${test.name}: ${test.purpose}`,
    ...Object.entries(details)
      .filter(([, text]) => text !== "")
      .map(([label, text]) => `      ${label.padEnd(10)} ${text}`),
  ].join("\n");
}

/** Returns the end of the report, given the `total` of tests and the names of the `failures`. */
export function summarize(total: number, failures: readonly string[]): string {
  const count = `${total - failures.length} of ${total} tests passed`;
  if (failures.length === 0) return `PASS: ${count}`;
  return [`FAIL: ${count}. These failed:`, ...failures].join("\n  ");
}

/** Quotes the first line of `actual` that is not as `expected`, if white space is at fault. */
function describeSpacing(expected: string, actual: string): string {
  const [wanted, found] = [expected, actual.replaceAll("\r\n", "\n")].map((text) =>
    text.match(/[^\n]*\n|[^\n]+/g) ?? []
  );
  const i = found.findIndex((line, i) => line !== wanted[i]);
  const bare = (line = ""): string => line.replace(/\s/g, "");
  if (i < 0 || (bare(found[i]) !== bare(wanted[i]) && bare(found[i]) !== "")) return "";
  const quoted = (line: string): string => shorten(toAscii(JSON.stringify(line)));
  const right = i < wanted.length ? quoted(wanted[i]) : "the end";
  return `white space differs: line ${i + 1} is ${quoted(found[i])}, not ${right}`;
}

/** Returns `stderr` on one line. Its last line, where a traceback has the cause, is kept whole. */
function describeMessage(stderr: string): string {
  const lines = stderr.trim().split(/\r?\n/);
  const last = flatten(lines.pop()!);
  return lines.length === 0 ? last : `${shorten(flatten(lines.join("\n")))} / ${last}`;
}

/** Returns `text` as one line of ASCII, with " / " for each line break. */
function flatten(text: string): string {
  return toAscii(text.replace(/\r?\n$/, "").replace(/\r?\n/g, " / "));
}

/** Spells out each character of `text` that is not printable ASCII. */
function toAscii(text: string): string {
  return text.replace(/[^ -~]/g, (odd) => `\\u${odd.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Cuts `line` short if it is long. */
function shorten(line: string): string {
  return line.length > MAX_DETAIL_LENGTH ? `${line.slice(0, MAX_DETAIL_LENGTH)}...` : line;
}
