/** Places and extents, on the screen or in a grid. */

/** A place, counted from 0 at the top left. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** An extent. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A rectangle, given by its top left corner. */
export interface Area extends Point, Size {}

/** Returns the area of the given `size` in the middle of `outer`. */
export function centered({ width, height }: Size, outer: Area): Area {
  const x = outer.x + ((outer.width - width) >> 1);
  return { x, y: outer.y + ((outer.height - height) >> 1), width, height };
}

/** Tells whether `point` lies in `area`. */
export function contains(area: Area, { x, y }: Point): boolean {
  return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}
