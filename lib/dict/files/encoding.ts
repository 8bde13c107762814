/** `--encoding`: turning other encodings into UTF-8. */

import type { Source } from "../../cli/io.ts";
import { isValidText } from "../../cli/text.ts";
import { quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";

const CHUNK_BYTES = 1 << 16;

/** Returns a source of the UTF-8 form of `source`, whose encoding has the `TextDecoder` `label`. */
export function asUtf8(source: Source, label: string): Source {
  const decoder = decoderFor(label), encoder = new TextEncoder();
  const chunk = new Uint8Array(CHUNK_BYTES);
  let ready = new Uint8Array();
  let ended = false;
  return {
    isTerminal: (): boolean => source.isTerminal(),
    readSync(buffer: Uint8Array): number | null {
      while (ready.length === 0 && !ended) {
        const count = source.readSync(chunk);
        ended = count === null;
        try {
          ready = encoder.encode(decoder.decode(chunk.subarray(0, count ?? 0), { stream: !ended }));
        } catch {
          throw new InputError(`the text is not ${decoder.encoding}; check --encoding`);
        }
      }
      const part = ready.subarray(0, buffer.length);
      buffer.set(part);
      ready = ready.subarray(part.length);
      return part.length || null;
    },
  };
}

/** The encoding of texts that are decoded one at a time. */
export class Encoding {
  readonly isUtf8: boolean;
  /** What is wrong with bytes that are not valid, in words that follow their name. */
  readonly fault: string;
  readonly #strict: TextDecoder;
  readonly #lenient: TextDecoder;

  /** Takes the encoding with the `TextDecoder` `label`. Throws an `InputError` if there is none. */
  constructor(label = "utf-8") {
    const { encoding } = this.#strict = decoderFor(label);
    this.#lenient = new TextDecoder(encoding);
    this.isUtf8 = encoding === "utf-8";
    this.fault = `is not ${encoding.toUpperCase()}; name its encoding with --encoding`;
  }

  /** Returns the text of `bytes`, with U+FFFD for what is not valid. */
  decode(bytes: Uint8Array): string {
    return this.#lenient.decode(bytes);
  }

  /** Tells whether `bytes` are valid. */
  isValid(bytes: Uint8Array): boolean {
    return isValidText(bytes, this.#strict);
  }
}

/** Returns a strict decoder for `label`, or throws an `InputError`. */
function decoderFor(label: string): TextDecoder {
  try {
    return new TextDecoder(label, { fatal: true });
  } catch {
    throw new InputError(`--encoding ${quote(label)} is unknown; try windows-1252 or utf-16le`);
  }
}
