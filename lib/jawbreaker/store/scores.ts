/** The score table: the results of finished games, by kind of game. */

import { countOf, formatCount, printable } from "../../common/format.ts";
import type { Setup } from "../setup.ts";

const BEST_SHOWN = 10;

/** A finished game. One from version 1 has only its category and score. */
export interface Result {
  readonly category: string;
  readonly score: number;
  /** That of its `Match`. */
  readonly id?: string;
  /** The player's local date, as YYYY-MM-DD. */
  readonly date?: string;
  readonly seed?: number;
}

/** Names the games whose scores compete with one from `setup`: `samegame 15x15 5`. */
export function categoryOf({ board, rules, origin }: Setup): string {
  const suffix = origin === "clearable" ? " clearable" : "";
  return `${rules.name} ${board.rows}x${board.columns} ${board.symbols.length}${suffix}`;
}

/** Results by category. A match that was finished more than once counts once, with its best. */
export class ScoreTable {
  readonly #results = new Map<string, Map<unknown, Result>>();

  /** The categories that have a result, in alphabetical order. */
  get categories(): string[] {
    return [...this.#results.keys()].sort();
  }

  /** Enters `result`, and tells whether it is its match's first or best. */
  add(result: Result): boolean {
    const results = this.#results.get(result.category) ?? new Map<unknown, Result>();
    const key = result.id ?? result;
    if (result.score <= (results.get(key)?.score ?? -Infinity)) return false;
    this.#results.set(result.category, results.set(key, result));
    return true;
  }

  /** Returns the results in `category`: the highest first and, among equals, the earliest. */
  ranking(category: string): Result[] {
    return [...this.#results.get(category)?.values() ?? []].sort((a, b) => b.score - a.score);
  }

  /** Returns lines of text for `category`: its name, its totals, a heading and its ten best. */
  format(category: string): string[] {
    const title = printable(category).replace(/ (\d+x\d+) (\d+) ?/, ", $1, $2 colours, ")
      .replace(/, $/, "");
    const results = this.ranking(category);
    if (results.length === 0) return [title, "No game has been finished."];
    const total = results.reduce((sum, { score }) => sum + score, 0);
    const average = formatCount(Math.round(total / results.length));
    const row = (rank: string, score: string, date: string, seed: string): string =>
      `${rank.padStart(2)} ${score.padStart(9)}  ${date.padEnd(10)} ${seed.padStart(10)}`;
    return [
      title,
      `${countOf(results.length, "game")}, total ${formatCount(total)}, average ${average}`,
      row("", "Score", "Date", "Seed"),
      ...results.slice(0, BEST_SHOWN).map(({ score, date = "-", seed = "-" }, i) =>
        row(`${i + 1}`, formatCount(score), printable(date), `${seed}`)
      ),
    ];
  }
}
