/** What a beam search keeps: the best positions of one stage. */

import { resized } from "../../common/memory.ts";
import { HashChains, NO_ENTRY } from "./hash_chains.ts";
import type { Trail } from "./trail.ts";

/** The last move of a position that was passed on unchanged. */
export const NO_MOVE = 0;

/** How many slots a layer has room for at first. Most of a wide search's layers never fill. */
export const FIRST_SLOTS = 16;

/**
 * The most valuable positions offered so far, at most one for each 64-bit key. Each has a slot,
 * from 0 to `size` - 1. A min-heap finds the one to drop and a hash table finds a key, so an offer
 * costs O(log capacity). A position is offered by `claim`, and then written by `put`.
 */
export class BeamLayer {
  /** The points scored on the way to each position. */
  scores = new Float64Array();
  /** Each position's heuristic value, from which a search works out those of its children. */
  heuristics = new Float64Array();
  size = 0;
  /** The value that a position must exceed for an offer to be of any use. */
  threshold = -Infinity;
  readonly #capacity: number;
  /** The position that is being searched, which `put` and `load` copy out of and into. */
  readonly #words: Int32Array;
  #store = new Int32Array();
  /** The `Trail` step before each position's last move, and that move, which may be `NO_MOVE`. */
  #steps = new Int32Array();
  #moves = new Int32Array();
  #heap = new Int32Array();
  /** The value of the slot at each index of the heap. */
  #values = new Float64Array();
  /** Each slot's index in the heap. */
  #indexes = new Int32Array();
  /** The first half of each slot's key is its hash, and the second is its check. */
  readonly #chains = new HashChains();
  #checks = new Int32Array();

  /** Makes an empty layer for up to `capacity` copies of `words`, a position that changes. */
  constructor(capacity: number, words: Int32Array) {
    this.#capacity = capacity;
    this.#words = words;
  }

  /** Whether a position may have been dropped or refused for lack of room. */
  get isFull(): boolean {
    return this.size === this.#capacity;
  }

  /** Empties the layer. */
  clear(): void {
    this.#chains.clear(this.size);
    this.size = 0;
    this.threshold = -Infinity;
  }

  /**
   * Finds room for a position whose `value` is above `threshold` and whose key is `hash` and
   * `check`. Returns its slot, or `NO_ENTRY` if that key is already here with as high a value.
   */
  claim(value: number, hash: number, check: number): number {
    const chains = this.#chains;
    let slot = chains.first(hash);
    while (slot !== NO_ENTRY && this.#checks[slot] !== check) slot = chains.next(slot);
    if (slot !== NO_ENTRY) {
      if (value <= this.#values[this.#indexes[slot]]) return NO_ENTRY;
      this.#siftDown(slot, value, this.#indexes[slot]);
    } else {
      if (this.isFull) {
        chains.remove(slot = this.#heap[0]);
        this.#siftDown(slot, value, 0);
      } else {
        if (this.size === this.#heap.length) this.#grow();
        this.#siftUp(slot = this.size++, value);
      }
      this.#checks[slot] = check;
      chains.add(slot, hash);
    }
    if (this.isFull) this.threshold = this.#values[0];
    return slot;
  }

  /** Copies the position to a claimed `slot`, with its `score`, `heuristic`, `step` and `move`. */
  put(slot: number, score: number, heuristic: number, step: number, move: number): void {
    const store = this.#store, words = this.#words;
    for (let i = 0, to = slot * words.length; i < words.length; i++) store[to++] = words[i];
    this.scores[slot] = score;
    this.heuristics[slot] = heuristic;
    this.#steps[slot] = step;
    this.#moves[slot] = move;
  }

  /** Restores the position in `slot`: all its words, or those from `start` to before `end`. */
  load(slot: number, start = 0, end = this.#words.length): void {
    const store = this.#store, words = this.#words;
    for (let i = start, from = slot * words.length + start; i < end; i++) words[i] = store[from++];
  }

  /** Records the last move of the position in `slot` on `trail`, and returns its step. */
  stepOf(slot: number, trail: Trail): number {
    const move = this.#moves[slot];
    return move === NO_MOVE ? this.#steps[slot] : trail.add(this.#steps[slot], move);
  }

  /** Returns the moves that lead, along `trail`, to the best position. There must be one. */
  bestLine(trail: Trail): number[] {
    let best = 0;
    for (let index = 1; index < this.size; index++) {
      if (this.#values[index] > this.#values[best]) best = index;
    }
    return trail.movesTo(this.stepOf(this.#heap[best], trail));
  }

  /** Makes room for four times as many slots, up to the capacity. */
  #grow(): void {
    const slots = Math.min(Math.max(FIRST_SLOTS, this.size * 4), this.#capacity);
    this.#store = resized(this.#store, slots * this.#words.length);
    this.scores = resized(this.scores, slots);
    this.heuristics = resized(this.heuristics, slots);
    this.#steps = resized(this.#steps, slots);
    this.#moves = resized(this.#moves, slots);
    this.#heap = resized(this.#heap, slots);
    this.#values = resized(this.#values, slots);
    this.#indexes = resized(this.#indexes, slots);
    this.#checks = resized(this.#checks, slots);
  }

  /** Adds the new `slot`, which has that `value`, to the heap. */
  #siftUp(slot: number, value: number): void {
    let index = slot;
    for (let parent; index > 0 && this.#values[parent = (index - 1) >> 1] > value; index = parent) {
      this.#place(this.#heap[parent], this.#values[parent], index);
    }
    this.#place(slot, value, index);
  }

  /** Moves `slot`, which has risen to `value`, down the heap from `index`. */
  #siftDown(slot: number, value: number, index: number): void {
    const values = this.#values;
    for (let child; (child = index * 2 + 1) < this.size; index = child) {
      if (child + 1 < this.size) child += +(values[child + 1] < values[child]);
      if (values[child] >= value) break;
      this.#place(this.#heap[child], values[child], index);
    }
    this.#place(slot, value, index);
  }

  /** Puts `slot`, which has that `value`, at `index` in the heap. */
  #place(slot: number, value: number, index: number): void {
    this.#heap[index] = slot;
    this.#values[index] = value;
    this.#indexes[slot] = index;
  }
}
