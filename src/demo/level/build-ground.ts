import type { Point } from 'navscent';
import { exportNavMesh, type NavMesh } from 'recast-navigation';
import { boundsOf, sizeOf } from './bounds.js';
import { resolveBuildSettings, type BuildSettings } from './build-settings.js';
import type { Ground } from './ground.js';
import { Area, type Level } from './level.js';
import { buildNavMesh, finish, type Steps } from './navmesh/build-navmesh.js';
import { planBuild, type BuildPlan } from './navmesh/build-plan.js';
import { ObstacleCutter } from './navmesh/obstacle-cutter.js';
import { openNavMesh } from './navmesh/open-navmesh.js';
import { rankAreas } from './navmesh/rank-areas.js';

export { defaultBuildSettings, type BuildSettings } from './build-settings.js';

/** Milliseconds of work between pauses: long enough that painting takes a small share of the time. */
const SLICE = 80;
/** Metres: the walker of Recast's own demo, which also gives its 0.3 m voxels. */
const STOCK_RADIUS = 0.6;

/** Builds a level's navmesh. Recast's `init()` must have finished. */
export function buildGround(
  level: Level,
  settings?: Partial<BuildSettings>,
  onProgress?: (share: number) => void,
): Ground {
  return finish(groundSteps(level, tiledPlan(level, settings)), onProgress);
}

/** Gives the same ground as `buildGround`, but pauses now and then so that a page can paint. */
export async function buildGroundAsync(
  level: Level,
  settings?: Partial<BuildSettings>,
  onProgress?: (share: number) => void,
): Promise<Ground> {
  const steps = groundSteps(level, tiledPlan(level, settings));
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

/** A ground as plain data, which can cross to a worker. */
export type GroundParts = Parameters<typeof groundFrom>;
export const partsOf = ({ level, plan, navMeshBytes, home }: Ground): GroundParts => [level, plan, navMeshBytes, home];

/** Opens a navmesh that was built to `plan`, here or in a worker. */
export function groundFrom(level: Level, plan: BuildPlan, navMeshBytes: Uint8Array, home: Point): Ground {
  let navMesh = openNavMesh(navMeshBytes);
  let cutter: ObstacleCutter | undefined;
  let solo: Ground | undefined;
  let repaint: { key: string; ground: Ground } | undefined;
  let destroyed = false;
  return {
    level,
    get navMesh(): NavMesh {
      return navMesh;
    },
    navMeshBytes,
    plan,
    home,
    agentRadius: plan.settings.agentRadius,
    agentHeight: plan.settings.agentHeight,
    solo: () => (solo ??= finish(groundSteps(level, soloPlan(level)))),
    repainted(volumes, gates): Ground {
      const key = JSON.stringify([volumes, gates]);
      if (repaint?.key === key) return repaint.ground;
      const gateways = level.volumes.filter(({ area }) => area === Area.gate);
      const painted = { ...level, gates, volumes: [...level.volumes, ...volumes, ...gateways] };
      const copy = openNavMesh(navMeshBytes);
      try {
        new ObstacleCutter(painted, plan, copy).rebuildUnder(volumes);
        repaint?.ground.destroy();
        repaint = { key, ground: groundFrom(painted, plan, exportNavMesh(copy), home) };
        return repaint.ground;
      } finally {
        copy.destroy();
      }
    },
    setObstacles: (obstacles) => (cutter ??= new ObstacleCutter(level, plan, navMesh)).set(obstacles),
    restore(): void {
      if (!cutter) return;
      cutter = undefined;
      navMesh.destroy();
      navMesh = openNavMesh(navMeshBytes);
    },
    destroy(): void {
      if (!destroyed) navMesh.destroy();
      solo?.destroy();
      repaint?.ground.destroy();
      destroyed = true;
    },
  };
}

function tiledPlan({ triangles }: Level, settings?: Partial<BuildSettings>): BuildPlan {
  if (triangles.indices.length === 0) throw new Error('it has no triangles');
  return planBuild(triangles, resolveBuildSettings(settings));
}

function soloPlan({ triangles }: Level): BuildPlan {
  const polygonSize = Math.max(...sizeOf(boundsOf(triangles))) + 1;
  return planBuild(triangles, { ...resolveBuildSettings({ agentRadius: STOCK_RADIUS }), polygonSize });
}

function* groundSteps(level: Level, plan: BuildPlan): Steps<Ground> {
  const navMesh = yield* buildNavMesh(level, plan);
  const home =
    'home' in level.places ? level.places.home : rankAreas(navMesh, level.triangles, plan.settings).at(0)?.home;
  const navMeshBytes = exportNavMesh(navMesh);
  navMesh.destroy();
  if (!home) throw new Error('it has no walkable ground');
  return groundFrom(level, plan, navMeshBytes, home);
}
