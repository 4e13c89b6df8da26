import type { NavMesh } from 'recast-navigation';
import { lengthOf, triangleNormal, type Vector } from '../vector.js';
import type { Triangles } from '../level.js';
import type { BuildPlan } from '../navmesh/build-plan.js';
import { findIslands, type IslandPolygon } from '../navmesh/islands.js';
import type { ConnectedArea } from '../navmesh/rank-areas.js';
import { forEachOverlap, tilesUnderSquare } from '../navmesh/tile-grid.js';

/** Metres between a floor and the navmesh over it, at most. */
const SLACK = 0.3;

/** Gives an upper side to each face-down floor that is walked on, which a renderer would otherwise draw as a hole. */
export function showFloors(
  triangles: Triangles,
  navMesh: NavMesh,
  plan: BuildPlan,
  areas: readonly ConnectedArea[],
): Triangles {
  const homes = areas.filter(({ kind, faceDown }) => kind === 'ground' && faceDown > 0).map(({ home }) => home);
  if (homes.length === 0) return triangles;

  const walkedByTile = new Map<number, IslandPolygon[]>();
  for (const { polygons } of findIslands(navMesh)) {
    if (!polygons.some(({ point }) => homes.some(({ x, y, z }) => x === point.x && y === point.y && z === point.z)))
      continue;
    for (const polygon of polygons) {
      // With the margin, so that the strips along walls and edges count too.
      for (const tile of tilesUnderSquare(plan.grid, polygon.point.x, polygon.point.z, plan.grid.margin)) {
        walkedByTile.set(tile, [...(walkedByTile.get(tile) ?? []), polygon]);
      }
    }
  }

  const { positions, indices } = triangles;
  const leastUpright = Math.cos((plan.settings.agentSlope * Math.PI) / 180);
  const normal: Vector = [0, 0, 0];
  const floors = new Set<number>();
  forEachOverlap(triangles, plan.grid, (tile, triangle) => {
    if (-triangleNormal(triangles, triangle, normal)[1] <= leastUpright * lengthOf(normal)) return;
    const heights = [0, 1, 2].map((corner) => positions[indices[triangle * 3 + corner] * 3 + 1]);
    const [low, high] = [Math.min(...heights) - SLACK, Math.max(...heights) + SLACK];
    if (walkedByTile.get(tile)?.some(({ minY, maxY }) => minY < high && maxY > low)) floors.add(triangle);
  });

  const added = [...floors].flatMap((triangle) => [0, 2, 1].map((corner) => indices[triangle * 3 + corner]));
  const both = new Uint32Array(indices.length + added.length);
  both.set(indices);
  both.set(added, indices.length);
  return { positions, indices: both };
}
