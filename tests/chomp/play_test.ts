import assert from "node:assert/strict";
import { type Position, Solver, type Square } from "../../lib/chomp/mod.ts";
import { ChompApp } from "../../lib/chomp/play/app.ts";
import { Match, type Setup } from "../../lib/chomp/play/match.ts";
import { bite, countSquares } from "../../lib/chomp/position.ts";
import { Random } from "../../lib/common/random.ts";
import { runApp } from "../../lib/terminal/session.ts";
import { fuzzTest } from "../support/fuzz.ts";
import { click, FakeTerminal, hover, KEYS, placesOf } from "../support/terminal.ts";
import { tmuxTest } from "../support/tmux.ts";
import { randomPosition, referenceLoses, referenceMoves } from "./reference.ts";

const BOARD = [3, 3, 3, 3, 3];

/** Returns every square of `position`. */
const squaresOf = (position: Position): Square[] =>
  position.flatMap((height, column) =>
    Array.from({ length: height }, (_, row) => ({ row, column }))
  );

/** Opens a game without colour, in a window where each square is two characters. */
function open(given: Partial<Setup> = {}, terminal = new FakeTerminal(80, 10, false)) {
  const setup: Setup = { board: BOARD, opponent: "perfect", first: 0, ...given };
  const ended = runApp(terminal, (host) => new ChompApp(host, setup, new Solver(), new Random(1)));
  const press = (text: string) => terminal.send(click(placesOf(terminal.screen, text).at(-1)!));
  const quit = async () => {
    terminal.send("q");
    assert.equal(await ended, 0);
  };
  return { terminal, press, quit };
}

/** Returns the rows of the board on `screen`, each after its number. */
const boardOn = (screen: string) => screen.match(/\d│.*│/g);

Deno.test("in every line of play the machine keeps a win, and stalls in a loss", () => {
  const board = [4, 4, 4, 4, 3];
  const solver = new Solver();
  solver.tabulate(board);
  for (const first of [0, 1] as const) {
    const match = new Match({ board, opponent: "perfect", first }, solver, new Random(1));
    const winners = new Set<number>();
    const explore = () => {
      const before = match.position;
      if (!match.isOver && match.mover === 1) {
        match.take(match.machineBite());
        const after = match.position;
        if (referenceLoses(before)) assert.equal(countSquares(after), countSquares(before) - 1);
        else assert.ok(referenceLoses(after), `the machine let ${before} go`);
      }
      const { position } = match;
      if (match.isOver) winners.add(match.mover);
      for (const square of squaresOf(position)) {
        match.take(square);
        explore();
        match.undo();
        assert.deepEqual(match.position, position);
      }
    };
    explore();
    assert.deepEqual([...winners].sort(), first === 0 ? [0, 1] : [1]);
  }
});

Deno.test("in a loss the machine takes the square that keeps most on the board", () => {
  const match = new Match(
    { board: [3, 3, 3, 2, 2], opponent: "perfect", first: 1 },
    new Solver(),
    new Random(1),
  );
  const left = (square: Square) =>
    Math.min(
      ...referenceMoves(bite(match.position, square)).map((move) => countSquares(move.position)),
    );
  const corners = [{ row: 2, column: 2 }, { row: 1, column: 4 }].sort((a, b) => left(b) - left(a));
  assert.ok(left(corners[0]) > left(corners[1]));
  assert.deepEqual(match.machineBite(), corners[0]);
});

Deno.test("the easy machine often throws a win away, but takes the poison only if it must", () => {
  const [solver, random] = [new Solver(), new Random(2)];
  let wins = 0;
  for (let game = 0; game < 200; game++) {
    const match = new Match({ board: BOARD, opponent: "easy", first: 1 }, solver, random);
    while (!match.isOver) match.take(match.mover ? match.machineBite() : match.bestBite().square);
    assert.equal(countSquares(match.turns.at(-1)!.before), 1);
    wins += match.mover;
  }
  assert.ok(wins > 5 && wins < 100, `${wins}`);
});

fuzzTest("the losing bite is the loser's last from a won position", 200, (random) => {
  const board = randomPosition(random, 5, 6);
  const match = new Match({ board, opponent: "human", first: 0 }, new Solver(), random);
  while (!match.isOver) {
    assert.equal(match.losingTurn, undefined);
    match.take(random.pick(squaresOf(match.position).slice(-6)));
  }
  const loser = match.turns.at(-1)!.side;
  const turn = match.turns.findLast(({ side, before }) =>
    side === loser && !referenceLoses(before)
  );
  assert.equal(match.losingTurn, turn);
  if (turn) assert.ok(referenceLoses(bite(turn.before, turn.missed!)));
});

