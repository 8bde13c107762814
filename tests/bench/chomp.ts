/** The Chomp tables. */

import assert from "node:assert/strict";
import openings from "../../data/chomp/openings.tsv" with { type: "text" };
import { formatPosition, parsePosition, type Solution, Solver } from "../../lib/chomp/mod.ts";
import { shapeOf } from "../../lib/chomp/shape.ts";
import { countPositions } from "../../lib/chomp/sweep/plan.ts";
import { formatCount } from "../../lib/common/format.ts";
import { Random } from "../../lib/common/random.ts";
import {
  cells,
  entryPoint,
  formatSeconds,
  type Settings,
  sideBySide,
  type Suite,
  timeCalls,
} from "./measure.ts";

const CHOMP = entryPoint("chomp");
const SHORT_RUN_FACTOR = 5; // runs of a few milliseconds are noisy, and cheap to repeat

/** Returns `count` columns of the given `height`. */
const columns = (count: number, height: number): number[] => new Array(count).fill(height);

/** Returns a position drawn evenly from those inside a box of `rows` by `width`. */
function positionInside(random: Random, rows: number, width: number): number[] {
  const heights = [];
  while (heights.length < width) {
    if (random.below(rows + width - heights.length) < rows) rows--;
    else heights.push(rows);
  }
  return heights[0] > 0 ? heights : [1];
}

/** Writes `positions` to the scratch file `name`, and returns the command that answers them. */
function batch(settings: Settings, name: string, positions: number[][]): string {
  const lines = positions.map((position) => `${formatPosition(position)}\n`);
  Deno.writeTextFileSync(`${settings.scratch}/${name}`, lines.join(""));
  return `${CHOMP} - < ${name}`;
}

/** Returns how many positions fit inside `position`, as a table cell. */
function size(position: readonly number[]): string {
  return formatCount(countPositions(shapeOf(position).lines) - 1);
}

/** Times `chomp` with `ours` beside `peer`, if given, with `theirs`. Returns four table cells. */
function against(
  ours: string,
  peer: string | undefined,
  theirs: string,
  settings: Settings,
): string[] {
  const commands = [`${CHOMP} ${ours}`, ...peer ? [`"${peer}" ${theirs}`] : []];
  const [chomp, other] = sideBySide(commands, settings);
  if (!other) return [...cells(chomp), "-", "-"];
  return [
    ...cells(chomp),
    formatSeconds(other.seconds),
    (other.seconds / chomp.seconds).toFixed(1),
  ];
}

export const suites: readonly Suite[] = [{
  name: "chomp-peer",
  peers: ["chomp", "rows4"],
  run(settings) {
    const boards = ["9x20", "9x30", "14x15", "5x150", "4x500", "4x1000"];
    const rows = boards.map((board) => {
      const [height, width] = board.split("x").map(Number);
      const window = 2 ** Math.ceil(Math.log2(width));
      const [peer, args] = height === 4
        ? ["rows4", `${width} ${width} ${window} 1 rows4`]
        : ["chomp", `${height} ${width}`];
      return [board, peer, ...against(`--all ${board}`, settings.peers[peer], args, settings)];
    });
    return [["Board", "Peer", "chomp", "Memory", "Peer's time", "Times as fast"], ...rows];
  },
}, {
  name: "chomp-grundy",
  peers: ["grundy"],
  run(settings) {
    const rows = ["14x14", "9x20", "3x500"].map((board) => [
      board,
      ...against(`--grundy ${board}`, settings.peers.grundy, board.replace("x", " "), settings),
    ]);
    return [["Board", "chomp", "Memory", "Baseline", "Times as fast"], ...rows];
  },
}, {
  name: "chomp-large",
  run(settings) {
    const published = `${openings}18\t19\t-\t5,10\n`.split("\n").map((line) => line.split("\t"));
    const rows = ["15x16", "16x17", "10x42", "18x19"].map((board) => {
      const [measured] = sideBySide([`${CHOMP} --json ${board} > answer.json`], settings);
      const answer: Solution = JSON.parse(Deno.readTextFileSync(`${settings.scratch}/answer.json`));
      const bites = answer.moves.map(({ square }) => `${square.row},${square.column}`).join(" ");
      assert.equal(bites, published.find((row) => `${row[0]}x${row[1]}` === board)![3]);
      return [board, size(answer.position), bites, ...cells(measured)];
    });
    return [["Board", "Positions inside", "Winning bites", "Time", "Memory"], ...rows];
  },
}, {
  name: "chomp-shapes",
  run(settings) {
    const shapes: Record<string, readonly number[]> = {
      "Staircase of 18": columns(18, 18).map((height, column) => height - column),
      "Random inside 14x24": positionInside(new Random(1), 14, 24),
      "4x2000": parsePosition("4x2000").position,
      "L, arms of 200, two thick": [200, 200, ...columns(198, 2)],
      "L, arms of 5,000, one more square": [5000, 2, ...columns(4998, 1)],
      "L, arms of 5,000": [5000, ...columns(4999, 1)],
      "2x100000": parsePosition("2x100000").position,
    };
    const rows = Object.entries(shapes).map(([name, position]) => {
      const [measured] = sideBySide([batch(settings, "shape.txt", [[...position]])], settings);
      return [name, size(position), ...cells(measured)];
    });
    return [["Position", "Positions inside", "Time", "Memory"], ...rows];
  },
}, {
  name: "chomp-small",
  run(settings) {
    const random = new Random(2);
    const inside = (count: number) =>
      Array.from({ length: count }, () => positionInside(random, 9, 20));
    Deno.writeTextFileSync(`${settings.scratch}/empty.ts`, "");
    const commands = {
      "An empty Deno script": `"${Deno.execPath()}" run empty.ts`,
      "The position 33321": `${CHOMP} 33321`,
      "9x20": `${CHOMP} 9x20`,
      "10,000 positions inside 9x20": batch(settings, "some.txt", inside(10_000)),
      "100,000 positions inside 9x20": batch(settings, "many.txt", inside(100_000)),
    };
    const runs = settings.runs * SHORT_RUN_FACTOR;
    const measured = sideBySide(Object.values(commands), { ...settings, runs });
    const rows = Object.keys(commands).map((name, i) => [name, ...cells(measured[i])]);
    return [["Run", "Time", "Memory"], ...rows];
  },
}, {
  name: "chomp-library",
  run({ runs }) {
    const random = new Random(3);
    const positions = Array.from({ length: 100_000 }, () => positionInside(random, 9, 20));
    const tabulated = new Solver();
    tabulated.tabulate(columns(20, 9));
    const calls = {
      "`solve`, 33321, 1,000 times": () =>
        columns(1000, 0).map(() => new Solver().solve([3, 3, 3, 2, 1])),
      "`solve`, 9x30": () => new Solver().solve(columns(30, 9)),
      "`countLosing`, 9x30": () => new Solver().countLosing(columns(30, 9)),
      "`tabulate`, 9x30": () => new Solver().tabulate(columns(30, 9)),
      "`solve` from a 9x20 table, 100,000 times": () => positions.map((p) => tabulated.solve(p)),
    };
    const rows = Object.entries(calls).map((
      [name, call],
    ) => [name, formatSeconds(timeCalls(runs, call))]);
    return [["Call, on one thread", "Time"], ...rows];
  },
}];
