/** The reports of `--stats` and `--list`. */

import type { Context } from "../../cli/program.ts";
import { countOf, formatBytes, formatCount, printable } from "../../common/format.ts";
import type { EntryTable } from "../entry_table.ts";
import type { Catalog } from "../files/catalog.ts";
import { displayWidth } from "./wrap.ts";

/** The figures of a dictionary, as `--stats --json` gives them. */
interface Statistics {
  readonly entries: number;
  /** Distinct words, alternates included. */
  readonly words: number;
  /** The memory of the text and the slots. */
  readonly bytes: number;
  readonly slots: number;
  /** Words for each slot. */
  readonly load: number;
  /** How many words are found at the first slot probed, at the second, and so on. */
  readonly probes: readonly number[];
}

const MAX_BAR = 40;

/** Writes the `list` of `catalog`, or else their statistics, as `json` or for a person. */
export function report(
  catalog: Catalog,
  { list, json }: { list?: boolean; json?: boolean },
  { out }: Context,
): void {
  const isOne = catalog.all.length === 1;
  const lines = list ? listOf(catalog, json) : catalog.map((database) => {
    const statistics = statisticsOf(database.whole()), source = isOne ? undefined : database.name;
    if (json) return [JSON.stringify({ ...statistics, source })];
    return source ? [source, ...formatStatistics(statistics), ""] : formatStatistics(statistics);
  }).flat();
  for (const line of lines) out.line(json ? line : printable(line));
}

/** Returns a line for each of `catalog`, in `json` or in columns: its name, sizes and path. */
function listOf(catalog: Catalog, json: boolean | undefined): string[] {
  const items = catalog.map(({ name, size, byteLength, path }) => (
    { name, entries: size, bytes: byteLength, path }
  ));
  if (json) return items.map((item) => JSON.stringify(item));
  const width = Math.max(...items.map(({ name }) => displayWidth(name)));
  return items.map(({ name, entries, bytes, path }) =>
    name + " ".repeat(width - displayWidth(name)) +
    `${countOf(entries, "entry", "entries").padStart(19)}${
      formatBytes(bytes).padStart(11)
    }  ${path}`
  );
}

/** Measures a table of entries. */
function statisticsOf({ size, hashTable: table }: EntryTable): Statistics {
  return {
    entries: size,
    words: table.size,
    bytes: table.byteLength,
    slots: table.capacity,
    load: table.size / table.capacity,
    probes: table.probeCounts(),
  };
}

/** Returns the lines that show `statistics` to a person. */
function formatStatistics(statistics: Statistics): string[] {
  const { entries, words, bytes, slots, load, probes } = statistics;
  const summary = [
    `entries         ${formatCount(entries)}`,
    `distinct words  ${formatCount(words)}`,
    `memory          ${formatBytes(bytes)}`,
    `load            ${(100 * load).toFixed(1)}% of ${formatCount(slots)} slots`,
  ];
  if (words === 0) return summary;
  const mean = probes.reduce((sum, count, i) => sum + count * (i + 1), 0) / words;
  const lengths = `probe length    ${mean.toFixed(2)} on average, ${probes.length} at most`;
  return [...summary, lengths, "", ...histogram(probes, words)];
}

/** Draws the counts `probes`, which add up to `words`, in rows of 1, 2, 3-4, 5-8 and so on. */
function histogram(probes: readonly number[], words: number): string[] {
  const row = (label: string, count: string, bar = ""): string =>
    `${label.padStart(7)}  ${count.padStart(11)}  ${bar}`.trimEnd();
  const rows = [row("probes", "words")];
  for (let first = 1, last = 1; first <= probes.length; first = last + 1, last *= 2) {
    const count = probes.slice(first - 1, last).reduce((sum, next) => sum + next);
    const bar = "#".repeat(Math.ceil(MAX_BAR * count / words));
    rows.push(row(first === last ? `${first}` : `${first}-${last}`, formatCount(count), bar));
  }
  return rows;
}
