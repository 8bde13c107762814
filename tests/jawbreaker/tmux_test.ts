import assert from "node:assert/strict";
import { click, hover, KEYS, placesOf } from "../support/terminal.ts";
import { tmuxTest } from "../support/tmux.ts";

const TASK = "deno task -q jawbreaker";

tmuxTest("a game is played with keys and the mouse, resumed, and scored", async (tmux) => {
  await tmux.run(`${TASK} 2 4 --seed 7`);
  await tmux.waitFor(/Seed +7/);
  await tmux.send(`${KEYS.right}${KEYS.enter}`);
  await tmux.waitFor(/Score +3/);
  await tmux.send("q");
  await tmux.waitFor(/the game is saved/);
  assert.equal(await tmux.assertRestored(), 0);

  await tmux.run(`${TASK} --resume`);
  const [red] = placesOf(await tmux.waitFor(/Score +3[^]*q quit/), "●       ●");
  await tmux.send(hover(red));
  await tmux.waitFor(/3 items {2}\+8/);
  await tmux.send(`${click(red)}s`);
  await tmux.waitFor(/Your score +11[^]*The solver's +11[^]*A new best score/);
  await tmux.send("q");
  await tmux.assertRestored();

  await tmux.run(`${TASK} --resume || ${TASK} 2 4`);
  await tmux.waitFor(/Best +11/);
});

tmuxTest("clicks land on the right item after a resize, and past column 223", async (tmux) => {
  Deno.writeTextFileSync(`${tmux.scratch}/wide.txt`, `${"1".repeat(127)}233\n`);
  await tmux.run(`${TASK} --board ${tmux.scratch}/wide.txt`);
  await tmux.waitFor(/needs\s+133 columns, 7 rows/);
  await tmux.resize(270, 20);
  const [pair] = placesOf(await tmux.waitFor(/▲ ■ ■[^]*q quit/), "■ ■");
  assert.ok(pair.x > 223);
  await tmux.send(click(pair));
  await tmux.waitFor(/Score 3 /);
});

tmuxTest("with no permissions it plays, hints, and says that it is not saving", async (tmux) => {
  await tmux.run("deno run jawbreaker.ts 2 4 --seed 7");
  await tmux.waitFor(/Not saving: no permission/);
  await tmux.send("t");
  await tmux.waitFor(/╰─+╯[^]*Hint: .* leads to 11[^]*q quit/);
  await tmux.send(KEYS.ctrlC);
  await tmux.waitFor(/^jawbreaker: not saving/m);
  assert.equal(await tmux.assertRestored(), 130);
});

tmuxTest("a damaged store does not stop play, and is not overwritten", async (tmux) => {
  const folder = `${tmux.scratch}/jawbreaker`;
  Deno.mkdirSync(folder);
  Deno.writeTextFileSync(`${folder}/games.jsonl`, "rubbish");
  await tmux.run(`${TASK} --resume`);
  await tmux.waitFor(/The saved game is damaged/);
  await tmux.send(`${KEYS.ctrlZ} q`);
  await tmux.assertRestored();
  const aside = [...Deno.readDirSync(folder)].find(({ name }) => name.includes("unreadable"))!;
  assert.equal(Deno.readTextFileSync(`${folder}/${aside.name}`), "rubbish");
  await tmux.run(`${TASK} --resume`);
  await tmux.waitFor(/Moves +1/);
});

tmuxTest("the solver shows its progress, and Ctrl-C prints its best game", async (tmux) => {
  await tmux.run(`${TASK} --solve --seed 7 --time 3600`);
  await tmux.waitFor(/0%, best score [\d,]+/);
  await tmux.send(KEYS.ctrlC);
  await tmux.waitFor(/^\d+ \d+\n# score: \d+$/m);
});

tmuxTest("autoplay plays the solver's game to the end", async (tmux) => {
  await tmux.run(`${TASK} 2 4 --seed 7`);
  await tmux.waitFor(/Seed +7/);
  await tmux.send("a");
  await tmux.waitFor(/Your score +11[^]*The solver's +11/);
});
