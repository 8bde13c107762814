/** The questions that the command can ask of a position, and how it prints each answer. */

import type { Context } from "../cli/program.ts";
import { InputError } from "../common/input_error.ts";
import type { Given } from "./command.ts";
import { formatPosition, formatSquare, type WrittenPosition } from "./notation.ts";
import type { Position } from "./position.ts";
import type { Move, Solver } from "./solver.ts";

/** What the options ask of each position. */
export interface Question {
  /** Throws an `InputError` if it cannot be asked of `position`. */
  check?(position: Position): void;
  /** Does the work that the `positions` to be answered next can share. */
  prepare?(positions: Iterable<Position>): void;
  /** Prints the answer for the position `asked`. */
  answer(asked: WrittenPosition): void;
}

/** Writes a line of the output. */
type Print = (text: string) => void;

/** Resolves to the question in `options`, for one position or for a batch. It asks `solver`. */
export async function questionFor(
  options: Given,
  solver: Solver,
  { out, progress, color }: Context,
  isBatch: boolean,
): Promise<Question> {
  const { json = false } = options;
  const print: Print = (text) => {
    progress.clear();
    out.line(text);
  };
  if (isBatch && (options.list || options.openings)) {
    throw new InputError(`--${options.list ? "list" : "openings"} takes one position, not a batch`);
  }
  if (options.count) return count(solver, json, print);
  if (options.grundy) return grundy(solver, json, print);
  if (options.openings) return openings(solver, json, print);
  if (options.list) {
    const { writeLosers } = await import("./listing.ts");
    return { answer: (asked): void => writeLosers(solver, asked, json, out) };
  }
  if (options.explain) {
    const { explanationLines } = await import("./explanation.ts");
    return {
      answer({ position, notation }): void {
        const explanation = solver.explain(position);
        if (json) return print(JSON.stringify(explanation));
        for (const line of explanationLines(explanation, notation)) print(line);
        if (isBatch) print("");
      },
    };
  }
  const drawing = options.show ? await import("./drawing.ts") : undefined;
  const board = (position: Position, move?: Move): string =>
    drawing ? `\n${drawing.draw(position, move?.square, color)}` : "";
  return {
    check: drawing?.checkDrawable,
    prepare: (positions): void => solver.prepare(positions),
    answer({ position, notation }): void {
      const solution = solver.solve(position);
      if (json) return print(JSON.stringify(solution));
      if (solution.verdict === "LOSS") return print(`LOSS${board(position)}`);
      const win = (move: Move): string =>
        `WIN: ${formatPosition(move.position, notation)}${board(position, move)}`;
      const separator = isBatch && !drawing ? " " : "\n";
      print(options.all ? solution.moves.map(win).join(separator) : win(solution.moves[0]));
    },
  };
}

/** Returns the question of `--count`, which asks `solver` and can `print` `json`. */
function count(solver: Solver, json: boolean, print: Print): Question {
  return {
    answer({ position }): void {
      const losingPositions = solver.countLosing(position);
      print(JSON.stringify(json ? { position, losingPositions } : losingPositions));
    },
  };
}

/** Returns the question of `--grundy`, as `count` does. */
function grundy(solver: Solver, json: boolean, print: Print): Question {
  let values: number[] = []; // those still to be printed, last first
  return {
    prepare(positions): void {
      try {
        values = solver.grundyAll(positions).reverse();
      } catch (error) {
        // One is too large. Asked one by one, those before it are answered and its line is named.
        if (!(error instanceof InputError)) throw error;
      }
    },
    answer({ position }): void {
      const grundy = values.pop() ?? solver.grundy(position);
      print(JSON.stringify(json ? { position, grundy } : grundy));
    },
  };
}

/** Returns the question of `--openings`, as `count` does. */
function openings(solver: Solver, json: boolean, print: Print): Question {
  return {
    answer({ position }): void {
      for (const opening of solver.openings(position)) {
        const { rows, columns, bites } = opening;
        const squares = bites.map(formatSquare).join(" ");
        print(json ? JSON.stringify(opening) : `${rows}\t${columns}\t${squares}`);
      }
    },
  };
}
