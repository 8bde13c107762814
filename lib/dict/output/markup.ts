/** Turning HTML, Pango and XDXF markup into lines for a terminal. */

import { printable } from "../../common/format.ts";
import type { Markup } from "../files/database.ts";
import { decodeEntities } from "./entities.ts";

/** The escape sequences that set the style of text. */
export const SGR = {
  reset: "\x1b[0m",
  bold: "\x1b[1m",
  dim: "\x1b[2m",
  italic: "\x1b[3m",
} as const;

const namesIn = (names: string): ReadonlySet<string> => new Set(names.split(" "));
const BOLD = namesIn("b strong k th dt h1 h2 h3 h4 h5 h6");
const ITALIC = namesIn("i em cite var dfn abr abbr gr pos ex");
const BLOCK = namesIn("p div li ol ul dl dt dd blockquote pre table hr def h1 h2 h3 h4 h5 h6");
const INDENTED = namesIn("ol ul dd blockquote");
const HIDDEN = namesIn("script style title rref");
/** The tags that have no end tag, or often lack it. */
const UNPAIRED = namesIn("br hr img wbr p li b i");
const MAX_DEPTH = 32;
/** A comment, or else a tag: any slash before its name, the name, and the rest. */
const TAG = /<!--[^]*?(?:-->|$)|<[!?][a-z][^<>]*>|<(\/?)([a-z][\w:-]*)((?:\s[^<>]*)?\/?)>/gi;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", "\\": "\\" };

/** An element that has started and not yet ended. */
interface Element {
  readonly name: string;
  readonly isBold: boolean;
  readonly isItalic: boolean;
  /** For a list, its items so far. */
  items: number;
}

/**
 * Returns the printable lines of `text`, which is in `markup`, with bold and italics if `color`.
 * If `isForced`, escapes and tags are read where they are not declared.
 */
export function renderMarkup(
  text: string,
  markup: Markup,
  isForced: boolean,
  color: boolean,
): string[] {
  if (markup === "escaped" || (markup === "undeclared" && isForced)) {
    text = text.replace(/\\([nt\\])/g, (_, letter) => ESCAPES[letter]);
  }
  const hasTags = isForced || (markup !== "undeclared" && markup !== "plain");
  const lines = hasTags
    ? new Renderer(markup, color).render(text.replace(/\r\n?/g, "\n"))
    : text.split(/\r?\n/).map(printable);
  const isFilled = (line: string): boolean => /\S/.test(line);
  return lines.slice(lines.findIndex(isFilled), lines.findLastIndex(isFilled) + 1);
}

/** Renders one text that has tags. */
class Renderer {
  readonly #markup: Markup;
  readonly #color: boolean;
  readonly #lines: string[] = [];
  readonly #open: Element[] = [];
  #line = "";
  #bullet = ""; // that of a list item whose text is yet to come
  #isAfterBreak = false; // whether a tag has just ended a line
  #isAfterSpace = true;

  /** Prepares for `markup`, with `color` or without. */
  constructor(markup: Markup, color: boolean) {
    this.#markup = markup;
    this.#color = color;
  }

  /** Returns the lines of `text`. */
  render(text: string): string[] {
    const tags = [...text.matchAll(TAG)];
    const ended = new Set(tags.filter((tag) => tag[1]).map((tag) => tag[2].toLowerCase()));
    const isDeclared = this.#markup === "html" || this.#markup === "xml";
    let done = 0;
    for (const { 0: tag, 1: slash, 2: spelled = "", 3: rest, index } of tags) {
      const name = spelled.toLowerCase();
      // Where markup is not declared, a bare <n> that nothing ends is text.
      const isBare = name && !ended.has(name) && !/=|\/$/.test(rest);
      if (!isDeclared && isBare && (rest || !UNPAIRED.has(name))) continue;
      this.#write(text.slice(done, index));
      done = index + tag.length;
      if (name && !slash) this.#start(name, rest);
      if (name && (slash || rest.endsWith("/") || !ended.has(name) && !UNPAIRED.has(name))) {
        this.#end(name);
      }
    }
    this.#write(text.slice(done));
    return [...this.#lines, this.#line];
  }

  /** Starts an element with the given `name` and `attributes`. */
  #start(name: string, attributes: string): void {
    if (name === "br") return this.#breakLine(true);
    if (this.#isBlock(name)) this.#breakLine(false);
    if (name === "tr" && !this.#isBlock(name)) this.#write("[");
    if (name === "td" || name === "th") this.#write(" ");
    if (name === "li") {
      const list = this.#open.findLast(({ name }) => name === "ol" || name === "ul");
      this.#bullet = list?.name === "ol" ? `${++list.items}. ` : "• ";
    }
    if (this.#open.length >= MAX_DEPTH) this.#open.shift();
    this.#open.push({
      name,
      isBold: BOLD.has(name) || /weight\W+bold/i.test(attributes),
      isItalic: ITALIC.has(name) || /style\W+italic/i.test(attributes),
      items: 0,
    });
  }

  /** Ends the last open element with the given `name`, and any within it. */
  #end(name: string): void {
    const at = this.#open.findLastIndex((element) => element.name === name);
    if (at >= 0) this.#open.length = at;
    if (name === "tr" && !this.#isBlock(name)) this.#write("]");
    if (this.#isBlock(name)) this.#breakLine(false);
  }

  /** Tells whether an element called `name` has its own lines. XDXF's `tr` is a transcription. */
  #isBlock(name: string): boolean {
    return BLOCK.has(name) || (name === "tr" && this.#isWithin((each) => each.name === "table"));
  }

  /** Tells whether an open element passes `test`. */
  #isWithin(test: (element: Element) => boolean): boolean {
    return this.#open.some(test);
  }

  /** Ends the line for a tag. A blank one is kept only if `isForced`. */
  #breakLine(isForced: boolean): void {
    if (isForced || /\S/.test(this.#line)) this.#lines.push(this.#line);
    this.#line = "";
    this.#isAfterBreak = this.#isAfterSpace = true;
  }

  /** Writes the `text` between tags. A line end that only follows a tag's own is dropped. */
  #write(text: string): void {
    if (text === "" || this.#isWithin(({ name }) => HIDDEN.has(name))) return;
    if (this.#markup === "html" && !this.#isWithin(({ name }) => name === "pre")) {
      text = text.replace(/[ \t\n]+/g, " ").replace(/^ /, this.#isAfterSpace ? "" : " ");
    }
    if (this.#isAfterBreak) text = text.replace(/^ *\n/, "");
    for (const [i, part] of decodeEntities(text).split("\n").entries()) {
      if (i > 0) this.#breakLine(true);
      if (part !== "") this.#put(printable(part));
    }
    this.#isAfterBreak = false;
  }

  /** Adds the printable, non-empty `text` to the line, in the style of the open elements. */
  #put(text: string): void {
    if (this.#line === "") {
      const depth = this.#open.filter(({ name }) => INDENTED.has(name)).length;
      this.#line = "  ".repeat(depth) + this.#bullet;
      this.#bullet = "";
    }
    const style = (this.#isWithin(({ isBold }) => isBold) ? SGR.bold : "") +
      (this.#isWithin(({ isItalic }) => isItalic) ? SGR.italic : "");
    this.#line += this.#color && style
      ? text.replace(/\S(?:.*\S)?/, `${style}$&${SGR.reset}`)
      : text;
    this.#isAfterSpace = text.endsWith(" ");
  }
}
