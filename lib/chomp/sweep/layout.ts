/**
 * Where each position that fits inside a board lies in a bitset.
 *
 * A position is a non-increasing list of lengths, one per line of the board, and its bit is its
 * rank in lexicographic order. The positions that share their first `depth` lengths form a block,
 * whose inner layout depends only on `depth` and on the limit that the next length may reach. A
 * block with a lower limit is a leading slice of one with a higher limit. For two lines of 3:
 *
 *     position  00 | 10 11 | 20 21 22 | 30 31 32 33       offset(0, 2) = 3
 *     rank       0 |  1  2 |  3  4  5 |  6  7  8  9       extent(0, 2) = 6
 *
 * so the rank of `21` is offset(0, 2) + offset(1, 1) = 4. The front of a block, up to the length
 * `leafTop[depth]`, is packed like that and is called a leaf. Every later part starts on a word
 * boundary, which leaves some ranks unused and lets blocks be combined a word at a time.
 */

/**
 * The layout of the positions inside one board. Building it takes time linear in its squares. Its
 * fields are only declared, so that each is written once and V8 can treat it as a constant.
 */
export class Layout {
  /** The number of lines. */
  declare readonly lines: number;
  /** The length of each line, and then a 0. */
  declare readonly bounds: Int32Array;
  /** The most positions in a leaf that is no chain. */
  declare readonly leafBits: number;
  /** For each depth, the greatest length that lies in the leaf. */
  declare readonly leafTop: Int32Array;
  /** The depth of the last leaf that a search reaches: the first that holds its whole block. */
  declare readonly deepest: number;
  declare private readonly start: Int32Array;
  declare private readonly offsets: Float64Array;
  declare private readonly extents: Float64Array;
  declare private readonly wordCounts: number[];

  /**
   * Lays out the board whose lines have the positive, non-increasing lengths `bounds`. A leaf holds
   * at most `leafBits` positions, unless it is a chain (see `isChain`).
   */
  constructor(bounds: readonly number[], leafBits: number) {
    this.lines = bounds.length;
    this.bounds = Int32Array.from([...bounds, 0]);
    this.leafBits = leafBits;
    this.leafTop = new Int32Array(this.lines);
    let entries = 0;
    this.start = this.bounds.map((bound) => (entries += bound + 1) - bound - 1);
    this.offsets = new Float64Array(entries);
    this.extents = new Float64Array(entries).fill(1);
    this.wordCounts = new Array(entries).fill(0);
    for (let depth = this.lines - 1; depth >= 0; depth--) this.#place(depth);
    this.deepest = bounds.findIndex((bound, depth) => bound === this.leafTop[depth]);
  }

  /** Returns where, in a block at `depth`, the positions whose next line has `length` start. */
  offset(depth: number, length: number): number {
    return this.offsets[this.start[depth] + length | 0];
  }

  /** Returns the bits that a block at `depth` spans when its next line is at most `limit`. */
  extent(depth: number, limit: number): number {
    return this.extents[this.start[depth] + Math.min(limit, this.bounds[depth]) | 0];
  }

  /** Returns `extent` in whole words. */
  words(depth: number, limit: number): number {
    return this.wordCounts[this.start[depth] + Math.min(limit, this.bounds[depth]) | 0];
  }

  /** Returns the rank of the position inside the board whose first lines have `lengths`. */
  rank(lengths: readonly number[]): number {
    return lengths.reduce((rank, length, line) => rank + this.offset(line, length), 0);
  }

  /** Tells whether the leaf at `depth` is one straight strip, so a move reaches any lower rank. */
  isChain(depth: number): boolean {
    return depth === this.lines - 1 || this.leafTop[depth] === 1;
  }

  /**
   * Fills `ranks` with the rank that each move leads to from the position whose lines from `depth`
   * on have the given `lengths`, and returns how many there are. The cuts of the last line come
   * first, and those of one line are in order of the length that they leave.
   */
  listMoves(depth: number, lengths: readonly number[], ranks: Float64Array): number {
    const offsets = this.offsets;
    let whole = 0;
    for (let line = 0; line < lengths.length; line++) {
      whole += offsets[this.start[depth + line] + lengths[line]];
    }
    let count = 0;
    for (let line = lengths.length - 1, next = 0; line >= 0; next = lengths[line--]) {
      const start = this.start[depth + line];
      const uncut = offsets[start + lengths[line]];
      for (let length = 0; length < lengths[line]; length++, count++) {
        // A cut that clips the next line too is that line's cut, and this line's on top.
        const rest = length < next ? ranks[count - next] : whole;
        ranks[count] = rest - uncut + offsets[start + length];
      }
    }
    return count;
  }

  /** Fills the tables for `depth` from those of the next depth. Depth 0 has no leaf. */
  #place(depth: number): void {
    let end = 0;
    for (let length = 0; length <= this.bounds[depth]; length++) {
      const part = this.extent(depth + 1, length);
      const packed = depth > 0 &&
        (end + part <= this.leafBits || length <= 1 || depth === this.lines - 1);
      if (packed) this.leafTop[depth] = length;
      else end = Math.ceil(end / 32) * 32;
      const entry = this.start[depth] + length;
      this.offsets[entry] = end;
      this.extents[entry] = end += part;
      this.wordCounts[entry] = Math.ceil(end / 32);
    }
  }
}
