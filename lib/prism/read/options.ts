import { countOf } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";
import type { Box } from "../array/box.ts";
import type { Repeat } from "../array/repeat.ts";

/** How to read an input. */
export interface ReadOptions {
  /** The columns to read, by header name or by number from 1. The last is the value. */
  readonly columns?: readonly (string | number)[];
  /** Whether every column that is read is a coordinate, and each reading adds 1 to its cell. */
  readonly count?: boolean;
  /** A cell size, for all the axes or for each. It allows any finite coordinates. */
  readonly cell?: number | readonly number[];
  /** Only the readings whose own coordinates lie here are stored. An end may be infinite. */
  readonly box?: Box;
  /**
   * What a second reading of a point does. By default: "mean" with `cell`, "sum" in a Matrix Market
   * or `sptensor` file, and otherwise "last".
   */
  readonly repeat?: Repeat;
  /** The number of coordinates. By default the first readings decide it. */
  readonly dimensions?: number;
  /** The decimal mark in a number like `1.234` or `1,234`. By default the file must show it. */
  readonly decimal?: "." | ",";
}

/** Returns the number of coordinates that `options` state, if they do. Refuses any that clash. */
export function statedDimensions(options: ReadOptions): number | undefined {
  const { columns, count, repeat } = options;
  if (count && repeat) throw new InputError("--count and --repeat cannot be used together");
  const picked = columns && columns.length - (count ? 0 : 1);
  const { dimensions = picked } = options;
  if (columns && dimensions !== picked) {
    throw new InputError(`--columns has ${countOf(picked!, "coordinate")}, not ${dimensions}`);
  }
  if (dimensions !== undefined && dimensions < 1) {
    const remedy = columns ? "; --columns lists them and then the value, unless with --count" : "";
    throw new InputError(`a reading has at least 1 coordinate${remedy}`);
  }
  if (columns?.some((name) => typeof name === "number" && !(Number.isInteger(name) && name > 0))) {
    throw new InputError("the columns are numbered from 1");
  }
  return dimensions;
}
