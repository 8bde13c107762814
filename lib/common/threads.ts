/**
 * Threads that need no permission. A worker started from a file needs `--allow-read`, and has to
 * be named to `deno compile`. One started from source text needs neither, so a thread is built
 * from the text of the functions and classes that it runs.
 */

import { checkRoom } from "./memory.ts";

/** Everything that a thread's code refers to, by name: functions, classes and JSON constants. */
export type Scope = Readonly<Record<string, unknown>>;

const THREAD_RESERVE = 768 << 20; // V8 maps 512 MiB for a worker's code; the rest is for its work

/** Tells whether a cap on memory leaves room for a thread. V8 aborts if one starts without it. */
export function hasRoomForThread(): boolean {
  try {
    checkRoom(THREAD_RESERVE);
    return true;
  } catch {
    return false;
  }
}

/**
 * Starts a worker that calls `work` with each message that `ask` posts to it.
 * `work` is a function declaration or an arrow. It and the members of `scope` may refer only to
 * the language's globals and to names in `scope`, where a base class precedes its subclasses.
 */
export function startThread(work: (message: never) => unknown, scope: Scope = {}): Worker {
  const definitions = Object.entries(scope).map(([name, value]) =>
    `const ${name} = ${typeof value === "function" ? value : JSON.stringify(value)};`
  );
  const source = `${definitions.join("\n")}
    const respondTo = ${work};
    self.onmessage = ({ data }) => {
      try {
        self.postMessage({ result: respondTo(data) });
      } catch (failure) {
        self.postMessage({ failure });
      }
    };`;
  return new Worker(`data:text/javascript,${encodeURIComponent(source)}`, { type: "module" });
}

/** Posts `message` to an idle `thread`, and resolves to its result or rejects with its failure. */
export function ask<Result>(thread: Worker, message: unknown): Promise<Result> {
  return new Promise((resolve, reject) => {
    thread.onmessage = ({ data }): void =>
      data.failure ? reject(data.failure) : resolve(data.result);
    thread.onerror = (event): void => {
      event.preventDefault();
      reject(new Error(event.message));
    };
    thread.postMessage(message);
  });
}
