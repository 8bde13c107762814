/** The game in a terminal: what each key does, and what is saved afterwards. */

import type { Canvas } from "../../terminal/canvas.ts";
import { type Grid, point } from "../../terminal/grid.ts";
import type { Input } from "../../terminal/input.ts";
import { type App, type Host, runApp } from "../../terminal/session.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import type { Line } from "../../terminal/widgets.ts";
import { Match } from "../match.ts";
import type { Setup } from "../setup.ts";
import { categoryOf } from "../store/scores.ts";
import type { SavedGame, Store } from "../store/store.ts";
import { abandonDialog, helpDialog, replaceDialog, scoresDialog } from "../view/dialogs.ts";
import { drawScreen } from "../view/screen.ts";
import { notice } from "../view/status.ts";
import { GameController } from "./controller.ts";
import { Hints, type Search } from "./hints.ts";
import { Menu } from "./menu.ts";

/** A box that takes all the keys and clicks until it is closed, which Escape always does. */
interface Dialog {
  readonly lines: readonly Line[];
  /** Acts on `key`. The dialog has been closed by then, so it has to open itself to stay. */
  answer(key: string): void;
}

/** What the game works with. Tests supply their own. */
export interface Services {
  readonly terminal: Terminal;
  readonly store: Store;
  readonly search: Search;
  /** Tells the player `message`, once the terminal has been put back. */
  note(message: string): void;
}

const SAVED_NOTES = {
  first: "the game is saved; --resume continues it",
  behind: "the game is saved behind an earlier one, which --resume continues first",
} as const;

/**
 * Lets the player play `match`, and any new ones, with the given `services`. Resolves to the exit
 * code. However that ends, even in a crash, an unfinished game is saved if it can be.
 */
export async function play(match: Match, services: Services): Promise<number> {
  const { terminal, store, note } = services;
  let app: GameApp | undefined;
  store.checkWritable();
  try {
    return await runApp(terminal, (host) => app = new GameApp(match, host, services));
  } finally {
    const place = app?.leave();
    for (const problem of store.problems) note(problem);
    if (place) note(SAVED_NOTES[place]);
  }
}

/** Routes the player's input to a dialog or to the controller. */
class GameApp implements App {
  readonly #host: Host;
  readonly #store: Store;
  readonly #search: Search;
  #controller: GameController;
  #grid?: Grid;
  #dialog?: Dialog;
  /** How many of the store's problems the player has seen and moved on from. */
  #problemsSeen = 0;
  /** The game that the player chose to lose on quitting: a saved one, or this one. */
  #givenUp?: SavedGame | "this";

  /** Starts with `match` in `host`. */
  constructor(match: Match, host: Host, { store, search }: Services) {
    this.#host = host;
    this.#store = store;
    this.#search = search;
    this.#controller = new GameController(match, new Hints(match.setup, search), host, store);
  }

