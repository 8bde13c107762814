/**
 * The losers within two moves of a position, which explain its verdict.
 *
 * One move away, they are its winning moves. If it has none, no winning reply covers the move
 * before it, or that reply would have won at once. So the two can be made in either order, each is
 * a reply to the other, and the losers two moves away give every reply.
 */

import { type Lines, type Route, routeTo } from "./shape.ts";
import type { Plan } from "./sweep/plan.ts";
import type { OnProgress } from "./sweep/wavefront.ts";
import { losersAmong } from "./verdicts.ts";

/** Returns how many positions are one or two moves from `lines`, the empty one included. */
export function countRoutes(lines: Lines): number {
  let count = 0;
  let before = 0; // the squares of the earlier lines
  for (const [line, length] of lines.entries()) {
    // A cut goes alone, or with any cut of an earlier line that leaves that line longer.
    count += length * (1 + before) - line * length * (length + 1) / 2;
    before += length;
  }
  return count;
}

/** Carries out `plan`, and returns the route from its board to each loser within two moves. */
export function sweepForRoutes(plan: Plan, onProgress?: OnProgress): Iterable<Route> {
  const list = (ranks: Float64Array): void => listRoutes(plan, ranks);
  return routesTo(plan.bounds, losersAmong(plan, countRoutes(plan.bounds), list, onProgress));
}

/** Yields the route from `lines` to each loser in `batches` that has one. */
export function* routesTo(lines: Lines, batches: Iterable<Int32Array>): Generator<Route, void> {
  for (const batch of batches) {
    for (let at = 0; at < batch.length; at += lines.length) {
      const route = routeTo(lines, batch, at);
      if (route) yield route;
    }
  }
}

/** Fills `ranks` with those of the positions within two moves of the board of `plan`, ascending. */
function listRoutes(plan: Plan, ranks: Float64Array): void {
  const { bounds, layout } = plan;
  const tails = tailRanks(plan);
  let count = 0;
  let uncut = 0; // what the lines before the first cut add to a rank
  for (let first = 0; first < bounds.length; first++) {
    for (let length = 0; length < bounds[first]; length++) {
      for (let second = first + 1, head = uncut; second < bounds.length; second++) {
        head += layout.offset(second - 1, Math.min(length, bounds[second - 1]));
        const tail = tails[second];
        const end = Math.min(length, tail.length);
        for (let shorter = 0; shorter < end; shorter++) ranks[count++] = head + tail[shorter];
      }
      ranks[count++] = uncut + tails[first][length];
    }
    uncut += layout.offset(first, bounds[first]);
  }
}

/** Returns, for each cut of the board of `plan`, what its line and the later ones add to a rank. */
function tailRanks({ bounds, layout }: Plan): Float64Array[] {
  const tails = bounds.map((length) => new Float64Array(length));
  for (let line = bounds.length - 1, uncut = 0; line >= 0; line--) {
    for (let length = 0; length < bounds[line]; length++) {
      tails[line][length] = layout.offset(line, length) + (tails[line + 1]?.[length] ?? uncut);
    }
    uncut += layout.offset(line, bounds[line]);
  }
  return tails;
}
