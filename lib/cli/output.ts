import { InputError } from "../common/input_error.ts";
import { MAX_BYTES_PER_UNIT } from "../common/memory.ts";
import { describeFailure } from "./failure.ts";
import type { Sink } from "./io.ts";

const BUFFER_BYTES = 1 << 16;
const encoder = new TextEncoder();

/** Writes the whole of `data` to `sink` at once. A closed pipe throws `Deno.errors.BrokenPipe`. */
export function writeAll(sink: Sink, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? encoder.encode(data) : data;
  try {
    for (let done = 0; done < bytes.length;) done += sink.writeSync(bytes.subarray(done));
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) throw error;
    throw new InputError(`cannot write the output: ${describeFailure(error)}`);
  }
}

/** Gathers small writes into large ones. */
export class Output {
  readonly #sink: Sink;
  readonly #buffer = new Uint8Array(BUFFER_BYTES);
  #used = 0;

  /** Starts an empty buffer in front of `sink`. */
  constructor(sink: Sink) {
    this.#sink = sink;
  }

  /** Writes `data` of any length: text as UTF-8, bytes as they are. */
  write(data: string | Uint8Array): void {
    const isText = typeof data === "string";
    const mostBytes = isText ? data.length * MAX_BYTES_PER_UNIT : data.length;
    if (this.#used + mostBytes > BUFFER_BYTES) this.flush();
    if (mostBytes > BUFFER_BYTES) {
      writeAll(this.#sink, data);
    } else if (isText) {
      this.#used += encoder.encodeInto(data, this.#buffer.subarray(this.#used)).written;
    } else {
      this.#buffer.set(data, this.#used);
      this.#used += data.length;
    }
  }

  /** Writes `text` and a newline. */
  line(text = ""): void {
    this.write(`${text}\n`);
  }

  /** Passes everything written so far to the sink. */
  flush(): void {
    const pending = this.#buffer.subarray(0, this.#used);
    this.#used = 0;
    writeAll(this.#sink, pending);
  }
}
