/** A beam search that saves one colour for a large set and then tries to clear the board. */

import { mix32 } from "../../common/random.ts";
import { endScore, evaluate, type Rules } from "../rules.ts";
import { lowestBit } from "./bits.ts";
import type { Budget } from "./budget.ts";
import { Judge } from "./judge.ts";
import { CLEARING, phaseOf, SAVED, SAVING, type Weights } from "./patterns.ts";
import { NO_MOVE, NO_SLOT, Pool } from "./pool.ts";
import { type Position, SALTS } from "./position.ts";
import { START, Trail } from "./trail.ts";

/** How one `Beam` goes about its work. */
export interface BeamStyle {
  /** How many positions are kept at each stage of each phase. */
  readonly width: number;
  /** How many moves are tried in each position, from one side of the board: maybe `Infinity`. */
  readonly breadth: number;
  /** How many items go before the moves are taken from the left side instead of the right. */
  readonly turn: number;
  /** What the judge's opinion counts for, beside points, while the saved colour is on the board. */
  readonly trust: number;
  /** Up to this many points are added to each position's value, at random by the `seed`. */
  readonly noise: number;
  readonly seed: number;
}

/*
 * Positions compete only with those that are as far on: a stage is the number of items removed,
 * not counting the saved colour. Pools for the next few stages are kept in a ring, and a move that
 * would jump further lands in the last of them.
 */
export const RING = 6;

/** The saved colour's sets are tried once it has this share of the items. */
export const RIPE_SHARE = 0.5;

/** How many columns a judge remembers: for each unit of width, for each column, and at most. */
export const MEMO = { perWidth: 256, perColumn: 32, most: 1 << 16 } as const;

/** One search, under any rules. Its judge is trained for those whose sets need two items. */
export class Beam {
  /** Whether every game that could beat the `target` was examined. */
  isExhaustive = true;
  readonly #position: Position;
  readonly #rules: Rules;
  readonly #style: BeamStyle;
  /** One judge and one ring of pools for each phase. */
  readonly #judges: readonly Judge[];
  readonly #pools: readonly (readonly Pool[])[];
  readonly #trail = new Trail();
  readonly #savedAtStart: number;
  /** The score to beat, and the last step of the game that set it, if one did. */
  #target = -Infinity;
  #bestStep: number | undefined;
  /** Where the position that is being expanded is, and its step on the trail. */
  #stage = 0;
  #phase = SAVING;
  #pool: Pool;
  #slot = 0;
  #step = START;

