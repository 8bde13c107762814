/** One match as it is being played: the pointer, the animation, the solver's help and the end. */

import { formatCount } from "../../common/format.ts";
import type { Point } from "../../terminal/geometry.ts";
import type { Host } from "../../terminal/session.ts";
import type { Line } from "../../terminal/widgets.ts";
import type { Cell } from "../board.ts";
import type { Match, Step } from "../match.ts";
import { categoryOf } from "../store/scores.ts";
import type { Store } from "../store/store.ts";
import { Animation, FRAME_MS } from "../view/animation.ts";
import type { View } from "../view/screen.ts";
import { hintStatus, matchStatus, playbackStatus, THINKING } from "../view/status.ts";
import type { Hints, Plan } from "./hints.ts";

const HINT_SECONDS = 0.25;
const SOLVE_SECONDS = 1;
const PLAYBACK_PAUSE_MS = 300;

/** What is going on without the player. */
interface Task {
  readonly kind: "hint" | "autoplay" | "watch" | "comparison";
  readonly stopped: AbortController;
  /** What is left of the solver's plan, once its search has ended. */
  plan?: Plan;
}

/** The things that a player can do to a match. Any that cannot be done now does nothing. */
export class GameController {
  readonly match: Match;
  readonly hints: Hints;
  pointer: Point;
  /** Whether a finished game shows its end screen. Finishing opens it. */
  showsEnding = false;
  readonly #host: Host;
  readonly #store: Store;
  #animation?: Animation;
  #cancelFrame?: () => void;
  #task?: Task;
  #isNewBest = false;

  /** Shows `match` in `host`, with the `hints` for its setup and a `store` for its score. */
  constructor(match: Match, hints: Hints, host: Host, store: Store) {
    this.match = match;
    this.hints = hints;
    this.pointer = { x: 0, y: match.setup.board.rows - 1 };
    this.#host = host;
    this.#store = store;
    this.#afterChange();
  }

  /** Whether moves are being played for the player, or the solver is thinking about that. */
  get isPlayingBack(): boolean {
    return this.#task?.kind === "autoplay" || this.#task?.kind === "watch";
  }

  /** The solver's whole game on this board, once the match is over and that has been found. */
  get solverGame(): Plan | undefined {
    return this.#task?.kind === "comparison" ? this.#task.plan : undefined;
  }

