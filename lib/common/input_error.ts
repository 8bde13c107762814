/**
 * A fault in what the caller supplied, as opposed to a fault in the program. Its message is one
 * sentence for a person, naming the offending value and, where there is one, the remedy.
 */
export class InputError extends Error {
  /** Always `"InputError"`. */
  override readonly name = "InputError";
}

/** Returns what `action` returns, prefixing any `InputError` it throws with the 1-based `line`. */
export function atLine<T>(line: number, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`line ${line}: ${error.message}`) : error;
  }
}
