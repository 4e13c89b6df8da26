import type { Point } from 'navscent';
import type { NavMesh } from 'recast-navigation';
import type { AreaVolume, Gate, Level, Obstacle } from './level.js';
import type { BuildPlan } from './navmesh/build-plan.js';

/** m². On less ground a quarry cannot get clear of the pack, and the scale is in doubt. */
export const CRAMPED_AREA = 100;

/** A level with its navmesh: what a hunt takes place on. */
export interface Ground {
  readonly level: Level;
  readonly navMesh: NavMesh;
  /** The navmesh as it was built, for recast-navigation's `importNavMesh`. */
  readonly navMeshBytes: Uint8Array;
  /** How it was built; `groundFrom` needs this to open the same ground in a worker. */
  readonly plan: BuildPlan;
  /** A point on the connected area where animals spawn. */
  readonly home: Point;
  /** The walker that the navmesh was built for, in metres. */
  readonly agentRadius: number;
  readonly agentHeight: number;
  /** The same level as most games bake it: one tile, with polygons as large as Recast can make. Built at the first call. */
  solo(): Ground;
  /** The same with more volumes, under those of its own gates, and with other gates. It lasts until another is asked for. */
  repainted(volumes: readonly AreaVolume[], gates: readonly Gate[]): Ground;
  /** Replaces the set of obstacles, rebuilding in place just the tiles that change. Their refs go stale. */
  setObstacles(obstacles: readonly Obstacle[]): void;
  /**
   * Undoes all obstacles, with a new `navMesh` if there have been any. Rebuilding their tiles would not do: Detour would
   * link them in another order and break ties between paths differently, so a seed would give another hunt.
   */
  restore(): void;
  destroy(): void;
}
