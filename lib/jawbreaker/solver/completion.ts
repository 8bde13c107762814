/** Playing a game to its end with whichever search suits the board and the rules. */

import type { Random } from "../../common/random.ts";
import { type Board, EMPTY } from "../board.ts";
import { Game } from "../game.ts";
import { X_SHIFT } from "../playfield.ts";
import type { Rules } from "../rules.ts";
import { LAYERS_PER_PHASE } from "./beam.ts";
import { Columns, MAX_HEIGHT } from "./bitboard/columns.ts";
import { JoinSearch } from "./bitboard/join_search.ts";
import { Position } from "./bitboard/position.ts";
import type { Budget } from "./budget.ts";
import { Grid } from "./grid/grid.ts";
import { GridSearch } from "./grid/grid_search.ts";
import {
  drawGridParameters,
  drawJoinParameters,
  drawPatternParameters,
  drawPolicy,
  drawStripWidth,
  EXHAUSTIVE,
  RANGES,
} from "./parameters.ts";
import { Evaluator } from "./patterns/evaluator.ts";
import { PatternSearch } from "./patterns/pattern_search.ts";
import { byRank, CELLS_PER_WORK, type Playout } from "./playout.ts";

/** What one search is asked for, and may use. */
export interface Request {
  /** The colours, in the order in which they are worth keeping. */
  readonly order: readonly number[];
  /** Whether the first of them is saved for one set, where a search has the choice. */
  readonly saves: boolean;
  /** The final score to beat. */
  readonly target: number;
  /** About how much work to do. `budget` is the limit. */
  readonly effort: number;
  readonly budget: Budget;
  /** The bytes that the search may hold. */
  readonly memory: number;
  readonly random: Random;
}

/** What a unit of width needs: for each item on the trail, and for each slot besides its words. */
export const BYTES = { perItem: 24, perSlot: 64 } as const;

/**
 * A strip's least width, if columns close and if not; the cost of each item left in it; and its
 * overlap with the next. A board is cut up only if it holds `minCount` of them.
 */
export const STRIPS = { minWidth: [16, 100], penalty: 20, overlap: 6, minCount: 5 } as const;

/** Evaluating this many cells of a grid is one unit of work. */
export const GRID_CELLS_PER_WORK = 400;

/** How many times quick play goes over a board's cells for each band, roughly. */
export const PASSES_PER_BAND = 2;

/**
 * Ends the game of `playout` as well as it can under `request`. Tells whether it did: a search
 * that finds nothing above the target leaves the game unfinished.
 */
export function complete(playout: Playout, request: Request): boolean {
  const { game } = playout, { rules } = game, { order, effort, budget, random } = request;
  const { board } = game, items = countItems(game.counts);
  const bands = effort * CELLS_PER_WORK / (board.cells.length * PASSES_PER_BAND);
  const policy = drawPolicy(order, board, rules, Math.max(1, bands), random);
  // A grid search needs the effort for a width of 1, and is of no use if lone items can go.
  const suitsGrid = rules.smallestSet > 1 &&
    effort >= items * gridWork(items, RANGES.gridBreadth[0]);
  if (!rules.slideRows && !playout.fitsBitboards && !(suitsGrid && random.below(2) === 0)) {
    playout.lower(policy, budget);
  }
  const suitsBitboards = !rules.slideRows && playout.fitsBitboards;
  const start = budget.work;
  if (suitsBitboards) playStrips(playout, board.columns, request);
  if (suitsBitboards || suitsGrid) {
    const search = suitsBitboards ? searchBitboards : searchGrid;
    const target = request.target - game.points;
    const rest = { ...request, target, effort: effort - (budget.work - start) };
    const moves = search(game.board, rules, rest);
    if (!moves) return false;
    for (const move of moves) playout.play(move);
  }
  playout.finish(policy, budget);
  return true;
}

/**
 * May play most of a board of that many `columns` in strips, each searched as a board of its own,
 * since a search is slow on a wide position. It starts from the side towards which columns close.
 * A set can reach out of its strip, so a strip's moves are followed only while they are legal.
 */
