/** Loading a stream. Once it has proved long, a second thread scans while this one stores. */

import { lineBlocksUntil } from "../cli/lines.ts";
import type { Context } from "../cli/program.ts";
import { countOf, formatBytes } from "../common/format.ts";
import type { PointReader } from "./read/reader.ts";
import type { ScanPipeline } from "./scan_pipeline.ts";
import type { Watch } from "./watch.ts";

/** A thread pays for its start only on inputs longer than this. */
const THREAD_BYTES = 2 << 20;

/**
 * Gives stdin to `reader` until it ends or `signal` is aborted, and has any `watch` redrawn when it
 * is due. Without one, it shows the progress.
 */
export async function load(
  { stdin, progress }: Context,
  reader: PointReader,
  signal: AbortSignal,
  watch?: Watch,
): Promise<void> {
  const blocks = lineBlocksUntil(stdin, signal);
  let pipeline: ScanPipeline | undefined;
  let bytes = 0, mayStart = true;
  try {
    for (let next = blocks.next();;) {
      while (watch && await watch.isDueBefore(next)) {
        await pipeline?.drain();
        await watch.draw();
      }
      const { value: block } = await next;
      if (!block) break;
      if (mayStart && bytes > THREAD_BYTES && reader.dialect) {
        mayStart = false;
        pipeline = (await import("./scan_pipeline.ts")).startPipeline(reader, reader.dialect);
      }
      bytes += block.length;
      if (!pipeline) reader.push(block);
      const isFull = pipeline?.push(block);
      next = blocks.next(); // which then reads while this thread stores
      next.catch(() => {}); // a failure waits for its turn
      if (isFull) await pipeline?.swap();
      if (watch) continue;
      progress.update(() => `reading: ${countOf(reader.lines, "line")}, ${formatBytes(bytes)}`);
    }
    await pipeline?.drain();
  } finally {
    pipeline?.close();
  }
}
