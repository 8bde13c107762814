/** One match as it is being played: the pointer, falling items, the solver's help and the end. */

import { formatCount } from "../../common/format.ts";
import type { Point } from "../../terminal/geometry.ts";
import type { Host } from "../../terminal/session.ts";
import type { Line } from "../../terminal/widgets.ts";
import type { Cell } from "../board.ts";
import { Coach, type Plan, type Search } from "./coach.ts";
import type { Match } from "./match.ts";
import { FRAME_MS, Motion } from "./motion.ts";
import type { View } from "./screen.ts";
import type { Store } from "./store.ts";
import { autoplayStatus, endDialog, hintStatus, plain, pointingStatus } from "./wording.ts";

const HINT_SECONDS = 0.25;
const SOLVE_SECONDS = 1;
const AUTOPLAY_PAUSE_MS = 300;

/** What the solver is doing for the player. */
interface Help {
  readonly kind: "hint" | "autoplay" | "comparison";
  readonly stopped: AbortController;
  /** What is left of the plan, once the search has ended. */
  plan?: Plan;
}

/** What a table works with. */
export interface Services {
  readonly host: Host;
  readonly store: Store;
  readonly search: Search;
}

/** The things that a player can do to a match. Any that cannot be done now does nothing. */
export class Table {
  readonly match: Match;
  pointer: Point;
  readonly #host: Host;
  readonly #store: Store;
  readonly #coach: Coach;
  #motion?: Motion;
  #help?: Help;
  #isNewBest = false;
  #solverScore?: number;

  /** Sets out `match`, with the pointer at the bottom left. */
  constructor(match: Match, { host, store, search }: Services) {
    this.match = match;
    this.pointer = { x: 0, y: match.setup.board.rows - 1 };
    this.#host = host;
    this.#store = store;
    this.#coach = new Coach(match, search);
    this.#changed();
  }

  /** Whether the solver is playing, or thinking about it. */
  get isAutoplaying(): boolean {
    return this.#help?.kind === "autoplay";
  }

  /** What the screen should show. */
  get view(): View {
    const { match, match: { game } } = this;
    const advised = this.#help?.plan?.moves[0];
    const isPointing = !game.isOver && !this.isAutoplaying;
    const pointed = isPointing ? game.setAt(this.#pointedCell) : [];
    const best = this.#store.best(match.setup);
    const noBest = this.#store.isSaving ? "none" : "not saving";
    const ending = { isNewBest: this.#isNewBest, solverScore: this.#solverScore };
    return {
      match,
      scene: {
        board: game.board,
        pointer: isPointing ? this.pointer : undefined,
        pointed,
        hinted: advised ? game.setAt(advised) : [],
        motion: this.#motion,
      },
      best: best === undefined ? noBest : formatCount(best),
      status: this.#helpStatus ?? pointingStatus(match, pointed),
      dialog: game.isOver && !this.#motion ? endDialog(match, ending) : undefined,
    };
  }

  /** Removes the set under the pointer. */
  pick(): void {
    const cell = this.#pointedCell;
    if (this.match.game.setAt(cell).length < this.match.setup.rules.smallestSet) return;
    this.stopHelp();
    this.#remove(cell);
  }

  /** Removes all the items, if they are all lone. */
  sweep(): void {
    if (!this.match.canSweep) return;
    this.stopHelp();
    this.match.take("sweep");
    this.#changed();
  }

  /** Undoes or redoes until `done` steps are in effect. */
  goTo(done: number): void {
    if (done < 0 || done > this.match.steps.length) return;
    this.stopHelp();
    this.match.goTo(done);
    this.#changed();
  }

  /** Has the solver light its best move, and puts the pointer on it. */
  hint(): void {
    if (this.match.game.isOver || (this.#help && !this.#help.plan)) return;
    this.#consult("hint", (signal) => this.#coach.advise(HINT_SECONDS, signal), (help) => {
      const [{ row, column }] = help.plan.moves;
      this.match.assisted = true;
      this.pointer = { x: column - 1, y: row - 1 };
    });
  }

  /** Has the solver finish the game, move by move. */
  autoplay(): void {
    if (this.match.game.isOver) return;
    this.#consult("autoplay", (signal) => this.#coach.advise(SOLVE_SECONDS, signal), (help) => {
      this.match.assisted = true;
      this.#playOn(help);
    });
  }

  /** Ends whatever the solver is doing. */
  stopHelp(): void {
    this.#help?.stopped.abort();
    this.#help = undefined;
  }

  /** The cell under the pointer. */
  get #pointedCell(): Cell {
    return { row: this.pointer.y + 1, column: this.pointer.x + 1 };
  }

  /** What the status line says about a hint or autoplay, if there is one. */
  get #helpStatus(): Line | undefined {
    if (!this.#help || this.match.game.isOver) return undefined;
    const { kind, plan } = this.#help;
    if (!plan) return plain("Thinking...");
    return kind === "hint" ? hintStatus(plan) : autoplayStatus(plan);
  }

  /** Removes the set at `cell`, and sets the items above it falling. */
  #remove(cell: Cell): void {
    const { board } = this.match.game;
    const set = this.match.game.setAt(cell);
    this.match.take(cell);
    this.#changed();
    this.#animate(new Motion(board, set, this.match.game.board));
  }

  /** Shows `motion` to its end, unless the board changes first. */
  #animate(motion: Motion): void {
    this.#motion = motion.isDone ? undefined : motion;
    if (motion.isDone) return;
    this.#host.after(FRAME_MS, () => {
      if (this.#motion !== motion) return;
      motion.advance();
      this.#animate(motion);
    });
  }

  /** Plays the rest of the plan of `help`, pausing on each set, until it is stopped. */
  #playOn(help: Required<Help>): void {
    this.#host.after(AUTOPLAY_PAUSE_MS, () => {
      if (this.#help !== help) return;
      if (this.match.canSweep && this.match.game.score === help.plan.score) return this.sweep();
      const [move, ...moves] = help.plan.moves;
      help.plan = { ...help.plan, moves };
      if (moves.length === 0) this.stopHelp();
      else this.#playOn(help);
      this.#remove(move);
    });
  }

  /** Follows up a change of the board. At the end of the game, that means scoring it. */
  #changed(): void {
    this.#motion = undefined;
    if (!this.match.game.isOver) return;
    this.#isNewBest = this.#store.record(this.match);
    this.#solverScore = undefined;
    this.#consult("comparison", (signal) => this.#coach.solve(SOLVE_SECONDS, signal), (help) => {
      this.#solverScore = help.plan.score;
      this.stopHelp();
    });
  }

  /** Starts help of a `kind` with a `search`, and calls `use` with the result unless it is stopped. */
  #consult(
    kind: Help["kind"],
    search: (signal: AbortSignal) => Promise<Plan>,
    use: (help: Required<Help>) => void,
  ): void {
    this.stopHelp();
    const help: Help = this.#help = { kind, stopped: new AbortController() };
    this.#host.when(search(help.stopped.signal), (plan) => {
      if (this.#help === help) use(Object.assign(help, { plan }));
    });
  }
}
