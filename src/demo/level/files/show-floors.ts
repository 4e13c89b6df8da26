import type { Triangles } from '../level.js';
import type { BuildPlan } from '../navmesh/build-plan.js';
import type { ConnectedArea } from '../navmesh/rank-areas.js';
import { forEachOverlap } from '../navmesh/tile-grid.js';
import { heightsOf, lengthOf, triangleNormal, type Vector } from '../vector.js';

/** Metres between a floor and the navmesh over it, at most. */
const SLACK = 0.3;

/** Gives an upper side to each face-down floor that is walked on, which a renderer would otherwise draw as a hole. */
export function showFloors(triangles: Triangles, plan: BuildPlan, areas: readonly ConnectedArea[]): Triangles {
  // Tiles have a margin, so the strips along walls and edges count too.
  const walkedByTile = new Map<number, [low: number, high: number][]>();
  for (const { surface } of areas.filter(
    ({ kind, faceDown }) => (kind === 'ground' || kind === 'inside-solid') && faceDown > 0,
  )) {
    forEachOverlap(surface, plan.grid, (tile, triangle) =>
      walkedByTile.set(tile, [...(walkedByTile.get(tile) ?? []), heightsOf(surface, triangle)]),
    );
  }
  if (walkedByTile.size === 0) return triangles;

  const { positions, indices } = triangles;
  const minNormalY = Math.cos((plan.settings.agentSlope * Math.PI) / 180);
  const normal: Vector = [0, 0, 0];
  const floors = new Set<number>();
  forEachOverlap(triangles, plan.grid, (tile, triangle) => {
    if (-triangleNormal(triangles, triangle, normal)[1] <= minNormalY * lengthOf(normal)) return;
    const [low, high] = heightsOf(triangles, triangle);
    if (walkedByTile.get(tile)?.some(([min, max]) => min < high + SLACK && max > low - SLACK)) floors.add(triangle);
  });

  const added = [...floors].flatMap((triangle) => [0, 2, 1].map((corner) => indices[triangle * 3 + corner]));
  const both = new Uint32Array(indices.length + added.length);
  both.set(indices);
  both.set(added, indices.length);
  return { positions, indices: both };
}
