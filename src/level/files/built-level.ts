import type { Point } from 'navscent';
import type { Level } from '../level.js';
import type { BuildPlan } from '../navmesh/build-plan.js';
import type { ConnectedArea } from '../navmesh/rank-areas.js';
import type { SettingsInForce } from './level-settings.js';

/** m². With less ground there is little of a hunt, and the scale is in doubt. */
export const CRAMPED_AREA = 100;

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
  readonly settings: SettingsInForce;
  readonly notes: readonly string[];
}
