/** Breaking lines at the edge of a window. */

// deno-lint-ignore no-control-regex
const NO_WIDTH = /\x1b\[[\d;]*m|[\p{Mn}\p{Me}\p{Cf}]/gu;
const WIDE =
  "\\u1100-\\u115f\\u2e80-\\ua4cf\\uac00-\\ud7a3\\uf900-\\ufaff\\ufe30-\\ufe6f\\uff00-\\uff60" +
  "\\uffe0-\\uffe6\\u{20000}-\\u{3fffd}\\p{Emoji_Presentation}";
const WIDE_LETTERS = new RegExp(`[${WIDE}]`, "gu");
/** Spaces, and what must stay together after them. A line may break around any wide letter. */
const WORD = new RegExp(`( *)([${WIDE}][\\p{M}、。，）」]*|[^ ${WIDE}]+)`, "gu");
// deno-lint-ignore no-control-regex
const LETTER = /\x1b\[[\d;]*m|.\p{M}*/gsu;
/** The indent of a line, with any mark of a list item. */
const HANGING = /^ *(?:(?:•|\d+\.) )?/;

/** Returns the columns that the printable `text` takes, which may have colours but no tab. */
export function displayWidth(text: string): number {
  return [...text.replace(NO_WIDTH, "").replace(WIDE_LETTERS, "  ")].length;
}

/** Breaks the printable `line` between words to fit `columns`. The later lines keep its indent. */
export function wrap(line: string, columns: number): string[] {
  const text = line.replaceAll("\t", "    ").trimEnd(), maxIndent = columns >> 1;
  const indent = " ".repeat(Math.min(HANGING.exec(text)![0].length, maxIndent));
  const lines = [""];
  let used = 0;
  const put = (gap: string, word: string): void => {
    const width = displayWidth(word);
    if (used > 0 && used + gap.length + width > columns) {
      lines.push("");
      used = 0;
      gap = indent;
    }
    lines[lines.length - 1] += gap + word;
    used += gap.length + width;
  };
  for (const [, spaces, word] of text.matchAll(WORD)) {
    const gap = used === 0 ? spaces.slice(0, maxIndent) : spaces;
    if (indent.length + displayWidth(word) <= columns) put(gap, word);
    else word.match(LETTER)!.forEach((letter, i) => put(i === 0 ? gap : "", letter));
  }
  return lines;
}
