/** The rule sets, as plain data. */

/** The coefficients `[a, b, c]` of the formula a·n² + b·n + c. */
export type Quadratic = readonly [number, number, number];

/** A rule set. Under every one, the game ends when no set is large enough to remove. */
export interface Rules {
  /** What `--rules` calls it. */
  readonly name: string;
  /** The fewest items that a move may remove. */
  readonly smallestSet: 1 | 2;
  /** What a set of n items scores. */
  readonly setScore: Quadratic;
  /** The side towards which empty columns close after a move, if they do. */
  readonly closeColumns: "never" | "left" | "right";
  /** Whether the items of each row slide right after a move, closing every gap. */
  readonly slideRows?: boolean;
  /** Whether each empty column is then replaced by a new one. */
  readonly refill?: boolean;
  /** What is added at the end if the board is clear. */
  readonly clearBonus: number;
  /** What is taken off at the end for each colour that has n ≥ 1 items left. */
  readonly leftoverPenalty: Quadratic;
}

/** The name of a built-in rule set. */
export type RulesName =
  | "jawbreaker"
  | "samegame"
  | "pocket-pc"
  | "shifter"
  | "continuous"
  | "megashift";

/** The Pocket PC game's standard style, on which its other three are based. */
const POCKET_PC: Rules = {
  name: "pocket-pc",
  smallestSet: 2,
  setScore: [1, -1, 0], // n(n - 1)
  closeColumns: "right",
  clearBonus: 0,
  leftoverPenalty: [0, 0, 0],
};

/** The built-in rule sets, by name. */
export const RULES: Readonly<Record<RulesName, Rules>> = {
  "jawbreaker": {
    name: "jawbreaker",
    smallestSet: 1,
    setScore: [1, 0, -1], // n² - 1
    closeColumns: "never",
    clearBonus: 0,
    leftoverPenalty: [0, 0, 0],
  },
  "samegame": {
    name: "samegame",
    smallestSet: 2,
    setScore: [1, -4, 4], // (n - 2)²
    closeColumns: "left",
    clearBonus: 1000,
    leftoverPenalty: [1, -4, 4],
  },
  "pocket-pc": POCKET_PC,
  "shifter": { ...POCKET_PC, name: "shifter", slideRows: true },
  "continuous": { ...POCKET_PC, name: "continuous", refill: true },
  "megashift": { ...POCKET_PC, name: "megashift", slideRows: true, refill: true },
};

/** The names of the built-in rule sets, the default first. */
export const RULES_NAMES = Object.keys(RULES) as readonly RulesName[];

/** Returns the value of a `formula` for `n` items. */
export function evaluate(formula: Quadratic, n: number): number {
  return (formula[0] * n + formula[1]) * n + formula[2];
}

/** Returns the bonus or penalty for ending a game with the given `counts` of each colour left. */
export function endScore(rules: Rules, counts: ArrayLike<number>): number {
  let score = 0, isClear = true;
  for (let i = 0; i < counts.length; i++) {
    if (counts[i] === 0) continue;
    score -= evaluate(rules.leftoverPenalty, counts[i]);
    isClear = false;
  }
  return isClear ? rules.clearBonus : score;
}
