/** Playing the game in-process, with its store in memory. */

import assert from "node:assert/strict";
import { type Cell, parseBoard, RULES, type RulesName } from "../../lib/jawbreaker/mod.ts";
import { play } from "../../lib/jawbreaker/play/app.ts";
import type { Search } from "../../lib/jawbreaker/play/hints.ts";
import type { Directory } from "../../lib/jawbreaker/store/directory.ts";
import { Match } from "../../lib/jawbreaker/match.ts";
import { Store } from "../../lib/jawbreaker/store/store.ts";
import { dealSetup } from "../../lib/jawbreaker/setup.ts";
import { click, FakeTerminal, KEYS, placesOf } from "../support/terminal.ts";
import { ReferenceGame } from "./reference.ts";

/** Returns a directory that keeps its files in `files`, and refuses a write without the lock. */
export function memoryDirectory(files: Record<string, string> = {}): Directory {
  let isLocked = false;
  const replace = (name: string, text: string): void => {
    assert.ok(isLocked, "a write without the lock");
    files[name] = text;
  };
  return {
    pathOf: (name) => `data/${name}`,
    read: (name) => files[name] ?? "",
    append: (name, text) => replace(name, (files[name] ?? "") + text),
    replace,
    withLock(action) {
      isLocked = true;
      try {
        return action();
      } finally {
        isLocked = false;
      }
    },
  };
}

/** Returns a match on the board in `text`, with `/` between its rows, as if from a file. */
export function loaded(text: string, rules: RulesName = "jawbreaker"): Match {
  return new Match({
    board: parseBoard(text.split("/")),
    rules: RULES[rules],
    seed: 0,
    origin: "file",
  });
}

/** Returns a match on the board 5311/1351, which is dealt by a seed. */
export function dealt(rules: RulesName = "jawbreaker"): Match {
  return new Match(dealSetup({ seed: 7, rows: 2, columns: 4 }, RULES[rules]));
}

/** Returns a search that at once plays out a game, letting `choose` pick among the legal moves. */
export function searchBy(choose: (moves: Cell[]) => Cell): Search {
  return ({ board, rules, seed }, opening, _seconds, { untilReveal }) => {
    const game = new ReferenceGame(board, rules.name, seed);
    opening.forEach((move) => game.play(move));
    const moves = [];
    for (const seen = game.columnsAdded; !game.isOver;) {
      if (untilReveal && game.columnsAdded > seen) break;
      moves.push(choose(game.cells.filter((cell) => game.isLegal(cell))));
      game.play(moves.at(-1)!);
    }
    return Promise.resolve(moves);
  };
}

/** A game on a terminal in memory. By default its solver always takes the first move it sees. */
export class Harness extends FakeTerminal {
  readonly notes: string[] = [];
  /** Resolves to the exit code. */
  readonly ended: Promise<number>;

  /** Starts `match`, with any of the `store`, `search` and `color` that are given. */
  constructor(
    match: Match,
    { store = new Store(memoryDirectory()), search = searchBy(([first]) => first), color = true } =
      {},
  ) {
    super(80, 24, color);
    this.ended = play(match, { terminal: this, store, search, note: (m) => this.notes.push(m) });
  }

  /** Clicks the last place on the screen where `text` is, and returns the screen after that. */
  clickOn(text: string): string {
    const place = placesOf(this.screen, text).at(-1);
    assert.ok(place, `no "${text}" in:\n${this.screen}`);
    return this.send(click(place));
  }

  /** Ends the game with Ctrl-C, unless it has ended. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.send(KEYS.ctrlC);
    await this.ended;
  }
}
