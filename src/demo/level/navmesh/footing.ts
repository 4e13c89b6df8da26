import type { Point } from 'navscent';
import { Area, type AreaId, type Level } from '../level.js';
import { TriangleIndex } from '../triangle-index.js';
import type { BuildPlan } from './build-plan.js';
import { HIGHEST_CEILING } from './surroundings.js';

/** Water holds no scent for rain to wash out, so it needs no id of its own. */
const UNDER_ROOF: Partial<Record<AreaId, AreaId>> = { [Area.grass]: Area.roofed, [Area.stone]: Area.roofedStone };

export function surfaceOfTriangle({ triangles, pieces }: Level, triangle: number): AreaId {
  return pieces?.finishes[pieces.ofVertex[triangles.indices[triangle * 3]]].area ?? Area.grass;
}

/** The area id at a point of a user's navmesh: the floor's surface, unless one is `painted` there, and any roof. */
export function footingAt(level: Level, { maxY, settings }: BuildPlan, { x, y, z }: Point, painted?: AreaId): AreaId {
  const hits = TriangleIndex.of(level.triangles).cast([x, maxY, z], [0, -1, 0]);
  const [floor] = hits.toSorted((a, b) => Math.abs(maxY - a.distance - y) - Math.abs(maxY - b.distance - y));
  if (!floor) return painted ?? Area.grass;
  const surface = painted ?? surfaceOfTriangle(level, floor.triangle);
  const headrooms = hits.map(({ distance }) => floor.distance - distance);
  const hasRoof = headrooms.some((metres) => metres > settings.agentHeight / 2 && metres <= HIGHEST_CEILING);
  return hasRoof ? (UNDER_ROOF[surface] ?? surface) : surface;
}
