import type { AnswerWriter } from "./answer_writer.ts";
import type { Glossary } from "./search/glossary.ts";
import { Keys } from "./search/keys.ts";
import { PrefixIndex } from "./search/prefix_index.ts";
import type { Words } from "./search/words.ts";
import { NONE } from "./table/hash_table.ts";

/** Answers words from a finished glossary. */
export class Answerer {
  readonly #glossary: Glossary;
  readonly #writer: AnswerWriter;
  readonly #index: PrefixIndex | undefined;

  /** Prepares to answer from `glossary` through `writer`, for whole words or by `prefix`. */
  constructor(glossary: Glossary, writer: AnswerWriter, prefix: boolean) {
    this.#glossary = glossary;
    this.#writer = writer;
    this.#index = prefix ? new PrefixIndex(glossary.table) : undefined;
  }

  /** Writes out the answers to the `asked` words, and returns the indexes of the missing ones. */
  answer(asked: Words): number[] {
    const missing = this.#index ? this.#byPrefix(asked, this.#index) : this.#byWord(asked);
    this.#writer.flush();
    return missing;
  }

  /** Does the work of `answer` for whole words. */
  #byWord(asked: Words): number[] {
    const table = this.#glossary.table, writer = this.#writer, isVerdict = writer.isVerdict;
    const missing: number[] = [], none: number[] = [], one = [NONE];
    this.#glossary.findEach(asked, (word, record, keyLength) => {
      if (record === NONE) {
        missing.push(word);
        writer.write(asked, word, none);
      } else {
        one[0] = isVerdict ? record : table.soleValue(record, keyLength);
        writer.write(asked, word, one[0] === NONE ? table.values(record, keyLength) : one);
      }
    });
    return missing;
  }

  /** Does the work of `answer` for prefixes, with the glossary's `index`. */
  #byPrefix(asked: Words, index: PrefixIndex): number[] {
    const keys = new Keys(asked, false), missing = [];
    const mostKeys = this.#writer.isVerdict ? 1 : Infinity;
    for (let k = 0; k < keys.count; k++) {
      const entries = index.entries(keys.sourceOf(k), keys.starts[k], keys.ends[k], mostKeys);
      if (entries.length === 0) missing.push(k);
      this.#writer.write(asked, k, entries);
    }
    return missing;
  }
}
