/** Positions from stdin, one a line. */

import { textBlocks } from "../cli/text.ts";
import type { Context } from "../cli/program.ts";
import { atLine } from "../common/input_error.ts";
import type { Question } from "./answers.ts";
import { parsePosition, type WrittenPosition } from "./notation.ts";
import type { Position } from "./position.ts";

/** A line that holds a valid position. */
interface Entry {
  readonly text: string;
  readonly number: number;
  /** The position, unless it is a rectangle, which can be far larger than its text. */
  readonly written?: WrittenPosition;
}

/** Answers each line of stdin. Lines that arrive together are all checked first, and share work. */
export function answerLines(question: Question, context: Context): void {
  if (context.stdin.isTerminal()) context.note("type one position a line; Ctrl-D ends");
  for (const block of textBlocks(context.stdin)) {
    const entries: Entry[] = [];
    for (const { text: line, number } of block) {
      const text = positionIn(line);
      if (text !== "") entries.push(atLine(number, () => check(text, number, question)));
    }
    if (entries.length > 0) question.prepare?.(positionsOf(entries));
    for (const entry of entries) atLine(entry.number, () => question.answer(read(entry)));
    context.out.flush();
  }
}

/** Returns a `line` without its comment, its margins, or the quotes that a spreadsheet adds. */
function positionIn(line: string): string {
  const text = line.includes("#") ? line.replace(/^\s*"#.*|#.*/s, "").trim() : line.trim();
  return text.length > 2 && text[0] === '"' && text.at(-1) === '"' ? text.slice(1, -1) : text;
}

/** Returns the entry for `text` on the line with that `number`, or throws if `question` cannot. */
function check(text: string, number: number, question: Question): Entry {
  const written = parsePosition(text);
  question.check?.(written.position);
  return { text, number, written: written.position.length > text.length ? undefined : written };
}

/** Returns the position of `entry`. */
function read(entry: Entry): WrittenPosition {
  return entry.written ?? parsePosition(entry.text);
}

/** Yields the position of each of `entries`. */
function* positionsOf(entries: readonly Entry[]): Generator<Position, void> {
  for (const entry of entries) yield read(entry).position;
}
