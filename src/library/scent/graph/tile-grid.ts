/** The squares that a navmesh's tiles lie in, seen from above. Ground that is not tiled is one square, of its own extent. */
export interface TileGrid {
  /** The corner of square 0, 0. */
  readonly x: number;
  readonly z: number;
  readonly width: number;
  readonly depth: number;
  /** Whether tiles can come and go. */
  readonly isTiled: boolean;
}

/** Over 100 km of the smallest cells. A larger number would make the keys of squares slow to look up. */
const ROWS = 2 ** 20 + 1;

/** One number for a square of any grid. */
export function squareAt(column: number, row: number): number {
  return column * ROWS + row;
}

export function squareUnder(grid: TileGrid, { x, z }: { readonly x: number; readonly z: number }): number {
  return grid.isTiled ? squareAt(Math.floor((x - grid.x) / grid.width), Math.floor((z - grid.z) / grid.depth)) : 0;
}
