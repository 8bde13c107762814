/** The names of axes and columns, and finding one by what a user typed. */

import { quote } from "../../common/format.ts";
import { InputError } from "../../common/input_error.ts";

/** What an array calls its axes and its value. */
export interface Names {
  readonly axes: readonly string[];
  readonly valueName: string;
}

/** The axes of space. */
export const SPATIAL: readonly string[] = ["x", "y", "z"];

/** Returns the default names of `dimensions` axes: x, y, z, w, x5, x6 and so on. */
export function defaultAxes(dimensions: number): string[] {
  return Array.from({ length: dimensions }, (_, axis) => "xyzw"[axis] ?? `x${axis + 1}`);
}

/** Returns the first word of `name` in lower case: `x` for `X (cm)`. */
export function firstWord(name: string): string {
  return /\p{L}[\p{L}\d]*/u.exec(name.toLowerCase())?.[0] ?? "";
}

/** Tells whether one of `names` is x, y or z. */
export function hasSpatialName(names: readonly string[]): boolean {
  return names.some((name) => SPATIAL.includes(firstWord(name)));
}

/** Returns the places in `names` of `wanted`: as it is, or else in any case, or as a first word. */
export function placesOf(wanted: string, names: readonly string[]): number[] {
  const lower = wanted.toLowerCase();
  return [
    (name: string): boolean => name === wanted,
    (name: string): boolean => name.toLowerCase() === lower,
    (name: string): boolean => firstWord(name) === lower,
  ].map((matches) => [...names.keys()].filter((place) => matches(names[place])))
    .find((places) => places.length > 0) ?? [];
}

/** Returns the one place of `wanted` among `names`, or throws an `InputError` about that `noun`. */
export function placeOf(wanted: string, names: readonly string[], noun: string): number {
  const places = placesOf(wanted, names);
  if (places.length === 1) return places[0];
  const fault = places.length === 0 ? "there is no" : "there is more than one";
  throw new InputError(`${fault} ${noun} ${quote(wanted)}; the readings have ${names.join(", ")}`);
}

/** Returns the axis called `wanted`. The default names work too, unless x, y or z is in use. */
export function findAxis(wanted: string, { axes, valueName }: Names): number {
  const isOwn = hasSpatialName([...axes, valueName]) || placesOf(wanted, axes).length > 0;
  const byPosition = isOwn ? -1 : defaultAxes(axes.length).indexOf(wanted.toLowerCase());
  return byPosition >= 0 ? byPosition : placeOf(wanted, axes, "axis");
}
