/**
 * A dictionary of words and their definitions, on a hash table of its own.
 *
 * @module
 */

export { InputError } from "../common/input_error.ts";
export { Dictionary, type DictionaryOptions, type Entry, type LoadOptions } from "./dictionary.ts";
