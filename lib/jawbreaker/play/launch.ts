/** Starting the game on the real terminal, with the real store and the solver's threads. */

import { type Context, EXIT } from "../../cli/program.ts";
import { SystemTerminal } from "../../terminal/terminal.ts";
import { RULES } from "../rules.ts";
import { Match } from "../match.ts";
import { dealSetup } from "../setup.ts";
import { SolverPool } from "../solver/solver_pool.ts";
import { DATA_DIRECTORY } from "../store/directory.ts";
import { Store } from "../store/store.ts";
import { play } from "./app.ts";
import type { Search } from "./hints.ts";

/** The most threads that a game keeps waiting for hints. */
const MAX_HINT_THREADS = 4;

/** Continues the saved game, or deals a new one if that is unreadable. Returns the exit code. */
export function resume(context: Context): number | Promise<number> {
  const store = new Store(DATA_DIRECTORY);
  const saved = store.resume();
  if (saved === "none") {
    context.note("there is no unfinished game to resume");
    return EXIT.notFound;
  }
  const match = saved === "unreadable" ? new Match(dealSetup({}, RULES.jawbreaker)) : saved;
  return launch(match, context, store);
}

/** Plays `match`, saving to `store`. Resolves to the exit code. */
export async function launch(
  match: Match,
  context: Context,
  store: Store = new Store(DATA_DIRECTORY),
): Promise<number> {
  const solver = new SolverPool(Math.min(navigator.hardwareConcurrency, MAX_HINT_THREADS));
  const search: Search = async ({ board, rules, seed }, opening, seconds, options) => {
    const { moves } = await solver.solve(board, rules, { seconds }, { ...options, seed, opening });
    return moves.slice(opening.length);
  };
  try {
    // Deno erases the screen below the cursor as it starts a thread, so that has to come first.
    await solver.ready();
    const terminal = new SystemTerminal(context);
    return await play(match, { terminal, store, search, note: context.note });
  } finally {
    solver.close();
  }
}
