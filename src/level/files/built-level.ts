import type { Point } from 'navscent';
import type { Level } from '../level.js';
import type { BuildPlan } from '../navmesh/build-plan.js';
import type { ConnectedArea } from '../navmesh/rank-areas.js';
import type { UpAxis } from './level-settings.js';

/** The outcome of a build as plain data, so that it can cross from a worker. */
export interface BuiltLevel {
  readonly level: Level;
  readonly plan: BuildPlan;
  /** As `exportNavMesh` writes it. */
  readonly navMeshBytes: Uint8Array;
  /** The best first; never empty. */
  readonly areas: readonly ConnectedArea[];
  /** How many triangles the file has, counting any that were left out. */
  readonly triangles: number;
  readonly offset: Point;
  readonly scale: number;
  readonly up: UpAxis;
  readonly notes: readonly string[];
}
