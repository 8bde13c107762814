/** What a beam search keeps: the best positions of each stage. */

import { resized } from "../../common/memory.ts";
import type { Trail } from "./trail.ts";

/** The last move of a position that was passed on unchanged. */
export const NO_MOVE = 0;

/** What a refused claim returns, and what ends a hash chain. */
export const NO_SLOT = -1;

/** How many slots a pool has room for at first. Most of a wide search's pools never fill. */
export const FIRST_SLOTS = 64;

/**
 * The most valuable positions offered so far, at most one for each 64-bit key. Each has a slot,
 * from 0 to `size` - 1. A min-heap finds the one to drop and a chained hash table finds a key, so
 * an offer costs O(log capacity). A `claim` may replace the arrays with larger ones.
 */
export class Pool {
  /** The words of the position in slot s start at s times their number. */
  store = new Int32Array();
  /** The points scored on the way to each position. */
  scores = new Float64Array();
  /** What the search's own estimate of each position was, for working out the next one's. */
  worths = new Float64Array();
  size = 0;
  /** What a position must be worth, at least, for an offer to be of any use. */
  floor = -Infinity;
  readonly #capacity: number;
  readonly #words: number;
  /** The `Trail` step before each position's last move, and that move, which may be `NO_MOVE`. */
  #steps = new Int32Array();
  #moves = new Int32Array();
  #heap = new Int32Array();
  /** The value of the slot at each place in the heap. */
  #values = new Float64Array();
  /** Each slot's place in the heap. */
  #places = new Int32Array();
  /** Two words for each slot. */
  #keys = new Int32Array();
  #chains = new Int32Array();
  #next = new Int32Array();

  /** Makes an empty pool for `capacity` positions of `words` words each. */
  constructor(capacity: number, words: number) {
    this.#capacity = capacity;
    this.#words = words;
    this.#makeRoom(FIRST_SLOTS);
  }

  /** Whether a position may have been dropped or refused for lack of room. */
  get isFull(): boolean {
    return this.size === this.#capacity;
  }

  /** Empties the pool. */
  clear(): void {
    for (let slot = 0; slot < this.size; slot++) {
      this.#chains[this.#chainOf(this.#keys[slot * 2])] = NO_SLOT;
    }
    this.size = 0;
    this.floor = -Infinity;
  }

  /**
   * Finds room for a position whose `value` is above `floor` and whose key is `low` and `high`.
   * Returns the slot to `put` it in, or `NO_SLOT` if that key is already here and worth as much.
   */
  claim(value: number, low: number, high: number): number {
    if (this.size === this.#heap.length && !this.isFull) this.#makeRoom(this.size * 4);
    const keys = this.#keys;
    let slot = this.#chains[this.#chainOf(low)];
    while (slot !== NO_SLOT && (keys[slot * 2] !== low || keys[slot * 2 + 1] !== high)) {
      slot = this.#next[slot];
    }
    if (slot !== NO_SLOT) {
      if (value <= this.#values[this.#places[slot]]) return NO_SLOT;
      this.#sink(slot, value, this.#places[slot]);
    } else {
      if (this.isFull) this.#sink(slot = this.#unlink(this.#heap[0]), value, 0);
      else this.#rise(slot = this.size++, value);
      keys[slot * 2] = low;
      keys[slot * 2 + 1] = high;
      this.#link(slot);
    }
    if (this.isFull) this.floor = this.#values[0];
    return slot;
  }

  /** Fills a claimed `slot` with a position's `words`, `score`, `worth`, and `move` after `step`. */
  put(
    slot: number,
    words: Int32Array,
    score: number,
    worth: number,
    step: number,
    move: number,
  ): void {
    const store = this.store;
    for (let i = 0, to = slot * words.length; i < words.length; i++) store[to++] = words[i];
    this.scores[slot] = score;
    this.worths[slot] = worth;
    this.#steps[slot] = step;
    this.#moves[slot] = move;
  }

  /** Records the last move of the position in `slot` on `trail`, and returns its step. */
  stepOf(slot: number, trail: Trail): number {
    const move = this.#moves[slot];
    return move === NO_MOVE ? this.#steps[slot] : trail.add(this.#steps[slot], move);
  }

  /** Returns the moves that lead, along `trail`, to the best position. There must be one. */
  bestLine(trail: Trail): number[] {
    let best = 0;
    for (let place = 1; place < this.size; place++) {
      if (this.#values[place] > this.#values[best]) best = place;
    }
    return trail.movesTo(this.stepOf(this.#heap[best], trail));
  }

  /** Enlarges the arrays to the `wanted` number of slots, or to the capacity if that is less. */
  #makeRoom(wanted: number): void {
    const slots = Math.min(wanted, this.#capacity);
    this.store = resized(this.store, slots * this.#words);
    this.scores = resized(this.scores, slots);
    this.worths = resized(this.worths, slots);
    this.#steps = resized(this.#steps, slots);
    this.#moves = resized(this.#moves, slots);
    this.#heap = resized(this.#heap, slots);
    this.#values = resized(this.#values, slots);
    this.#places = resized(this.#places, slots);
    this.#keys = resized(this.#keys, slots * 2);
    this.#next = new Int32Array(slots);
    this.#chains = new Int32Array(2 << (32 - Math.clz32(slots))).fill(NO_SLOT);
    for (let slot = 0; slot < this.size; slot++) this.#link(slot);
  }

  /** Puts `slot` first in the hash chain for its key. */
  #link(slot: number): void {
    const chain = this.#chainOf(this.#keys[slot * 2]);
    this.#next[slot] = this.#chains[chain];
    this.#chains[chain] = slot;
  }

  /** Returns the hash chain for a key whose first word is `low`. */
  #chainOf(low: number): number {
    return low & (this.#chains.length - 1);
  }

  /** Takes `slot` out of its hash chain, and returns it. */
  #unlink(slot: number): number {
    const next = this.#next;
    const chain = this.#chainOf(this.#keys[slot * 2]);
    let before = this.#chains[chain];
    if (before === slot) {
      this.#chains[chain] = next[slot];
    } else {
      while (next[before] !== slot) before = next[before];
      next[before] = next[slot];
    }
    return slot;
  }

  /** Adds the new `slot`, worth `value`, to the heap. */
  #rise(slot: number, value: number): void {
    let place = slot;
    for (let parent; place > 0 && this.#values[parent = (place - 1) >> 1] > value; place = parent) {
      this.#seat(this.#heap[parent], this.#values[parent], place);
    }
    this.#seat(slot, value, place);
  }

  /** Moves `slot`, whose worth has risen to `value`, down the heap from `place`. */
  #sink(slot: number, value: number, place: number): void {
    const values = this.#values;
    for (let child; (child = place * 2 + 1) < this.size; place = child) {
      if (child + 1 < this.size) child += +(values[child + 1] < values[child]);
      if (values[child] >= value) break;
      this.#seat(this.#heap[child], values[child], place);
    }
    this.#seat(slot, value, place);
  }

  /** Puts `slot`, worth `value`, at `place` in the heap. */
  #seat(slot: number, value: number, place: number): void {
    this.#heap[place] = slot;
    this.#values[place] = value;
    this.#places[slot] = place;
  }
}
