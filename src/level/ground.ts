import type { Point } from 'navscent';
import type { NavMesh } from 'recast-navigation';
import type { Level, Obstacle } from './level.js';

/** A level with its navmesh: what a hunt takes place on. */
export interface Ground {
  readonly level: Level;
  readonly navMesh: NavMesh;
  /** A point on the connected area where animals spawn. */
  readonly home: Point;
  /** The walker that the navmesh was built for, in metres. */
  readonly agentRadius: number;
  readonly agentHeight: number;
  /** Replaces the set of obstacles, rebuilding in place just the tiles that change. Their refs go stale. */
  setObstacles(obstacles: readonly Obstacle[]): void;
  destroy(): void;
}
