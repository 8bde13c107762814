/** The options of `jawbreaker --solve`, apart from the solver so that a game need not load it. */

/** The options that only the solver takes. */
export const SOLVE_OPTIONS = {
  solve: { type: "boolean" },
  time: { type: "string" },
  work: { type: "string" },
  from: { type: "string" },
  json: { type: "boolean" },
  threads: { type: "string" },
  "search-seed": { type: "string" },
} as const;

/** Their lines in `--help`. */
export const SOLVE_HELP = `\
  --solve       print the best game found for --board or --seed, as moves; FILE
                may hold several boards between blank lines, or be - for stdin
  --time S      solve each board for S seconds (default 1); Ctrl-C stops early
  --work N      solve by examining N positions, which can be repeated exactly
  --from FILE   solve from this script of opening moves
  --json        print each game as a JSON object, with when each best score came
  --threads N   solve on N threads (default: one a core, up to 8)
  --search-seed N  vary the solver's random choices (default 1)`;
