/** Decoding the bytes that a terminal sends into key presses and mouse actions. */

// deno-lint-ignore-file no-control-regex

import type { Point } from "./geometry.ts";

/**
 * A key press. `key` is a printable ASCII character; "up", "down", "left", "right", "enter", "tab",
 * "backspace" or "escape"; "ctrl-a" to "ctrl-z"; or "other".
 */
export interface KeyPress {
  readonly kind: "key";
  readonly key: string;
}

/** The mouse moving to a place on the screen, or its left button going down there. */
export interface MouseAction extends Point {
  readonly kind: "move" | "click";
}

/** Something that the player did. */
export type Input = KeyPress | MouseAction;

const ESCAPE = "\x1b";

/*
 * Bytes are held as one character each. A token is one of:
 *
 *     ESC [ < BUTTON ; X ; Y M    a mouse report in decimal, which ends in "m" for a release
 *     ESC [ M button x y          the older report, a byte each, which stops at column 223
 *     ESC [ PARAMETERS LETTER     a special key; so are ESC O LETTER and ESC [ [ LETTER
 *     ESC KEY                     a key with Alt, unless a pause came between them
 *     any other byte
 */
const UNFINISHED = /\x1b(?:O|\[(?:M[^]{0,2}|\[|[ -?]{0,32}))?$/y;
const TOKEN = /\x1b(?:\[M[^]{3}|\[\[[A-E]|\[[ -?]{0,32}[@-~]?|O[@-~]|[\r -~\x7f])|[^]/y;
const DECIMAL_REPORT = /^\x1b\[<(\d+);(\d+);(\d+)([Mm])$/;
const ARROW = /^\x1b(?:O|\[[\d;]*)([A-D])$/;
const PASTE_START = "\x1b[200~";
const PASTE_END = "\x1b[201~";
const BYTE_REPORT_START = "\x1b[M";
const BYTE_REPORT_BIAS = 32;
const MOTION_BIT = 32;
const MODIFIER_BITS = 4 | 8 | 16;
const CONTROL_TO_LETTER = 96;

const ARROWS: Readonly<Record<string, string>> = { A: "up", B: "down", C: "right", D: "left" };
const NAMED_KEYS: Readonly<Record<string, string>> = {
  "\r": "enter",
  "\n": "enter",
  "\x1bOM": "enter",
  "\t": "tab",
  "\b": "backspace",
  "\x7f": "backspace",
  [ESCAPE]: "escape",
};

/**
 * Turns a terminal's bytes into inputs, the same ones however the bytes are split into reads.
 * Pasted text is dropped, all but Ctrl-C, which thus works even if the paste never ends.
 */
export class InputDecoder {
  #unfinished = "";
  #escapeReported = false;
  #isPasting = false;

  /** Takes the next `bytes`, and returns the inputs that they complete. */
  feed(bytes: Uint8Array): Input[] {
    const text = this.#unfinished + String.fromCharCode(...bytes);
    const inputs: Input[] = [];
    let at = 0;
    while (at < text.length && !matchAt(UNFINISHED, text, at)) {
      const token = matchAt(TOKEN, text, at)!;
      // An escape byte that was reported as a key can still start a sequence, but is never Alt.
      const fresh = this.#escapeReported && token.length <= 2 ? token.slice(1) : token;
      if (token === PASTE_START || token === PASTE_END) {
        this.#isPasting = token === PASTE_START;
      } else if (fresh !== "" && (!this.#isPasting || fresh === "\x03")) {
        const input = decode(fresh);
        if (input) inputs.push(input);
      }
      this.#escapeReported = false;
      at += token.length;
    }
    this.#unfinished = text.slice(at);
    return inputs;
  }

  /** Whether the last byte may be the Escape key, which only a `pause` can tell. */
  get isUndecided(): boolean {
    return this.#unfinished === ESCAPE && !this.#escapeReported && !this.#isPasting;
  }

  /**
   * Notes that no byte has come for a while, and returns the Escape key if it was waiting. The byte
   * is still kept, so that the rest of a slow sequence is not mistaken for typed letters.
   */
  pause(): Input[] {
    if (!this.isUndecided) return [];
    this.#escapeReported = true;
    return [{ kind: "key", key: "escape" }];
  }
}

/** Returns what the sticky `pattern` matches in `text` at the index `at`, if anything. */
function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

/** Returns the input that a whole `token` stands for, if it is one that a game can use. */
function decode(token: string): Input | undefined {
  const report = DECIMAL_REPORT.exec(token);
  if (report) return report[4] === "M" ? mouseAction(report.slice(1, 4).map(Number)) : undefined;
  if (token.startsWith(BYTE_REPORT_START)) {
    return mouseAction([...token.slice(-3)].map((byte) => byte.charCodeAt(0) - BYTE_REPORT_BIAS));
  }
  return { kind: "key", key: keyName(token) };
}

/** Returns the action for a report of `button` at `column` and `row`, which count from 1. */
function mouseAction([button, column, row]: readonly number[]): MouseAction | undefined {
  const place = { x: column - 1, y: row - 1 };
  if (button & MOTION_BIT) return { kind: "move", ...place };
  return (button & ~MODIFIER_BITS) === 0 ? { kind: "click", ...place } : undefined;
}

/** Names the key that sends `token`. */
function keyName(token: string): string {
  const arrow = ARROW.exec(token);
  if (arrow) return ARROWS[arrow[1]];
  if (token in NAMED_KEYS) return NAMED_KEYS[token];
  if (/^[\x01-\x1a]$/.test(token)) {
    return `ctrl-${String.fromCharCode(token.charCodeAt(0) + CONTROL_TO_LETTER)}`;
  }
  return /^[ -~]$/.test(token) ? token : "other";
}
