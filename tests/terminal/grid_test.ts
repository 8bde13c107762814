import assert from "node:assert/strict";
import { fitGrid, point } from "../../lib/terminal/grid.ts";

const CELLS = { width: 12, height: 10 };
const fit = (width: number, height: number) => fitGrid(CELLS, { x: 1, y: 1, width, height }, 3);

Deno.test("cells are the largest that fit", () => {
  assert.deepEqual(fit(500, 500)?.cell, { width: 6, height: 3 });
  assert.deepEqual(fit(48, 20)?.cell, { width: 4, height: 2 });
  assert.deepEqual(fit(48, 19)?.cell, { width: 2, height: 1 });
  assert.deepEqual(fit(23, 20)?.cell, { width: 1, height: 1 });
  assert.equal(fit(11, 20), undefined);
  assert.equal(fit(48, 9), undefined);
});

Deno.test("the pointer follows the mouse and the keys, and stays in the grid", () => {
  const grid = fit(48, 20)!;
  const corner = { x: 11, y: 0 };
  const press = (key: string) => point({ kind: "key", key }, corner, grid);
  assert.deepEqual(press("h"), { pointer: { x: 10, y: 0 }, picks: false });
  assert.deepEqual(press("down"), { pointer: { x: 11, y: 1 }, picks: false });
  assert.deepEqual(press("up"), { pointer: corner, picks: false });
  assert.deepEqual(press("l"), { pointer: corner, picks: false });
  assert.deepEqual(press(" "), { pointer: corner, picks: true });
  assert.equal(press("x"), undefined);
  const clickAt = (x: number, y: number) => point({ kind: "click", x, y }, corner, grid);
  assert.deepEqual(clickAt(48, 20), { pointer: { x: 11, y: 9 }, picks: true });
  assert.deepEqual(clickAt(4, 3), { pointer: { x: 0, y: 1 }, picks: true });
  assert.equal(clickAt(49, 20), undefined);
});

Deno.test("cells a row and a half high can all be reached, and no more", () => {
  const grid = fitGrid({ width: 1, height: 3 }, { x: 0, y: 0, width: 3, height: 5 }, 9, 0.5)!;
  const rowAt = (y: number) => point({ kind: "move", x: 0, y }, { x: 0, y: 0 }, grid)?.pointer.y;
  assert.deepEqual([0, 1, 2, 3, 4, 5].map(rowAt), [0, 1, 1, 2, 2, undefined]);
  assert.equal(point({ kind: "key", key: "down" }, { x: 0, y: 2 }, grid)!.pointer.y, 2);
});
