/** What the solver asks about three rows. Each function takes the three lines of a `Shape`. */

import type { OpeningTable } from "../openings.ts";
import { type Cut, envelope, type Lines, type Route, routeTo } from "../shape.ts";
import type { OnProgress } from "../sweep/wavefront.ts";
import { ThreeRowSearch } from "./search.ts";
import { NONE } from "./sheet.ts";

export { searchBytes } from "./search.ts";

const PASSES_PER_CLOCK = 64;
const REPORT_MS = 100;

/** Returns the number of losers inside `rows`. */
export function countLosers(rows: Lines, onProgress?: OnProgress): number {
  let count = 0;
  for (const search of passes(rows, onProgress)) count = search.losers;
  return count;
}

/** Yields the losers inside `rows` by q and then r, as batches of p, q, r in one reused array. */
export function* listLosers(rows: Lines, onProgress?: OnProgress): Generator<Int32Array, void> {
  const batch = new Int32Array(3 * (rows[2] + 1));
  for (const search of passes(rows, onProgress)) {
    let length = 0;
    for (let r = 0, { q } = search; r <= Math.min(q, rows[2]); r++) {
      batch[length] = search.loser(r);
      batch[length + 1] = q;
      batch[length + 2] = r;
      if (batch[length] !== NONE) length += 3;
    }
    yield batch.subarray(0, length);
  }
}

/** Returns the winning cuts of each of `boards`, from one search of their envelope. */
export function winningCuts(boards: readonly Lines[], onProgress?: OnProgress): Cut[][] {
  const asked = boards.map((rows) => ({ rows, cuts: [] as Cut[] }));
  const open = asked.toSorted((a, b) => b.rows[1] - a.rows[1]);
  for (const search of passes(envelope(boards), onProgress)) {
    const { q } = search;
    while (open.at(-1)?.rows[1] === q) {
      const { rows, cuts } = open.pop()!;
      cuts.push(...outerCuts(rows, search));
    }
    for (const { rows, cuts } of open) {
      if (search.loser(Math.min(q, rows[2])) === rows[0]) cuts.push({ line: 1, length: q });
    }
  }
  return asked.map(({ cuts }) => cuts);
}

/** Returns the winning cuts of rows `p` and `r`, when `search` has just made the pass for q. */
function outerCuts([p, , r]: Lines, search: ThreeRowSearch): Cut[] {
  const cuts: Cut[] = [];
  const bottom = search.end(r) || search.loser(r);
  if (bottom !== NONE && bottom < p) cuts.push({ line: 0, length: bottom });
  for (let top = 0; top < r; top++) {
    if (search.loser(top) === p) cuts.push({ line: 2, length: top });
  }
  return cuts;
}

/** Enters in `table` the winning cuts of each three-row rectangle inside the rectangle `rows`. */
export function findOpenings(rows: Lines, table: OpeningTable, onProgress?: OnProgress): void {
  for (const search of passes(rows, onProgress)) {
    const { q } = search;
    if (search.loser(q) !== NONE) table.add(3, search.loser(q), { line: 1, length: q });
    if (q < rows[1]) continue;
    for (let r = 1; r < q; r++) {
      if (search.end(r) > 0) table.add(3, search.end(r), { line: 2, length: r });
    }
  }
}

/** Returns the route from `rows` to each loser that is one or two moves away. */
export function findRoutes(rows: Lines, onProgress?: OnProgress): Route[] {
  const routes: Route[] = [];
  const consider = (p: number, q: number, r: number): void => {
    const route = p !== NONE && routeTo(rows, [p, q, r]);
    if (route) routes.push(route);
  };
  for (const search of passes(rows, onProgress)) {
    // Two moves leave some row without a bite of its own: the top, the bottom or the middle.
    const { q } = search;
    for (const r of [Math.min(q, rows[2]), search.sheetAtLimit()]) {
      if (r !== undefined) consider(search.loser(r), q, r);
    }
    if (q < rows[1]) continue;
    for (let r = 0; r < rows[2]; r++) {
      consider(search.end(r) || search.loser(r), search.end(r) || q, r);
    }
  }
  return routes;
}

/** Yields the search of `rows` after each of its passes, and reports to `onProgress`. */
function* passes(rows: Lines, onProgress?: OnProgress): Generator<ThreeRowSearch, void> {
  const search = new ThreeRowSearch(rows);
  const start = performance.now();
  let nextReport = start + REPORT_MS;
  let [done, all] = [0, 0];
  while (search.nextPass()) {
    yield search;
    done += passCost(rows, search.q);
    if (search.q % PASSES_PER_CLOCK > 0 || performance.now() < nextReport) continue;
    if (all === 0) { for (let q = 0; q <= rows[1]; q++) all += passCost(rows, q); }
    onProgress?.(done / all, (performance.now() - start) / 1000);
    nextReport = performance.now() + REPORT_MS;
  }
}

/** Estimates the time of pass `q` over `rows`, in steps of a packed sheet (see `band.ts`). */
function passCost(rows: Lines, q: number): number {
  const bandStart = Math.min(q * Math.SQRT1_2, rows[2]);
  const bandEnd = Math.min(q, rows[2], (rows[0] + bandStart) / (1 + Math.SQRT2));
  return 100 + bandStart / 16 + Math.max(bandEnd - bandStart, 0);
}
