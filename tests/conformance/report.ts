/** The conformance report, in plain ASCII whatever the program printed. */

import type { Case, Result } from "./cases.ts";

const LONGEST_DETAIL = 300;

/** Returns the paragraph on `test`: what it is, its `result`, and whether it `passed`. */
export function describeTest(test: Case, result: Result, passed: boolean): string {
  const line = test.refusal === "any" ? "" : ` that names ${test.refusal}`;
  const expected = test.output ? `exit 0, ${flatten(test.output)}` : `exit 2, a message${line}`;
  const { ending, stdout, stderr } = result;
  const happened = [
    typeof ending === "number" ? `exit ${ending}` : flatten(ending),
    flatten(stdout),
    ending !== 0 && stderr.trim() !== "" ? `message: ${flatten(stderr)}` : "",
  ];
  const details = {
    arguments: test.args.join(" "),
    board: flatten(test.board ?? ""),
    moves: flatten(test.moves),
    expected,
    happened: happened.filter(Boolean).join(", "),
  };
  return [
    `${passed ? "PASS" : "FAIL"}  ${test.name}: ${test.purpose}`,
    ...Object.entries(details)
      .filter(([, text]) => text !== "")
      .map(([label, text]) => `      ${label.padEnd(10)} ${text}`),
  ].join("\n");
}

/** Returns the report's last line, given how many tests there were in `total` and how many `failed`. */
export function summarize(total: number, failed: number): string {
  return `${failed === 0 ? "PASS" : "FAIL"}: ${total - failed} of ${total} tests passed`;
}

/** Returns `text` as one short line of ASCII, with " / " for each line break. */
function flatten(text: string): string {
  const line = text.replace(/\r?\n$/, "").replace(/\r?\n/g, " / ")
    .replace(/[^ -~]/g, (odd) => `\\u${odd.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return line.length > LONGEST_DETAIL ? `${line.slice(0, LONGEST_DETAIL)}...` : line;
}
