/** What a beam search keeps: the best positions of each stage, and the moves that led to them. */

/** The step of a `Trail` before any move. */
export const START = -1;
export const NO_MOVE = 0;
export const NO_SLOT = -1;

/** Lines of play that share their beginnings. A step is a move and the step before it. */
export class Trail {
  #steps = new Int32Array(1 << 10);
  #length = 0;

  /** Records `move` as played after the step `previous`, and returns the new step. */
  add(previous: number, move: number): number {
    if (this.#length === this.#steps.length) {
      const larger = new Int32Array(this.#length * 2);
      larger.set(this.#steps);
      this.#steps = larger;
    }
    this.#steps[this.#length] = previous;
    this.#steps[this.#length + 1] = move;
    return (this.#length += 2) - 2;
  }

  /** Returns the moves up to and including `step`, in the order of play. */
  movesTo(step: number): number[] {
    const moves: number[] = [];
    for (; step !== START; step = this.#steps[step]) moves.push(this.#steps[step + 1]);
    return moves.reverse();
  }
}

/**
 * The most valuable positions offered so far, at most one for each 64-bit key. Each has a slot,
 * from 0 to `size` - 1. A min-heap finds the one to drop and a chained hash table finds a key, so
 * an offer costs O(log capacity).
 */
export class Pool {
  /** The words of the position in slot s start at s times their number. */
  readonly store: Int32Array;
  /** The points scored on the way to each position. */
  readonly scores: Float64Array;
  /** What the search's own estimate of each position was, for working out the next one's. */
  readonly worths: Float64Array;
  /** The `Trail` step before each position's last move, and that move, which may be `NO_MOVE`. */
  readonly steps: Int32Array;
  readonly moves: Int32Array;
  size = 0;
  /** What a position must be worth, at least, for an offer to be of any use. */
  floor = -Infinity;
  readonly #capacity: number;
  readonly #heap: Int32Array;
  /** The value of the slot at each place in the heap. */
  readonly #values: Float64Array;
  /** Each slot's place in the heap. */
  readonly #places: Int32Array;
  /** Two words for each slot. */
  readonly #keys: Int32Array;
  readonly #chains: Int32Array;
  readonly #next: Int32Array;

  /** Makes an empty pool for `capacity` positions of `words` words each. */
  constructor(capacity: number, words: number) {
    this.#capacity = capacity;
    this.store = new Int32Array(capacity * words);
    this.scores = new Float64Array(capacity);
    this.worths = new Float64Array(capacity);
    this.steps = new Int32Array(capacity);
    this.moves = new Int32Array(capacity);
    this.#heap = new Int32Array(capacity);
    this.#values = new Float64Array(capacity);
    this.#places = new Int32Array(capacity);
    this.#keys = new Int32Array(capacity * 2);
    this.#chains = new Int32Array(2 << (32 - Math.clz32(capacity))).fill(NO_SLOT);
    this.#next = new Int32Array(capacity);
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
    const keys = this.#keys;
    const chain = this.#chainOf(low);
    let slot = this.#chains[chain];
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
      this.#next[slot] = this.#chains[chain];
      this.#chains[chain] = slot;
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
    this.steps[slot] = step;
    this.moves[slot] = move;
  }

  /** Records the last move of the position in `slot` on `trail`, and returns its step. */
  stepOf(slot: number, trail: Trail): number {
    const move = this.moves[slot];
    return move === NO_MOVE ? this.steps[slot] : trail.add(this.steps[slot], move);
  }

  /** Returns the moves that lead, along `trail`, to the best position. There must be one. */
  bestLine(trail: Trail): number[] {
    let best = 0;
    for (let place = 1; place < this.size; place++) {
      if (this.#values[place] > this.#values[best]) best = place;
    }
    return trail.movesTo(this.stepOf(this.#heap[best], trail));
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
