import assert from "node:assert/strict";
import { dealBoard, RULES } from "../../../lib/jawbreaker/mod.ts";
import { CLEARING, SAVING } from "../../../lib/jawbreaker/solver/beam.ts";
import { Columns } from "../../../lib/jawbreaker/solver/bitboard/columns.ts";
import { Position } from "../../../lib/jawbreaker/solver/bitboard/position.ts";
import { Evaluator } from "../../../lib/jawbreaker/solver/patterns/evaluator.ts";
import { OFFSETS, PATTERN_COUNTS } from "../../../lib/jawbreaker/solver/patterns/features.ts";
import { LEARNED } from "../../../lib/jawbreaker/solver/patterns/learned.ts";
import { PatternFinder } from "../../../lib/jawbreaker/solver/patterns/patterns.ts";
import { Learner } from "../../../lib/jawbreaker/solver/training/learner.ts";
import { CURRICULUM, playEpisode } from "../../../lib/jawbreaker/solver/training/self_play.ts";
import {
  fingerprint,
  learnedSource,
  train,
} from "../../../lib/jawbreaker/solver/training/train.ts";
import { fuzzTest } from "../../support/fuzz.ts";
import { unevenBoard } from "./boards.ts";

const VIEW = { order: [1, 2, 3, 4, 5] };

Deno.test("the weights were learned for these features: if not, run `deno task train`", () => {
  assert.equal(LEARNED.fingerprint, fingerprint());
  assert.deepEqual(Evaluator.learned.map(({ length }) => length / 2), PATTERN_COUNTS);
});

fuzzTest(
  "each feature has as many patterns in a column as it should, and no more",
  200,
  (random) => {
    const board = unevenBoard(random, 1 + random.below(31), 3, 2 + random.below(4));
    const position = new Position(board, RULES.samegame, VIEW, new Columns(5));
    const finder = new PatternFinder(position.columns), [, left, own, right] = position.words;
    const column = board.cells.filter((color, i) => i % 3 === 1 && color !== 0).join("");
    const runs = (text: string, color: number) => text.match(RegExp(`${color}+`, "g"))?.length ?? 0;
    const featureOf = (pattern: number) =>
      Object.entries(OFFSETS).findLast(([, at]) => at <= pattern)![0];
    for (const phase of [SAVING, CLEARING]) {
      finder.listColumn(left, own, right, phase);
      const unsaved = phase === SAVING ? column.replaceAll("1", "") : column,
        items = unsaved.length;
      const expected = {
        ...{ heights: 1, nearby: items, reach: items, later: items },
        ...{ secondRun: runs(unsaved, 2), secondBorder: 1 },
        ...phase === SAVING && {
          ...{ savedRun: runs(column, 1), savedNearby: runs(column, 1), savedBorder: 1 },
          ...{
            savedGap: runs(column, 1) - 1,
            bareRun: runs(column.replace(/[3-5]/g, ""), 1),
            bareBorder: 1,
          },
        },
      };
      assert.deepEqual(
        [...finder.found.subarray(0, finder.length)].map(featureOf).sort(),
        Object.entries(expected).flatMap(([name, count]) => Array(Math.max(0, count)).fill(name))
          .sort(),
      );
    }
  },
);

Deno.test("a position's value is the sum of its patterns' constants and slopes", () => {
  const evaluator = new Evaluator(5, Evaluator.learned, 3),
    finder = new PatternFinder(evaluator.columns);
  const position = new Position(
    dealBoard({ seed: 1, rows: 5 }),
    RULES.samegame,
    VIEW,
    evaluator.columns,
  );
  for (const phase of [SAVING, CLEARING, SAVING]) {
    const weights = Evaluator.learned[phase], { words } = position;
    let value = 0;
    for (let x = 1; x <= 12; x++) {
      finder.listColumn(words[x - 1], words[x], words[x + 1], phase);
      for (const pattern of finder.found.subarray(0, finder.length)) {
        value += weights[2 * pattern] + weights[2 * pattern + 1] * finder.progress;
      }
    }
    assert.ok(Math.abs(evaluator.span(position, phase, 1, 12) - value) <= 6);
  }
});

Deno.test("a move changes a position's value only within the span of its set", () => {
  const evaluator = new Evaluator(5, Evaluator.learned, 8);
  const position = new Position(dealBoard({ seed: 1 }), RULES.jawbreaker, VIEW, evaluator.columns);
  for (let color = 0; color < 5; color++) {
    const size = position.selectLargest(color), { first, last } = position;
    const outside = () =>
      evaluator.span(position, SAVING, 1, 12) - evaluator.span(position, SAVING, first, last);
    const before = outside();
    position.remove(color, size);
    assert.equal(outside(), before);
  }
});

Deno.test("an episode charges for each saved item that the large set misses", () => {
  const { transitions } = playEpisode(CURRICULUM[0], 1, Evaluator.learned);
  const taking = transitions.findIndex(({ strays }) => strays);
  const missed = transitions[taking + 1].counts[0];
  const cost = transitions[taking].strays!.reduce((sum, cost) => sum + cost);
  assert.ok(cost >= 90 * Math.min(missed, 10) && cost <= 90 * missed && missed > 0);
});

Deno.test("a reward at the end of a game is passed back to its first position", () => {
  const columns = new Columns(5), learner = new Learner();
  // The three positions have no pattern in common, so only the later errors can reach the first.
  const transitions = [[CLEARING, 0], [SAVING, 0], [SAVING, 100]].map(([phase, reward], t) => ({
    ...{ phase, reward, words: new Int32Array(3), moved: [] },
    counts: new Int32Array(5).fill(10 * t),
  }));
  learner.learn({ columns, transitions, score: 0 }, 0.1);
  assert.ok(learner.weights[CLEARING].some((weight) => weight > 1));
});

Deno.test("training improves play, and writes the same module each time", async () => {
  const scores: number[] = [], lesson = (games: number) => ({ ...CURRICULUM[0], games });
  const weights = train(
    [{ ...lesson(60), rate: 0 }, lesson(300), lesson(60)],
    (mean) => scores.push(mean),
  );
  assert.ok(scores[2] > scores[0] + 500, `${scores}`);
  const [first, second] = [1, 2].map(() => learnedSource(train([lesson(3)], () => {})));
  assert.equal(first, second);
  const module = await import(
    `data:application/typescript,${encodeURIComponent(learnedSource(weights))}`
  );
  const bytes = Int8Array.from(atob(module.LEARNED.weights[SAVING]), (byte) => byte.charCodeAt(0));
  assert.ok(bytes.every((byte, i) => Math.abs(byte - weights[SAVING][i]) <= 0.5));
  assert.equal(module.LEARNED.fingerprint, fingerprint());
});
