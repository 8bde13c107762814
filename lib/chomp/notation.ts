/** Reading and writing positions: `33321`, `12,12,7` and `3x5`. */

import { ZERO } from "../common/bytes.ts";
import { quote } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { checkPosition, checkSide, type Position, type Square } from "./position.ts";

/** How heights are written: a digit each, or separated by commas. */
export type Notation = "digits" | "commas";

/** A position and the notation to answer it in. */
export interface WrittenPosition {
  /** The column heights. */
  readonly position: Position;
  /** Digits for digits and for rectangles of up to nine rows, otherwise commas. */
  readonly notation: Notation;
}

const TALLEST_DIGIT = 9;

/**
 * Reads `text` as digits (`33321`), heights with commas (`12,12,7`) or a rectangle (`3x5`).
 * Throws an `InputError` that names the fault and its place.
 */
export function parsePosition(text: string): WrittenPosition {
  const written = /^\d+x/i.test(text)
    ? parseRectangle(text)
    : text.includes(",")
    ? parseCommas(text)
    : parseDigits(text);
  checkPosition(written.position);
  return written;
}

/** Writes `position` in `notation`. Heights above 9 always get commas. */
export function formatPosition(position: Position, notation: Notation = "digits"): string {
  return position.join(notation === "digits" && position[0] <= TALLEST_DIGIT ? "" : ",");
}

/** Writes `square` as `row,column`. */
export function formatSquare({ row, column }: Square): string {
  return `${row},${column}`;
}

/** Reads `text` as one digit a column. */
function parseDigits(text: string): WrittenPosition {
  refuseStray(text, /\D/u);
  checkSide(text.length, "columns");
  const position = new Array<number>(text.length);
  for (let i = 0; i < text.length; i++) position[i] = text.charCodeAt(i) - ZERO;
  return { position, notation: "digits" };
}

/** Reads `text` as heights between commas, which spaces may surround. */
function parseCommas(text: string): WrittenPosition {
  refuseStray(text, /[^\d, ]/u);
  const position = text.split(",").map((field, index) => {
    if (/^ *(0|[1-9]\d*) *$/.test(field)) return Number(field);
    throw new InputError(`column ${index + 1} has ${quote(field)} where a height should be`);
  });
  return { position, notation: "commas" };
}

/** Reads `text`, which starts with digits and an x, as ROWSxCOLUMNS. */
function parseRectangle(text: string): WrittenPosition {
  refuseStray(text, /(?<!^\d+)x|[^\dx]/iu);
  const [rows, columns] = text.split(/x/i).map((side, index) => {
    const unit = index === 0 ? "rows" : "columns";
    if (!/^[1-9]/.test(side)) {
      const fault = side === "" ? "is missing" : "starts with 0";
      throw new InputError(`the number of ${unit} in ${quote(text)} ${fault}`);
    }
    checkSide(Number(side), unit);
    return Number(side);
  });
  const position = new Array<number>(columns).fill(rows);
  return { position, notation: rows > TALLEST_DIGIT ? "commas" : "digits" };
}

/** Throws an `InputError` that points at the first character of `text` to match `stray`. */
function refuseStray(text: string, stray: RegExp): void {
  const match = stray.exec(text);
  if (!match) return;
  const fault = `unexpected ${quote(match[0])} at character ${match.index + 1} of ${quote(text)}`;
  throw new InputError(`${fault}; write a position like 33321, 12,12,7 or 3x5`);
}
