/**
 * Threads that need no permission. A worker started from a file needs `--allow-read`, and has to
 * be named to `deno compile`. One started from source text needs neither, so a thread is assembled
 * from the text of the functions and classes that it runs. `tests/check_threads.ts` proves that
 * the text means what the modules do.
 */

import { checkRoom } from "./memory.ts";

/**
 * A module that a thread runs. Besides `workerMain` it exports, usually by `export *`, every
 * function, class and constant that `workerMain` can reach. A constant must be plain data.
 */
export interface WorkerModule<Message, Result> {
  workerMain(message: Message): Result;
}

const THREAD_RESERVE = 768 << 20; // V8 maps 512 MiB for a worker's code; the rest is for its work
const FAILURE_BYTES = 2048;

/** Threads that run one module, until the pool is closed. If one fails, the whole pool has. */
export class WorkerPool<Message, Result> {
  /** Each thread, with the answers that it owes, oldest first. */
  readonly #threads: { worker: Worker; owed: PromiseWithResolvers<Result>[] }[] = [];
  readonly #started: Promise<unknown>[] = [];
  /** The text of the first failure, shared so that a thread that never yields can see it. */
  readonly #failure = new Int32Array(new SharedArrayBuffer(FAILURE_BYTES));

  /** Starts `count` threads that run `module`: fewer, or none, if a cap on memory lacks room. */
  constructor(module: WorkerModule<Message, Result>, count: number) {
    let url: string | undefined;
    while (this.size < count && hasRoomForThread()) {
      url ??= `data:text/javascript,${encodeURIComponent(assemble(module))}`;
      this.#start(new Worker(url, { type: "module" }));
    }
  }

  /** The number of threads. */
  get size(): number {
    return this.#threads.length;
  }

  /** Resolves once every thread has started. */
  async ready(): Promise<void> {
    await Promise.all(this.#started);
  }

  /**
   * Queues `message` for the thread numbered `thread`, from 0, and resolves to what `workerMain`
   * returns. A caller need not wait for it, since `close` also reports a failure.
   */
  run(message: Message, thread = 0): Promise<Result> {
    const { worker, owed } = this.#threads[thread];
    const answer = Promise.withResolvers<Result>();
    answer.promise.catch(() => {});
    owed.push(answer);
    if (this.#hasFailed) this.#rejectAll();
    else worker.postMessage(message);
    return answer.promise;
  }

  /** Queues `message` for every thread, and does not wait. */
  broadcast(message: Message): void {
    for (let thread = 0; thread < this.size; thread++) this.run(message, thread);
  }

  /** Throws, naming the cause, if a thread has failed. For a caller that waits on shared memory. */
  throwIfFailed(): void {
    if (this.#hasFailed) throw this.#error();
  }

  /** Stops the threads, and throws if one had failed. */
  close(): void {
    for (const { worker } of this.#threads) worker.terminate();
    this.throwIfFailed();
  }

  /** Whether a thread has begun to record a failure. */
  get #hasFailed(): boolean {
    return Atomics.load(this.#failure, 0) !== 0;
  }

  /** Adds the new `worker`, and sends it the place for a failure as its first message. */
  #start(worker: Worker): void {
    const owed: PromiseWithResolvers<Result>[] = [];
    worker.onmessage = ({ data }): void =>
      this.#hasFailed ? this.#rejectAll() : owed.shift()!.resolve(data);
    worker.onerror = (event): void => {
      event.preventDefault();
      recordFailure(this.#failure, event.message);
      this.#rejectAll();
    };
    this.#threads.push({ worker, owed });
    this.#started.push(this.run(this.#failure as Message, this.size - 1));
  }

  /** Rejects every answer that is owed. */
  #rejectAll(): void {
    for (const { owed } of this.#threads) {
      for (const each of owed.splice(0)) each.reject(this.#error());
    }
  }

  /** Returns the error that reports the recorded failure. */
  #error(): Error {
    Atomics.wait(this.#failure, 0, 1, 1000); // for the text to be complete
    const cause = String.fromCodePoint(...this.#failure.slice(1).filter((code) => code !== 0));
    return new Error(`a thread failed: ${cause}`);
  }
}

/** Returns the source of a thread: each export of `module` that `workerMain` can reach. */
export function assemble(module: WorkerModule<never, unknown>): string {
  const unused = new Map<string, unknown>(Object.entries(module));
  const definitions: string[] = [];
  const define = (name: string): void => {
    const value = unused.get(name);
    if (!unused.delete(name)) return;
    const text = sourceOf(name, value);
    // What a definition mentions comes before it, as a base class must.
    if (typeof value === "function") { for (const word of text.match(/[\w$]+/g)!) define(word); }
    definitions.push(`const ${name} = ${text};`);
  };
  define("workerMain");
  return `${definitions.join("\n")}\n(${serve})(workerMain, ${recordFailure});`;
}

/** Returns an expression for `value`: a function, a class or plain data, exported as `name`. */
function sourceOf(name: string, value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map((item) => sourceOf(name, item))}]`;
  if (value.constructor !== Object) throw new TypeError(`${name} is not plain data for a thread`);
  const members = Object.entries(value)
    .map(([key, member]) => `${JSON.stringify(key)}: ${sourceOf(name, member)}`);
  return `{${members}}`;
}

/** Runs in a thread: answers each message but the first with `workerMain`, or `record`s why not. */
function serve(workerMain: (message: unknown) => unknown, record: typeof recordFailure): void {
  const parent = globalThis as unknown as Worker;
  let failure: Int32Array | undefined;
  parent.onmessage = ({ data }): void => {
    try {
      parent.postMessage(failure && workerMain(data));
      failure ??= data;
    } catch (error) {
      record(failure!, String(error));
      parent.postMessage(undefined);
    }
  };
}

/** Writes `cause` to `failure`, unless it has one. Entry 0 is 1 during that, and 2 afterwards. */
function recordFailure(failure: Int32Array, cause: string): void {
  if (Atomics.compareExchange(failure, 0, 0, 1) !== 0) return;
  for (let i = 0; i < cause.length; i++) failure[1 + i] = cause.charCodeAt(i);
  Atomics.store(failure, 0, 2);
  Atomics.notify(failure, 0);
}

/** Tells whether a cap on memory leaves room for a thread. V8 aborts if one starts without it. */
function hasRoomForThread(): boolean {
  try {
    checkRoom(THREAD_RESERVE);
    return true;
  } catch {
    return false;
  }
}
