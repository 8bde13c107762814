/** One frame of the screen, and the output that turns one frame into the next. */

import { printable } from "../common/format.ts";
import { type Area, contains, type Point } from "./geometry.ts";
import { type Color, PLAIN, type Style, switchTo } from "./style.ts";

/*
 * A character's style is packed into its attributes. A colour is stored plus one; 0 is none.
 *
 *     bit  20         19       18    17 ... 9     8 ... 0
 *          underline  inverse  bold  background   colour
 */
const COLOR_MASK = 0x1ff;
const BACKGROUND_SHIFT = 9;
const BACKGROUND_MASK = COLOR_MASK << BACKGROUND_SHIFT;
const BOLD = 1 << 18;
const INVERSE = 1 << 19;
const UNDERLINE = 1 << 20;
const SPACE = 32;
/** The characters with ink in neither half, the upper, the lower and both. */
const HALVES = Array.from(" ▀▄█", (block) => block.charCodeAt(0));

/** A grid of styled characters that covers the window. It starts blank. */
export class Canvas implements Area {
  readonly x = 0;
  readonly y = 0;
  readonly width: number;
  readonly height: number;
  /** Whether colours show. When they do not, those of a style are dropped. */
  readonly color: boolean;
  readonly #characters: Uint32Array;
  readonly #attributes: Uint32Array;
  /** The key that a click presses, for each character that is part of a button, by its index. */
  readonly #buttons = new Map<number, string>();

  /** Makes a canvas of `width` by `height` characters, with or without `color`. */
  constructor(width: number, height: number, color: boolean) {
    this.width = width;
    this.height = height;
    this.color = color;
    this.#characters = new Uint32Array(width * height).fill(SPACE);
    this.#attributes = new Uint32Array(width * height);
  }

  /**
   * Writes `text`, whose characters are one column wide, from `x`, `y` rightwards, and returns the
   * x after it. A `style` with no background keeps the one there. What falls outside is dropped.
   * With a `key`, the text is a button: a click on it presses that key.
   */
  write(x: number, y: number, text: string, style: Style = {}, key?: string): number {
    const attributes = this.#pack(style);
    const kept = style.background === undefined ? BACKGROUND_MASK : 0;
    for (const character of printable(text)) {
      if (x >= 0 && x < this.width && y >= 0 && y < this.height) {
        const i = y * this.width + x;
        this.#characters[i] = character === "\t" ? SPACE : character.codePointAt(0)!;
        this.#attributes[i] = attributes | this.#attributes[i] & kept;
        if (key !== undefined) this.#buttons.set(i, key);
        else if (this.#buttons.size > 0) this.#buttons.delete(i);
      }
      x++;
    }
    return x;
  }

  /** Blanks `area` in `style`. */
  fill(area: Area, style: Style): void {
    const [left, right] = [Math.max(0, area.x), Math.min(this.width, area.x + area.width)];
    for (let y = Math.max(0, area.y); y < Math.min(this.height, area.y + area.height); y++) {
      const [start, end] = [y * this.width + left, y * this.width + Math.max(left, right)];
      this.#characters.fill(SPACE, start, end);
      this.#attributes.fill(this.#pack(style), start, end);
      for (const i of this.#buttons.keys()) if (i >= start && i < end) this.#buttons.delete(i);
    }
  }

  /**
   * Paints `area` in `color`, over blanks or other paint. Its `y` and `height` may hold halves,
   * since a character can show one colour above another. Without colour, all paint is solid ink.
   */
  paint({ x, y, width, height }: Area, color: Color): void {
    const [left, right] = [Math.max(0, x), Math.min(this.width, x + width)];
    for (let half = Math.max(0, 2 * y); half < 2 * Math.min(this.height, y + height); half++) {
      const row = (half >> 1) * this.width;
      for (let i = row + left; i < row + right; i++) this.#paintHalf(i, half % 2 === 0, color);
    }
  }

  /** Returns the key that a click at `place` presses, if there is a button there. */
  keyAt(place: Point): string | undefined {
    return contains(this, place) ? this.#buttons.get(place.y * this.width + place.x) : undefined;
  }

  /** Underlines the button at `place`, if there is one. */
  highlight(place: Point): void {
    const key = this.keyAt(place);
    if (key === undefined) return;
    const { y } = place;
    let { x } = place;
    while (this.keyAt({ x: x - 1, y }) === key) x--;
    for (; this.keyAt({ x, y }) === key; x++) this.#attributes[y * this.width + x] |= UNDERLINE;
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
    let attributes = 0;
    for (let i = 0; i < this.#characters.length; i++) {
      const character = this.#characters[i];
      if (
        shown && shown.#characters[i] === character && shown.#attributes[i] === this.#attributes[i]
      ) {
        continue;
      }
      const x = i % this.width;
      if (i !== cursor || x === 0) output += `\x1b[${(i - x) / this.width + 1};${x + 1}H`;
      if (this.#attributes[i] !== attributes) {
        output += switchTo(unpack(attributes = this.#attributes[i]));
      }
      output += String.fromCodePoint(character);
      cursor = i + 1;
    }
    return attributes === 0 ? output : output + PLAIN;
  }

  /** Paints the upper half of the character at index `i` in `color`, or else its lower half. */
  #paintHalf(i: number, isUpper: boolean, color: Color): void {
    const halves = Math.max(0, HALVES.indexOf(this.#characters[i]));
    if (!this.color) {
      this.#characters[i] = HALVES[halves | (isUpper ? 1 : 2)];
      return;
    }
    const background = (this.#attributes[i] & BACKGROUND_MASK) >> BACKGROUND_SHIFT;
    const foreground = halves === 1 ? this.#attributes[i] & COLOR_MASK : background;
    const upper = isUpper ? color + 1 : foreground;
    const lower = isUpper ? background : color + 1;
    this.#characters[i] = HALVES[upper === lower ? 0 : 1];
    this.#attributes[i] = lower << BACKGROUND_SHIFT | (upper === lower ? 0 : upper);
  }

  /** Returns the attributes of `style` on this canvas. */
  #pack({ color = -1, background = -1, bold, inverse, underline }: Style): number {
    const colors = this.color ? (background + 1) << BACKGROUND_SHIFT | (color + 1) : 0;
    return colors | (bold ? BOLD : 0) | (inverse ? INVERSE : 0) | (underline ? UNDERLINE : 0);
  }
}

/** Returns the style that `attributes` stand for. */
function unpack(attributes: number): Style {
  const color = attributes & COLOR_MASK;
  const background = (attributes & BACKGROUND_MASK) >> BACKGROUND_SHIFT;
  return {
    color: color === 0 ? undefined : color - 1,
    background: background === 0 ? undefined : background - 1,
    bold: (attributes & BOLD) !== 0,
    inverse: (attributes & INVERSE) !== 0,
    underline: (attributes & UNDERLINE) !== 0,
  };
}
