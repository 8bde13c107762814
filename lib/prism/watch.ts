/** The answer so far, redrawn in place while the input is read. */

import { Output } from "../cli/output.ts";
import type { Context } from "../cli/program.ts";
import { countOf, printable } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { answer } from "./answer.ts";
import type { Loaded, PointReader } from "./read/reader.ts";
import type { Request } from "./request.ts";

const REDRAW_MS = 250;
/** After working out an answer, loading gets this many times as long to itself. */
const LOADING_RATIO = 12;
const ERASE_BELOW = "\x1b[J", ERASE_RIGHT = "\x1b[K";
/** With wrapping off, a long line is cut, and so the lines can be counted. */
const WRAP_OFF = "\x1b[?7l", WRAP_ON = "\x1b[?7h";

/** Draws frames on stdout, which is a terminal. */
export class Watch {
  readonly #request: Request;
  readonly #reader: PointReader;
  readonly #context: Context;
  #answer: string[] = [];
  /** How many lines had been read when the answer was worked out. */
  #answered = 0;
  /** The rows of the last frame. The cursor is on the row after them. */
  #height = 0;
  #nextFrame = performance.now() + REDRAW_MS;
  #nextAnswer = 0;

  /** Starts to watch what `request` asks about the input of `reader`. */
  constructor(request: Request, reader: PointReader, context: Context) {
    this.#request = request;
    this.#reader = reader;
    this.#context = context;
  }

  /** Waits for `event` or for the next frame to be due, and tells whether that came first. */
  isDueBefore(event: Promise<unknown>): boolean | Promise<boolean> {
    const wait = this.#nextFrame - performance.now();
    return wait <= 0 || new Promise((resolve) => {
      const timer = setTimeout(resolve, wait, true);
      const cancel = (): void => (clearTimeout(timer), resolve(false));
      event.then(cancel, cancel);
    });
  }

  /** Draws the counts, under an answer that is renewed as often as loading can spare the time. */
  async draw(): Promise<void> {
    const start = performance.now(), { lines } = this.#reader;
    const rows = Math.max(this.#context.windowSize().rows - 2, 0);
    let status = `${countOf(lines, "line")} so far`;
    try {
      const loaded = this.#reader.snapshot();
      status += `, ${countOf(loaded.badLines, "bad line")}; Ctrl-C stops`;
      if (start >= this.#nextAnswer && lines > this.#answered) {
        this.#answer = await this.#render(loaded, rows);
        this.#answered = lines;
        this.#nextAnswer = start + (LOADING_RATIO + 1) * (performance.now() - start);
      }
    } catch (error) {
      // More lines may yet mend it, and if they do not it is reported at the end.
      if (!(error instanceof InputError)) throw error;
      this.#answer = [printable(error.message)];
    }
    this.#show([...this.#answer.slice(0, rows), status]);
    this.#nextFrame = performance.now() + REDRAW_MS;
  }

  /** Erases the frame, so that the final answer takes its place. */
  erase(): void {
    if (this.#height > 0) this.#show([]);
  }

  /** Returns the lines that answer the request about `loaded`, for a frame of that many `rows`. */
  async #render(loaded: Loaded, rows: number): Promise<string[]> {
    let text = "", { query } = this.#request;
    if ("count" in query) query = { ...query, count: Math.min(query.count, rows + 1) };
    const decoder = new TextDecoder();
    const out = new Output({
      isTerminal: () => true,
      writeSync: (bytes) => (text += decoder.decode(bytes, { stream: true }), bytes.length),
    });
    await answer({ ...this.#request, query }, loaded, {
      ...this.#context,
      out,
      note: (message) => out.line(printable(message)),
    });
    out.flush();
    return text.split("\n").slice(0, -1);
  }

  /** Replaces the last frame with `lines`. */
  #show(lines: readonly string[]): void {
    const { out } = this.#context, up = this.#height > 0 ? `\x1b[${this.#height}A` : "";
    const frame = lines.map((line) => `${ERASE_RIGHT}${line}\n`).join("");
    out.write(`\r${up}${WRAP_OFF}${frame}${WRAP_ON}${ERASE_BELOW}`);
    out.flush();
    this.#height = lines.length;
  }
}
