/** Colours and text styles, as the escape sequences of the 256-colour palette. */

/** A place in the 256-colour palette, which terminals have far more widely than 24-bit colour. */
export type Color = number;

/** How text looks. Whatever is left out is as the terminal has it. */
export interface Style {
  readonly color?: Color;
  readonly background?: Color;
  readonly bold?: boolean;
  readonly inverse?: boolean;
  readonly underline?: boolean;
}

/** The escape sequence that returns to the terminal's own style. */
export const PLAIN = "\x1b[0m";

const FIRST_CUBE_COLOR = 16;
const FIRST_GRAY = 232;

/** Returns the colour with the given `red`, `green` and `blue` levels, each from 0 to 5. */
export function cube(red: number, green: number, blue: number): Color {
  return FIRST_CUBE_COLOR + 36 * red + 6 * green + blue;
}

/** Returns the grey of the given `level`, from 0 (nearly black) to 23 (nearly white). */
export function gray(level: number): Color {
  return FIRST_GRAY + level;
}

/** Returns the escape sequence that switches from any style to `style`. */
export function switchTo({ color, background, bold, inverse, underline }: Style): string {
  return "\x1b[0" + (bold ? ";1" : "") + (underline ? ";4" : "") + (inverse ? ";7" : "") +
    (color === undefined ? "" : `;38;5;${color}`) +
    (background === undefined ? "" : `;48;5;${background}`) + "m";
}

/** Returns `text` in `style`, for output that is known to take colour. */
export function paint(text: string, style: Style): string {
  return switchTo(style) + text + PLAIN;
}
