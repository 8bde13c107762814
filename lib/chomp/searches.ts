/** Answering shapes by the cheapest means: a theorem, work in hand, or one of the two searches. */

import { formatBytes } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { bySimilarity, groupBoards } from "./groups.ts";
import { grundyValues } from "./grundy.ts";
import { countOpeningRanks, OpeningTable, sweepForOpenings } from "./openings.ts";
import { countRoutes, routesTo, sweepForRoutes } from "./routes.ts";
import { type Cut, envelope, fitsInside, type Lines, type Route } from "./shape.ts";
import { listLosers } from "./sweep/list.ts";
import { type Budget, countPositions, type Plan, planSweep } from "./sweep/plan.ts";
import type { OnProgress } from "./sweep/wavefront.ts";
import { provenCount, provenCuts, provenLosers, provenPairs } from "./theorems.ts";
import * as threeRows from "./three_rows/queries.ts";
import { countLosers, sweepForCuts, VerdictTable, WANTED_BYTES } from "./verdicts.ts";

const MAX_ROUNDING_COST = 1.25;
const FEW_LINES = 20;
const MAX_TABLED_LENGTH = 400; // a table for three such lines is small, and outlasts the batch
const SHARED_TABLE_SHARE = 1 / 8; // of the budget; threads' memory cannot be freed on demand

/** The searches of one solver, and what they keep. A method throws if its shape is too large. */
export class Searches {
  readonly #budget: Budget;
  readonly #onProgress?: OnProgress;
  #tables: VerdictTable[] = [];
  /** The winning cuts of the shapes of three lines that `prepare` was last given. */
  #threeRowCuts = new Map<string, Cut[]>();

  /** Starts with nothing kept. Searches stay within `budget` and report to `onProgress`. */
  constructor(budget: Budget, onProgress?: OnProgress) {
    this.#budget = budget;
    this.#onProgress = onProgress;
  }

