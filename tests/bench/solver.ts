/** How well the Jawbreaker solver plays in a given time. */

import { formatCount } from "../../lib/common/format.ts";
import {
  type Board,
  dealBoard,
  formatBoard,
  Game,
  parseBoard,
  RULES,
  type Rules,
  type RulesName,
} from "../../lib/jawbreaker/mod.ts";
import { greedyScore, plainScore } from "../jawbreaker/solver/baselines.ts";
import { shell } from "../support/run.ts";
import { entryPoint, formatSeconds, type Suite } from "./measure.ts";

/** The first seed of the boards that are measured. None was used for training or tuning. */
const FIRST_SEED = 9001;
const SEEDS = Array.from({ length: 20 }, (_, i) => FIRST_SEED + i);

/** Rows, columns, colours, rules and seed. */
const SHAPES: readonly (readonly [number, number, number, RulesName, number?])[] = [
  [50, 50, 5, "samegame", 1],
  [200, 2, 3, "samegame", 1],
  [100, 4, 9, "pocket-pc", 1],
  [50, 20, 9, "pocket-pc", 1],
  ...(["jawbreaker", "samegame", "pocket-pc", "shifter"] as const).flatMap((rules) =>
    ([[3, 200, 3], [10, 300, 5], [30, 30, 7], [60, 60, 2], [60, 60, 9], [400, 5, 5]] as const)
      .map((size) => [...size, rules] as const)
  ),
  [40, 40, 5, "continuous"],
  [40, 40, 5, "megashift"],
];

export const suites: readonly Suite[] = [
  {
    name: "solver-samegame",
    peers: ["boards"],
    async run({ peers, scratch }) {
      const sets = { "20 seeded": SEEDS.map((seed) => dealBoard({ seed, rows: 15, columns: 15 })) };
      const given = peers.boards ? readBoards(peers.boards) : [];
      if (peers.boards) Object.assign(sets, { [`The ${given.length} given`]: given });
      const rows = [["Boards", "1 s a board", "10 s"]];
      for (const [name, boards] of Object.entries(sets)) {
        const row = [name];
        for (const time of [1, 10]) {
          row.push(formatCount(await solveAll(boards, RULES.samegame, time, scratch)));
        }
        rows.push(row);
      }
      return rows;
    },
  },
  {
    name: "solver-long",
    peers: ["boards"],
    async run({ peers, scratch }) {
      const given = peers.boards ? readBoards(peers.boards) : [], rows = [["Board", "60 s"]];
      for (const number of [1, 5, 10, 15, 20].filter((number) => number <= given.length)) {
        const score = await solveAll([given[number - 1]], RULES.samegame, 60, scratch);
        rows.push([`${number}`, formatCount(score)]);
      }
      return rows;
    },
  },
  {
    name: "solver-greedy",
    async run({ scratch }) {
      const table = [["Boards", "Rules", "Greedy", "Solver, 1 s", "Times greedy"]];
      const { jawbreaker, shifter, continuous, megashift } = RULES;
      for (const [i, rules] of [jawbreaker, jawbreaker, shifter, continuous, megashift].entries()) {
        const [rows, columns] = i === 0 ? [15, 15] : [10, 12];
        const seeds = rules === jawbreaker ? SEEDS : SEEDS.slice(0, 10);
        const boards = seeds.map((seed) => dealBoard({ seed, rows, columns }));
        const greedy = boards.reduce((sum, board) => sum + greedyScore(board, rules), 0);
        const score = await solveAll(boards, rules, 1, scratch);
        const figures = [formatCount(greedy), formatCount(score), (score / greedy).toFixed(1)];
        table.push([`${boards.length} of ${rows}x${columns}`, rules.name, ...figures]);
      }
      return table;
    },
  },
  {
    name: "solver-shapes",
    async run({ scratch }) {
      const table = [["Board", "Colours", "Rules", "Seed", "Plain", "Solver, 1 s"]];
      for (const [rows, columns, colors, name, seed = FIRST_SEED] of SHAPES) {
        const board = dealBoard({ seed, rows, columns, colors }), rules = RULES[name];
        const scores = [plainScore(board, rules), await solveAll([board], rules, 1, scratch)];
        table.push([
          `${rows}x${columns}`,
          `${colors}`,
          name,
          `${seed}`,
          ...scores.map(formatCount),
        ]);
      }
      return table;
    },
  },
  {
    name: "solver-large",
    async run({ scratch }) {
      const table = [["Board", "Rules", "Run and replay, at 1 s", "Score"]];
      for (const [rows, columns] of [[10, 1000], [100, 100], [1000, 1000]]) {
        for (const rules of [RULES.jawbreaker, RULES.samegame]) {
          const board = dealBoard({ seed: FIRST_SEED, rows, columns }), start = performance.now();
          const score = await solveAll([board], rules, 1, scratch);
          const seconds = formatSeconds((performance.now() - start) / 1000);
          table.push([`${rows}x${columns}`, rules.name, seconds, formatCount(score)]);
        }
      }
      return table;
    },
  },
];

/** Returns the boards in the files of `folder`, in the order of their names. */
function readBoards(folder: string): Board[] {
  return [...Deno.readDirSync(folder)].map(({ name }) => name).sort()
    .map((name) => parseBoard(Deno.readTextFileSync(`${folder}/${name}`)));
}

/**
 * Solves `boards` under `rules` in one run, for `time` seconds each, through a file in `scratch`.
 * Returns the total that their games earn when they are replayed.
 */
async function solveAll(
  boards: readonly Board[],
  rules: Rules,
  time: number,
  scratch: string,
): Promise<number> {
  Deno.writeTextFileSync(`${scratch}/boards.txt`, boards.map(formatBoard).join("\n\n"));
  const options = `--solve --json --board - --rules ${rules.name} --time ${time}`;
  const { stdout } = await shell(`${entryPoint("jawbreaker")} ${options} < boards.txt`, scratch);
  const results = stdout.split("\n");
  return boards.reduce((total, board, i) => {
    const { moves, score } = JSON.parse(results[i]), game = new Game(board, rules);
    for (const [row, column] of moves) game.play({ row, column });
    if (!game.isOver || game.score !== score) throw new Error("a game does not earn its score");
    return total + score;
  }, 0);
}
