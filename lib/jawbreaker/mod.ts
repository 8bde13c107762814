/**
 * Jawbreaker and its relatives: boards, rule sets, the engine that plays them, and a solver.
 *
 * @module
 */

export { InputError } from "../common/input_error.ts";
export { type Board, type Cell, type Column, type Deal, dealBoard } from "./board.ts";
export { type ClearableBoard, dealClearable } from "./clearable.ts";
export { Game } from "./game.ts";
export { formatBoard, formatMove, parseBoard, parseBoards, parseMove } from "./notation.ts";
export { type Quadratic, RULES, type Rules, type RulesName } from "./rules.ts";
export type { Limit, SearchOptions, Solution } from "./solver/player.ts";
export { solve } from "./solver/solve.ts";
