import { exportNavMesh } from 'recast-navigation';
import { boundsOf, sizeOf } from '../bounds.js';
import type { BuildSettings } from '../build-settings.js';
import { buildNavMesh, finish } from '../navmesh/build-navmesh.js';
import { planBuild } from '../navmesh/build-plan.js';
import { rankAreas } from '../navmesh/rank-areas.js';
import type { BuiltLevel } from './built-level.js';
import { toTriangles } from './prepare/recentre.js';
import { showFloors } from './show-floors.js';
import type { Soup } from './soup.js';

/** Its `areas` may be empty. */
export type Attempt = Pick<BuiltLevel, 'level' | 'plan' | 'navMeshBytes' | 'areas' | 'offset' | 'scale'>;

export interface BuildJob {
  readonly name: string;
  readonly soup: Soup;
  readonly settings: BuildSettings;
}

/** m² of true ground: with less a hunt is hardly possible, and with the second figure it is comfortable. */
const CRAMPED_AREA = 50;
const ROOMY_AREA = 150;

const ENLARGEMENTS = [2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000];
/** Metres across which an enlarged level may be. */
const ENLARGED_WIDTH = { min: 10, max: 120 };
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
    const shown = { ...level, triangles: showFloors(triangles, navMesh, plan, areas) };
    return { level: shown, plan, navMeshBytes: exportNavMesh(navMesh), areas, offset, scale };
  } finally {
    navMesh.destroy();
  }
}

/**
 * Tries a cramped level at larger scales, in case it is a doll's house. Too small, doors and ceilings shut the walker
 * out; too large, steps do. So the right scale is about where the share of the model that can be walked stops growing.
 */
export function enlargeIfModel(job: BuildJob, asGiven: Attempt): Attempt {
  if (groundArea(asGiven) >= CRAMPED_AREA || job.soup.indices.length / 3 <= TRIANGLES_OF_A_BOX) return asGiven;
  const [width, , depth] = sizeOf(boundsOf(job.soup));
  const walked = (attempt: Attempt): number => groundArea(attempt) / attempt.scale ** 2;
  let best: Attempt | undefined;
  for (const scale of ENLARGEMENTS) {
    const across = Math.max(width, depth) * scale;
    if (across < ENLARGED_WIDTH.min || across > ENLARGED_WIDTH.max) continue;
    const attempt = buildAtScale(job, scale);
    if (best && walked(attempt) < 1.2 * walked(best)) break;
    if (groundArea(attempt) >= ROOMY_AREA) best = attempt;
  }
  // A room that is merely small gains little by being enlarged.
  return best && walked(best) > 2 * walked(asGiven) ? best : asGiven;
}

/** m² of the best area, unless that is only a roof or the like. */
function groundArea({ areas: [best] }: Attempt): number {
  return best?.kind === 'ground' ? best.walkableArea : 0;
}
