/** Boards and moves as text. */

import { countOf, formatCount, quote } from "../common/format.ts";
import { atLine, InputError } from "../common/input_error.ts";
import { type Board, type Cell, EMPTY, LIMITS } from "./board.ts";

const EMPTY_SYMBOL = ".";
/** Every symbol that an item may have, in the order in which colours are numbered. */
const SYMBOLS = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const ASCII_CODES = 128;
const MOVE = /^\s*(?:(-?\d+)\s+(-?\d+)\s*)?(?:#|$)/;

/**
 * Reads a board: a line a row, top row first, a digit or letter an item, `.` an empty cell. Spaces,
 * `#` comments and blank lines around the board are ignored. `text` is the whole text or its lines.
 * Throws an `InputError`, with the line's number, for a ragged board, a floating item and the like.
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
  const rows: string[] = [];
  let number = 0;
  let ended = false;
  for (const line of typeof text === "string" ? text.split(/\r\n?|\n/) : text) {
    const row = line.replace(/#.*|\s+/gs, "");
    atLine(++number, () => {
      if (row === "") ended ||= rows.length > 0 && !line.includes("#");
      else if (ended) throw new InputError("a blank line splits the board; give only one board");
      else rows.push(checkRow(row, rows));
    });
  }
  if (rows.length === 0) throw new InputError("the board has no rows");
  return boardOf(rows);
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

/** Returns `row`, a line without its spaces, if it can go under the rows `above`; else throws. */
function checkRow(row: string, above: readonly string[]): string {
  const stray = /[^.0-9A-Za-z]/u.exec(row);
  if (stray) {
    throw new InputError(`${quote(stray[0])} is not a cell; use a digit, a letter or "."`);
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
