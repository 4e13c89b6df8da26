import type { Point } from 'navscent';
import type { DetourMeshTile, DetourPoly, NavMesh } from 'recast-navigation';
import type { Triangles } from '../level.js';

export interface IslandPolygon {
  /** The middle of its largest detail triangle, which lies on the surface even where the polygon is not flat. */
  readonly point: Point;
  /** m², seen from above. */
  readonly area: number;
  /** Its detail triangles, nine numbers each. */
  readonly surface: readonly number[];
}

/** Polygons that can all be walked between. */
export interface Island {
  readonly polygons: readonly IslandPolygon[];
  /** m², seen from above. */
  readonly area: number;
}

/** The binding reads Detour's unsigned null link as a signed number. */
const NULL_LINK = -1;

/** Largest first. */
export function findIslands(navMesh: NavMesh): Island[] {
  const unvisited = new Map<number, { polygon: IslandPolygon; neighbours: number[] }>();
  for (let slot = 0; slot < navMesh.getMaxTiles(); slot++) {
    const tile = navMesh.getTile(slot);
    const count = tile.header()?.polyCount() ?? 0;
    for (let index = 0; index < count; index++) {
      const neighbours = neighboursOf(tile, tile.polys(index));
      unvisited.set((navMesh.getPolyRefBase(tile) | index) >>> 0, { polygon: measure(tile, index), neighbours });
    }
  }

  const islands: Island[] = [];
  for (const start of unvisited.keys()) {
    const polygons: IslandPolygon[] = [];
    const queue = [start];
    for (const ref of queue) {
      const entry = unvisited.get(ref);
      if (!entry) continue;
      unvisited.delete(ref);
      polygons.push(entry.polygon);
      queue.push(...entry.neighbours);
    }
    islands.push({ polygons, area: polygons.reduce((sum, { area }) => sum + area, 0) });
  }
  return islands.sort((a, b) => b.area - a.area);
}

export function surfaceOf({ polygons }: Island): Triangles {
  const positions = Float32Array.from(polygons.flatMap(({ surface }) => surface));
  return { positions, indices: new Uint32Array(positions.length / 3).map((_, at) => at) };
}

/** A roomy spot near the island's centre of area. */
export function middleOf({ polygons, area }: Island): Point {
  const mean = (axis: keyof Point): number => polygons.reduce((sum, p) => sum + p.point[axis] * p.area, 0) / area;
  const [x, y, z] = [mean('x'), mean('y'), mean('z')];
  const distance = ({ point }: IslandPolygon): number => (point.x - x) ** 2 + (point.y - y) ** 2 + (point.z - z) ** 2;
  const roomy = polygons.filter((polygon) => polygon.area >= (0.99 * area) / polygons.length);
  return roomy.reduce((best, polygon) => (distance(polygon) < distance(best) ? polygon : best)).point;
}

function neighboursOf(tile: DetourMeshTile, polygon: DetourPoly): number[] {
  const refs: number[] = [];
  for (let link = polygon.firstLink() | 0; link !== NULL_LINK; link = tile.links(link).next() | 0) {
    refs.push(tile.links(link).ref() >>> 0);
  }
  return refs;
}

function measure(tile: DetourMeshTile, index: number): IslandPolygon {
  const polygon = tile.polys(index);
  const detail = tile.detailMeshes(index);
  const vertices: Point[] = [];
  for (let corner = 0; corner < polygon.vertCount(); corner++) {
    const at = polygon.verts(corner) * 3;
    vertices.push({ x: tile.verts(at), y: tile.verts(at + 1), z: tile.verts(at + 2) });
  }
  let area = 0;
  for (let corner = 2; corner < vertices.length; corner++) {
    area += areaFromAbove(vertices[0], vertices[corner - 1], vertices[corner]);
  }
  for (let extra = 0; extra < detail.vertCount(); extra++) {
    const at = (detail.vertBase() + extra) * 3;
    vertices.push({ x: tile.detailVerts(at), y: tile.detailVerts(at + 1), z: tile.detailVerts(at + 2) });
  }

  let point = vertices[0];
  let largest = 0;
  const surface: number[] = [];
  for (let triangle = 0; triangle < detail.triCount(); triangle++) {
    const at = (detail.triBase() + triangle) * 4;
    const [a, b, c] = [0, 1, 2].map((corner) => vertices[tile.detailTris(at + corner)]);
    for (const { x, y, z } of [a, b, c]) surface.push(x, y, z);
    const size = areaFromAbove(a, b, c);
    if (size <= largest) continue;
    largest = size;
    point = { x: (a.x + b.x + c.x) / 3, y: (a.y + b.y + c.y) / 3, z: (a.z + b.z + c.z) / 3 };
  }
  return { point, area, surface };
}

function areaFromAbove(a: Point, b: Point, c: Point): number {
  return Math.abs((b.x - a.x) * (c.z - a.z) - (c.x - a.x) * (b.z - a.z)) / 2;
}