  /** Returns the winning cuts of `lines` if no search is needed for them. */
  knownCuts(lines: Lines): Cut[] | undefined {
    return provenCuts(lines) ?? this.#tableFor(lines)?.winningCuts(lines) ??
      (lines.length === 3 ? this.#threeRowCuts.get(lines.join()) : undefined);
  }

  /** Searches for the winning cuts of `lines`, which are at least three. */
  cuts(lines: Lines): Cut[] {
    if (this.#isForThreeRows(lines)) return threeRows.winningCuts([lines], this.#onProgress)[0];
    return sweepForCuts(this.#demand(lines), this.#onProgress);
  }

  /** Returns the number of losers inside `lines`. */
  count(lines: Lines): number {
    const proven = provenCount(lines);
    if (proven !== undefined) return proven;
    if (this.#isForThreeRows(lines)) return threeRows.countLosers(lines, this.#onProgress);
    return countLosers(this.#demand(lines), this.#onProgress);
  }

  /** Returns the losers inside `lines` in batches, which hold each line of each and are reused. */
  losers(lines: Lines): Iterable<Int32Array> {
    if (provenCount(lines) !== undefined) return provenLosers(lines);
    if (this.#isForThreeRows(lines)) return threeRows.listLosers(lines, this.#onProgress);
    return listLosers(this.#demand(lines, { threads: 1 }), this.#onProgress);
  }

  /** Returns the route to each winning move of `lines`, and if there is none to each reply. */
  routes(lines: Lines): Iterable<Route> {
    const known = this.knownCuts(lines);
    if (known?.length) return known.map((cut) => [cut]);
    if (provenCount(lines) !== undefined) return provenPairs(lines);
    if (this.#isForThreeRows(lines)) return threeRows.findRoutes(lines, this.#onProgress);
    // On a thin shape most positions are within two moves, and it is the losers that are few.
    const reserved = countRoutes(lines) * WANTED_BYTES;
    const plan = reserved * 8 < countPositions(lines) ? this.#plan(lines, { reserved }) : undefined;
    if (plan && !(plan instanceof InputError)) return sweepForRoutes(plan, this.#onProgress);
    const cuts = known ?? this.cuts(lines);
    return cuts.length > 0 ? cuts.map((cut) => [cut]) : routesTo(lines, this.losers(lines));
  }

  /** Returns the openings of every rectangle inside the rectangle `lines`. */
  openings(lines: Lines): OpeningTable {
    if (provenCount(lines) !== undefined) return new OpeningTable([]);
    const reserved = OpeningTable.bytes(lines);
    const plan = this.#isForThreeRows(lines, reserved)
      ? undefined
      : this.#demand(lines, { reserved: reserved + countOpeningRanks(lines) * WANTED_BYTES });
    const table = new OpeningTable(lines);
    if (plan) sweepForOpenings(plan, table, this.#onProgress);
    else threeRows.findOpenings(lines, table, this.#onProgress);
    return table;
  }

  /** Returns the Grundy value of each of `boards`. */
  grundyValues(boards: Iterable<Lines>): number[] {
    this.#keepTables();
    const held = Array.from(boards, (lines) => {
      if (this.#isTooLargeToHold(lines)) grundyValues([lines], this.#budget); // throws, unless it is an L
      return lines;
    });
    return grundyValues(held, this.#budget, this.#onProgress);
  }

  /** Keeps the verdict of every position inside `lines`. */
  tabulate(lines: Lines): void {
    if (provenCount(lines) !== undefined || this.#tableFor(lines)) return;
    const table = new VerdictTable(this.#demand(lines, { withTable: true }), this.#onProgress);
    this.#tables.push(table);
  }

  /** Does the searches that `boards` can share, and drops the tables that hold none of them. */
  prepare(boards: Iterable<Lines>): void {
    const used = new Set<VerdictTable>();
    const triples: Lines[] = [];
    const others: Lines[] = [];
    for (const lines of boards) {
      if (provenCuts(lines)) continue;
      const table = this.#tableFor(lines);
      if (table) used.add(table);
      else if (lines.length === 3) triples.push(lines);
      else if (!this.#isTooLargeToHold(lines)) others.push(lines);
    }
    this.#keepTables(used);
    this.#tabulateGroups(others.concat(triples.filter((lines) => lines[0] <= MAX_TABLED_LENGTH)));
    this.#searchTriples(triples.filter((lines) => !this.#tableFor(lines)));
  }

  /** Keeps the winning cuts of `boards`, of three lines each, if one search of them all fits. */
  #searchTriples(boards: readonly Lines[]): void {
    const fits = boards.length > 1 && threeRows.searchBytes(envelope(boards)) <= this.#freeBytes();
    const found = fits ? threeRows.winningCuts(boards, this.#onProgress) : [];
    this.#threeRowCuts = new Map(found.map((cuts, index) => [boards[index].join(), cuts]));
  }

  /** Tabulates the envelope of each group of `boards` for which that pays and fits. */
  #tabulateGroups(boards: Lines[]): void {
    const groups = groupBoards(boards.sort(bySimilarity), (outer) => {
      const isLarge = countPositions(outer) / 8 > this.#budget.bytes * SHARED_TABLE_SHARE;
      if (isLarge) return this.#plan(outer, { withTable: true, threads: 1 });
      return this.#plan(roundUp(outer), { withTable: true });
    });
    for (const { plan } of groups) {
      if (plan) this.#tables.push(new VerdictTable(plan, this.#onProgress));
    }
  }

  /** Tells whether `lines` are many, and a bit for each position inside would not fit. */
  #isTooLargeToHold(lines: Lines): boolean {
    return lines.length > FEW_LINES && countPositions(lines) / 8 > this.#budget.bytes;
  }

  /** Returns a table that holds `lines`, if there is one. */
  #tableFor(lines: Lines): VerdictTable | undefined {
    return this.#tables.find((table) => fitsInside(lines, table.bounds));
  }

  /** Frees every table that is not one of those `kept`. */
  #keepTables(kept: ReadonlySet<VerdictTable> = new Set()): void {
    for (const table of this.#tables) if (!kept.has(table)) table.free();
    this.#tables = [...kept];
  }

  /** Returns the memory that the tables leave. */
  #freeBytes(): number {
    return this.#tables.reduce((free, table) => free - table.bytes, this.#budget.bytes);
  }

  /** Tells whether `lines` are three. If so, makes room for their search and `reserved` bytes. */
  #isForThreeRows(lines: Lines, reserved = 0): boolean {
    if (lines.length !== 3) return false;
    const bytes = threeRows.searchBytes(lines) + reserved;
    if (bytes > this.#freeBytes()) this.#keepTables();
    if (bytes <= this.#budget.bytes) return true;
    const allowed = `--max-memory allows ${formatBytes(this.#budget.bytes)}`;
    throw new InputError(`too large: this takes ${formatBytes(bytes)}; ${allowed}`);
  }

  /** Plans a sweep of `lines`, as `planSweep` does, in the memory that the tables leave. */
  #plan(lines: Lines, { withTable = false, reserved = 0, threads }: Needs): Plan | InputError {
    return planSweep(lines, withTable, {
      bytes: this.#freeBytes(),
      reserved,
      threads: threads ?? this.#budget.threads,
    });
  }

  /** Plans a sweep that has to happen: gives up the tables if need be, and throws if it must. */
  #demand(lines: Lines, needs: Needs = {}): Plan {
    const plan = this.#plan(lines, needs);
    if (!(plan instanceof InputError)) return plan;
    if (this.#tables.length === 0) throw plan;
    this.#keepTables();
    return this.#demand(lines, needs);
  }
}

/** How a sweep differs from the usual one. */
interface Needs {
  readonly withTable?: boolean;
  /** The bytes that its caller takes beside it. */
  readonly reserved?: number;
  readonly threads?: number;
}

/** Returns the rectangle around `lines` if it costs little more: later batches may fill it. */
function roundUp(lines: Lines): Lines {
  const rectangle = lines.map(() => lines[0]);
  return countPositions(rectangle) <= MAX_ROUNDING_COST * countPositions(lines) ? rectangle : lines;
}
