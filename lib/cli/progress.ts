import type { Io } from "./io.ts";
import { writeAll } from "./output.ts";

const QUIET_START_MS = 400;
const REDRAW_MS = 150;
const ERASE_LINE = "\r\x1b[K";

/** A status line on stderr. It appears only on a terminal, and only once a job has proved slow. */
export class Progress {
  readonly #io: Io;
  readonly #visible: boolean;
  readonly #start = performance.now();
  #nextDraw = this.#start + QUIET_START_MS;
  #drawn = false;

  /** Starts the clock for a job that reports to the stderr of `io`. */
  constructor(io: Io) {
    this.#io = io;
    this.#visible = io.stderr.isTerminal();
  }

  /** If a redraw is due, shows what `describe` returns, given the seconds since the start. */
  update(describe: (seconds: number) => string): void {
    if (!this.#visible) return;
    const now = performance.now();
    if (now < this.#nextDraw) return;
    this.#nextDraw = now + REDRAW_MS;
    this.#drawn = true;
    const text = describe((now - this.#start) / 1000);
    writeAll(this.#io.stderr, ERASE_LINE + text.slice(0, this.#io.windowSize().columns - 1));
  }

  /** Erases the line, if it is showing, so that other output starts on a clean one. */
  clear(): void {
    if (this.#drawn) writeAll(this.#io.stderr, ERASE_LINE);
    this.#drawn = false;
  }
}
