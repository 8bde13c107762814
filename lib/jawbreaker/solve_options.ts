/** The options of `jawbreaker --solve`, apart from the solver so that a game need not load it. */

/** The options that only the solver takes. */
export const SOLVE_OPTIONS = {
  solve: { type: "boolean" },
  time: { type: "string" },
  work: { type: "string" },
} as const;

/** Their lines in `--help`. */
export const SOLVE_HELP = `\
  --solve       print the best game found for --board or --seed, as moves
  --time S      solve for S seconds (default 1); Ctrl-C stops early
  --work N      solve by examining N positions, which can be repeated exactly`;
