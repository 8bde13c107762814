/**
 * The score table and the unfinished games, on disk. Each change reads and writes under one lock,
 * so games that end at once lose nothing. Nothing here throws: trouble is only reported.
 */

import { describeFailure } from "../../cli/failure.ts";
import type { Match } from "../match.ts";
import type { Directory } from "./directory.ts";
import { categoryOf, ScoreTable } from "./scores.ts";
import { decodeMatch, decodeResult, encodeMatch, encodeResult } from "./serialization.ts";

/** A line for each finished game. */
const SCORES = "scores.jsonl";
/** A line for each unfinished game, in the order in which they are resumed. */
const GAMES = "games.jsonl";

/** An unfinished game, and the line of the file that holds it. */
export interface SavedGame {
  readonly match: Match;
  readonly line: string;
}

/** What the player has saved. A line that cannot be read is reported, skipped and left in place. */
export class Store {
  /** What has gone wrong so far, each as a clause for the player, in order. */
  readonly problems = new Set<string>();
  /** The results as they were last read, with any since that could not be written. */
  scores = new ScoreTable();
  readonly #directory: Directory;
  #isSaving = true;
  #resumed?: SavedGame;

  /** Opens the store in `directory`, and reads the scores. */
  constructor(directory: Directory) {
    this.#directory = directory;
    this.#attempt(() => this.#readScores());
  }

  /** Whether the directory has worked every time so far. */
  get isSaving(): boolean {
    return this.#isSaving;
  }

  /** Finds out whether the store can be written, so that the player hears before it matters. */
  checkWritable(): void {
    this.#change(() => this.#directory.append(SCORES, ""));
  }

  /** Enters the score of a finished `match` if it counts, and tells whether it is a new best. */
  record({ setup, game: { score }, id, assisted }: Match): boolean {
    if (assisted || setup.origin === "file") return false;
    const result = { category: categoryOf(setup), score, id, date: today(), seed: setup.seed };
    if (this.#isSaving) this.#attempt(() => this.#readScores());
    if (!this.scores.add(result)) return false;
    this.#change(() => {
      const isCutShort = /[^\n]/.test(this.#directory.read(SCORES).slice(-1));
      this.#directory.append(SCORES, `${isCutShort ? "\n" : ""}${encodeResult(result)}\n`);
    });
    return this.scores.ranking(result.category)[0] === result;
  }

  /** Returns the first saved match; "none" if there is none; or "unreadable", and reports why. */
  resume(): Match | "none" | "unreadable" {
    return this.#attempt(() => {
      const lines = this.#readLines(GAMES);
      this.#resumed = this.#firstGame(lines);
      return lines.length === 0 ? "none" : this.#resumed?.match;
    }) ?? "unreadable";
  }

  /** Returns the game under way that `resume` would open before `match`, were that saved now. */
  gameAheadOf(match: Match): SavedGame | undefined {
    const first = this.#attempt(() => this.#firstGame(this.#readLines(GAMES)));
    return first?.match.isUnderWay && first.line !== this.#lineOf(match) ? first : undefined;
  }

  /**
   * Saves `match`, and tells where it stands, or nothing if it was not saved. It takes the place of
   * the line that it was resumed from, or else of the game to be `replaced`, or else of a game with
   * no moves, if no other process has changed those since. Otherwise it goes last.
   */
  save(match: Match, replaced?: SavedGame): "first" | "behind" | undefined {
    return this.#change(() => {
      const lines = this.#readLines(GAMES);
      const first = this.#firstGame(lines);
      const unstarted = first?.match.isUnderWay ? undefined : first?.line;
      const old = [this.#lineOf(match), replaced?.line, unstarted]
        .find((line) => line !== undefined && lines.includes(line));
      if (old === undefined && first && !match.isUnderWay) return undefined;
      lines[old === undefined ? lines.length : lines.indexOf(old)] = encodeMatch(match);
      this.#writeGames(lines);
      return old === first?.line ? "first" : "behind";
    });
  }

  /** Forgets the line that `match`, now finished, was resumed from, if that is still there. */
  discard(match: Match): void {
    const line = this.#lineOf(match);
    if (line === undefined) return;
    this.#change(() => {
      const lines = this.#readLines(GAMES);
      if (lines.includes(line)) this.#writeGames(lines.toSpliced(lines.indexOf(line), 1));
    });
  }

  /** Returns the line that `match` was resumed from, if it was. */
  #lineOf(match: Match): string | undefined {
    return this.#resumed?.match === match ? this.#resumed.line : undefined;
  }

  /** Returns the first game among `lines` that can be read. */
  #firstGame(lines: readonly string[]): SavedGame | undefined {
    for (const line of lines) {
      try {
        return { line, match: decodeMatch(line) };
      } catch (error) {
        this.#reportSkipped("a saved game", error, GAMES);
      }
    }
  }

  /** Reads the scores again, since another game may have added to them. */
  #readScores(): void {
    const lines = this.#readLines(SCORES);
    this.scores = new ScoreTable();
    for (const line of lines) {
      try {
        this.scores.add(decodeResult(line));
      } catch (error) {
        this.#reportSkipped("a score", error, SCORES);
      }
    }
  }

  /** Returns the lines of the file `name` that are not blank. */
  #readLines(name: string): string[] {
    return this.#directory.read(name).split("\n").map((line) => line.trim()).filter(Boolean);
  }

  /** Makes `lines` the saved games. */
  #writeGames(lines: readonly string[]): void {
    this.#directory.replace(GAMES, lines.map((line) => `${line}\n`).join(""));
  }

  /** Notes that the `subject`, a line of the file `name`, could not be read for the `error`. */
  #reportSkipped(subject: string, error: unknown, name: string): void {
    const path = this.#directory.pathOf(name);
    this.problems.add(`${subject} ${describeFailure(error)}, and is skipped: ${path}`);
  }

  /** Attempts `action` while holding the lock. */
  #change<T>(action: () => T): T | undefined {
    return this.#attempt(() => this.#directory.withLock(action));
  }

  /** Returns what `action` returns; if it throws, notes the problem and returns nothing. */
  #attempt<T>(action: () => T): T | undefined {
    try {
      return action();
    } catch (error) {
      this.#isSaving = false;
      this.problems.add(`not saving: ${describeFailure(error)}`);
    }
  }
}

/** Returns the local date as YYYY-MM-DD. */
function today(): string {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()]
    .map((part) => `${part}`.padStart(2, "0")).join("-");
}
