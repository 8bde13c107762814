/** One frame of the screen, and the output that turns one frame into the next. */

import { printable } from "../common/format.ts";
import type { Area } from "./geometry.ts";
import { PLAIN, type Style, switchTo } from "./style.ts";

/*
 * A character's style is packed into a "look". A colour is stored plus one, so 0 is the default.
 *
 *     bit  19       18    17 ... 9     8 ... 0
 *          inverse  bold  background   colour
 */
const COLOR_MASK = 0x1ff;
const BACKGROUND_SHIFT = 9;
const BACKGROUND_MASK = COLOR_MASK << BACKGROUND_SHIFT;
const BOLD = 1 << 18;
const INVERSE = 1 << 19;
const SPACE = 32;

/** A grid of styled characters that covers the window. It starts blank. */
export class Canvas implements Area {
  readonly x = 0;
  readonly y = 0;
  readonly width: number;
  readonly height: number;
  /** Whether colours show. When they do not, those of a style are dropped. */
  readonly color: boolean;
  readonly #characters: Uint32Array;
  readonly #looks: Uint32Array;

  /** Makes a canvas of `width` by `height` characters, with or without `color`. */
  constructor(width: number, height: number, color: boolean) {
    this.width = width;
    this.height = height;
    this.color = color;
    this.#characters = new Uint32Array(width * height).fill(SPACE);
    this.#looks = new Uint32Array(width * height);
  }

  /**
   * Writes `text`, whose characters are one column wide, from `x`, `y` rightwards, and returns the
   * x after it. A `style` with no background keeps the one there. What falls outside is dropped.
   */
  write(x: number, y: number, text: string, style: Style = {}): number {
    const look = this.#pack(style);
    const kept = style.background === undefined ? BACKGROUND_MASK : 0;
    for (const character of printable(text).replaceAll("\t", " ")) {
      if (x >= 0 && x < this.width && y >= 0 && y < this.height) {
        const i = y * this.width + x;
        this.#characters[i] = character.codePointAt(0)!;
        this.#looks[i] = look | this.#looks[i] & kept;
      }
      x++;
    }
    return x;
  }

  /** Blanks `area` in `style`. */
  fill(area: Area, style: Style = {}): void {
    const blanks = " ".repeat(area.width);
    for (let y = area.y; y < area.y + area.height; y++) this.write(area.x, y, blanks, style);
  }

  /** Returns the characters, a line a row, without trailing blanks. */
  toString(): string {
    return Array.from({ length: this.height }, (_, y) => {
      const row = this.#characters.subarray(y * this.width, (y + 1) * this.width);
      return String.fromCodePoint(...row).trimEnd();
    }).join("\n");
  }

  /**
   * Returns the output that shows this canvas on a screen that now shows `shown`, a canvas of the
   * same size, or anything at all if that is not given. It is empty when nothing differs.
   */
  changesFrom(shown?: Canvas): string {
    let output = "";
    let cursor = -1;
    let look = 0;
    for (let i = 0; i < this.#characters.length; i++) {
      const character = this.#characters[i];
      if (shown && shown.#characters[i] === character && shown.#looks[i] === this.#looks[i]) {
        continue;
      }
      const x = i % this.width;
      if (i !== cursor || x === 0) output += `\x1b[${(i - x) / this.width + 1};${x + 1}H`;
      if (this.#looks[i] !== look) output += switchTo(unpack(look = this.#looks[i]));
      output += String.fromCodePoint(character);
      cursor = i + 1;
    }
    return look === 0 ? output : output + PLAIN;
  }

  /** Returns the look of `style` on this canvas. */
  #pack({ color = -1, background = -1, bold, inverse }: Style): number {
    const colors = this.color ? (background + 1) << BACKGROUND_SHIFT | (color + 1) : 0;
    return colors | (bold ? BOLD : 0) | (inverse ? INVERSE : 0);
  }
}

/** Returns the style that `look` stands for. */
function unpack(look: number): Style {
  const color = look & COLOR_MASK;
  const background = (look & BACKGROUND_MASK) >> BACKGROUND_SHIFT;
  return {
    color: color === 0 ? undefined : color - 1,
    background: background === 0 ? undefined : background - 1,
    bold: (look & BOLD) !== 0,
    inverse: (look & INVERSE) !== 0,
  };
}
