/** How well the Jawbreaker solver plays in a given time. */

import { formatCount } from "../../lib/common/format.ts";
import { type Board, dealBoard, Game, RULES } from "../../lib/jawbreaker/mod.ts";
import { upperBound } from "../../lib/jawbreaker/solver/beam.ts";
import { ReferenceGame } from "../jawbreaker/reference.ts";
import { shell } from "../support/run.ts";
import { entryPoint, formatSeconds, type Suite } from "./measure.ts";

const BOARDS = 20;
/** The first seed of the boards that are measured. None was used for training or tuning. */
const FIRST_SEED = 9001;
const SEEDS = Array.from({ length: BOARDS }, (_, i) => FIRST_SEED + i);

export const suites: readonly Suite[] = [
  {
    name: "solver-samegame",
    peers: ["boards"],
    async run({ peers }) {
      const sets = { "20 seeded 15x15": SEEDS.map((seed) => `15 15 --seed ${seed}`) };
      if (peers.boards) {
        const files = [...Deno.readDirSync(peers.boards)];
        const boards = files.map(({ name }) => `--board "${peers.boards}/${name}"`);
        Object.assign(sets, { [`The ${files.length} given`]: boards });
      }
      const rows = [["Boards", "0.25 s a board", "1 s", "10 s"]];
      for (const [name, boards] of Object.entries(sets)) {
        const row = [name];
        for (const seconds of [0.25, 1, 10]) {
          const games = boards.map((board) => `${board} --rules samegame`);
          row.push(formatCount(await totalScore(games, seconds)));
        }
        rows.push(row);
      }
      return rows;
    },
  },
  {
    name: "solver-default",
    async run() {
      const rows = [["20 boards", "Greedy", "Solver, 1 s", "Times greedy", "Upper bound", "Share"]];
      for (const [height, width] of [[10, 12], [15, 15]]) {
        const boards = SEEDS.map((seed) => dealBoard({ seed, rows: height, columns: width }));
        const greedy = sum(boards.map(greedyScore));
        const bound = sum(boards.map((b) => upperBound(RULES.jawbreaker, new Game(b).counts)));
        const score = await totalScore(SEEDS.map((seed) => `${height} ${width} --seed ${seed}`), 1);
        rows.push([
          `${height}x${width}`,
          formatCount(greedy),
          formatCount(score),
          (score / greedy).toFixed(1),
          formatCount(bound),
          `${Math.round(100 * score / bound)}%`,
        ]);
      }
      return rows;
    },
  },
  {
    name: "solver-sizes",
    async run() {
      const rows = [["Board", "Rules", "Whole process, at 1 s", "Score"]];
      for (const size of ["4 4", "30 30", "10 1000", "100 100", "1000 1000"]) {
        for (const rules of ["jawbreaker", "samegame"]) {
          const game = `${size} --seed ${FIRST_SEED} --rules ${rules}`;
          const { score, seconds } = await solveAndReplay(game, 1);
          rows.push([size.replace(" ", "x"), rules, formatSeconds(seconds), formatCount(score)]);
        }
      }
      return rows;
    },
  },
];

/** Returns the sum of the scores found in `seconds` for each of `games`, given as arguments. */
async function totalScore(games: readonly string[], seconds: number): Promise<number> {
  let total = 0;
  for (const game of games) total += (await solveAndReplay(game, seconds)).score;
  return total;
}

/** Solves `game` for `time` seconds. Returns the time taken and the score that its moves earn. */
async function solveAndReplay(
  game: string,
  time: number,
): Promise<{ score: number; seconds: number }> {
  const program = `${entryPoint("jawbreaker", "--allow-read")} ${game}`;
  const script = Deno.makeTempFileSync();
  try {
    const start = performance.now();
    await shell(`${program} --solve --time ${time} > "${script}"`);
    const seconds = (performance.now() - start) / 1000;
    const { stdout } = await shell(`${program} < "${script}" | tail -n 1`);
    if (!Deno.readTextFileSync(script).endsWith(`# ${stdout}`) || stdout === "") {
      throw new Error(`the solution of ${game} does not replay to its score`);
    }
    return { score: Number(stdout.split(" ")[1]), seconds };
  } finally {
    Deno.removeSync(script);
  }
}

/** Returns the score of always taking the largest set on `board`, the first in reading order. */
function greedyScore(board: Board): number {
  const game = new Game(board);
  const { cells } = new ReferenceGame(board, game.rules.name);
  while (!game.isOver) {
    const sets = cells.map((cell) => game.setAt(cell));
    game.play(sets.reduce((largest, set) => set.length > largest.length ? set : largest)[0]);
  }
  return game.score;
}

/** Returns the sum of `numbers`. */
function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
