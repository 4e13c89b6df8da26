import { exportNavMesh } from 'recast-navigation';
import { boundsOf, sizeOf } from '../bounds.js';
import type { BuildSettings } from '../build-settings.js';
import { buildNavMesh, finish } from '../navmesh/build-navmesh.js';
import { planBuild } from '../navmesh/build-plan.js';
import { rankAreas } from '../navmesh/rank-areas.js';
import type { BuiltLevel } from './built-level.js';
import { toTriangles } from './prepare/recentre.js';
import type { Soup } from './soup.js';

/** Its `areas` may be empty. */
export type Attempt = Pick<BuiltLevel, 'level' | 'plan' | 'navMeshBytes' | 'areas' | 'offset' | 'scale'>;

export interface BuildJob {
  readonly name: string;
  readonly soup: Soup;
  readonly settings: BuildSettings;
}

/** m² of true ground: with less a hunt is hardly possible, and with the second figure it is comfortable. */
export const CRAMPED_AREA = 20;
export const ROOMY_AREA = 100;

const ENLARGEMENTS = [2, 5, 10, 20, 50, 100, 200, 500, 1000];
/** Metres across which an enlarged level may be. */
const ENLARGED_WIDTH = { min: 10, max: 160 };
/** Up to a box's worth of triangles is an object, not a model of a level. */
const TRIANGLES_OF_A_BOX = 12;

export function buildAtScale(
  { name, soup, settings }: BuildJob,
  scale: number,
  onProgress?: (share: number) => void,
): Attempt {
  const { triangles, offset } = toTriangles(soup, scale);
  const level = { name, triangles, volumes: [], gates: [], places: {} };
  const plan = planBuild(triangles, settings, { twoSided: true });
  const navMesh = finish(buildNavMesh(level, plan), onProgress);
  try {
    const areas = rankAreas(navMesh, triangles, settings);
    return { level, plan, navMeshBytes: exportNavMesh(navMesh), areas, offset, scale };
  } finally {
    navMesh.destroy();
  }
}

/**
 * Tries a doll's house at larger scales. Too small, doors and ceilings shut the walker out; too large, steps do. So the
 * right scale is about the smallest at which nearly the most of the model can be walked.
 */
export function enlarge(job: BuildJob): Attempt | undefined {
  if (job.soup.indices.length / 3 <= TRIANGLES_OF_A_BOX) return undefined;
  const [width, , depth] = sizeOf(boundsOf(job.soup));
  const across = Math.max(width, depth);
  const attempts = ENLARGEMENTS.filter((scale) => across * scale >= ENLARGED_WIDTH.min)
    .filter((scale) => across * scale <= ENLARGED_WIDTH.max && across < 2 * ENLARGED_WIDTH.min)
    .map((scale) => buildAtScale(job, scale))
    .filter((attempt) => groundArea(attempt) >= ROOMY_AREA);
  const walked = (attempt: Attempt): number => groundArea(attempt) / attempt.scale ** 2;
  const most = Math.max(...attempts.map(walked));
  return attempts.find((attempt) => walked(attempt) >= 0.75 * most);
}

/** m² of the best area, unless that is only a roof or the like. */
export function groundArea({ areas: [best] }: Attempt): number {
  return best?.kind === 'ground' ? best.walkableArea : 0;
}
