import assert from "node:assert/strict";
import { click, KEYS } from "../support/terminal.ts";
import { type Tmux, tmuxTest } from "../support/tmux.ts";

const DEMO = "tests/terminal/demo.ts";

/** Runs the demo with the shell `command`, and returns its process id once it is showing. */
async function start(tmux: Tmux, command = `deno run ${DEMO}`): Promise<number> {
  await tmux.run(command);
  return Number(/pid (\d+)/.exec(await tmux.waitFor(/pid \d+ in/))![1]);
}

tmuxTest("keys, the mouse and resizing reach an app that has no permissions", async (tmux) => {
  await start(tmux);
  await tmux.resize(300, 30);
  await tmux.waitFor(/in 300x30/);
  await tmux.send(`a${KEYS.up}${click({ x: 280, y: 5 })}${KEYS.escape}`);
  await tmux.waitFor(/seen: a up click@280,5 escape$/m);
});

tmuxTest("the terminal is put back after quitting, Ctrl-C and signals", async (tmux) => {
  for (const [key, code] of [["q", 0], [KEYS.ctrlC, 130]] as const) {
    await start(tmux);
    await tmux.send(key);
    assert.equal(await tmux.assertRestored(), code);
  }
  for (const [signal, code] of [["SIGTERM", 143], ["SIGHUP", 129]] as const) {
    Deno.kill(await start(tmux), signal);
    assert.equal(await tmux.assertRestored(), code);
  }
});

tmuxTest("the terminal is put back after a crash, which is reported", async (tmux) => {
  for (const key of "123") {
    await start(tmux);
    await tmux.send(key);
    await tmux.waitFor(/^demo: .*thrown in/m);
    assert.equal(await tmux.assertRestored(), 2);
  }
});

tmuxTest("Ctrl-Z gives the shell its prompt, and fg brings the app back", async (tmux) => {
  await start(tmux, `deno run --allow-run ${DEMO}`);
  await tmux.send(`a${KEYS.ctrlZ}`);
  await tmux.waitFor(/Stopped/);
  await tmux.assertRestored();
  await start(tmux, "fg");
  await tmux.send("b");
  await tmux.waitFor(/seen: a b$/m);
});

tmuxTest("Ctrl-Z is ignored where the shell might not get its prompt", async (tmux) => {
  for (const command of [`deno run ${DEMO}`, `deno task --eval 'deno run --allow-run ${DEMO}'`]) {
    await start(tmux, command);
    await tmux.send(`${KEYS.ctrlZ}a`);
    await tmux.waitFor(/seen: a$/m);
    await tmux.send("q");
    assert.equal(await tmux.assertRestored(), 0);
  }
});

tmuxTest("a click on a button presses its key, and one beside it does not", async (tmux) => {
  await start(tmux);
  await tmux.send([0, 8, 9, 16, 17].map((x) => click({ x, y: 2 })).join(""));
  await tmux.waitFor(/seen: escape escape click@9,2 x click@17,2$/m);
});

tmuxTest("pasted text and keys with Alt do nothing", async (tmux) => {
  await start(tmux);
  await tmux.command("set-buffer", "a quick\npaste");
  await tmux.command("paste-buffer", "-p");
  await tmux.send("\x1bqb");
  await tmux.waitFor(/seen: other b$/m);
});

tmuxTest("after a stop from outside, fg brings back the screen and raw input", async (tmux) => {
  Deno.kill(await start(tmux), "SIGTSTP");
  await tmux.waitFor(/Stopped/);
  await start(tmux, "fg");
  await tmux.send("b");
  await tmux.waitFor(/seen: b$/m);
  await tmux.send("q");
  assert.equal(await tmux.assertRestored(), 0);
});
