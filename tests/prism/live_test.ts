import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { prism } from "../../lib/prism/command.ts";
import { PointStream, readPoints } from "../../lib/prism/mod.ts";
import spreadsheet from "../../data/prism/spreadsheet.csv" with { type: "text" };
import { ROOT, run, systemTest } from "../support/run.ts";

/** Returns an input that gives each of `parts`, and before each later one is silent for a while. */
function slowly(...parts: string[]) {
  let rest = Buffer.from(parts.shift()!);
  const readSync = (into: Uint8Array) => {
    const count = rest.copy(into);
    rest = rest.subarray(count);
    return count || null;
  };
  const read = async (into: Uint8Array) => {
    if (rest.length === 0 && parts.length > 0) {
      await new Promise((resolve) => setTimeout(resolve, 600));
      rest = Buffer.from(parts.shift()!);
    }
    return readSync(into);
  };
  return { isTerminal: () => false, readSync, read };
}

Deno.test("a stream cut anywhere gives what the whole text does, whenever it is asked", () => {
  const text = spreadsheet.replace(/\r?\n/g, "\r\n") + "oops\r\n1;1;1;1";
  const stream = new PointStream(), whole = readPoints(text);
  for (const character of text) {
    stream.write(character);
    stream.snapshot();
  }
  assert.equal(stream.snapshot().array.size, whole.array.size - 1);
  const { array, problems } = stream.end();
  assert.deepEqual([[...array], problems], [[...whole.array], whole.problems]);
});

for (const [name, filler] of [["short", ""], ["long", "0 0\n".repeat(800_000)]]) {
  Deno.test(`--watch shows a ${name} input while it is silent, and ends with the answer`, async () => {
    const stdin = slowly("0 1\n", `${filler}1 5\n2 x\n`, "3 9\n");
    const { stdout } = await run(prism, ["--watch", "--top", "1"], { stdin, terminal: ["stdout"] });
    const frames = stdout.replaceAll("\x1b", "").replace(/\[\?7.|\[K/g, "").split("[J");
    assert.ok(frames.some((frame) => /1 5\n[\d,]+ lines so far, 1 bad line;/.test(frame)));
    assert.deepEqual(frames.slice(-2), ["\r[2A", "3 9\n"]);
  });
}

for (const [signal, code] of [["SIGINT", 130], ["SIGTERM", 143]] as const) {
  systemTest(`${signal} on a silent input answers for the complete lines`, async () => {
    const child = new Deno.Command(Deno.execPath(), {
      args: ["run", `${ROOT}prism.ts`, "--repeat", "sum", "--export", "tns"],
      stdin: "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    // The comments are more than a pipe holds, so once they are written the rest has been read.
    const text = `1000000\n${"7 1\n".repeat(900_000)}${"#\n".repeat(500_000)}8 1`;
    const writer = child.stdin.getWriter();
    await writer.write(new TextEncoder().encode(text));
    child.kill(signal);
    const outcome = await child.output();
    await writer.abort();
    assert.deepEqual([outcome.code, String(Buffer.from(outcome.stdout))], [code, "7 900000\n"]);
    assert.match(String(Buffer.from(outcome.stderr)), /^prism: interrupted: .* partial.*\n$/);
  });
}
