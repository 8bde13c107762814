/** The terminal as a game sees it, and the real one of this process. */

import { type Io, isGranted } from "../cli/io.ts";
import { writeAll } from "../cli/output.ts";
import { SIGNAL_EXIT } from "../cli/signals.ts";
import type { Canvas } from "./canvas.ts";

/** What an open terminal reports. */
export interface Listener {
  /** The player sent `bytes`. */
  input(bytes: Uint8Array): void;
  /** The screen no longer shows what was drawn, as after a resize. */
  invalidated(): void;
  /** The process was told to end, with the exit `code`. */
  ended(code: number): void;
  /** Something threw `error` and nothing caught it. */
  failed(error: unknown): void;
}

/** A terminal that a game can take over. Tests supply their own. */
export interface Terminal extends Pick<Io, "color" | "windowSize"> {
  /** Takes the terminal over, and reports to `listener` until it is closed. */
  open(listener: Listener): void;
  /** Shows `canvas`, given what is `shown` now, if that is known. */
  show(canvas: Canvas, shown?: Canvas): void;
  /** Stops the process until the shell resumes it, where that is safe; else does nothing. */
  suspend(): void;
  /** Puts the terminal back as it was. */
  close(): void;
}

/** The signals that end a game, and the exit code for each: 128 plus its number. */
const ENDING_SIGNALS = { ...SIGNAL_EXIT, SIGQUIT: 131 } as const;

const READ_BYTES = 4096;

// In order: the alternate screen, the cursor, line wrap, mouse reports, those in decimal, and
// brackets around pasted text.
const TAKE_OVER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?2004h";
const HAND_BACK = "\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[0m\x1b[?1049l";
// A terminal that knows these shows everything between them at once.
const BEGIN_FRAME = "\x1b[?2026h";
const END_FRAME = "\x1b[?2026l";

/** The terminal of this process. It needs no permission. */
export class SystemTerminal implements Terminal {
  readonly color: boolean;
  readonly windowSize: Io["windowSize"];
  readonly #io: Io;
  readonly #closing = new AbortController();
  #listener?: Listener;

  /** Wraps the process's own `io`, whose stdin and stdout must both be terminals. */
  constructor(io: Io) {
    this.color = io.color;
    this.windowSize = io.windowSize;
    this.#io = io;
  }

  /** Takes the terminal over, once, and reports to `listener` until it is closed. */
  open(listener: Listener): void {
    this.#listener = listener;
    // These stay for good: a closed window sends several, and none may cut a last save short.
    for (const [name, code] of Object.entries(ENDING_SIGNALS)) {
      Deno.addSignalListener(name as Deno.Signal, () => listener.ended(code));
    }
    this.#onSignal("SIGCONT", () => this.#resume());
    this.#onSignal("SIGWINCH", listener.invalidated);
    const onUncaught = (event: ErrorEvent | PromiseRejectionEvent): void => {
      event.preventDefault();
      listener.failed("reason" in event ? event.reason : event.error);
    };
    addEventListener("error", onUncaught, { signal: this.#closing.signal });
    addEventListener("unhandledrejection", onUncaught, { signal: this.#closing.signal });
    this.#takeOver();
    this.#read(listener);
  }

  /** Writes whatever differs between `canvas` and what is `shown`, in one piece. */
  show(canvas: Canvas, shown?: Canvas): void {
    const changes = canvas.changesFrom(shown);
    if (changes !== "") writeAll(this.#io.stdout, BEGIN_FRAME + changes + END_FRAME);
  }

  /**
   * Stops this process if it leads its job. A shell gets its prompt back only when the process that
   * it started stops, so under a launcher such as `deno task`, stopping would hang the terminal.
   */
  suspend(): void {
    if (!leadsProcessGroup()) return;
    this.#handBack();
    Deno.kill(-Deno.pid, "SIGTSTP"); // The system ignores it when there is no shell to resume us.
    this.#resume();
  }

  /** Stops listening and puts the terminal back, if it is still there. */
  close(): void {
    try {
      this.#handBack();
    } catch {
      // The window has been closed, so there is nothing to put back.
    }
    this.#closing.abort();
  }

  /** Switches to raw input, mouse reports and the alternate screen. */
  #takeOver(): void {
    Deno.stdin.setRaw(true);
    writeAll(this.#io.stdout, TAKE_OVER);
  }

  /** Takes the terminal over again after a stop, during which a shell has had it. */
  #resume(): void {
    this.#takeOver();
    this.#listener?.invalidated();
  }

  /** Undoes `#takeOver`. */
  #handBack(): void {
    writeAll(this.#io.stdout, HAND_BACK);
    Deno.stdin.setRaw(false);
  }

  /** Calls `action` on each signal called `name`, until the terminal is closed. */
  #onSignal(name: Deno.Signal, action: () => void): void {
    Deno.addSignalListener(name, action);
    this.#closing.signal.addEventListener("abort", () => Deno.removeSignalListener(name, action));
  }

  /** Passes stdin to `listener` until the terminal is closed. Losing stdin counts as a hang-up. */
  async #read(listener: Listener): Promise<void> {
    const buffer = new Uint8Array(READ_BYTES);
    while (!this.#closing.signal.aborted) {
      const count = await Deno.stdin.read(buffer).catch(() => null);
      if (count === null) return listener.ended(SIGNAL_EXIT.SIGHUP);
      listener.input(buffer.subarray(0, count));
    }
  }
}

/** Tells whether this process is known to lead a process group. Asking needs `--allow-run`. */
function leadsProcessGroup(): boolean {
  if (!isGranted({ name: "run" })) return false;
  try {
    Deno.kill(-Deno.pid, "SIGCONT"); // Harmless, and fails unless the group exists.
    return true;
  } catch {
    return false;
  }
}