  /** Prepares to search from `position`, which it will change, under `rules`. */
  constructor(position: Position, rules: Rules, weights: Weights, style: BeamStyle) {
    this.#position = position;
    this.#rules = rules;
    this.#style = style;
    const memo = Math.min(MEMO.most, MEMO.perWidth * style.width + MEMO.perColumn * position.width);
    this.#judges = weights.map((table, phase) => new Judge(position, phase, table, memo));
    this.#pools = weights.map(() =>
      Array.from({ length: RING }, () => new Pool(style.width, position.words.length))
    );
    this.#pool = this.#pools[SAVING][0];
    this.#savedAtStart = position.counts[SAVED];
  }

  /**
   * Returns the moves of the best game found that scores more than `target`, or nothing if there
   * is none. If `budget` runs out before then, it returns the most promising start of a game.
   */
  run(budget: Budget, target: number): number[] | undefined {
    this.#target = target;
    this.#offer(SAVING, 0, 0, this.#judges[SAVING].whole(), NO_MOVE);
    for (let idle = 0; idle < RING; idle++, this.#stage++) {
      for (this.#phase = SAVING; this.#phase <= CLEARING; this.#phase++) {
        const pool = this.#pool = this.#pools[this.#phase][this.#stage % RING];
        if (pool.isFull) this.isExhaustive = false;
        for (this.#slot = 0; this.#slot < pool.size; this.#slot++) {
          if (budget.spend()) {
            this.isExhaustive = false;
            return this.#bestGame() ?? pool.bestLine(this.#trail);
          }
          this.#expand();
          idle = 0;
        }
        pool.clear();
      }
    }
    return this.#bestGame();
  }

  /** Returns the moves of the game that set the target, if one did. */
  #bestGame(): number[] | undefined {
    return this.#bestStep === undefined ? undefined : this.#trail.movesTo(this.#bestStep);
  }

  /** Offers the positions that follow the current one, or scores it if the game is over. */
  #expand(): void {
    const position = this.#position, counts = position.counts;
    position.load(this.#pool.store, this.#slot);
    this.#step = this.#pool.stepOf(this.#slot, this.#trail);
    let items = 0;
    for (let color = 0; color < counts.length; color++) items += counts[color];
    const isRipe = this.#phase === CLEARING || this.#style.breadth === Infinity ||
      counts[SAVED] > items * RIPE_SHARE;
    if (this.#tryMoves(isRipe) || (!isRipe && this.#tryMoves(true))) return;
    const score = this.#pool.scores[this.#slot] + endScore(this.#rules, counts);
    if (score <= this.#target) return;
    this.#target = score;
    this.#bestStep = this.#step;
  }

  /**
   * Plays each of the first few moves from one side, with the saved colour's only if `isRipe`, and
   * tells whether there was any. Moves far apart can be played in either order, so the rest can
   * wait, and the whole width of the beam goes to one part of the board at a time.
   */
  #tryMoves(isRipe: boolean): boolean {
    const position = this.#position;
    const { width, counts, seen } = position;
    const lone = this.#rules.smallestSet === 1 ? -1 : 0;
    const way = this.#stage < this.#style.turn ? -1 : 1;
    let left = this.#style.breadth, found = false;
    if (left !== Infinity) this.isExhaustive = false;
    position.forget();
    for (let x = way > 0 ? 1 : width; x >= 1 && x <= width; x += way) {
      for (let color = isRipe ? SAVED : SAVED + 1; color < counts.length; color++) {
        const own = position.mask(x, color);
        const removable = own & (own >> 1 | position.mask(x + way, color) | lone);
        for (let seeds; (seeds = removable & ~seen[x]) !== 0; found = true) {
          this.#play(color, position.select(x, color, lowestBit(seeds)));
          if (color !== SAVED && --left === 0) return true;
        }
      }
    }
    return found;
  }

  /** Offers the position without the selected set, of `size` items of `color`, and restores it. */
  #play(color: number, size: number): void {
    const position = this.#position, pool = this.#pool, judge = this.#judges[this.#phase];
    const { first, last, move } = position;
    let worth = pool.worths[this.#slot] - judge.span(first, last) - judge.tally(color);
    const mayClose = position.remove(color, size) || this.#step === START;
    if (mayClose) position.close();
    const phase = phaseOf(position.counts[SAVED], this.#savedAtStart);
    if (mayClose || phase !== this.#phase) worth = this.#judges[phase].whole();
    else worth += judge.span(first, last) + judge.tally(color);
    const stages = color === SAVED && this.#phase === SAVING ? 1 : Math.min(size, RING - 1);
    const score = pool.scores[this.#slot] + evaluate(this.#rules.setScore, size);
    this.#offer(phase, stages, score, worth, move);
    position.load(pool.store, this.#slot);
  }

  /** Offers the position, reached by `move`, to the pool of `phase` that is `stages` further on. */
  #offer(phase: number, stages: number, score: number, worth: number, move: number): void {
    const position = this.#position, { trust, noise, seed } = this.#style;
    const pool = this.#pools[phase][(this.#stage + stages) % RING];
    const estimate = phase === CLEARING
      ? score + worth
      : score + worth * trust + evaluate(this.#rules.setScore, position.counts[SAVED]);
    if (estimate + noise <= pool.floor) return;
    if (score + upperBound(this.#rules, position.counts) <= this.#target) return;
    const key = position.hash(SALTS[0]);
    const value = estimate + noise * (mix32(key ^ seed) >>> 8) / (1 << 24);
    if (value <= pool.floor) return;
    const slot = pool.claim(value, key, position.hash(SALTS[1]));
    if (slot !== NO_SLOT) pool.put(slot, position.words, score, worth, this.#step, move);
  }
}

/**
 * Returns a score that no game with the given `counts` of each colour can beat under the built-in
 * `rules`. Under each of them, one set scores at least as much as its parts.
 */
export function upperBound(rules: Rules, counts: ArrayLike<number>): number {
  let points = 0, bonus = rules.clearBonus;
  for (let color = 0; color < counts.length; color++) {
    if (counts[color] >= rules.smallestSet) points += evaluate(rules.setScore, counts[color]);
    else if (counts[color] > 0) bonus = 0;
  }
  return points + bonus;
}