Deno.test("a bite is shown, then made, then answered after a pause", async () => {
  const { terminal, quit } = open();
  const [poison] = placesOf(terminal.screen, "P▓");
  const square = { x: poison.x + 8, y: poison.y - 1 };
  const pointed = terminal.send(hover(square));
  assert.deepEqual(boardOn(pointed), ["2│████████▒▒│", "1│████████+▒│", "0│P▓████████│"]);
  assert.match(pointed, /╰0─1─2─3─4─╯[^]*1,4 takes 2 squares/);
  const paused = terminal.send(click(square) + hover(poison));
  assert.deepEqual(boardOn(paused), ["2│████████░░│", "1│████████×░│", "0│P▓████████│"]);
  assert.match(paused, /33331[^]*You took 1,4\. The machine is next/);
  terminal.send(hover(square));
  const answered = await terminal.waitFor(/The machine took 2,0\. Your turn/);
  assert.deepEqual(boardOn(answered), ["2│×░░░░░░░· │", "1│████████· │", "0│P▓██████+▒│"]);
  assert.match(terminal.resize(80, 24), /22221[^]*1\. You +1,4[^]*2\. Machine +2,0/);
  terminal.resize(80, 10);
  assert.doesNotMatch(terminal.send(click(square)), /You took/);
  assert.equal(terminal.send("u"), pointed);
  await quit();
});

Deno.test("a key or a click skips the pause, and does not also bite", async () => {
  const { terminal, quit } = open({ first: 1 });
  assert.match(terminal.screen, /The machine starts/);
  assert.match(terminal.send(KEYS.enter), /33322[^]*The machine took 2,3\. Your turn/);
  assert.match(terminal.send(KEYS.enter), /You took 1,4/);
  assert.match(terminal.send(click(placesOf(terminal.screen, "P▓")[0])), /Your turn/);
  await quit();
});

Deno.test("following the hints wins when a win is there, and says when none is", async () => {
  const { terminal, quit } = open({ board: [4, 4, 4, 4, 4, 4, 4] });
  while (!terminal.send("t").includes("took the poison")) {
    assert.match(terminal.screen, /\d,\d wins\./);
    terminal.send(KEYS.enter);
  }
  assert.match(terminal.screen, /You win!\s+The machine never had a winning bite/);
  assert.match(terminal.send("st"), /No bite wins/);
  assert.doesNotMatch(terminal.send("j"), /No bite wins/);
  assert.match(terminal.send("hhhhhhjjj"), /0,0 is the poison/);
  assert.match(terminal.send(" "), /The machine wins\.\s+You never had/);
  assert.match(terminal.resize(30, 6), /12 columns, 9 rows/);
  await quit();
});

Deno.test("two players take turns, and the end names the bite that lost", async () => {
  const { terminal, quit } = open({ opponent: "human" });
  assert.match(terminal.send("t "), /Player 1 took 2,3\. Player 2 is next/);
  assert.match(terminal.send(" "), /33321[^]*Player 2 took 1,4\. Player 1 is next/);
  assert.match(terminal.send("u"), /33322/);
  const [poison] = placesOf(terminal.send("k  "), "P▓"); // 1,4 and then 0,4
  assert.match(terminal.send(click(poison)), /Player 1 wins\.\s+Move 4, × 0,0, lost the game/);
  const lost = terminal.send(`ut ${click(poison)}`);
  assert.match(lost, /Player 1 took the poison\. Player 2 wins/);
  assert.match(lost, /Move 3, × 0,4, lost the game\. ★ 2,0 would have won/);
  assert.deepEqual(boardOn(lost), ["2│★▒████· · │", "1│████████· │", "0│P▓██████×░│"]);
  assert.match(terminal.resize(80, 24), /before move 3[^]*33321[^]*3\. Player 1 +0,4 error/);
  await quit();
});

Deno.test("every action that is named can be clicked", () => {
  const { terminal, press } = open({}, new FakeTerminal());
  assert.match(press("help"), /Whoever takes the poison/);
  assert.doesNotMatch(press("close"), /Whoever/);
  assert.match(press("hint"), /2,3 wins/);
  assert.match(press("bite"), /You took 2,3/);
  assert.match(press("skips"), /The machine took/);
  assert.match(press("undo"), /33333/);
  assert.match(press("swap"), /The machine starts/);
  assert.match(press("opponent"), /Opponent {2}easy/);
  assert.match(press("Opponent"), /two players[^]*Player 2 starts/);
  assert.match(press("bite"), /Player 2 took/);
  press("help");
  assert.match(terminal.send(KEYS.enter), /Player 1 is next/);
  assert.match(press("new game"), /33333/);
  press("quit");
  assert.ok(!terminal.isOpen);
});

Deno.test("a board too wide for the panel still shows its position and moves", async () => {
  const { terminal, quit } = open({ board: new Array(30).fill(2) }, new FakeTerminal());
  assert.match(terminal.send("  "), /Moves {2}1,29 {2}1,28\s+╭2{28}11─/);
  assert.match(terminal.screen, /╰0─+5─+10─+15─+20─+25─+╯/);
  await quit();
});

tmuxTest("a game is played with keys and mouse, across a resize", async (tmux) => {
  await tmux.run("NO_COLOR=1 deno run chomp.ts --play");
  await tmux.waitFor(/5555555[^]*Your turn/);
  await tmux.send("t");
  await tmux.waitFor(/1,2 wins/);
  await tmux.send(KEYS.enter);
  await tmux.waitFor(/The machine took/);
  await tmux.resize(60, 12);
  const screen = await tmux.waitFor((text) => text.includes("│P▓█") && text.includes("quit"));
  await tmux.send(click(placesOf(screen, "P▓█")[0]));
  await tmux.waitFor(/You took the poison[^]*Move 3, × 0,0, lost/);
  await tmux.send("q");
  assert.equal(await tmux.assertRestored(), 0);
});