  /** See `App`. */
  draw(canvas: Canvas): void {
    const { view } = this.#controller;
    const problem = [...this.#store.problems].slice(this.#problemsSeen).at(-1);
    const status = problem ? notice(problem) : view.status;
    this.#grid = drawScreen(canvas, { ...view, status }, this.#dialog?.lines);
  }

  /** See `App`. */
  handle(input: Input): void {
    const controller = this.#controller;
    const dialog = this.#dialog;
    const key = input.kind === "key" ? input.key : input.kind;
    this.#problemsSeen = this.#store.problems.size;
    if (dialog) {
      if (key === "move") return;
      this.#dialog = undefined;
      if (key !== "escape") dialog.answer(key);
    } else if (controller.isPlayingBack) {
      if (key !== "move") controller.stopTask();
    } else if (this.#grid) {
      const pointing = point(input, controller.pointer, this.#grid);
      if (pointing) controller.pointer = pointing.pointer;
      if (pointing?.picks) controller.pick();
      this.#command(key);
    } else if (key === "q" || key === "m") {
      this.#command(key);
    }
  }

  /** Leaves the present match, saving it if it is unfinished. Returns what `Store.save` does. */
  leave(): keyof typeof SAVED_NOTES | undefined {
    const { match } = this.#controller;
    this.#closeMatch();
    if (match.game.isOver || match.isReplay || this.#givenUp === "this") return undefined;
    return this.#store.save(match, this.#givenUp);
  }

  /** Does what `key` stands for, if anything. */
  #command(key: string): void {
    const controller = this.#controller;
    const { setup } = controller.match;
    const commands: Record<string, () => void> = {
      "u": () => controller.undo(1),
      "r": () => controller.redo(),
      "R": () => controller.undo(Infinity),
      "s": () => controller.clearSingles(),
      "t": () => controller.hint(),
      "a": () => controller.autoplay(),
      "w": () => this.#watch(),
      "n": () => this.#newGame(new Menu(setup)),
      "m": () => this.#showMenu(new Menu(setup)),
      "b": () => this.#showScores(categoryOf(setup)),
      "?": () => this.#showHelp(),
      "q": () => this.#quit(),
      "escape": () => controller.showsEnding = false,
    };
    commands[key]?.();
  }

  /** Plays the solver's game from the start if that is on offer, or else the rest of a replay. */
  #watch(): void {
    const { solverGame, match, hints } = this.#controller;
    if (solverGame) this.#open(Match.replay(match.setup, solverGame.moves), hints);
    this.#controller.watch();
  }

  /** Opens the help. Any key closes it, and one that it lists also takes effect. */
  #showHelp(): void {
    const answer = (key: string): void => key === "?" ? undefined : this.#command(key);
    this.#dialog = { lines: helpDialog(this.#controller.match), answer };
  }

  /** Opens the score table at `category`. The arrows turn to the others. */
  #showScores(category: string): void {
    const { scores } = this.#store;
    const all = [...new Set([categoryOf(this.#controller.match.setup), ...scores.categories])];
    const answer = (key: string): void => {
      const step = { left: -1, h: -1, right: 1, l: 1 }[key];
      if (step) this.#showScores(all.at((all.indexOf(category) + step) % all.length)!);
    };
    this.#dialog = { lines: scoresDialog(scores.format(category), all.length > 1), answer };
  }

  /** Opens `menu`, which stays until the player starts a game or cancels. */
  #showMenu(menu: Menu): void {
    const answer = (key: string): void => {
      if (key === "enter") return this.#newGame(menu);
      if (key === "m" || key === "q") return;
      menu.press(key);
      this.#showMenu(menu);
    };
    this.#dialog = { lines: menu.lines, answer };
  }

  /** Opens a dialog of `lines` that stays until one of its `answers` is chosen. */
  #ask(lines: readonly Line[], answers: Readonly<Record<string, () => void>>): void {
    const askAgain = (): void => this.#ask(lines, answers);
    this.#dialog = { lines, answer: (key) => (answers[key.toLowerCase()] ?? askAgain)() };
  }

  /** Deals the game that `menu` is set to, after asking if that gives up one under way. */
  #newGame(menu: Menu): void {
    const start = (setup: Setup = menu.deal()): void =>
      this.#open(new Match(setup), new Hints(setup, this.#search));
    if (this.#controller.match.isUnderWay) this.#ask(abandonDialog(), { y: start, n: () => {} });
    else start();
  }

  /** Puts `match`, with its `hints`, in the place of the present one. */
  #open(match: Match, hints: Hints): void {
    this.#closeMatch();
    this.#controller = new GameController(match, hints, this.#host, this.#store);
  }

  /** Stops the solver, and drops the saved copy of the match if it has since been finished. */
  #closeMatch(): void {
    const { match } = this.#controller;
    this.#controller.stopTask();
    if (match.game.isOver) this.#store.discard(match);
  }

  /** Ends the program, after asking what to keep if another unfinished game is saved. */
  #quit(): void {
    const { match } = this.#controller;
    const other = match.isUnderWay && this.#store.gameAheadOf(match);
    if (!other) return this.#host.quit();
    const giveUp = (game?: SavedGame | "this") => (): void => {
      this.#givenUp = game;
      this.#host.quit();
    };
    this.#ask(replaceDialog(other.match), { y: giveUp(other), n: giveUp("this"), b: giveUp() });
  }
}
