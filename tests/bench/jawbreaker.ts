/** Jawbreaker's engine, through the command and the library, and the cost of its screen. */

import { formatBytes, formatCount } from "../../lib/common/format.ts";
import { Random } from "../../lib/common/random.ts";
import {
  type Board,
  type Cell,
  dealBoard,
  formatBoard,
  formatMove,
  Game,
  parseBoard,
  RULES,
  type Rules,
} from "../../lib/jawbreaker/mod.ts";
import { Match } from "../../lib/jawbreaker/match.ts";
import { dealSetup } from "../../lib/jawbreaker/setup.ts";
import { Harness } from "../jawbreaker/harness.ts";
import { click, hover } from "../support/terminal.ts";
import {
  cells,
  entryPoint,
  formatSeconds,
  median,
  type Settings,
  sideBySide,
  type Suite,
  timeCalls,
} from "./measure.ts";

const SEED = 1;
const EVENTS = 51;
const UNDOS = 2000;

/** Rows and columns of the board, then of the window. */
const SCREENS = [[10, 12, 24, 80], [15, 15, 50, 200], [60, 140, 70, 300]] as const;

export const suites: readonly Suite[] = [{
  name: "jawbreaker-script",
  run(settings: Settings): string[][] {
    const deal = (rows: number, columns: number): Board => dealBoard({ seed: SEED, rows, columns });
    const oneColor = parseBoard(`${"1".repeat(1000)}\n`.repeat(1000));
    return [
      ["Board", "Rules", "Moves", "Command", "Memory", "Library"],
      timeGame(deal(10, 12), RULES.jawbreaker, settings),
      timeGame(deal(100, 100), RULES.jawbreaker, settings),
      timeGame(deal(316, 316), RULES.jawbreaker, settings),
      ...Object.values(RULES).map((rules) => {
        const side = rules.slideRows || rules.refill ? 316 : 1000;
        return timeGame(deal(side, side), rules, settings);
      }),
      timeGame(oneColor, RULES.jawbreaker, settings),
    ];
  },
}, {
  name: "jawbreaker-screen",
  async run(): Promise<string[][]> {
    const table = [["Board", "Window", "Pointing", "Output", "Click", "Undo"]];
    for (const sizes of SCREENS) table.push(await timeScreen(sizes));
    return table;
  },
}, {
  name: "jawbreaker-undo",
  run({ runs }: Settings): string[][] {
    const rows = [RULES.jawbreaker, RULES.samegame, RULES.shifter].map((rules) => {
      const setup = dealSetup({ seed: SEED, rows: 60, columns: 100 }, rules);
      const match = Match.replay(setup, wholeGame(setup.board, rules).slice(0, UNDOS));
      const { length } = match.steps;
      const samples = Array.from({ length: runs }, () => [
        timeCalls(1, () => match.goTo(length)),
        timeCalls(1, () => {
          while (match.done > 0) match.goTo(match.done - 1);
        }),
      ]);
      const times = [0, 1].map((i) => formatSeconds(median(samples.map((sample) => sample[i]))));
      return [rules.name, formatCount(length), ...times];
    });
    return [["Rules", "Moves", "Playing them", "Undoing them"], ...rows];
  },
}];

/** Returns a whole game on `board` under `rules`, played low down so that the falls are long. */
function wholeGame(board: Board, rules: Rules): Cell[] {
  const game = new Game(board, rules);
  const moves: Cell[] = [];
  while (!game.isOver) {
    for (let row = board.rows; row >= 1; row--) {
      for (let column = 1; column <= board.columns; column++) {
        while (game.setAt({ row, column }).length >= rules.smallestSet) {
          game.play({ row, column });
          moves.push({ row, column });
        }
      }
    }
  }
  return moves;
}

/** Times a whole game on `board` under `rules`, and returns its row of the table. */
function timeGame(board: Board, rules: Rules, settings: Settings): string[] {
  const moves = wholeGame(board, rules);
  Deno.writeTextFileSync(`${settings.scratch}/board.txt`, formatBoard(board));
  Deno.writeTextFileSync(`${settings.scratch}/moves.txt`, moves.map(formatMove).join("\n"));
  const program = entryPoint("jawbreaker", "--allow-read");
  const command = `${program} --board board.txt --rules ${rules.name} < moves.txt`;
  const library = timeCalls(settings.runs, () => {
    const game = new Game(board, rules);
    for (const move of moves) game.play(move);
  });
  return [
    `${board.rows}x${board.columns}${board.symbols.length === 1 ? ", one colour" : ""}`,
    rules.name,
    formatCount(moves.length),
    ...cells(sideBySide([command], settings)[0]),
    formatSeconds(library),
  ];
}

/** Times inputs until their frame is ready to write, and returns a row of the table. */
async function timeScreen([rows, columns, height, width]: readonly number[]): Promise<string[]> {
  const board = dealBoard({ seed: SEED, rows, columns });
  await using game = new Harness(
    new Match({ board, rules: RULES.jawbreaker, seed: SEED, origin: "random" }),
  );
  game.resize(width, height);
  const random = new Random(SEED);
  const samples = Array.from({ length: EVENTS }, () => {
    const place = { x: (width >> 2) + random.below(width >> 2), y: 4 + random.below(height >> 1) };
    const time = (input: string): number =>
      timeCalls(1, () => game.listener.input(new TextEncoder().encode(input)));
    const pointing = time(hover(place));
    const bytes = new Blob([game.changes]).size;
    return [pointing, bytes, time(click(place)), time("u")];
  });
  const [pointing, bytes, ...others] = samples[0].map((_, i) => median(samples.map((s) => s[i])));
  return [
    `${rows}x${columns}`,
    `${width} by ${height}`,
    formatSeconds(pointing),
    formatBytes(bytes),
    ...others.map(formatSeconds),
  ];
}
