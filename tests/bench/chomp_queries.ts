/** The Chomp tables for three rows, and for the questions other than a verdict. */

import assert from "node:assert/strict";
import { cells, entryPoint, formatSeconds, sideBySide, type Suite } from "./measure.ts";

const CHOMP = entryPoint("chomp");
const MAX_PEER_COLUMNS = 20_000; // the peer's time is cubic

export const suites: readonly Suite[] = [{
  name: "chomp-three-rows",
  peers: ["rows3"],
  run(settings) {
    const rows = [10_000, 20_000, 50_000, 130_000].map((columns) => {
      const peer = columns <= MAX_PEER_COLUMNS ? settings.peers.rows3 : undefined;
      const commands = [`${CHOMP} 3x${columns} > answer.txt`];
      if (peer) commands.push(`"${peer}" ${columns} ${columns} peer.csv`);
      const [ours, theirs] = sideBySide(commands, settings);
      const heights = Deno.readTextFileSync(`${settings.scratch}/answer.txt`).replace("WIN: ", "");
      const column = heights.search(/[^3]/);
      const bite = `${heights[column]},${column}`;
      if (columns === 20_000) assert.equal(bite, "1,11715");
      const against = theirs
        ? [formatSeconds(theirs.seconds), (theirs.seconds / ours.seconds).toFixed(1)]
        : ["-", "-"];
      return [`3x${columns}`, bite, ...cells(ours), ...against];
    });
    return [["Board", "Winning bite", "chomp", "Memory", "Peer", "Times as fast"], ...rows];
  },
}, {
  name: "chomp-questions",
  run(settings) {
    const rows = [
      ["--list", "--count", "1000x4"],
      ["--list", "--count", "10000x3"],
      ["--openings", "--all", "10x42"],
      ["--openings", "--all", "4x1000"],
      ["--openings", "--all", "3x20000"],
      ["--explain", "--all", "1000,437,437,437"],
      ["--explain", "--all", "1000x4"],
      ["--explain", "--all", "3x20000"],
    ].map(([option, base, board]) => {
      const commands = [option, base].map((each) => `${CHOMP} ${each} ${board}`);
      const [asked, plain] = sideBySide(commands, settings);
      const ratio = (asked.seconds / plain.seconds).toFixed(2);
      return [`\`${option} ${board}\``, ...cells(asked), `\`${base}\``, ...cells(plain), ratio];
    });
    return [["Question", "Time", "Memory", "Against", "Time", "Memory", "Times as long"], ...rows];
  },
}];
