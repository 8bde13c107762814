/** Best scores and the unfinished game. Nothing here throws: trouble is reported and play goes on. */

import { describeFailure } from "../../cli/failure.ts";
import type { Setup } from "../setup.ts";
import type { Folder } from "./folder.ts";
import type { Match } from "./match.ts";
import { categoryOf, decodeMatch, decodeScore, encodeMatch, encodeScore } from "./records.ts";

/** A line for each new best. It is only ever appended to, so games at once cannot lose a score. */
const SCORES = "scores.jsonl";
const GAME = "game.json";

/** The stored game: its `text`, and the `match` in it or else the `fault` that hides it. */
interface Slot {
  readonly text: string;
  readonly match?: Match;
  readonly fault?: string;
}

/** What the player has saved. */
export class Store {
  /** What has gone wrong so far, each as a clause for the player, in order. */
  readonly problems = new Set<string>();
  readonly #folder: Folder;
  readonly #bests = new Map<string, number>();
  #isSaving = true;
  /** The match that `resume` returned, and the text that it came from. */
  #resumed?: Slot;

  /** Opens the store in `folder`, and finds out at once whether it can be written. */
  constructor(folder: Folder) {
    this.#folder = folder;
    this.#attempt(() => this.#readScores());
    this.#attempt(() => folder.append(SCORES, ""));
  }

  /** Whether the folder has worked every time so far. */
  get isSaving(): boolean {
    return this.#isSaving;
  }

  /** Returns the best score for games like `setup`, if there is one. */
  best(setup: Setup): number | undefined {
    return setup.seed === undefined ? undefined : this.#bests.get(categoryOf(setup));
  }

  /** Enters the score of a finished `match` if it counts, and tells whether it is a new best. */
  record({ setup, game: { score }, assisted }: Match): boolean {
    if (assisted || setup.seed === undefined) return false;
    const text = this.#attempt(() => this.#readScores());
    if (score <= (this.best(setup) ?? -Infinity)) return false;
    const category = categoryOf(setup);
    this.#bests.set(category, score);
    const freshLine = text === "" || text?.endsWith("\n") ? "" : "\n";
    const line = `${freshLine}${encodeScore({ category, score })}\n`;
    this.#attempt(() => this.#folder.append(SCORES, line));
    return true;
  }

  /** Returns the stored match, "none" if there is none, or "unreadable" and reports why. */
  resume(): Match | "none" | "unreadable" {
    return this.#attempt(() => {
      const slot = this.#resumed = this.#readSlot();
      if (slot?.fault) this.#report("the saved game", slot.fault, GAME);
      return slot ? slot.match : "none";
    }) ?? "unreadable";
  }

  /** Returns the other unfinished match that keeping `match` would replace, if there is one. */
  rivalOf(match: Match): Match | undefined {
    const slot = this.#attempt(() => this.#readSlot());
    return slot?.match?.isUnderWay && !this.#holds(slot, match) ? slot.match : undefined;
  }

  /** Stores `match`, and tells whether that worked. An unreadable file is set aside first. */
  keep(match: Match): boolean {
    return this.#attempt(() => {
      const fault = this.#readSlot()?.fault;
      if (fault) {
        const aside = `${GAME}.unreadable-${Date.now()}`;
        this.#folder.rename(GAME, aside);
        this.#report("the game saved before", `${fault}, and has been set aside`, aside);
      }
      this.#folder.replace(GAME, `${encodeMatch(match)}\n`);
      return true;
    }) ?? false;
  }

  /** Deletes the stored game if it is an earlier state of `match`, which is finished. */
  discard(match: Match): void {
    this.#attempt(() => {
      const slot = this.#readSlot();
      if (slot && this.#holds(slot, match)) this.#folder.remove(GAME);
    });
  }

  /** Tells whether `match` was resumed from `slot`, and no other game has written there since. */
  #holds(slot: Slot, match: Match): boolean {
    return this.#resumed?.match === match && this.#resumed.text === slot.text;
  }

  /** Reads the stored game, if there is one. */
  #readSlot(): Slot | undefined {
    const text = this.#folder.read(GAME);
    if (text === undefined) return undefined;
    try {
      return { text, match: decodeMatch(text) };
    } catch (error) {
      return { text, fault: describeFailure(error) };
    }
  }

  /** Takes in the stored scores, which another game may have added to, and returns their text. */
  #readScores(): string {
    const text = this.#folder.read(SCORES) ?? "";
    for (const line of text.split("\n").filter((line) => line.trim() !== "")) {
      try {
        const { category, score } = decodeScore(line);
        this.#bests.set(category, Math.max(score, this.#bests.get(category) ?? score));
      } catch (error) {
        this.#report("a best score", `${describeFailure(error)}, and is skipped`, SCORES);
      }
    }
    return text;
  }

  /** Notes that the `subject`, in the file `name`, has a `fault`. */
  #report(subject: string, fault: string, name: string): void {
    this.problems.add(`${subject} ${fault}: ${this.#folder.pathOf(name)}`);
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
