/** The report of `--stats`. */

import { formatBytes, formatCount } from "../common/format.ts";
import type { Glossary } from "./search/glossary.ts";

/** The figures of a glossary, as `--stats --json` gives them. */
export interface Statistics {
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

const LONGEST_BAR = 40;

/** Measures `glossary`. */
export function statisticsOf({ size, table }: Glossary): Statistics {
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
export function formatStatistics(statistics: Statistics): string[] {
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
    const bar = "#".repeat(Math.ceil(LONGEST_BAR * count / words));
    rows.push(row(first === last ? `${first}` : `${first}-${last}`, formatCount(count), bar));
  }
  return rows;
}
