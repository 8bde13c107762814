/**
 * Where the bitsets of a sweep lie in its arena, one array of words that all threads share:
 *
 *     | a workspace for each thread | hints | first shadow | a stack for each thread |
 *
 * A workspace holds the small blocks of `blocks.ts`, and a stack the large shadows of `slices.ts`.
 * The last slice has the first stack, so that it can reuse the first shadow's place. Grundy values
 * take hints, a first shadow and one stack for each thread, and then a bit for every position.
 */

import { hintWords } from "./hints.ts";
import type { Layout } from "./layout.ts";
import { canDefer } from "./shadow.ts";

/** Where one thread keeps the bitsets of a small block, for each depth. */
export interface Workspace {
  /** The positions of the block that the lines above it know to win. */
  readonly winsAt: Int32Array;
  /** The shadow of the block's next line. */
  readonly shadowAt: Int32Array;
}

/** The sizes, in words, of the parts of the arena for one board. */
export class Placement {
  /** For each depth, the greatest length of the next line in a small block. */
  readonly smallTop: Int32Array;
  readonly workspaceWords: number;
  readonly hintWords: number;
  readonly firstWords: number;
  /** The most losers in a small block. */
  readonly maxLosers: number = 0;
  readonly #layout: Layout;
  /** For each depth and limit, the stack that a large block takes, without a deferred shadow. */
  readonly #stacks: number[][] = [];

  /** Places the board of `layout`, with `smallWords` words or fewer in a small block. */
  constructor(layout: Layout, smallWords: number) {
    const { lines, bounds, leafTop } = this.#layout = layout;
    this.smallTop = leafTop.slice();
    for (let depth = lines - 2; depth > 0; depth--) {
      // The last three lines are small whatever their size, unless they can be read in place.
      const isWhole = depth === lines - 2 || (depth === lines - 3 && depth > 1);
      let top = isWhole ? bounds[depth] : leafTop[depth];
      while (lines > 4 && top < bounds[depth] && layout.words(depth, top + 1) <= smallWords) top++;
      this.smallTop[depth] = top;
      // At most one position loses for each way to fix all lines but the last.
      const losers = Math.min((top + 1) ** (lines - depth - 1), layout.extent(depth, top));
      this.maxLosers = Math.max(this.maxLosers, losers);
    }
    this.workspaceWords = this.workspace(0).winsAt[lines - 1];
    this.hintWords = hintWords(layout);
    this.firstWords = this.#shadowWords(1, bounds[0], true);
  }

  /** Returns the workspace that starts at the word `at`. */
  workspace(at: number): Workspace {
    const layout = this.#layout;
    const winsAt = new Int32Array(layout.lines);
    const shadowAt = new Int32Array(layout.lines);
    for (let depth = 1; depth <= Math.min(layout.deepest, layout.lines - 2); depth++) {
      winsAt[depth] = at;
      if (layout.lines > 3) at += layout.words(depth, this.smallTop[depth]);
      shadowAt[depth] = at;
      at += layout.words(depth + 1, this.smallTop[depth]) + 1;
    }
    winsAt[layout.lines - 1] = at;
    return { winsAt, shadowAt };
  }

  /** Tells whether a large shadow over the lines from `depth` defers its growth to `limit`. */
  defers(depth: number, limit: number): boolean {
    return limit > this.smallTop[depth] && canDefer(this.#layout, depth, limit);
  }

  /** Returns the words of stack that are enough for `slice` and every slice before it. */
  stackWords(slice: number): number {
    const isLast = slice === this.#layout.bounds[0];
    const plain = this.#stack(1, slice - Number(isLast));
    return isLast ? Math.max(plain, this.#lastPart(1, slice) - this.firstWords) : plain;
  }

  /** Returns the size, with a spare word, of a shadow over the lines from `depth` up to `limit`. */
  #shadowWords(depth: number, limit: number, isLast: boolean): number {
    return this.#layout.words(depth, isLast && this.defers(depth, limit) ? limit - 1 : limit) + 1;
  }

  /** Returns the stack for a block at `depth`, up to `limit`, that has no deferred shadow. */
  #stack(depth: number, limit: number): number {
    limit = Math.min(limit, this.#layout.bounds[depth]);
    const top = this.smallTop[depth];
    if (limit <= top) return 0;
    return (this.#stacks[depth] ??= [])[limit - top] ??= Math.max(
      this.#earlierParts(depth, limit),
      this.#lastPart(depth + 1, limit),
    );
  }

  /** Returns the stack for all parts but the last of the large block at `depth` up to `limit`. */
  #earlierParts(depth: number, limit: number): number {
    return this.#shadowWords(depth + 1, limit - 1, false) + this.#stack(depth + 1, limit - 1);
  }

  /** Returns the stack for the block at `depth` that ends its parent, with that parent's shadow. */
  #lastPart(depth: number, limit: number): number {
    const shadow = this.#shadowWords(depth, limit, true);
    if (!this.defers(depth, limit)) return shadow + this.#stack(depth, limit);
    return Math.max(shadow + this.#earlierParts(depth, limit), this.#lastPart(depth + 1, limit));
  }
}
