/** Room for one list of 32-bit integers at a time. A new array for each costs several look-ups. */
export class Scratch {
  #items = new Uint32Array();

  /**
   * Returns `count` items of any value, at the start of their buffer, to use until the next call.
   */
  take(count: number): Uint32Array {
    if (count > this.#items.length) this.#items = new Uint32Array(count);
    return this.#items.subarray(0, count);
  }
}
