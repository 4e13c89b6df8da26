import type { Decision, Point, ScentField } from 'navscent';
import type { Gate, Obstacle } from '../level/level.js';

export type Species = 'hound' | 'fox' | 'hare' | 'deer';

export type HoundActivity =
  'searching' | 'deciding' | 'tracking' | 'casting' | 'answering' | 'chasing' | 'at-source' | 'gave-up';
export type Activity = HoundActivity | 'resting' | 'roaming' | 'fleeing' | 'hiding' | 'rolling' | 'caught';

export interface AnimalView {
  readonly id: number;
  readonly species: Species;
  readonly scent: string;
  /** On the navmesh, now and one step ago; drawing blends the two. */
  readonly position: Point;
  readonly previousPosition: Point;
  /** Radians, `atan2(dx, dz)` of the way it faces; never wrapped, so it can be blended. */
  readonly heading: number;
  readonly previousHeading: number;
  /** Metres per second. */
  readonly speed: number;
  /** Metres walked in all, which sets the phase of its gait. */
  readonly walked: number;
  readonly activity: Activity;
  /** Whether the player steers it. */
  readonly steered: boolean;
  /** A hound's way of tracking. */
  readonly strategy?: 'hound' | 'gradient' | 'noseless';
  /** A hound's latest decision. */
  readonly decision?: Decision;
}

/** Something that lies still and gives off scent. */
export interface SourceView {
  readonly id: number;
  readonly kind: 'decoy' | 'carcass' | 'garlic';
  readonly scent: string;
  readonly position: Point;
  /** Metres of ground that it scents directly. */
  readonly radius: number;
  /** From 1 when new to 0 when worn off. */
  readonly life: number;
}

export interface GateView extends Gate {
  readonly open: boolean;
}

/** Something that just happened; it stays listed for a few seconds. */
export interface WorldEvent {
  readonly kind: 'catch' | 'find' | 'bay' | 'escape';
  readonly time: number;
  readonly position: Point;
}

/** What drawing may read of the world. */
export interface WorldView {
  /** Seconds since the hounds were let go. */
  readonly time: number;
  readonly field: ScentField;
  /** The connected polygons that the hunt takes place on. */
  readonly huntingGround: readonly number[];
  readonly animals: readonly AnimalView[];
  readonly sources: readonly SourceView[];
  readonly gates: readonly GateView[];
  readonly crates: readonly Obstacle[];
  readonly events: readonly WorldEvent[];
  /** Where a steered fox is safe. */
  readonly den: Point | undefined;
  /** The scents being hunted. */
  readonly quarry: readonly string[];
  /** From 0 (dry) to 1 (a downpour). */
  readonly rain: number;
  /** Metres per second. */
  readonly wind: { readonly x: number; readonly z: number };
}
