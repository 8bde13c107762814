import type { Context } from "../../cli/program.ts";
import { printable } from "../../common/format.ts";
import type { Article } from "../files/database.ts";
import { renderMarkup, SGR } from "./markup.ts";
import { displayWidth, wrap } from "./wrap.ts";

const PIPE_COLUMNS = 80;
const INDENT = "  ";
const TAB_COLUMNS = 8;

/** Lays articles out for a person, one after another. */
export class Layout {
  readonly #context: Context;
  readonly #isForced: boolean;
  readonly #namesSources: boolean;
  #last: "nothing" | "line" | "block" = "nothing";

  /**
   * Prepares for stdout. Undeclared markup is read if `isForced`, and sources are named if asked.
   */
  constructor(context: Context, isForced: boolean, namesSources: boolean) {
    this.#context = context;
    this.#isForced = isForced;
    this.#namesSources = namesSources;
  }

  /**
   * Returns the lines that show `article`, with the `label` that a pipe would have before it, if
   * any. A short one is as it is in a pipe. A long one is a block, with blank lines between.
   */
  render(article: Article, label: string | undefined): string {
    const { stdout, color } = this.#context;
    const columns = stdout.isTerminal() ? this.#context.windowSize().columns : PIPE_COLUMNS;
    const lines = article.sections
      .flatMap(({ text, markup }) => renderMarkup(text, markup, this.#isForced, color));
    const line = (label === undefined ? "" : `${printable(label)}\t`) + (lines[0] ?? "");
    const width = displayWidth(line.replaceAll("\t", " ".repeat(TAB_COLUMNS)));
    if (lines.length <= 1 && width <= columns && !this.#namesSources) {
      return this.#after("line", [line]);
    }
    if (label === undefined && !this.#namesSources) {
      return this.#after("block", lines.flatMap((each) => wrap(each, columns)));
    }
    const styled = (text: string, style: string): string =>
      color ? style + printable(text) + SGR.reset : printable(text);
    const source = this.#namesSources ? styled(`  (${article.database.name})`, SGR.dim) : "";
    const heading = styled(article.word, SGR.bold) + source;
    const body = lines.map((each) => each && INDENT + each);
    return this.#after("block", [heading, ...body].flatMap((each) => wrap(each, columns)));
  }

  /** Returns `lines`, which are of that `kind`, as they are written after the last ones. */
  #after(kind: "line" | "block", lines: readonly string[]): string {
    const hasGap = this.#last === "block" || (this.#last === "line" && kind === "block");
    this.#last = kind;
    return `${hasGap ? "\n" : ""}${lines.join("\n")}\n`;
  }
}
