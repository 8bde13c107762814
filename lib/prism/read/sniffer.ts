/** The format sniffer: it holds back the first lines until they show how to read the rest. */

import { SPACE } from "../../common/bytes.ts";
import { InputError } from "../../common/input_error.ts";
import { BANNER, type Declaration, readMatrixMarket, readSptensor } from "./declaration.ts";
import { type Dialect, isIgnored } from "./dialect.ts";
import { MAX_QUOTED_BYTES } from "./line_scanner.ts";
import type { ReadOptions } from "./options.ts";
import { type Sniffed, sniffTable } from "./table.ts";
import type { Line } from "./vote.ts";

const MAX_LINES = 100;
const MAX_CHARACTERS = 1 << 20;
const MAX_TITLES = 30;
// deno-lint-ignore no-control-regex
const CONTROL = /[\0-\x08]/;
const OPEN_QUOTE = /(^|[,;\t ])"([^"]|"")*$/;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Gathers lines until there are enough to sniff. */
export class Sniffer {
  readonly #options: ReadOptions;
  readonly #maxTitles: number;
  readonly #lines: Line[] = [];
  readonly #comments: Line[] = [];
  #banner: Line | undefined;
  #characters = 0;
  /** Whether the last line ends inside a quoted field. */
  #isInQuotes = false;

  /** Starts on lines that are read with `options`, and that are `atStart` of the input or not. */
  constructor(options: ReadOptions, atStart: boolean) {
    this.#options = options;
    this.#maxTitles = atStart ? MAX_TITLES : 0;
  }

  /** Takes the line `bytes`, with its LF and its `number`. Tells whether it is time to sniff. */
  add(bytes: Uint8Array, number: number): boolean {
    let line = { text: decoder.decode(bytes.subarray(0, -1)), number };
    const characters = line.text.length;
    if (this.#isInQuotes) {
      const start = this.#lines.pop()!;
      line = { text: `${start.text}\n${line.text}`, number: start.number };
    } else if (isIgnored(bytes, 0)) {
      if (BANNER.test(line.text)) this.#banner ??= line;
      else if (this.#comments.length < MAX_LINES) this.#comments.push(line);
      return false;
    }
    this.#lines.push(line);
    this.#characters += characters;
    this.#isInQuotes = this.#options.columns !== undefined && endsInQuotes(line.text);
    return this.#lines.length >= MAX_LINES || this.#characters >= MAX_CHARACTERS;
  }

  /** Returns what the lines so far show. Throws an `InputError` for an input that is refused. */
  sniff(): Sniffed {
    const lines = this.#lines, banner = this.#banner;
    const binary = lines.filter(({ text }) => CONTROL.test(text));
    if (2 * binary.length > lines.length) {
      throw new InputError("the input is not UTF-8 text: decompress it, or save it as UTF-8");
    }
    const titles = lines.filter(({ number }) => banner && number < banner.number);
    const rest = lines.slice(titles.length), texts = rest.map(({ text }) => text);
    if (titles.length > this.#maxTitles || titles.some(({ text }) => !/[a-z]/i.test(text))) {
      throw new InputError(`line ${banner!.number}: a Matrix Market file starts after other data`);
    }
    const declaration = banner
      ? readMatrixMarket(banner.text, texts[0] ?? "")
      : readSptensor(texts);
    if (!declaration) return sniffTable(lines, this.#comments, this.#options, this.#maxTitles);
    const dialect = this.#declaredDialect(declaration), { entries } = declaration;
    const body = rest.slice(declaration.lines);
    return { dialect, isSure: true, declaration, entries, titles, body };
  }

  /** Returns the dialect of the entries under `declaration`, unless the options clash with it. */
  #declaredDialect({ shape, isDense, isPattern }: Declaration): Dialect {
    const { columns, count, decimal = ".", dimensions = shape.length } = this.#options;
    if (columns || count) {
      throw new InputError("the file declares its columns, so --columns and --count do not apply");
    }
    if (dimensions !== shape.length) {
      throw new InputError(`the file declares ${shape.length} dimensions, not ${dimensions}`);
    }
    const coordinates = isDense ? 0 : dimensions;
    return {
      separator: SPACE,
      isAligned: true,
      isPadded: false,
      decimalMark: decimal.charCodeAt(0),
      places: Array.from({ length: coordinates + (isPattern ? 0 : 1) }, (_, place) => place),
      dimensions: coordinates,
      isWhole: true,
    };
  }
}

/** Tells whether `text` ends inside a quoted field that may yet be closed. */
function endsInQuotes(text: string): boolean {
  return text.length <= MAX_QUOTED_BYTES && text.split('"').length % 2 === 0 &&
    OPEN_QUOTE.test(text);
}
