/** Follows docs/install.md. */

import assert from "node:assert/strict";
import manual from "../docs/install.md" with { type: "text" };
import { ROOT, shell, systemTest } from "./support/run.ts";

const USER_PROGRAM = `
import { parsePosition, Solver } from "@chomp/engines/chomp";
import { Dictionary } from "@chomp/engines/dict";
import { Game, parseBoard } from "@chomp/engines/jawbreaker";
import { SparseArray } from "@chomp/engines/prism";

const dictionary = new Dictionary();
dictionary.add("He", "helium");
const array = new SparseArray(2);
array.set([3, 4], 5);
const points: number = new Game(parseBoard("11")).play({ row: 1, column: 1 });
const { verdict } = new Solver().solve(parsePosition("33322").position);
// @ts-expect-error: the types come with the package
const _wrong: number = verdict;
console.log([verdict, points, dictionary.get("He"), array.get([3, 4])].join(" "));
`;

systemTest("the installed commands work in another folder", async (scratch) => {
  const commands = manual.match(/^deno install .*/gm)!.join(" && ");
  assert.equal((await shell(`export DENO_INSTALL_ROOT='${scratch}'; ${commands}`)).code, 0);
  const { stdout, stderr } = await shell(
    `bin/chomp 33321
    echo 11 > board.txt; bin/jawbreaker --solve --board board.txt | tail -n 1
    bin/dict --file new.tsv --add He helium; bin/dict --file new.tsv He
    echo 1 2 3 | bin/prism --at 1,2`,
    scratch,
  );
  assert.equal(stdout, "WIN: 22221\n# score: 3\nhelium\n3\n", stderr);
});

systemTest("the package works in another project, with its types", async (scratch) => {
  Deno.writeTextFileSync(`${scratch}/main.ts`, USER_PROGRAM);
  Deno.writeTextFileSync(`${scratch}/package.json`, '{"dependencies": {"@chomp/engines": "*"}}');
  const { stdout, stderr } = await shell(
    `(cd '${ROOT}' && deno pack --quiet --allow-dirty --output '${scratch}/engines.tgz')
    mkdir -p node_modules/@chomp && tar xzf engines.tgz && mv package node_modules/@chomp/engines
    deno run --check main.ts`,
    scratch,
  );
  assert.equal(stdout, "LOSS 3 helium 5\n", stderr);
});
