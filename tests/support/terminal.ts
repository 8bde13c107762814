/** A terminal in memory, for playing a game in-process, and what to send to any terminal. */

import assert from "node:assert/strict";
import type { Canvas } from "../../lib/terminal/canvas.ts";
import type { Point } from "../../lib/terminal/geometry.ts";
import type { Listener, Terminal } from "../../lib/terminal/terminal.ts";

const PATIENCE_MS = 60_000;
const POLL_MS = 10;

/** What the special keys send. */
export const KEYS = {
  up: "\x1b[A",
  down: "\x1b[B",
  right: "\x1b[C",
  left: "\x1b[D",
  enter: "\r",
  escape: "\x1b",
  ctrlC: "\x03",
  ctrlZ: "\x1a",
} as const;

/** Returns what the mouse sends on moving to `x`, `y`, counted from 0. */
export function hover({ x, y }: Point): string {
  return `\x1b[<35;${x + 1};${y + 1}M`;
}

/** Returns what the left button sends on a press and release at `x`, `y`, counted from 0. */
export function click({ x, y }: Point): string {
  return `\x1b[<0;${x + 1};${y + 1}M\x1b[<0;${x + 1};${y + 1}m`;
}

/** Returns every place where `text` starts on `screen`, in reading order. */
export function placesOf(screen: string, text: string): Point[] {
  return screen.split("\n").flatMap((line, y) =>
    [...line].flatMap((_, x) => line.startsWith(text, x) ? [{ x, y }] : [])
  );
}

/** Polls `read` until its text is as `wanted`, and returns it; fails with it if it never is. */
export async function waitFor(
  read: () => string | Promise<string>,
  wanted: RegExp | ((text: string) => boolean),
): Promise<string> {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    const text = await read();
    if (wanted instanceof RegExp ? wanted.test(text) : wanted(text)) return text;
    assert.ok(performance.now() < deadline, `never saw ${wanted} in:\n${text}`);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** A terminal to give to `runApp`. What is sent to it takes effect before `send` returns. */
export class FakeTerminal implements Terminal {
  /** Whether the app has taken it over and not yet put it back. */
  isOpen = false;
  /** What a real terminal would have been sent for the latest frame. */
  changes = "";
  listener!: Listener;
  #canvas?: Canvas;

  /** Makes a window of `columns` by `rows`, with or without `color`. */
  constructor(public columns = 80, public rows = 24, readonly color = true) {}

  /** The text on the screen. */
  get screen(): string {
    return String(this.#canvas);
  }

  /** Types `text`, and returns the screen after it. */
  send(text: string | Uint8Array): string {
    this.listener.input(typeof text === "string" ? new TextEncoder().encode(text) : text);
    return this.screen;
  }

  /** Changes the window to `columns` by `rows`, and returns the screen after it. */
  resize(columns: number, rows: number): string {
    Object.assign(this, { columns, rows });
    this.listener.invalidated();
    return this.screen;
  }

  /** Resolves to the screen once it is as `wanted`. */
  waitFor(wanted: RegExp | ((screen: string) => boolean)): Promise<string> {
    return waitFor(() => this.screen, wanted);
  }

  /** See `Terminal`. */
  windowSize(): { columns: number; rows: number } {
    return this;
  }

  /** See `Terminal`. */
  open(listener: Listener): void {
    this.listener = listener;
    this.isOpen = true;
  }

  /** See `Terminal`. */
  show(canvas: Canvas, shown?: Canvas): void {
    this.#canvas = canvas;
    this.changes = canvas.changesFrom(shown);
  }

  /** Does nothing, as where there is no shell. */
  suspend(): void {}

  /** See `Terminal`. */
  close(): void {
    this.isOpen = false;
  }
}