export function playStrips(playout: Playout, columns: number, request: Request): void {
  const { game } = playout, { effort, budget, random } = request;
  const saved = Math.max(...game.counts) / columns;
  const closes = game.rules.closeColumns !== "never", least = STRIPS.minWidth[closes ? 0 : 1];
  const width = Math.max(least, drawStripWidth(saved, random));
  if (columns < width * STRIPS.minCount) return;
  const rules: Rules = { ...game.rules, clearBonus: 0, leftoverPenalty: [0, STRIPS.penalty, 0] };
  for (let done = 0; done + 2 * width < (closes ? playout.width : columns) && !budget.isSpent;) {
    const offset = rules.closeColumns === "right" ? columns - done - width : done;
    const board = playout.strip(offset, width), before = playout.width;
    const order = byRank(new Game(board).counts), share = effort * width / columns;
    const part = { ...request, order, target: -Infinity, effort: share };
    const moves = searchBitboards(board, rules, part);
    playout.follow(moves!.map((place) => place + (offset << X_SHIFT)));
    // Where columns close, the next strip takes in the last few that this one left.
    done += closes ? Math.max(0, width - (before - playout.width) - STRIPS.overlap) : width;
  }
}

/**
 * Tries every game on `board` under `rules`, as far as `request` allows. Returns the moves of the
 * best that beats the target, or of a promising start, and whether the search missed none.
 */
export function searchExhaustively(
  board: Board,
  rules: Rules,
  { target, budget, memory }: Pick<Request, "target" | "budget" | "memory">,
): { moves?: number[]; isExhaustive: boolean } {
  const grid = new Grid(board, rules), items = countItems(grid.counts);
  const width = chooseWidth(Infinity, memory, items, grid.words);
  const search = new GridSearch(grid, rules, { ...EXHAUSTIVE, width }, target);
  return { moves: search.run(budget, 1), isExhaustive: search.isExhaustive };
}

/** Returns the moves that a search of bitboards finds on `board` under `rules`. */
export function searchBitboards(
  board: Board,
  rules: Rules,
  { order, saves, target, effort, budget, memory, random }: Request,
): number[] | undefined {
  const { counts } = new Game(board);
  const widthFor = ({ work, words }: Position): number =>
    chooseWidth(effort / work, memory, countItems(counts), words);
  if (rules.smallestSet === 1) {
    const view = {
      order: order.filter((color) => counts[color - 1] > 0),
      mirrored: random.below(2) === 0,
    };
    const position = new Position(board, rules, view, new Columns(view.order.length));
    const parameters = drawJoinParameters(widthFor(position), random);
    return new JoinSearch(position, rules, parameters).run(budget);
  }
  // The loose colours are put in one order, so that searches share the evaluator's cache.
  const [first, second = EMPTY] = order, loose = order.slice(2).sort((a, b) => a - b);
  const view = { order: saves ? [first, second, ...loose] : [second, first, ...loose] };
  const evaluator = Evaluator.shared(view.order.length);
  const position = new Position(board, rules, view, evaluator.columns);
  const width = widthFor(position), rows = Math.min(board.rows, MAX_HEIGHT);
  const parameters = drawPatternParameters(width, rows, position.counts, saves, random);
  return new PatternSearch(position, rules, evaluator, parameters, target).run(budget);
}

/** Returns the moves that a search of a grid finds on `board` under `rules`. */
export function searchGrid(board: Board, rules: Rules, request: Request): number[] | undefined {
  const { order: [first], saves, target, effort, budget, memory, random } = request;
  const grid = new Grid(board, rules), items = countItems(grid.counts);
  const parameters = drawGridParameters(saves ? first : EMPTY, grid.counts[first - 1], random);
  const work = gridWork((items + board.cells.length) / 2, parameters.breadth);
  const width = chooseWidth(effort / work, memory, items, grid.words);
  return new GridSearch(grid, rules, { ...parameters, width }, target).run(budget, work);
}

/** Returns the work of trying `breadth` moves in a grid of that many `items`. */
export function gridWork(items: number, breadth: number): number {
  return 1 + items * breadth / GRID_CELLS_PER_WORK;
}

/** Returns the width of a beam over `items` that expands so many `positions` of `words`. */
export function chooseWidth(
  positions: number,
  memory: number,
  items: number,
  words: Int32Array,
): number {
  const bytes = BYTES.perItem * items + 2 * LAYERS_PER_PHASE * (BYTES.perSlot + words.byteLength);
  return Math.max(1, Math.floor(Math.min(positions / (items + 1), memory / bytes)));
}

/** Returns the number of items, given the `counts` of the colours. */
export function countItems(counts: Iterable<number>): number {
  return [...counts].reduce((sum, count) => sum + count, 0);
}
