import { openFile } from "../../cli/io.ts";
import { InputError } from "../../common/input_error.ts";
import { naming } from "./database.ts";
import { type Chunks, chunksOf } from "./gzip.ts";
import { statOf } from "./disk.ts";

/** The `.dict` or `.dict.dz` file in which StarDict and dictd keep their definitions. */
export class DictFile {
  readonly path: string;
  readonly #file: Deno.FsFile;
  readonly #chunks: Chunks;
  #lastIndex = -1;
  #lastChunk: Uint8Array = new Uint8Array();

  /**
   * Opens the one whose path starts with `stem`. Throws an `InputError` that names it if need be.
   */
  constructor(stem: string) {
    const isCompressed = !statOf(`${stem}.dict`);
    this.path = `${stem}.dict${isCompressed ? ".dz" : ""}`;
    const file = this.#file = openFile(this.path);
    try {
      this.#chunks = naming(this.path, () => chunksOf(file, isCompressed));
    } catch (error) {
      file.close();
      throw error;
    }
  }

  /**
   * Returns `length` bytes of the text from `offset`, inflating only the chunks that hold them. The
   * last chunk is kept, so it pays to read in order. Throws an `InputError` that says what is
   * wrong.
   */
  read(offset: number, length: number): Uint8Array {
    const { size, chunkBytes } = this.#chunks;
    if (offset + length > size) throw new InputError("it lies past the end of the file");
    const partAt = (at: number): Uint8Array => {
      const index = Math.floor(at / chunkBytes), start = index * chunkBytes;
      if (index !== this.#lastIndex) this.#lastChunk = this.#chunks.chunk(index);
      this.#lastIndex = index;
      return this.#lastChunk.subarray(at - start, offset + length - start);
    };
    const first = length === 0 ? new Uint8Array() : partAt(offset);
    if (first.length === length) return first;
    const bytes = new Uint8Array(length);
    for (let done = 0; done < length;) {
      const part = partAt(offset + done);
      bytes.set(part, done);
      done += part.length;
    }
    return bytes;
  }

  /** Closes the file. */
  close(): void {
    this.#file.close();
  }
}
