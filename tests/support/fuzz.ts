/** Seeded fuzzing: a quick fixed run in the tests, or `deno task test -- --fuzz=SECONDS`. */

import { Buffer } from "node:buffer";
import { freshSeed, Random } from "../../lib/common/random.ts";

const seconds = Number(Deno.args.find((arg) => arg.startsWith("--fuzz="))?.split("=")[1] ?? 0);
const TROUBLE = [...'09 \t\r\n,;.-+e#%"|x\0\x1b\ufeff\u00a0é', "\r\n", "99999999999999999999"];

/** Declares a test that calls `check` with `rounds` fixed seeds, or fresh ones under `--fuzz`. */
export function fuzzTest(
  name: string,
  rounds: number,
  check: (random: Random) => void | Promise<void>,
): void {
  Deno.test(`fuzz: ${name}`, async () => {
    const deadline = performance.now() + seconds * 1000;
    for (let round = 0; round < rounds || performance.now() < deadline; round++) {
      const seed = round < rounds ? round : freshSeed();
      try {
        await check(new Random(seed));
      } catch (cause) {
        throw new Error(`failed with seed ${seed}`, { cause });
      }
    }
  });
}

/** Returns the bytes of `sample` after a few random insertions, deletions and overwrites. */
export function mutate(random: Random, sample: string | Uint8Array): Buffer {
  let bytes = Buffer.from(sample);
  for (let edits = 1 + random.below(4); edits > 0; edits--) {
    const at = random.below(bytes.length + 1);
    const from = random.below(bytes.length + 1);
    const added = random.pick([
      Buffer.from(random.pick(TROUBLE)),
      Buffer.from(random.pick(TROUBLE)),
      Buffer.of(random.below(256)),
      bytes.subarray(from, from + random.below(8)),
    ]);
    bytes = Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + random.below(3))]);
  }
  return bytes;
}
