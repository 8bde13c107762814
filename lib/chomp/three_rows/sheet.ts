/**
 * The recurrence for three rows, which assumes nothing.
 *
 * A position is its row lengths p >= q >= r. For each q and r at most one p loses: f(q, r). It is
 * the least p >= max(q, 1) from which no move reaches a loser, so the least that is not
 *
 * - f(q', r) for a smaller q': a bite in the middle row;
 * - f(a, a) for an a < r: a deeper bite there, which cuts the top row too;
 * - f(q, r') for a smaller r': a bite in the top row.
 *
 * Once f(q, r) = q, a bite in the bottom row wins for every greater q. The positions with one r
 * are a sheet, as in the literature, and the work for one q, over all the sheets, is a pass.
 */

/** What f is where no position inside the board loses. */
export const NONE = -1;

/**
 * The values of p that the first two rules leave free in one sheet. The rest form nearly one run,
 * which grows at both ends, so this is small.
 */
export interface Sheet {
  readonly r: number;
  /** Every p below this is free, unless it is f(a, a) for an a < r. */
  low: number;
  /** The free p from `low` up to `high`, ascending. */
  readonly holes: number[];
  /** Every p from this on is free. */
  high: number;
  /** The passes in a row in which f(q, r) - q has stayed the same. */
  repeats: number;
}

/** What the sheets of the current pass share. */
export class Pass {
  q = -1;
  /** The greatest p of interest. */
  readonly limit: number;
  /** For each p that is f(a, a), that a. For any other it is above every r. */
  readonly diagonal: Int32Array;
  /** For each p, 1 if it is taken in this pass. The band leaves out those below its windows. */
  readonly taken: Uint8Array;
  /** For each p - q, the constant sheet that takes it ahead of its turn (`search.ts`), or 0. */
  readonly constantSheet: Int32Array;
  /** No p below this is free for the sheets still to come. */
  first = 0;
  /** No p above this is taken. */
  last = 0;

  /** Makes room for values of p below `size`, of which those up to `limit` matter. */
  constructor(limit: number, size: number) {
    this.limit = limit;
    this.diagonal = new Int32Array(size).fill(size);
    this.taken = new Uint8Array(size);
    this.constantSheet = new Int32Array(size);
  }

  /** Returns the least p that the last two rules allow in sheet `r`, whose turn it is. */
  leastFor(r: number): number {
    while (this.diagonal[this.first] < r || this.#isTaken(this.first, r)) this.first++;
    return this.first;
  }

  /** Returns f(q, r), or `NONE`, for the `sheet` whose turn it is, and marks it as used. */
  step(sheet: Sheet): number {
    const least = this.leastFor(sheet.r);
    const p = least < sheet.low ? this.#takeBelow(sheet, least) : this.#takeAbove(sheet);
    if (p > this.limit) return NONE;
    this.taken[p] = 1;
    if (p > this.last) this.last = p;
    return p;
  }

  /** Takes `p`, which is below the run of `sheet`, and returns it. */
  #takeBelow(sheet: Sheet, p: number): number {
    const { holes } = sheet;
    while (--sheet.low > p) {
      if (this.diagonal[sheet.low] < sheet.r) continue;
      let index = holes.push(0) - 1;
      for (; index > 0; index--) holes[index] = holes[index - 1];
      holes[0] = sheet.low;
    }
    return p;
  }

  /** Takes the first hole of `sheet` that this pass allows, or else a p above it. Returns that. */
  #takeAbove(sheet: Sheet): number {
    const { r, holes } = sheet;
    let p = NONE;
    let kept = 0;
    for (let index = 0; index < holes.length; index++) {
      const hole = holes[index];
      if (p === NONE && !this.#isTaken(hole, r)) p = hole;
      else if (hole > this.q) holes[kept++] = hole;
    }
    while (holes.length > kept) holes.pop();
    if (p !== NONE) return p;
    for (p = Math.max(sheet.high, this.q); p <= this.limit && this.#isTaken(p, r); p++) {
      holes.push(p);
    }
    sheet.high = p + 1;
    return p;
  }

  /** Tells whether `p` is too low for this pass, or a sheet before `r` has taken it. */
  #isTaken(p: number, r: number): boolean {
    return p < this.first || (this.taken[p] === 1 && this.constantSheet[p - this.q] <= r);
  }
}
