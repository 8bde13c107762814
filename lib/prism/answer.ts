/** The end of the pipeline: selecting from the loaded array, and printing what was asked. */

import type { Context } from "../cli/program.ts";
import { countOf } from "../common/format.ts";
import { InputError } from "../common/input_error.ts";
import { checkFlat, onAxes, type Plan, planOf, select } from "./array/select.ts";
import type { SparseArray } from "./array/sparse_array.ts";
import { checkMatrix } from "./export/format.ts";
import { formatRows, formatValue } from "./number_text.ts";
import type { Loaded } from "./read/reader.ts";
import type { Request } from "./request.ts";
import { summaryJson, summaryLines } from "./summary.ts";

/** Returns the plan of `request` for `array`, which may still be empty, or refuses the request. */
export function fit({ query, selection }: Request, array: SparseArray): Plan {
  const plan = planOf(array, selection), { kept } = plan;
  const format = query.kind === "export" ? query.format : undefined;
  if (query.kind === "map" || format === "svg") checkFlat(array, plan);
  if (format === "mtx") checkMatrix(kept.length);
  for (const point of query.kind === "at" ? query.points : []) {
    if (point.length !== kept.length) {
      const has = kept.length < array.dimensions ? "the selection has" : "the readings have";
      const [given, needed] = [
        countOf(point.length, "coordinate"),
        countOf(kept.length, "dimension"),
      ];
      throw new InputError(`--at ${point} has ${given}, but ${has} ${needed}`);
    }
    // Looking a point up refuses one that is too far from 0.
    array.get(array.origin.map((start, axis) => point[kept.indexOf(axis)] ?? start));
  }
  return plan;
}

/** Prints what `request` asks about `loaded`. */
export async function answer(
  request: Request,
  { array: whole, badLines }: Loaded,
  context: Context,
): Promise<void> {
  const { query, selection, log, crop, reading: { box } } = request, { out } = context;
  // An empty input has no axes to fit the request to.
  const plan = whole.dimensions > 0 ? fit(request, whole) : planOf(whole, {});
  const left = plan.kept.length;
  if (
    query.kind === "map" || (query.kind === "auto" && (left === 1 || left === 2 || !whole.readings))
  ) {
    return (await import("./view/view.ts")).showView(whole, plan, log, context);
  }
  if (query.kind === "export" && query.format === "svg") {
    return out.write((await import("./export/svg.ts")).svg(whole, selection, log));
  }
  const isWhole = left === whole.dimensions && !selection.range;
  const array = isWhole ? whole : select(whole, selection);
  const facts = { array, badLines, box: box && onAxes(box, plan.kept) };
  switch (query.kind) {
    case "auto":
    case "summary":
      if (left === 0 && whole.readings > 0) return out.line(formatValue(array.get([])));
      return out.line(summaryLines(facts).join("\n"));
    case "json":
      return out.line(summaryJson(facts));
    case "at":
      for (const point of query.points) out.line(formatValue(array.readings && array.get(point)));
      return;
    case "top":
    case "bottom":
      for (const rows of array[`${query.kind}Rows`](query.count)) {
        out.write(formatRows(rows, array.dimensions + 1, " "));
      }
      return;
    case "export": {
      const { exportArray } = await import("./export/export.ts");
      const { blockOf } = await import("./export/dense.ts");
      for (const chunk of exportArray(array, query.format, { crop })) out.write(chunk);
      const isDense = query.format === "npy" || query.format === "mtx";
      if (!isDense || !(crop || array.cell) || left === 0 || array.readings === 0) return;
      const corner = blockOf(array, crop).origin.map((at, axis) => `${array.axes[axis]} = ${at}`);
      context.note(`the export starts at ${corner.join(", ")}`);
    }
  }
}
