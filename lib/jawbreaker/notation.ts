/** Boards and moves as text. */

import { countOf, formatCount, quote } from "../common/format.ts";
import { atLine, InputError } from "../common/input_error.ts";
import { type Board, type Cell, EMPTY, LIMITS } from "./board.ts";

const EMPTY_SYMBOL = ".";
/** Every symbol that an item may have, in the order in which colours are numbered. */
const SYMBOLS = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const ASCII_CODES = 128;
const SCORE_LINE = /^score:\s*-?\d+$/;
const MOVE = /^\s*(?:(-?\d+)\s+(-?\d+)\s*)?(?:#|$)/;

/**
 * Reads a board: a line a row, top row first, a digit or letter an item, `.` an empty cell. Spaces
 * between single cells, `#` comments, blank lines around the board and a final `score: N` line are
 * ignored. `text` is the whole text or its lines. Throws an `InputError`, with the line's number,
 * for a ragged board, a floating item and the like.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { parseBoard } from "./mod.ts";
 *
 * const board = parseBoard("R.\nGG");
 * assert.equal(board.symbols, "GR");
 * assert.deepEqual([...board.cells], [2, 0, 1, 1]);
 * ```
 */
export function parseBoard(text: string | Iterable<string>): Board {
  return readBoards(text, false)[0];
}

/** Reads one board or more, separated by blank lines, each as `parseBoard` does. */
export function parseBoards(text: string | Iterable<string>): Board[] {
  return readBoards(text, true);
}

/** Writes `board` as `parseBoard` reads it, at its full size and with no final newline. */
export function formatBoard({ rows, columns, symbols, cells }: Board): string {
  const codes = new TextEncoder().encode(EMPTY_SYMBOL + symbols);
  const bytes = new Uint8Array(cells.length);
  for (let i = 0; i < cells.length; i++) bytes[i] = codes[cells[i]];
  const text = new TextDecoder().decode(bytes);
  return Array.from({ length: rows }, (_, y) => text.slice(y * columns, (y + 1) * columns))
    .join("\n");
}

/**
 * Reads one `line` of a script: `ROW COLUMN`, a `#` comment, both or neither. Returns the move if
 * there is one, which may be off the board. Throws an `InputError` for anything else.
 */
export function parseMove(line: string): Cell | undefined {
  const match = MOVE.exec(line);
  if (!match) throw new InputError(`a move is two numbers, ROW COLUMN, not ${quote(line)}`);
  return match[1] === undefined ? undefined : { row: Number(match[1]), column: Number(match[2]) };
}

/** Writes `move` as `parseMove` reads it. */
export function formatMove(move: Cell): string {
  return `${move.row} ${move.column}`;
}

/** Returns the boards in `text`. A second one is an error unless `allowsSeveral` is set. */
function readBoards(text: string | Iterable<string>, allowsSeveral: boolean): Board[] {
  const boards: string[][] = [];
  /** What has ended the last board, if anything has. */
  let separator: string | undefined = "the start";
  let number = 0;
  for (const line of typeof text === "string" ? text.split(/\r\n?|\n/) : text) {
    const content = line.replace(/#.*/s, "").trim();
    number++;
    if (line.trim() === "") separator ??= "a blank line";
    else if (SCORE_LINE.test(content)) separator ??= "a score line";
    else if (content !== "") {
      atLine(number, () => {
        if (separator && boards.length > 0 && !allowsSeveral) {
          throw new InputError(`${separator} splits the board; give only one board`);
        }
        if (separator) boards.push([]);
        boards.at(-1)!.push(parseRow(content, boards.at(-1)!));
      });
      separator = undefined;
    }
  }
  if (boards.length === 0) throw new InputError("the board has no rows");
  return boards.map(boardOf);
}

/** Returns the cells in the trimmed `line` if they can go under the rows `above`; else throws. */
function parseRow(line: string, above: readonly string[]): string {
  const row = line.replace(/\s+/g, "");
  const stray = /[^.0-9A-Za-z]/u.exec(row);
  if (stray) {
    throw new InputError(`${quote(stray[0])} is not a cell; use a digit, a letter or "."`);
  }
  const group = row !== line && /\S{2,}/.exec(line);
  if (group) {
    const remedy = "a cell is one digit or letter, so put spaces between all cells or none";
    throw new InputError(`${quote(group[0])} could be one cell or several; ${remedy}`);
  }
  if (row.length > LIMITS.columns[1]) throw tooMany("columns");
  if (above.length === LIMITS.rows[1]) throw tooMany("rows");
  const previous = above.at(-1) ?? row;
  if (row.length !== previous.length) {
    const found = countOf(row.length, "cell");
    throw new InputError(`this row has ${found}, but the one above has ${previous.length}`);
  }
  for (let x = row.indexOf(EMPTY_SYMBOL); x >= 0; x = row.indexOf(EMPTY_SYMBOL, x + 1)) {
    if (previous[x] !== EMPTY_SYMBOL) {
      throw new InputError(`column ${x + 1} is empty, so the item above it floats`);
    }
  }
  return row;
}

/** Returns the error for a board that is past the limit on one `side`. */
function tooMany(side: "rows" | "columns"): InputError {
  return new InputError(`a board has at most ${formatCount(LIMITS[side][1])} ${side}`);
}

/** Numbers the colours of the checked `rows`, and returns their board. */
function boardOf(rows: readonly string[]): Board {
  const text = rows.join("");
  const symbols = [...SYMBOLS].filter((symbol) => text.includes(symbol));
  const colors = new Uint8Array(ASCII_CODES).fill(EMPTY);
  symbols.forEach((symbol, i) => colors[symbol.charCodeAt(0)] = i + 1);
  const cells = new TextEncoder().encode(text);
  for (let i = 0; i < cells.length; i++) cells[i] = colors[cells[i]];
  return { rows: rows.length, columns: rows[0].length, symbols: symbols.join(""), cells };
}
