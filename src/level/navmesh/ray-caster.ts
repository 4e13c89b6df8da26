import { boundsOf, sizeOf } from '../bounds.js';
import { lengthOf, triangleNormal, type Vector } from '../vector.js';
import type { Triangles } from '../level.js';
import { gridOver, placeOfTile, sortIntoTiles, tilesUnderSquare, type TileGrid } from './tile-grid.js';

export const Axis = { x: 0, y: 1, z: 2 } as const;

export interface Hit {
  readonly distance: number;
  /** Whether the ray met the triangle from behind. A sheet modelled with both its sides has no behind. */
  readonly back: boolean;
  /** From 0 for a wall to 1 for a floor or ceiling. */
  readonly flatness: number;
}

interface Cell {
  readonly triangles: readonly number[];
  readonly minY: number;
  readonly maxY: number;
}

const CELLS_ACROSS = 128;

/** Casts rays along the axes, which is enough to tell what lies over, under and around a spot. */
export class RayCaster {
  private readonly grid: TileGrid;
  private readonly cells = new Map<number, Cell>();
  /** Surfaces nearer to each other than this are in one place, as far as 32 bits can tell. */
  private readonly tolerance: number;

  constructor(private readonly mesh: Triangles) {
    const bounds = boundsOf(mesh);
    const size = Math.max(...sizeOf(bounds));
    this.tolerance = size * 1e-6;
    this.grid = gridOver(bounds, size / CELLS_ACROSS, 0);
    for (const [tile, triangles] of sortIntoTiles(mesh, this.grid)) {
      let [minY, maxY] = [Infinity, -Infinity];
      for (const triangle of triangles) {
        for (let corner = 0; corner < 3; corner++) {
          minY = Math.min(minY, this.coordinate(triangle, corner, Axis.y));
          maxY = Math.max(maxY, this.coordinate(triangle, corner, Axis.y));
        }
      }
      this.cells.set(tile, { triangles, minY, maxY });
    }
  }

  /** Every surface straight above or below a spot, nearest first. */
  castVertically(from: Readonly<Vector>, sign: 1 | -1): Hit[] {
    const [tile] = tilesUnderSquare(this.grid, from[0], from[2], 0);
    return this.hitsAmong(this.cells.get(tile)?.triangles ?? [], from, Axis.y, sign);
  }

  /** The first surface along X or Z. */
  castSideways(from: Readonly<Vector>, axis: typeof Axis.x | typeof Axis.z, sign: 1 | -1): Hit | undefined {
    const { columns, rows, tileSize, originX, originZ } = this.grid;
    const [start] = tilesUnderSquare(this.grid, from[0], from[2], 0);
    const { column, row } = placeOfTile(this.grid, start);
    const [first, count, stride, origin] =
      axis === Axis.x ? [column, columns, 1, originX] : [row, rows, columns, originZ];
    let nearest: Hit | undefined;
    for (let at = first; at >= 0 && at < count; at += sign) {
      const cell = this.cells.get(start + (at - first) * stride);
      if (cell && cell.minY <= from[1] && from[1] <= cell.maxY) {
        const [hit] = this.hitsAmong(cell.triangles, from, axis, sign);
        if (hit && hit.distance < (nearest?.distance ?? Infinity)) nearest = hit;
      }
      const farEdge = origin + (sign > 0 ? at + 1 : at) * tileSize;
      if (nearest && nearest.distance <= (farEdge - from[axis]) * sign) break;
    }
    return nearest;
  }

  private hitsAmong(triangles: readonly number[], from: Readonly<Vector>, axis: number, sign: number): Hit[] {
    const hits: Hit[] = [];
    for (const triangle of triangles) {
      const distance = (this.crossing(triangle, from, axis) - from[axis]) * sign;
      if (!(distance >= 0)) continue;
      const normal = triangleNormal(this.mesh, triangle, [0, 0, 0]);
      hits.push({ distance, back: normal[axis] * sign > 0, flatness: Math.abs(normal[1]) / lengthOf(normal) });
    }
    hits.sort((a, b) => a.distance - b.distance);

    const surfaces: Hit[] = [];
    for (const hit of hits) {
      const last = surfaces.at(-1);
      if (!last || hit.distance - last.distance > this.tolerance) surfaces.push(hit);
      else if (last.back && !hit.back) surfaces[surfaces.length - 1] = hit;
    }
    return surfaces;
  }

  /** Where along `axis` the line through `from` meets a triangle; NaN if it misses. */
  private crossing(triangle: number, from: Readonly<Vector>, axis: number): number {
    const u = (axis + 1) % 3;
    const v = (axis + 2) % 3;
    const au = this.coordinate(triangle, 0, u) - from[u];
    const av = this.coordinate(triangle, 0, v) - from[v];
    const bu = this.coordinate(triangle, 1, u) - from[u];
    const bv = this.coordinate(triangle, 1, v) - from[v];
    const cu = this.coordinate(triangle, 2, u) - from[u];
    const cv = this.coordinate(triangle, 2, v) - from[v];
    const a = bu * cv - bv * cu;
    const b = cu * av - cv * au;
    const c = au * bv - av * bu;
    if (Math.min(a, b, c) < 0 && Math.max(a, b, c) > 0) return NaN;
    const weighted =
      a * this.coordinate(triangle, 0, axis) +
      b * this.coordinate(triangle, 1, axis) +
      c * this.coordinate(triangle, 2, axis);
    return weighted / (a + b + c);
  }

  private coordinate(triangle: number, corner: number, axis: number): number {
    return this.mesh.positions[this.mesh.indices[triangle * 3 + corner] * 3 + axis];
  }
}
