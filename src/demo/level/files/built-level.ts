import type { Point } from 'navscent';
import type { Level, Triangles } from '../level.js';
import type { BuildPlan } from '../navmesh/build-plan.js';
import type { ConnectedArea } from '../navmesh/rank-areas.js';
import type { SettingsInForce } from './level-settings.js';
import type { ScaleGuess } from './prepare/guess-scale.js';
import type { Piece } from './soup.js';
import type { Unit } from './units.js';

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
  /** All of the file's, with the names for which some were left out. */
  readonly pieces: readonly Piece[];
  readonly leftOut: readonly string[];
  /** Where the pieces that were left out would lie. */
  readonly aside: { readonly triangles: Triangles; readonly pieceOfVertex: Uint32Array };
  readonly guess: ScaleGuess;
  readonly statedUnit?: Unit;
  readonly offset: Point;
  readonly settings: SettingsInForce;
  readonly notes: readonly string[];
}
