import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { click, hover, KEYS, placesOf, waitFor } from "../support/terminal.ts";
import { Tmux, tmuxTest } from "../support/tmux.ts";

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
  const [red] = placesOf(await tmux.waitFor(/Score +3[^]*q quit/), "●");
  await tmux.send(hover(red));
  await tmux.waitFor(/3 items {2}\+8/);
  await tmux.send(`${click(red)}s`);
  await tmux.waitFor(/Score +11[^]*A new best score[^]*Solver +11/);
  await tmux.send("q");
  await tmux.assertRestored();

  await tmux.run(`${TASK} --resume || ${TASK} 2 4`);
  await tmux.waitFor(/Best +11/);
});

tmuxTest("clicks land on the right item after a resize, and past column 223", async (tmux) => {
  Deno.writeTextFileSync(`${tmux.scratch}/wide.txt`, `${"1".repeat(127)}233\n`);
  await tmux.run(`NO_COLOR=1 ${TASK} --board ${tmux.scratch}/wide.txt`);
  await tmux.waitFor(/needs\s+134 columns, 3 rows/);
  await tmux.resize(270, 20);
  const [pair] = placesOf(await tmux.waitFor(/▲▕■ ■[^]*q quit/), "■ ■");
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
  await tmux.waitFor(/A saved game is damaged/);
  await tmux.send(`${KEYS.ctrlZ} q`);
  await tmux.assertRestored();
  assert.match(Deno.readTextFileSync(`${folder}/games.jsonl`), /^rubbish\n/);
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
  await tmux.waitFor(/Score +11[^]*Solver +11/);
});

tmuxTest("a script is replayed, and a bad one is refused with its line", async (tmux) => {
  const replay = `${TASK} --replay data/jawbreaker/small_moves.txt`;
  await tmux.run(`${replay} --board data/jawbreaker/small_board.txt`);
  await tmux.waitFor(/Move 0 of 3/);
  await tmux.send("w");
  await tmux.waitFor(/Score +54/);
  await tmux.send("q");
  await tmux.assertRestored();
  await tmux.run(`${replay} 1x1 --seed 1`);
  await tmux.waitFor(/small_moves.txt: line 3: row 3, column 3 is off/);
});

tmuxTest("closing a terminal with four games saves them all, new or resumed", async (tmux) => {
  const games = () => Deno.readTextFileSync(`${tmux.scratch}/jawbreaker/games.jsonl`);
  const count = (text: string) => text.trim().split("\n").length;
  for (const [args, expected] of [["--seed 7", 4], ["--resume", 7]] as const) {
    const tabs = new Tmux(tmux.scratch, "tabs");
    await tabs.start();
    try {
      for (let tab = 1; tab <= 4; tab++) {
        if (tab > 1) await tabs.openWindow();
        await tabs.run(`${TASK} ${args}`);
        await tabs.waitFor(/q quit/);
        await tabs.send(`${"l".repeat(2 * tab)}\r`);
        await tabs.waitFor(args === "--resume" ? /Moves +2/ : /Moves +1/);
      }
    } finally {
      await tabs.command("kill-server");
    }
    await waitFor(
      () => existsSync(`${tmux.scratch}/jawbreaker/games.jsonl`) ? games() : "",
      (text) => count(text) === expected,
    );
  }
});

tmuxTest("the solver gives hints and finishes the game where new columns come in", async (tmux) => {
  await tmux.run(`${TASK} 3x3 --seed 7 --rules megashift`);
  await tmux.waitFor(/next[^]*q quit/);
  await tmux.send("t");
  await tmux.waitFor(/Hint: row \d, column \d$/m);
  await tmux.send("a");
  await tmux.waitFor(/Unranked: helped[^]*Solver +\d/);
});
