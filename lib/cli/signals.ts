/** Letting a signal cut a job short, so that it can still give its answer. */

/** The exit code that a shell reports for each signal that can interrupt a job. */
export const SIGNAL_EXIT = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;

/** The name of such a signal. */
export type Interruption = keyof typeof SIGNAL_EXIT;

/** `deno task` and `timeout` pass on a signal that came to us as well: a repeat this soon is that. */
const REPEAT_MS = 200;

/**
 * Resolves to the result of `job`, whose `AbortSignal` is aborted, with the name as its reason, by
 * the first of the signals `names` that arrives while it is waiting. A second one ends the process.
 */
export async function interruptibly<T>(
  names: readonly Interruption[],
  job: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const listeners = names.map((name) => ({ name, listener: (): void => controller.abort(name) }));
  const stopListening = (): void => {
    for (const { name, listener } of listeners.splice(0)) Deno.removeSignalListener(name, listener);
  };
  let repeatsPassed: Promise<void> | undefined;
  for (const { name, listener } of listeners) Deno.addSignalListener(name, listener);
  controller.signal.addEventListener("abort", () => {
    repeatsPassed = new Promise((resolve) => setTimeout(resolve, REPEAT_MS)).then(stopListening);
  });
  try {
    return await job(controller.signal);
  } finally {
    await repeatsPassed;
    stopListening();
  }
}
