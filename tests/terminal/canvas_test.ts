import assert from "node:assert/strict";
import { Canvas } from "../../lib/terminal/canvas.ts";
import { cube, gray } from "../../lib/terminal/style.ts";

/** Returns a canvas of 6 by 2 with `text` at `x`, `y`. */
function canvasWith(text: string, x = 0, y = 0, style = {}, color = true): Canvas {
  const canvas = new Canvas(6, 2, color);
  canvas.write(x, y, text, style);
  return canvas;
}

Deno.test("only the characters that changed are written", () => {
  const shown = canvasWith("abcdef", 0, 1);
  assert.equal(canvasWith("abcdef", 0, 1).changesFrom(shown), "");
  assert.equal(canvasWith("aXYdeZ", 0, 1).changesFrom(shown), "\x1b[2;2HXY\x1b[2;6HZ");
  assert.equal(shown.changesFrom(), "\x1b[1;1H      \x1b[2;1Habcdef");
});

Deno.test("a change of style alone is written, without colour where that is off", () => {
  const style = { color: cube(5, 0, 0), background: gray(0), bold: true };
  assert.equal(
    canvasWith("a", 0, 0, style).changesFrom(canvasWith("a")),
    "\x1b[1;1H\x1b[0;1;38;5;196;48;5;232ma\x1b[0m",
  );
  assert.equal(
    canvasWith("a", 0, 0, style, false).changesFrom(canvasWith("a")),
    "\x1b[1;1H\x1b[0;1ma\x1b[0m",
  );
});

Deno.test("text is cut at the edges, and control characters are spelled out", () => {
  assert.equal(String(canvasWith("abcdefghij", -2, 1)), "\ncdefgh");
  assert.equal(String(canvasWith("abc", 0, 2)), "\n");
  assert.equal(String(canvasWith("\x1b\t!")), "\\x1b !\n");
});

Deno.test("paint goes on by half rows, and keeps the other half", () => {
  const canvas = new Canvas(2, 2, true);
  canvas.fill(canvas, { background: 1 });
  canvas.paint({ x: -1, y: 0.5, width: 2, height: 1 }, 2);
  canvas.paint({ x: 0, y: 1.5, width: 9, height: 9 }, 2);
  const [split, solid, back] = ["0;38;5;1;48;5;2", "0;48;5;2", "0;48;5;1"].map((s) => `\x1b[${s}m`);
  assert.equal(
    canvas.changesFrom(),
    `\x1b[1;1H${split}▀${back} \x1b[2;1H${solid} ${split}▀\x1b[0m`,
  );
});

Deno.test("a button is underlined as a whole, and goes when it is drawn over", () => {
  const [shown, canvas] = [canvasWith("abcdef"), canvasWith("abcdef")];
  canvas.write(1, 0, "bcde", {}, "k");
  canvas.write(4, 0, "e");
  assert.deepEqual([0, 1, 3, 4].map((x) => canvas.keyAt({ x, y: 0 })), [
    undefined,
    "k",
    "k",
    undefined,
  ]);
  canvas.highlight({ x: 2, y: 0 });
  assert.equal(canvas.changesFrom(shown), "\x1b[1;2H\x1b[0;4mbcd\x1b[0m");
});
