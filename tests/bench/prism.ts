import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeAll } from "../../lib/cli/output.ts";
import { formatBytes, formatCount } from "../../lib/common/format.ts";
import { Random } from "../../lib/common/random.ts";
import { readPoints, select, SparseArray } from "../../lib/prism/mod.ts";
import { formatRows } from "../../lib/prism/number_text.ts";
import { shell } from "../support/run.ts";
import { cells, entryPoint, type Settings, sideBySide, type Suite, timeCalls } from "./measure.ts";

/** A kind of input: a source of rows, and how they are written if not as plain numbers. */
interface Kind {
  readonly dimensions?: number;
  /** Sets the coordinates in `row`, which holds the previous reading; may replace the value. */
  move(row: Float64Array, random: Random, index: number): void;
  readonly separator?: string;
  readonly header?: string;
  readonly line?: (row: number[]) => string;
}

const MILLION = 1e6;
const SIDE = 1000;
const BLOCK_ROWS = 10_000;
const PRISM = entryPoint("prism");

/** Returns a `move` to anywhere within `side` multiples of `step` on each axis. */
function scatter(side: number, step = 1): Kind["move"] {
  return (row, random) => {
    for (let axis = 0; axis < row.length - 1; axis++) row[axis] = random.below(side) * step;
  };
}

/** Returns a `move` to anywhere in the usual cube, with the value that `draw` gives. */
function valued(draw: (random: Random) => number): Kind["move"] {
  const place = scatter(SIDE);
  return (row, random, index) => {
    place(row, random, index);
    row[3] = draw(random);
  };
}

/** Takes one step along one axis, from the middle of the cube and turning back at its walls. */
function walk(row: Float64Array, random: Random, index: number): void {
  if (index === 0) row.fill(SIDE / 2, 0, 3);
  const axis = random.below(3), step = random.pick([-1, 1]);
  row[axis] += row[axis] + step < 0 || row[axis] + step >= SIDE ? -step : step;
}

const KINDS = {
  "random points": { move: scatter(SIDE) },
  "random walk": { move: walk },
  "commas": { move: scatter(SIDE), separator: "," },
  "quoted, with CRLF": { move: scatter(SIDE), line: (row) => `"${row.join('","')}"\r` },
  "two decimals": { move: valued((random) => (random.below(2e5) - 1e5) / 100) },
  "17-digit decimals": { move: valued((random) => random.fraction() / 3) },
  "all as 1.000000000000000000e+00": {
    move: valued((random) => random.fraction()),
    line: (row) => row.map((number) => number.toExponential(18)).join(" "),
  },
  "one line in ten bad": { move: valued((random) => random.below(10) || NaN) },
  "2-D": { dimensions: 2, move: scatter(30 * SIDE) },
  "6-D": { dimensions: 6, move: scatter(SIDE) },
  "coordinates above 2^32": { move: scatter(2 ** 32, 1001) },
  "multiples of 2^20": { move: scatter(SIDE, 2 ** 20) },
  "a line": { move: (row, _, index) => row.fill(index, 0, 3) },
  "a plane": { move: (row, _, index) => row.set([Math.floor(index / 3000), index % 3000, 7]) },
  "the same 1,000 points": { move: scatter(10) },
  "real measurements": {
    move: (row, random) => row.set([-50, -50, 0].map((low) => low + 100 * random.fraction())),
    header: "x,y,z,t",
    line: (row) =>
      `${row.slice(0, 3).map((number) => number.toFixed(3))},${(0.9 * row[3]).toFixed(2)}`,
  },
} satisfies Record<string, Kind>;

/** Yields `count` readings of `kind` in blocks of rows, with values from 1 to 999 by default. */
function* readings({ dimensions = 3, move }: Kind, count: number): Generator<Float64Array> {
  const random = new Random(1), row = new Float64Array(dimensions + 1);
  for (let first = 0; first < count; first += BLOCK_ROWS) {
    const rows = new Float64Array(BLOCK_ROWS * row.length);
    for (let i = 0; i < BLOCK_ROWS; i++) {
      row[dimensions] = 1 + random.below(999);
      move(row, random, first + i);
      for (let field = 0; field < row.length; field++) rows[i * row.length + field] = row[field];
    }
    yield rows;
  }
}

/** Names a file in `scratch` with `count` readings of the kind `name`, writing it if need be. */
function input(name: keyof typeof KINDS, count: number, { scratch }: Settings): string {
  const fileName = `prism-${name.replace(/\W+/g, "-")}-${count}.txt`;
  if (existsSync(join(scratch, fileName))) return fileName;
  const kind: Kind = KINDS[name], width = (kind.dimensions ?? 3) + 1;
  const file = Deno.createSync(join(scratch, "prism.partial"));
  if (kind.header) writeAll(file, `${kind.header}\n`);
  for (const rows of readings(kind, count)) {
    const { line, separator = " " } = kind;
    const lines = line &&
      Array.from(
        { length: BLOCK_ROWS },
        (_, i) => line([...rows.subarray(i * width, (i + 1) * width)]),
      );
    writeAll(file, lines ? `${lines.join("\n")}\n` : formatRows(rows, width, separator));
  }
  file.close();
  Deno.renameSync(join(scratch, "prism.partial"), join(scratch, fileName));
  return fileName;
}

