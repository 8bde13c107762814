/** The event loop of a full-screen program. */

import { SIGNAL_EXIT } from "../cli/signals.ts";
import { Canvas } from "./canvas.ts";
import type { Point } from "./geometry.ts";
import { type Input, InputDecoder } from "./input.ts";
import type { Terminal } from "./terminal.ts";
import { THEME } from "./widgets.ts";

/** A full-screen program. Ctrl-C, Ctrl-Z and Ctrl-L are dealt with for it. */
export interface App {
  /** Draws everything on a blank `canvas`. It is called at the start and after every event. */
  draw(canvas: Canvas): void;
  /** Acts on one `input`. A click on a button arrives as a press of its key. */
  handle(input: Input): void;
}

/** What an app may ask of its session. Nothing is called back once the session has ended. */
export interface Host {
  /** Ends the session with exit code 0. */
  quit(): void;
  /** Calls `action` after `milliseconds`, then redraws. Returns a function that cancels it. */
  after(milliseconds: number, action: () => void): () => void;
  /** Calls `action` with the value of `promise`, then redraws. A rejection ends the session. */
  when<T>(promise: Promise<T>, action: (value: T) => void): void;
}

/** How long after an escape byte the rest of a sequence may come. */
const ESCAPE_WAIT_MS = 40;

/**
 * Runs the app that `start` makes on `terminal`, and resolves to the exit code, or rejects with
 * whatever the app throws. Either way the terminal has been put back. Between events it sleeps.
 */
export function runApp(terminal: Terminal, start: (host: Host) => App): Promise<number> {
  return new Promise((resolve, reject) => new Session(terminal, resolve, reject).run(start));
}

/** One run of an app, from taking the terminal over to putting it back. */
class Session implements Host {
  readonly #terminal: Terminal;
  readonly #resolve: (code: number) => void;
  readonly #reject: (error: unknown) => void;
  readonly #decoder = new InputDecoder();
  readonly #timers = new Set<ReturnType<typeof setTimeout>>();
  #app!: App;
  #shown?: Canvas;
  #mouse?: Point;
  #cancelEscapeWait?: () => void;
  #ended = false;

  /** Prepares a session on `terminal` that ends by calling `resolve` or `reject`. */
  constructor(
    terminal: Terminal,
    resolve: (code: number) => void,
    reject: (error: unknown) => void,
  ) {
    this.#terminal = terminal;
    this.#resolve = resolve;
    this.#reject = reject;
  }

  /** Opens the terminal and shows the app that `start` makes. */
  run(start: (host: Host) => App): void {
    this.#step(() => {
      this.#terminal.open({
        input: (bytes) => this.#step(() => this.#receive(bytes)),
        invalidated: () => this.#step(() => this.#shown = undefined),
        ended: (code) => this.#exit(code),
        failed: (error) => this.#fail(error),
      });
      this.#app = start(this);
    });
  }

  /** See `Host`. */
  quit(): void {
    this.#exit(0);
  }

  /** See `Host`. */
  after(milliseconds: number, action: () => void): () => void {
    const cancel = (): void => {
      clearTimeout(timer);
      this.#timers.delete(timer);
    };
    const timer = setTimeout(() => {
      cancel();
      this.#step(action);
    }, milliseconds);
    this.#timers.add(timer);
    return cancel;
  }

  /** See `Host`. */
  when<T>(promise: Promise<T>, action: (value: T) => void): void {
    promise.then((value) => this.#step(() => action(value)), (error) => this.#fail(error));
  }

  /** Does `action` and redraws, unless the session has ended. Whatever is thrown ends it. */
  #step(action: () => void): void {
    try {
      if (!this.#ended) action();
      if (!this.#ended) this.#draw();
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Acts on all the inputs in `bytes`, so that a burst costs one redraw. */
  #receive(bytes: Uint8Array): void {
    this.#cancelEscapeWait?.();
    this.#dispatch(this.#decoder.feed(bytes));
    if (this.#ended || !this.#decoder.isUndecided) return;
    this.#cancelEscapeWait = this.after(
      ESCAPE_WAIT_MS,
      () => this.#dispatch(this.#decoder.pause()),
    );
  }

  /** Acts on each of `inputs` in turn, until one ends the session. */
  #dispatch(inputs: readonly Input[]): void {
    for (const input of inputs) {
      if (this.#ended) return;
      // Earlier inputs of the same burst may have changed what a click lands on.
      if (input.kind === "click" && (input !== inputs[0] || !this.#shown)) this.#draw();
      const button = input.kind === "click" ? this.#shown?.keyAt(input) : undefined;
      const key = input.kind === "key" ? input.key : button;
      this.#mouse = input.kind === "key" ? undefined : input;
      if (key === "ctrl-c") this.#exit(SIGNAL_EXIT.SIGINT);
      else if (key === "ctrl-z") this.#terminal.suspend();
      else if (key === "ctrl-l") this.#shown = undefined;
      else this.#app.handle(key === undefined ? input : { kind: "key", key });
    }
  }

  /** Has the app draw a frame at the window's present size, and shows it. */
  #draw(): void {
    const { columns, rows } = this.#terminal.windowSize();
    const canvas = new Canvas(columns, rows, this.#terminal.color);
    canvas.fill(canvas, THEME.backdrop);
    this.#app.draw(canvas);
    if (this.#mouse) canvas.highlight(this.#mouse);
    const isSameSize = this.#shown?.width === columns && this.#shown.height === rows;
    this.#terminal.show(canvas, isSameSize ? this.#shown : undefined);
    this.#shown = canvas;
  }

  /** Ends the session with the exit `code`. */
  #exit(code: number): void {
    this.#close();
    this.#resolve(code);
  }

  /** Ends the session by passing `error` on. */
  #fail(error: unknown): void {
    this.#close();
    this.#reject(error);
  }

  /** Cancels the timers and puts the terminal back, the first time it is called. */
  #close(): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#timers.forEach((timer) => clearTimeout(timer));
    this.#terminal.close();
  }
}
