/** Runs each `$ command` in the `console` blocks of the README and docs, and compares its output. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT, shell, systemTest } from "./support/run.ts";

/** Returns the path and text of every page of the manual. */
function pages(): [path: string, text: string][] {
  const docs = [...Deno.readDirSync(`${ROOT}docs`)].filter(({ name }) => name.endsWith(".md"));
  return ["README.md", ...docs.map(({ name }) => `docs/${name}`)]
    .map((path) => [path, Deno.readTextFileSync(ROOT + path)]);
}

systemTest("every example in the manual prints what it shows", async (scratch) => {
  let examples = 0;
  for (const [path, text] of pages()) {
    for (const [, block] of text.matchAll(/^```console\n([^]*?)^```$/gm)) {
      for (const example of block.split(/^\$ /m).slice(1)) {
        const [, command, shown] = /^((?:.*\\\n)*.*)\n([^]*)$/.exec(example)!;
        const { stdout } = await shell(
          `export TMPDIR='${scratch}' NO_COLOR=1; exec 2>&1; ${command}`,
        );
        assert.equal(stdout, shown, `${path}: ${command}`);
        examples++;
      }
    }
  }
  assert.ok(examples > 0);
});

systemTest("every link in the manual leads to a file and a heading", () => {
  for (const [path, text] of pages()) {
    for (const [, file, anchor] of text.matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)) {
      const target = join(ROOT, file === "" ? path : join(dirname(path), file));
      assert.ok(existsSync(target), `${path} links to ${file}`);
      if (!anchor) continue;
      const anchors = [...Deno.readTextFileSync(target).matchAll(/^#+ (.*)/gm)]
        .map(([, heading]) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
      assert.ok(anchors.includes(anchor), `${path} links to ${file}#${anchor}`);
    }
  }
});