/** Compares loading 10M points with the Abseil baseline, having checked that the answers agree. */
async function againstPeer(settings: Settings): Promise<string[][]> {
  const abseil = settings.peers["prism-abseil"];
  const table = [["10M readings", "prism", "Memory", "Abseil", "Memory", "Speed ratio"]];
  for (const name of ["random points", "random walk"] as const) {
    const file = input(name, 10 * MILLION, settings);
    const commands = [`${PRISM} --json < ${file}`, ...abseil ? [`"${abseil}" < ${file}`] : []];
    if (abseil) {
      const { points, shape, sum } = JSON.parse(
        (await shell(commands[0], settings.scratch)).stdout,
      );
      const theirs = await shell(commands[1], settings.scratch);
      assert.equal([points, ...shape, sum].join(" "), theirs.stdout.trim());
    }
    table.push([name, ...compare(commands, settings)]);
  }
  return table;
}

/** Compares two aggregations with DuckDB on two threads, having checked that the answers agree. */
async function againstDuckDb(settings: Settings): Promise<string[][]> {
  const duckdb = settings.peers.duckdb;
  const whole = input("random points", 10 * MILLION, settings);
  const real = input("real measurements", 5 * MILLION, settings);
  const types = "{'x':'int','y':'int','z':'int','v':'double'}";
  const table = [["Job", "prism", "Memory", "DuckDB", "Memory", "Speed ratio"]];
  for (
    const [name, options, file, query] of [[
      "10M whole-number readings",
      "--repeat sum",
      whole,
      `x, y, z, sum(v) m from read_csv('${whole}', delim=' ', header=false, columns=${types})`,
    ], [
      "5M decimal readings",
      "--cell 0.5",
      real,
      `floor(x / 0.5), floor(y / 0.5), floor(z / 0.5), avg(t) m from read_csv('${real}')`,
    ]]
  ) {
    const sql =
      `set threads=2; select count(*), max(m), sum(m) from (select ${query} group by 1, 2, 3)`;
    const commands = [`${PRISM} --json ${options} < ${file}`];
    if (duckdb) {
      commands.push(`"${duckdb}" -csv -noheader -c "${sql}"`);
      const { points, max, sum } = JSON.parse((await shell(commands[0], settings.scratch)).stdout);
      const theirs = (await shell(commands[1], settings.scratch)).stdout.split(",").map(Number);
      assert.ok([points, max, sum].every((ours, i) => Math.abs(ours / theirs[i] - 1) < 1e-9));
    }
    table.push([`${name}, \`${options}\``, ...compare(commands, settings)]);
  }
  return table;
}

/** Returns the cells that compare the first of `commands` with any second. */
function compare(commands: readonly string[], settings: Settings): string[] {
  const [ours, peer] = sideBySide(commands, settings);
  const compared = peer ? [...cells(peer), (peer.seconds / ours.seconds).toFixed(1)] : ["", "", ""];
  return [...cells(ours), ...compared];
}

/** Times each kind of input, per byte and against the first. */
function byInput(settings: Settings): string[][] {
  const names = Object.keys(KINDS).slice(0, -1) as (keyof typeof KINDS)[];
  const files = names.map((name) => input(name, 5 * MILLION, settings));
  const sizes = files.map((file) => Deno.statSync(join(settings.scratch, file)).size);
  const results = sideBySide(files.map((file) => `${PRISM} --json --skip-bad < ${file}`), settings);
  const perByte = results.map(({ seconds }, i) => seconds / sizes[i]);
  return [
    ["5M readings", "Size", "Time", "Memory", "Time per byte, against the first"],
    ...names.map((
      name,
      i,
    ) => [name, formatBytes(sizes[i]), ...cells(results[i]), (perByte[i] / perByte[0]).toFixed(2)]),
  ];
}

/** Times each query and export, loading included, at two sizes. */
function byQuery(settings: Settings): string[][] {
  const queries = [
    "--json",
    "--at 3,4,5",
    "--box 0:499,0:499,0:499",
    "--top 10",
    "--top 1000000",
    "--slice z=5",
    "--project z",
    "--repeat sum",
    "--repeat mean",
    "--repeat error",
    "--cell 2",
    "--columns 3,1,4",
    "--columns 1,2,3 --count",
    "--range 900: --bottom 10",
    "--project z --reduce mean --json",
    "--project z --export svg",
    "--project z --export mtx",
    "--export tns",
    "--export csv",
    "--export vtk",
    "--export npy --box 0:499,0:499,0:499",
  ];
  const columns = [MILLION, 10 * MILLION].map((count) =>
    sideBySide(
      queries.map((query) => {
        // Random points repeat now and then, which would stop that rule early.
        const file = input(
          query === "--repeat error" ? "a plane" : "random points",
          count,
          settings,
        );
        return `${PRISM} ${query} < ${file}`;
      }),
      settings,
    )
  );
  return [
    ["Options", "1M readings", "Memory", "10M readings", "Memory"],
    ...queries.map((
      query,
      i,
    ) => [`\`${query}\``, ...columns.flatMap((column) => cells(column[i]))]),
  ];
}

