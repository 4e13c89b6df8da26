import { sizeOf, type Bounds } from '../bounds.js';
import type { Triangles } from '../level.js';
import { clamp } from '../noise.js';

/** Square tiles over the ground plane, numbered row by row. */
export interface TileGrid {
  readonly originX: number;
  readonly originZ: number;
  /** Metres along a tile's side. */
  readonly tileSize: number;
  readonly columns: number;
  readonly rows: number;
  /** Metres beyond its edge within which geometry still affects a tile. */
  readonly margin: number;
}

/** The triangles that reach into each tile, for those tiles that have any, in tile order. */
export type TileContents = ReadonlyMap<number, readonly number[]>;

/** Pairs of a tile and a triangle; more would run out of memory, after minutes of work. */
const MAX_OVERLAPS = 50e6;

export function gridOver(bounds: Bounds, tileSize: number, margin: number): TileGrid {
  const [width, , depth] = sizeOf(bounds);
  return {
    originX: bounds.min[0],
    originZ: bounds.min[2],
    tileSize,
    columns: Math.max(1, Math.ceil(width / tileSize)),
    rows: Math.max(1, Math.ceil(depth / tileSize)),
    margin,
  };
}

export function sortIntoTiles(triangles: Triangles, grid: TileGrid): TileContents {
  const contents = new Map<number, number[]>();
  forEachOverlap(triangles, grid, (tile, triangle) => {
    const list = contents.get(tile);
    if (list) list.push(triangle);
    else contents.set(tile, [triangle]);
  });
  return new Map([...contents].sort(([a], [b]) => a - b));
}

/** Visits each pair of a tile and a triangle that reaches into it. */
export function forEachOverlap(
  { positions, indices }: Triangles,
  grid: TileGrid,
  visit: (tile: number, triangle: number) => void,
): void {
  let overlaps = 0;
  for (let triangle = 0; triangle < indices.length / 3; triangle++) {
    const z0 = positions[indices[triangle * 3] * 3 + 2];
    const z1 = positions[indices[triangle * 3 + 1] * 3 + 2];
    const z2 = positions[indices[triangle * 3 + 2] * 3 + 2];
    const lastRow = rowAt(grid, Math.max(z0, z1, z2) + grid.margin);
    for (let row = rowAt(grid, Math.min(z0, z1, z2) - grid.margin); row <= lastRow; row++) {
      // Clipping to the row keeps a long diagonal triangle out of most tiles of its bounding box.
      const near = grid.originZ + row * grid.tileSize - grid.margin;
      const far = near + grid.tileSize + 2 * grid.margin;
      let left = Infinity;
      let right = -Infinity;
      for (let edge = 0; edge < 3; edge++) {
        const a = indices[triangle * 3 + edge] * 3;
        const b = indices[triangle * 3 + ((edge + 1) % 3)] * 3;
        const za = positions[a + 2];
        const zb = positions[b + 2];
        if (Math.max(za, zb) < near || Math.min(za, zb) > far) continue;
        const slope = za === zb ? 0 : (positions[b] - positions[a]) / (zb - za);
        const xa = positions[a] + (clamp(za, near, far) - za) * slope;
        const xb = positions[b] + (clamp(zb, near, far) - zb) * slope;
        left = Math.min(left, xa, xb);
        right = Math.max(right, xa, xb);
      }
      if (left > right) continue;
      const lastColumn = columnAt(grid, right + grid.margin);
      for (let column = columnAt(grid, left - grid.margin); column <= lastColumn; column++) {
        visit(row * grid.columns + column, triangle);
        overlaps++;
      }
    }
    if (overlaps > MAX_OVERLAPS) {
      throw new Error('too many of its triangles lie over one another; simplify it, or try a larger polygon size');
    }
  }
}

/** The tiles that a square reaches into, without the margin. */
export function tilesUnderSquare(grid: TileGrid, x: number, z: number, halfSide: number): number[] {
  const tiles: number[] = [];
  for (let row = rowAt(grid, z - halfSide); row <= rowAt(grid, z + halfSide); row++) {
    for (let column = columnAt(grid, x - halfSide); column <= columnAt(grid, x + halfSide); column++) {
      tiles.push(row * grid.columns + column);
    }
  }
  return tiles;
}

export function placeOfTile(grid: TileGrid, tile: number): { column: number; row: number } {
  return { column: tile % grid.columns, row: Math.floor(tile / grid.columns) };
}

function columnAt(grid: TileGrid, x: number): number {
  return clamp(Math.floor((x - grid.originX) / grid.tileSize), 0, grid.columns - 1);
}

function rowAt(grid: TileGrid, z: number): number {
  return clamp(Math.floor((z - grid.originZ) / grid.tileSize), 0, grid.rows - 1);
}
