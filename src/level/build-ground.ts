import type { Point } from 'navscent';
import type { NavMesh } from 'recast-navigation';
import { resolveBuildSettings, type BuildSettings } from './build-settings.js';
import type { Ground } from './ground.js';
import type { Level } from './level.js';
import { BuildError } from './navmesh/build-error.js';
import { buildNavMesh, finish, type Steps } from './navmesh/build-navmesh.js';
import { planBuild, type BuildPlan } from './navmesh/build-plan.js';
import { ObstacleCutter } from './navmesh/obstacle-cutter.js';
import { rankAreas } from './navmesh/rank-areas.js';

export { defaultBuildSettings, type BuildSettings } from './build-settings.js';

/** Milliseconds of work between pauses: long enough that painting takes a small share of the time. */
const SLICE = 80;

/** Builds a level's navmesh. Recast's `init()` must have finished. */
export function buildGround(
  level: Level,
  settings?: Partial<BuildSettings>,
  onProgress?: (share: number) => void,
): Ground {
  return finish(groundSteps(level, settings), onProgress);
}

/** Gives the same ground as `buildGround`, but pauses now and then so that a page can paint. */
export async function buildGroundAsync(
  level: Level,
  settings?: Partial<BuildSettings>,
  onProgress?: (share: number) => void,
): Promise<Ground> {
  const steps = groundSteps(level, settings);
  let resumed = performance.now();
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    onProgress?.(step.value);
    if (performance.now() - resumed < SLICE) continue;
    await new Promise((resolve) => setTimeout(resolve));
    resumed = performance.now();
  }
}

/** Takes ownership of a navmesh that was built to `plan`, here or in a worker. */
export function groundFrom(level: Level, plan: BuildPlan, navMesh: NavMesh, home: Point): Ground {
  const cutter = new ObstacleCutter(level, plan, navMesh);
  let destroyed = false;
  return {
    level,
    navMesh,
    home,
    agentRadius: plan.settings.agentRadius,
    agentHeight: plan.settings.agentHeight,
    setObstacles: (obstacles) => cutter.set(obstacles),
    destroy(): void {
      if (!destroyed) navMesh.destroy();
      destroyed = true;
    },
  };
}

function* groundSteps(level: Level, settings?: Partial<BuildSettings>): Steps<Ground> {
  if (level.triangles.indices.length === 0) throw new BuildError('it has no triangles');
  const plan = planBuild(level.triangles, resolveBuildSettings(settings));
  const navMesh = yield* buildNavMesh(level, plan);
  if ('home' in level.places) return groundFrom(level, plan, navMesh, level.places.home);
  const [best] = rankAreas(navMesh, level.triangles, plan.settings);
  if (best) return groundFrom(level, plan, navMesh, best.home);
  navMesh.destroy();
  throw new BuildError('it has no walkable ground');
}