/** Times loads from a pipe, up to 100M readings. */
function atScale(settings: Settings): string[][] {
  const same = input("the same 1,000 points", 10 * MILLION, settings);
  const loads = [
    ["10M random points", input("random points", 10 * MILLION, settings)],
    ["100M random points", input("random points", 100 * MILLION, settings)],
    ["100M readings of 1,000 points", `${same} `.repeat(10)],
    ["nothing", "/dev/null"],
  ];
  const results = sideBySide(loads.map(([, files]) => `cat ${files} | ${PRISM} --json`), settings);
  return [
    ["From a pipe", "Time", "Memory"],
    ...loads.map(([name], i) => [name, ...cells(results[i])]),
  ];
}

/** Times 50M decimal readings from a pipe onto a terminal, with and without `--watch`. */
function watching(settings: Settings): string[][] {
  const files = `${input("real measurements", 5 * MILLION, settings)} `.repeat(10);
  const queries = ["", "--project z"].flatMap((query) => [query, `${query} --watch`])
    .map((query) => `--cell 0.5 ${query.trim()}`.trim());
  const results = sideBySide(
    queries.map((query) => `script -qec 'cat ${files}| ${PRISM} --skip-bad ${query}' /dev/null`),
    settings,
  );
  return [
    ["50M decimal readings", "Time", "Memory"],
    ...queries.map((query, i) => [`\`${query}\``, ...cells(results[i])]),
  ];
}

/** Returns the nanoseconds that each operation of the library takes on `count` random points. */
function libraryCosts(count: number, runs: number): Record<string, number> {
  const blocks = [...readings(KINDS["random points"], count)];
  const text = blocks.map((rows) => new TextDecoder().decode(formatRows(rows, 4, " "))).join("");
  const point = [0, 0, 0], boxes = 1000;
  /** Calls `visit` with each value, having put its coordinates in `point`. */
  const eachReading = (visit: (value: number) => unknown): void => {
    for (const rows of blocks) {
      for (let at = 0; at < rows.length; at += 4) {
        for (let axis = 0; axis < 3; axis++) point[axis] = rows[at + axis];
        visit(rows[at + 3]);
      }
    }
  };
  let array = new SparseArray(3);
  /** Returns the nanoseconds that `action` takes for each of its `calls`. */
  const cost = (action: () => unknown, calls = count): number =>
    timeCalls(runs, action) / calls * 1e9;
  /** Returns an action that has `fill` write a new array, and then sees all its work done. */
  const filling = (fill: () => void) => (): number => {
    array = new SparseArray(3);
    fill();
    return array.size;
  };
  return {
    "`set`": cost(filling(() => eachReading((value) => array.set(point, value)))),
    "`setRows`, each row": cost(filling(() => blocks.forEach((rows) => array.setRows(rows)))),
    "`get`": cost(() => eachReading(() => array.get(point))),
    "`get` then `set`": cost(
      filling(() => eachReading((value) => array.set(point, array.get(point) + value))),
    ),
    "iteration, each point": cost(() => {
      for (const _ of array);
    }),
    "`statistics`, each point": cost(() => array.statistics()),
    "`box` of 5 x 5 x 5 cells": cost(() => {
      for (let i = 0; i < boxes; i++) array.box([i, i, i], [i + 4, i + 4, i + 4]);
    }, boxes),
    "`box` of an eighth, each point": cost(() => array.box([0, 0, 0], [499, 499, 499]).size),
    "`select` of a projection, each point": cost(() => select(array, { project: ["z"] }).size),
    "`readPoints`, each line": cost(() => readPoints(text).array.size),
    "`readPoints` with `cell`, each line": cost(() => readPoints(text, { cell: 2.5 }).array.size),
  };
}

/** Times the library's operations at two sizes. */
function library({ runs }: Settings): string[][] {
  const [small, large] = [MILLION, 10 * MILLION].map((count) => libraryCosts(count, runs));
  return [
    ["Nanoseconds", "1M points", "10M points"],
    ...Object.keys(small).map((
      name,
    ) => [name, ...[small, large].map((costs) => formatCount(Math.round(costs[name])))]),
  ];
}

export const suites: readonly Suite[] = [
  { name: "prism-peer", peers: ["prism-abseil"], run: againstPeer },
  { name: "prism-duckdb", peers: ["duckdb"], run: againstDuckDb },
  { name: "prism-inputs", run: byInput },
  { name: "prism-queries", run: byQuery },
  { name: "prism-scale", run: atScale },
  { name: "prism-watch", run: watching },
  { name: "prism-library", run: library },
];
