/** Running real programs in a real terminal: a shell in a tmux server of the test's own. */

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { dirname } from "node:path";
import { ROOT, systemTest } from "./run.ts";
import { KEYS, waitFor } from "./terminal.ts";

const PROMPT = "ready>";
/** tmux's words for: on the alternate screen, cursor showing, mouse reports on, lines wrapping. */
const MODES = "#{alternate_on} #{cursor_flag} #{mouse_any_flag} #{wrap_flag}";

/** An 80 by 24 terminal with bash in the project's top folder, and its data folder in `scratch`. */
export class Tmux {
  /** Names the server, whose socket has that `name` in the folder `scratch`. */
  constructor(readonly scratch: string, readonly name = "tmux") {}

  /** Starts the server and waits for the shell's prompt. */
  start(): Promise<void> {
    return this.#openShell("new-session", "-d", "-x", "80", "-y", "24");
  }

  /** Opens another window, like a new tab, which takes the input from then on. */
  openWindow(): Promise<void> {
    return this.#openShell("new-window");
  }

  /** Runs bash with the tmux command made of `args`, and waits for its prompt. */
  async #openShell(...args: string[]): Promise<void> {
    const settings = [
      `PS1=${PROMPT} `,
      `PATH=${dirname(Deno.execPath())}:${Deno.env.get("PATH")}`,
      `XDG_DATA_HOME=${this.scratch}`,
      "HISTFILE=",
      "DENO_NO_UPDATE_CHECK=1",
    ];
    const shell = ["env", "-u", "NO_COLOR", "-u", "INIT_CWD", ...settings, "bash", "--norc"];
    await this.command(...args, "-c", ROOT, ...shell);
    await this.waitForPrompt();
  }

  /** Runs the tmux command made of `args`, and returns what it prints. */
  async command(...args: string[]): Promise<string> {
    const { success, stdout, stderr } = await new Deno.Command("tmux", {
      args: ["-u", "-f", "/dev/null", "-S", `${this.scratch}/${this.name}.socket`, ...args],
      stdin: "null",
    }).output();
    assert.ok(success, Buffer.from(stderr).toString());
    return Buffer.from(stdout).toString();
  }

  /** Sends the bytes of `text` as if they were typed. */
  async send(text: string): Promise<void> {
    await this.command("send-keys", "-H", ...Buffer.from(text).toString("hex").match(/../g)!);
  }

  /** Clears the screen and types the shell command `line`. */
  async run(line: string): Promise<void> {
    await this.send(`clear; ${line}\r`);
  }

  /** Changes the window to `columns` by `rows`. */
  async resize(columns: number, rows: number): Promise<void> {
    await this.command("resize-window", "-x", `${columns}`, "-y", `${rows}`);
  }

  /** Resolves to the text on the screen once it is as `wanted`. */
  waitFor(wanted: RegExp | ((screen: string) => boolean)): Promise<string> {
    return waitFor(() => this.command("capture-pane", "-p"), wanted);
  }

  /** Resolves to the text on the screen once it ends in the shell's prompt. */
  waitForPrompt(): Promise<string> {
    return this.waitFor((screen) => screen.trimEnd().endsWith(PROMPT));
  }

  /** Waits for the prompt, asserts that the terminal is as it was, and returns the exit code. */
  async assertRestored(): Promise<number> {
    await this.waitForPrompt();
    assert.equal(await this.command("display-message", "-p", MODES), "0 1 0 1\n");
    await this.send(`echo "exit $? with $(stty -a | grep -owE -- '-?(icanon|echo)' | xargs)."\r`);
    const report = /exit (\d+) with (.*)\.\n.*\s*$/;
    const [, code, modes] = report.exec(await this.waitFor(report))!;
    assert.equal(modes, "icanon echo");
    return Number(code);
  }
}

/** Declares a `systemTest` whose `body` gets a fresh terminal, which is closed afterwards. */
export function tmuxTest(name: string, body: (tmux: Tmux) => Promise<void>): void {
  systemTest(`tmux: ${name}`, async (scratch) => {
    const tmux = new Tmux(scratch);
    await tmux.start();
    try {
      await body(tmux);
      await tmux.send(KEYS.ctrlC); // A game left running would save while the folder is removed.
      await tmux.waitForPrompt();
    } finally {
      await tmux.command("kill-server");
    }
  });
}
