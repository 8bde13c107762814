/** Best scores and the unfinished game. Nothing here throws: trouble is reported and play goes on. */

import { describeFailure } from "../../cli/failure.ts";
import type { Setup } from "../setup.ts";
import type { Folder } from "./folder.ts";
import type { Match } from "./match.ts";
import { categoryOf, decodeMatch, decodeScore, encodeMatch, encodeScore } from "./records.ts";

/** A line for each new best. It is only ever appended to, so games at once cannot lose a score. */
const SCORES = "scores.jsonl";
/** A line for each unfinished game. The first is the saved game, and any others wait behind it. */
const GAMES = "games.jsonl";

/** The saved game: its `text`, and the `match` in it or else the `fault` that hides it. */
interface Slot {
  readonly text: string;
  /** The lines after it. */
  readonly waiting: string;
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
    return setup.origin === "file" ? undefined : this.#bests.get(categoryOf(setup));
  }

  /** Enters the score of a finished `match` if it counts, and tells whether it is a new best. */
  record({ setup, game: { score }, assisted }: Match): boolean {
    if (assisted || setup.origin === "file") return false;
    this.#attempt(() => this.#readScores());
    if (score <= (this.best(setup) ?? -Infinity)) return false;
    const category = categoryOf(setup);
    this.#bests.set(category, score);
    this.#addLine(SCORES, encodeScore({ category, score }));
    return true;
  }

  /** Returns the saved match, "none" if there is none, or "unreadable" and reports why. */
  resume(): Match | "none" | "unreadable" {
    return this.#attempt(() => {
      const slot = this.#resumed = this.#readSlot();
      if (slot?.fault) this.#report("the saved game", slot.fault, GAMES);
      return slot ? slot.match : "none";
    }) ?? "unreadable";
  }

  /** Returns the other unfinished match that keeping `match` would replace, if there is one. */
  rivalOf(match: Match): Match | undefined {
    const slot = this.#attempt(() => this.#readSlot());
    return slot?.match?.isUnderWay && !this.#holds(slot, match) ? slot.match : undefined;
  }

  /** Makes `match` the saved game, and tells whether it could. An unreadable file is set aside. */
  keep(match: Match): boolean {
    return this.#attempt(() => {
      const slot = this.#readSlot();
      if (slot?.fault) {
        const aside = `${GAMES}.unreadable-${Date.now()}`;
        this.#folder.rename(GAMES, aside);
        this.#report("the game saved before", `${slot.fault}, and has been set aside`, aside);
      }
      if (!slot?.match) return this.enqueue(match);
      this.#folder.replace(GAMES, `${encodeMatch(match)}\n${slot.waiting}`);
      return true;
    }) ?? false;
  }

  /** Stores `match` behind any other unfinished games, and tells whether it could. */
  enqueue(match: Match): boolean {
    return this.#addLine(GAMES, encodeMatch(match));
  }

  /** Forgets the saved game if it is an earlier state of `match`, which is finished. */
  discard(match: Match): void {
    this.#attempt(() => {
      const slot = this.#readSlot();
      if (slot && this.#holds(slot, match)) this.#folder.replace(GAMES, slot.waiting);
    });
  }

  /** Appends `line` to the file `name`, whose last line may be cut short. Tells whether it could. */
  #addLine(name: string, line: string): boolean {
    return this.#attempt(() => {
      const lastCharacter = this.#folder.read(name)?.at(-1) ?? "\n";
      this.#folder.append(name, `${lastCharacter === "\n" ? "" : "\n"}${line}\n`);
      return true;
    }) ?? false;
  }

  /** Tells whether `match` was resumed from `slot`, and no other game has written there since. */
  #holds(slot: Slot, match: Match): boolean {
    return this.#resumed?.match === match && this.#resumed.text === slot.text;
  }

  /** Reads the saved game, if there is one. */
  #readSlot(): Slot | undefined {
    const [text, ...rest] = (this.#folder.read(GAMES) ?? "").trimStart().split("\n");
    if (text === "") return undefined;
    const waiting = rest.join("\n");
    try {
      return { text, waiting, match: decodeMatch(text) };
    } catch (error) {
      return { text, waiting, fault: describeFailure(error) };
    }
  }

  /** Takes in the stored scores, which another game may have added to. */
  #readScores(): void {
    const text = this.#folder.read(SCORES) ?? "";
    for (const line of text.split("\n").filter((line) => line.trim() !== "")) {
      try {
        const { category, score } = decodeScore(line);
        this.#bests.set(category, Math.max(score, this.#bests.get(category) ?? score));
      } catch (error) {
        this.#report("a best score", `${describeFailure(error)}, and is skipped`, SCORES);
      }
    }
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
