import type { Context } from "../../cli/program.ts";
import { printable } from "../../common/format.ts";
import type { Article } from "../files/database.ts";
import type { Layout } from "./layout.ts";
import type { Form } from "./line_writer.ts";

/** How answers are written. */
export interface Style {
  readonly form: Form;
  /** For a person, what lays the definitions out. */
  readonly layout: Layout | undefined;
  /** Whether JSON names the dictionary of each entry, and whether a plain line starts with it. */
  readonly hasJsonSource: boolean;
  readonly hasSourceColumn: boolean;
}

/** Writes the answer for the `asked` word on stdout in `style`, given whether it `isFound`. */
export function writeArticles(
  asked: string,
  isFound: boolean,
  articles: readonly Article[],
  { form, layout, hasJsonSource, hasSourceColumn }: Style,
  { out, stdout }: Context,
): void {
  if (form === "verdict") return out.line(isFound ? "yes" : "no");
  if (form === "json" || form === "json verdict") {
    const entries = form === "json"
      ? articles.map((article) => ({
        word: article.word,
        definition: definitionOf(article),
        source: hasJsonSource ? article.database.name : undefined,
      }))
      : undefined;
    const json = JSON.stringify({ word: asked, found: isFound, entries });
    return out.line(stdout.isTerminal() ? printable(json) : json);
  }
  for (const article of articles) {
    const word = form === "definitions" ? undefined : form === "pairs" ? asked : article.word;
    if (layout) {
      out.write(layout.render(article, word));
    } else {
      if (hasSourceColumn) out.write(`${article.database.name}\t`);
      if (word !== undefined) out.write(`${word}\t`);
      out.line(definitionOf(article).replace(/\r\n?|\n/g, "\\n"));
    }
  }
}

/** Returns the definition of `article`. */
function definitionOf({ sections }: Article): string {
  return sections.map(({ text }) => text).join("\n");
}
