/** The game in a terminal: what each key does, and what is kept afterwards. */

import type { Canvas } from "../../terminal/canvas.ts";
import { type Grid, point } from "../../terminal/grid.ts";
import type { Input } from "../../terminal/input.ts";
import { type App, runApp } from "../../terminal/session.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import type { Line } from "../../terminal/widgets.ts";
import { LIMITS } from "../board.ts";
import { dealSetup } from "../setup.ts";
import type { Search } from "./coach.ts";
import { Match } from "./match.ts";
import { drawScreen } from "./screen.ts";
import type { Store } from "./store.ts";
import { type Services, Table } from "./table.ts";
import { abandonDialog, helpDialog, notice, replaceDialog } from "./wording.ts";

/** A box that takes all the keys until it is closed. */
interface Dialog {
  readonly lines: readonly Line[];
  /** What each key does besides closing it. Without this, any key or click closes it. */
  readonly answers?: Readonly<Record<string, () => void>>;
}

/** What a sitting works with. */
export interface Surroundings {
  readonly terminal: Terminal;
  readonly store: Store;
  readonly search: Search;
  /** Tells the player `message`, once the terminal has been put back. */
  note(message: string): void;
}

/**
 * Lets the player play `match`, and any new ones, in the given surroundings. Resolves to the exit
 * code. However the sitting ends, even in a crash, an unfinished game is kept if it can be.
 */
export async function play(
  match: Match,
  { terminal, store, search, note }: Surroundings,
): Promise<number> {
  let app: GameApp | undefined;
  try {
    return await runApp(terminal, (host) => app = new GameApp(match, { host, store, search }));
  } finally {
    const outcome = app?.leave();
    for (const problem of store.problems) note(problem);
    if (outcome) note(outcome);
  }
}

/** Routes the player's input to a dialog or to the table. */
class GameApp implements App {
  readonly #services: Services;
  #table: Table;
  #grid?: Grid;
  #dialog?: Dialog;
  /** How many of the store's problems the player has seen and moved on from. */
  #problemsSeen = 0;
  /** What the player chose to do with this game, on hearing that another is saved. */
  #choice?: "replace" | "drop";

  /** Starts with `match`. */
  constructor(match: Match, services: Services) {
    this.#services = services;
    this.#table = new Table(match, services);
  }

  /** See `App`. */
  draw(canvas: Canvas): void {
    const { view } = this.#table;
    const problem = [...this.#services.store.problems].slice(this.#problemsSeen).at(-1);
    this.#grid = drawScreen(canvas, {
      ...view,
      status: problem ? notice(problem) : view.status,
      dialog: this.#dialog?.lines ?? view.dialog,
    });
  }

  /** See `App`. */
  handle(input: Input): void {
    const table = this.#table;
    const key = input.kind === "key" ? input.key : input.kind;
    this.#problemsSeen = this.#services.store.problems.size;
    if (this.#dialog) {
      if (key !== "move") this.#answer(this.#dialog, key);
    } else if (table.isAutoplaying) {
      if (key !== "move") table.stopHelp();
    } else if (key === "q") {
      this.#quit();
    } else if (this.#grid) {
      const pointing = point(input, table.pointer, this.#grid);
      if (pointing) table.pointer = pointing.pointer;
      if (pointing?.picks) table.pick();
      this.#command(key);
    }
  }

  /** Leaves the present match, keeping it if it is unfinished. Returns what to tell the player. */
  leave(): string | undefined {
    const { store } = this.#services;
    const { match } = this.#table;
    this.#clearTable();
    if (match.game.isOver || this.#choice === "drop") return undefined;
    if (this.#choice === "replace" || !store.rivalOf(match)) {
      return store.keep(match) ? "the game is saved; --resume continues it" : undefined;
    }
    // An interrupted player could not be asked, so neither game is given up.
    if (!match.isUnderWay || !store.enqueue(match)) return undefined;
    return "the game is saved behind an earlier one, which --resume continues first";
  }

  /** Does what `key` stands for, if anything. */
  #command(key: string): void {
    const table = this.#table;
    switch (key) {
      case "u":
        return table.goTo(table.match.done - 1);
      case "r":
        return table.goTo(table.match.done + 1);
      case "R":
        return table.goTo(0);
      case "s":
        return table.sweep();
      case "t":
        return table.hint();
      case "a":
        return table.autoplay();
      case "n":
        return this.#newGame();
      case "?":
        this.#dialog = { lines: helpDialog(table.match) };
    }
  }

  /** Gives `key` to the open `dialog`. */
  #answer({ answers }: Dialog, key: string): void {
    const answer = answers?.[key.toLowerCase()];
    if (!answers || answer || key === "escape") this.#dialog = undefined;
    answer?.();
  }

  /** Deals a new game, after asking if that gives up one under way. */
  #newGame(): void {
    if (!this.#table.match.isUnderWay) return this.#deal();
    this.#dialog = { lines: abandonDialog(), answers: { y: () => this.#deal(), n: () => {} } };
  }

  /** Replaces the match with a fresh one of the same kind. */
  #deal(): void {
    const { board: { rows, columns, symbols }, rules } = this.#table.match.setup;
    const [fewest, most] = LIMITS.colors;
    const colors = Math.min(Math.max(symbols.length, fewest), most);
    this.#clearTable();
    this.#table = new Table(new Match(dealSetup({ rows, columns, colors }, rules)), this.#services);
  }

  /** Stops the solver, and drops the saved copy of the match if it has since been finished. */
  #clearTable(): void {
    const { match } = this.#table;
    this.#table.stopHelp();
    if (match.game.isOver) this.#services.store.discard(match);
  }

  /** Ends the sitting, after asking if keeping this game would replace another. */
  #quit(): void {
    const { host, store } = this.#services;
    const { match } = this.#table;
    const rival = match.isUnderWay && store.rivalOf(match);
    if (!rival) return host.quit();
    const choose = (choice: "replace" | "drop") => (): void => {
      this.#choice = choice;
      host.quit();
    };
    const answers = { y: choose("replace"), n: choose("drop") };
    this.#dialog = { lines: replaceDialog(rival), answers };
  }
}
