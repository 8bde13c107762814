import assert from "node:assert/strict";
import { Match, type Player, PLAYERS } from "../../lib/chomp/play/match.ts";
import { Solver } from "../../lib/chomp/mod.ts";
import { bite } from "../../lib/chomp/position.ts";
import { ChompScreen } from "../../lib/chomp/play/screen.ts";
import { runApp } from "../../lib/terminal/session.ts";
import { click, FakeTerminal, hover, KEYS, placesOf } from "../support/terminal.ts";
import { tmuxTest } from "../support/tmux.ts";
import { referenceLoses } from "./reference.ts";

/** Returns the number of squares in `position`. */
const squares = (position: readonly number[]) => position.reduce((sum, height) => sum + height);

/** Opens a game on `board` in a window where each square is one character. */
function open(board: number[], first: Player = "you") {
  const terminal = new FakeTerminal(80, board[0] + 5, false);
  const ended = runApp(terminal, (host) => new ChompScreen(host, new Solver(), board, first));
  return { terminal, ended };
}

/** Returns the rows of the board on `screen`, without the margin at their left. */
function boardOn(screen: string): string[] {
  const rows = screen.split("\n").slice(2, -3);
  return rows.map((row) => row.slice(rows.at(-1)!.search(/\S/)));
}

Deno.test("in every line of play the machine keeps a win, and stalls in a loss", () => {
  const solver = new Solver();
  solver.tabulate([4, 4, 4, 4, 3]);
  for (const first of PLAYERS) {
    const match = new Match(solver, [4, 4, 4, 4, 3], first);
    const losers = new Set<string>();
    const explore = () => {
      const { position, loser } = match;
      const last = match.turns.at(-1);
      if (last?.player === "machine") {
        assert.deepEqual(position, bite(last.before, last.square));
        if (referenceLoses(last.before)) assert.equal(squares(position), squares(last.before) - 1);
        else assert.ok(referenceLoses(position), `the machine let ${last.before} go`);
      }
      if (loser) losers.add(loser);
      position.forEach((height, column) => {
        for (let row = 0; row < height; row++) {
          match.take({ row, column });
          explore();
          match.undo();
          assert.deepEqual(match.position, position);
        }
      });
    };
    explore();
    assert.deepEqual([...losers].sort(), first === "you" ? ["machine", "you"] : ["you"]);
  }
});

Deno.test("pointing shows the bite, a click takes it, and undo brings it back", async () => {
  const { terminal, ended } = open([3, 3, 3, 3, 3]);
  const [poison] = placesOf(terminal.screen, "P▓");
  const square = { x: poison.x + 8, y: poison.y - 1 };
  const pointed = boardOn(terminal.send(hover(square)));
  assert.deepEqual(pointed, ["████████▒▒", "████████+▒", "P▓████████"]);
  const after = terminal.send(click(square));
  assert.match(after, /The machine took/);
  assert.equal(boardOn(after).join("").match(/[█▓P]/g)!.length, 2 * 9); // 33331 to 22221
  assert.equal(terminal.send(click(square)), after);
  assert.deepEqual(boardOn(terminal.send("u")), pointed);
  terminal.send("q");
  assert.equal(await ended, 0);
});

Deno.test("following the hints wins when a win is there, and says when none is", async () => {
  const { terminal, ended } = open([4, 4, 4, 4, 4, 4, 4]);
  while (!terminal.screen.includes("took the poison")) {
    assert.match(terminal.send("t"), /This bite wins/);
    terminal.send(KEYS.enter);
  }
  assert.match(terminal.send("t"), /You win!/);
  assert.match(terminal.send("s"), /The machine took/);
  assert.match(terminal.send("t"), /No bite wins/);
  assert.match(terminal.send("hhhhhhjjj "), /You took the poison/);
  assert.match(terminal.resize(30, 6), /7 columns, 9 rows/);
  terminal.send("q");
  await ended;
});

tmuxTest("a game is played with keys and mouse, across a resize", async (tmux) => {
  await tmux.run("deno run chomp.ts --play 4x7");
  await tmux.waitFor(/You start/);
  await tmux.send("t");
  await tmux.waitFor(/This bite wins/);
  await tmux.send(KEYS.enter);
  await tmux.waitFor(/Your turn/);
  await tmux.resize(60, 12);
  const screen = await tmux.waitFor((text) => text.includes("P▓█") && text.includes("quit"));
  await tmux.send(click(placesOf(screen, "P▓█")[0]));
  await tmux.waitFor(/You took the poison/);
  await tmux.send("q");
  assert.equal(await tmux.assertRestored(), 0);
});
