/** Playing the game in-process, with its store in memory. */

import { type Cell, parseBoard, RULES, type RulesName } from "../../lib/jawbreaker/mod.ts";
import { play } from "../../lib/jawbreaker/play/app.ts";
import type { Search } from "../../lib/jawbreaker/play/coach.ts";
import type { Folder } from "../../lib/jawbreaker/play/folder.ts";
import { Match } from "../../lib/jawbreaker/play/match.ts";
import { Store } from "../../lib/jawbreaker/play/store.ts";
import { dealSetup } from "../../lib/jawbreaker/setup.ts";
import { FakeTerminal, KEYS } from "../support/terminal.ts";
import { ReferenceGame } from "./reference.ts";

/** Returns a folder that keeps its files in `files`. */
export function memoryFolder(files: Record<string, string> = {}): Folder {
  return {
    pathOf: (name) => `data/${name}`,
    read: (name) => files[name],
    append: (name, text) => files[name] = (files[name] ?? "") + text,
    replace: (name, text) => files[name] = text,
    rename(name, newName) {
      files[newName] = files[name];
      delete files[name];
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
  return (board, rules) => {
    const game = new ReferenceGame(board, rules.name);
    const moves = [];
    while (!game.isOver) {
      moves.push(choose(game.cells.filter((cell) => game.isLegal(cell))));
      game.play(moves.at(-1)!);
    }
    return Promise.resolve(moves);
  };
}

/** A game on a terminal in memory. By default its solver always takes the first move it sees. */
export class Sitting extends FakeTerminal {
  readonly notes: string[] = [];
  /** Resolves to the exit code. */
  readonly ended: Promise<number>;

  /** Starts `match`, with any of the `store`, `search` and `color` that are given. */
  constructor(
    match: Match,
    { store = new Store(memoryFolder()), search = searchBy(([first]) => first), color = true } = {},
  ) {
    super(80, 24, color);
    this.ended = play(match, { terminal: this, store, search, note: (m) => this.notes.push(m) });
  }

  /** Ends the game with Ctrl-C, unless it has ended. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.send(KEYS.ctrlC);
    await this.ended;
  }
}