  /** What the screen should show. */
  get view(): View {
    const { match, match: { game } } = this;
    const { isOver } = game;
    const next = match.isReplay && !this.#task?.plan ? match.steps[match.done] : undefined;
    const hinted = isOver ? undefined : this.#task?.plan?.moves[0] ?? next;
    const isPointing = !isOver && !this.isPlayingBack;
    const [best] = match.setup.origin === "file"
      ? []
      : this.#store.scores.ranking(categoryOf(match.setup));
    return {
      match,
      scene: {
        board: game.board,
        pointer: isPointing ? this.pointer : undefined,
        pointed: isPointing ? game.setAt(this.#pointedCell) : [],
        hinted: typeof hinted === "object" ? game.setAt(hinted) : [],
        animation: this.#animation,
      },
      best: best ? formatCount(best.score) : this.#store.isSaving ? "none" : "not saving",
      status: (isOver ? undefined : this.#taskStatus) ?? matchStatus(match),
      ending: isOver && this.showsEnding
        ? { isNewBest: this.#isNewBest, solverScore: this.solverGame?.score }
        : undefined,
    };
  }

  /** Removes the set under the pointer. */
  pick(): void {
    const cell = this.#pointedCell;
    if (this.match.game.setAt(cell).length < this.match.setup.rules.smallestSet) return;
    this.stopTask();
    this.#take(cell);
  }

  /** Removes all the items, if they are all lone. */
  clearSingles(): void {
    if (!this.match.hasOnlySingles) return;
    this.stopTask();
    this.#take("singles");
  }

  /** Takes back the last `count` steps, or as many as there are. */
  undo(count: number): void {
    if (this.match.done === 0) return;
    this.stopTask();
    this.match.goTo(Math.max(0, this.match.done - count));
    this.#afterChange();
  }

  /** Takes the next of the undone steps again. */
  redo(): void {
    if (this.match.done === this.match.steps.length) return;
    this.stopTask();
    this.#take();
  }

  /** Redoes the rest of a replay, move by move. */
  watch(): void {
    const { match } = this;
    if (!match.isReplay || match.done === match.steps.length) return;
    this.#playBack(this.#startTask("watch"), () => {
      if (match.done + 1 === match.steps.length) this.stopTask();
      this.#take();
    });
  }

  /** Has the solver light its best move, and puts the pointer on it. */
  hint(): void {
    if (this.match.game.isOver || (this.#task && !this.#task.plan)) return;
    this.#askSolver("hint", HINT_SECONDS, (task) => {
      const [{ row, column }] = task.plan!.moves;
      this.pointer = { x: column - 1, y: row - 1 };
    });
  }

  /** Has the solver finish the game, move by move. It searches again when its plan runs out. */
  autoplay(): void {
    const { match } = this;
    if (match.game.isOver) return;
    const seconds = match.setup.rules.refill ? HINT_SECONDS : SOLVE_SECONDS;
    this.#askSolver("autoplay", seconds, (task) =>
      this.#playBack(task, () => {
        const { moves: [move, ...moves], score } = task.plan!;
        task.plan = { moves, score };
        this.#take(match.hasOnlySingles && match.game.score === score ? "singles" : move);
        if (moves.length === 0) this.autoplay();
      }));
  }

  /** Ends whatever is going on without the player. */
  stopTask(): void {
    this.#task?.stopped.abort();
    this.#task = undefined;
  }

  /** The cell under the pointer. */
  get #pointedCell(): Cell {
    return { row: this.pointer.y + 1, column: this.pointer.x + 1 };
  }

  /** What the status line says about the task, if there is one. */
  get #taskStatus(): Line | undefined {
    if (!this.#task) return undefined;
    const { kind, plan } = this.#task;
    if (kind !== "watch" && !plan) return THINKING;
    return kind === "hint" ? hintStatus(plan!.moves[0], plan!.score) : playbackStatus(plan?.score);
  }

  /** Takes `step`, or without one redoes the next, and sets the items moving. */
  #take(step?: Step): void {
    const { match, match: { game: { board, rules } } } = this;
    const taken = step ?? match.steps[match.done];
    const set = taken === "singles" ? [] : match.game.setAt(taken);
    if (step) match.take(step);
    else match.goTo(match.done + 1);
    this.#afterChange();
    if (set.length > 0) this.#animate(new Animation(board, set, match.game.board, rules));
  }

  /** Shows `animation` to its end, unless the board changes first. */
  #animate(animation: Animation): void {
    this.#animation = animation.isDone ? undefined : animation;
    if (animation.isDone) return;
    this.#cancelFrame = this.#host.after(FRAME_MS, () => {
      animation.advance();
      this.#animate(animation);
    });
  }

  /** Calls `move` after each pause, for as long as `task` lasts. */
  #playBack(task: Task, move: () => void): void {
    this.#host.after(PLAYBACK_PAUSE_MS, () => {
      if (this.#task !== task) return;
      move();
      this.#playBack(task, move);
    });
  }

  /** Follows up a change of the board. At the end of the game, that means scoring it. */
  #afterChange(): void {
    this.#cancelFrame?.();
    this.#animation = undefined;
    if (!this.match.game.isOver) return;
    this.showsEnding = true;
    this.#isNewBest = this.#store.record(this.match);
    const task = this.#startTask("comparison");
    this.#host.when(this.hints.solve(SOLVE_SECONDS, task.stopped.signal), (plan) => {
      task.plan = plan;
    });
  }

  /** Starts a task of a `kind` with a search of `seconds`, and calls `use` unless it is stopped. */
  #askSolver(kind: Task["kind"], seconds: number, use: (task: Task) => void): void {
    const task = this.#startTask(kind);
    const advice = this.hints.advise([...this.match.moves], seconds, task.stopped.signal);
    this.#host.when(advice, (plan) => {
      if (this.#task !== task) return;
      this.match.assisted = true;
      task.plan = plan;
      use(task);
    });
  }

  /** Replaces any task with a new one of the given `kind`, and returns that. */
  #startTask(kind: Task["kind"]): Task {
    this.stopTask();
    return this.#task = { kind, stopped: new AbortController() };
  }
}
