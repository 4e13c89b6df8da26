import type { Decision, Guess, Point, ScentField, ScentGraph } from 'navscent';
import type { Gate, Obstacle } from '../level/level.js';
import type { Plan, Stop } from './plans/plan-schema.js';
import type { Kind, Scenario } from './plans/scenario.js';
import type { SourceKind } from './plans/things.js';
import type { Settings } from './settings/parameters.js';

export type Species = 'hound' | 'fox' | 'hare' | 'deer';

export type HoundActivity =
  | 'waiting'
  | 'baited'
  | 'searching'
  | 'deciding'
  | 'tracking'
  | 'casting'
  | 'answering'
  | 'chasing'
  | 'at-source'
  | 'gave-up';
export type Activity = HoundActivity | 'resting' | 'roaming' | 'fleeing' | 'leaping' | 'hiding' | 'rolling' | 'caught';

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
  /** Metres that it has gone in its present run of leaps. */
  readonly leapt?: number;
  /** Whether the player steers it. */
  readonly steered: boolean;
  /** Whether it means to be moving, and whether it has ground under it. */
  readonly wantsToMove?: boolean;
  readonly isOnMesh?: boolean;
  /** A hound's name, and its way of tracking. */
  readonly name?: string;
  readonly strategy?: Settings['strategy'];
  /** The latest decision of a hound, or of a hare that forages. */
  readonly decision?: Decision;
  /** Where a hound thinks that the trail goes on. It is worked out on each call. */
  guesses?(): Guess[];
  /** The strength under a hound's nose at each look round, the latest last. */
  readonly noseHistory?: readonly number[];
  /** Where a hound has lately been, the latest last. */
  readonly track?: readonly Footfall[];
}

export interface Footfall {
  readonly position: Point;
  readonly time: number;
  readonly activity: Activity;
}

/** Something that lies still and gives off scent. */
export interface SourceView {
  readonly id: number;
  readonly kind: SourceKind;
  readonly scent: string;
  readonly position: Point;
  /** Metres of ground that it scents directly. */
  readonly radius: number;
  /** From 1 when new to 0 when worn off. */
  readonly life: number;
  readonly smells: boolean;
}

export interface GateView extends Gate {
  /** Its index among the level's own gates. A plan's door has none. */
  readonly number: number | undefined;
  readonly open: boolean;
}

/** Something that just happened; it stays listed for a few seconds. */
export interface WorldEvent {
  readonly kind: 'catch' | 'find' | 'bay' | 'escape' | 'switch';
  readonly time: number;
  readonly position: Point;
}

export interface Outcome {
  readonly kind: 'caught' | 'found' | 'wrong animal' | 'got away' | 'reached the den';
  readonly time: number;
  /** Whose catch or find it was. */
  readonly by?: Settings['strategy'];
  /** It got away only in that the time ran out. */
  readonly timedOut?: true;
}

export interface ScoreView {
  /** Over all chases so far. */
  readonly catches: number;
  readonly escapes: number;
  /** The rest is of this chase. */
  readonly phase: 'head start' | 'hunt' | 'ending';
  /** A chase with no pack or nothing to hunt ends without one. */
  readonly outcome: Outcome | undefined;
  /** The one animal or thing that the chase is about, and any other animal that was seized in its place. */
  readonly subject: AnimalView | SourceView | undefined;
  readonly victim: AnimalView | undefined;
  /** The hound that made the catch. */
  readonly catcher: AnimalView | undefined;
  readonly startsAt: number;
  readonly letGoAt: number;
  /** What the chase's seconds are counted from: the start of a viewer's plan, or else when the hounds are let go. */
  readonly timedFrom: number;
  /** `Infinity` until it is known. */
  readonly overAt: number;
  /** Whether the ending has been shown to its end. */
  readonly isOver: boolean;
}

/** Why a trail was lost. */
export type Cause =
  | `masked by ${string}`
  | 'no scent in water'
  | `drawn off by ${string}`
  | 'wiped away'
  | 'dropped from a full list'
  | 'a shut gate'
  | 'crates in the way'
  | 'broken by a leap'
  | 'a gap in the trail'
  | 'washed out by rain'
  | 'faded on stone'
  | 'too faint'
  | 'no nose'
  | 'the pack went astray';

/** A turn in the story of a chase. */
export interface Mark {
  readonly kind: 'lost' | 'found' | 'drift' | 'trick';
  readonly time: number;
  /** A loss is known only a little after it happens. */
  readonly notedAt: number;
  readonly position: Point;
  readonly text: string;
  readonly cause?: Cause;
  /** The hound that was in the lead at a loss, or that found the trail, and what told it. */
  readonly hound?: string;
  readonly sign?: 'footprint' | 'drift' | 'air' | 'sight';
}

export interface RoutePoint extends Point {
  /** On the field's clock, and how strongly. */
  readonly laidAt: number;
  readonly strength: number;
  /** Why there is no scent here, if none was left or the viewer took it away. */
  readonly gap?: 'broken by a leap' | 'a gap in the trail' | 'wiped away';
}

export interface StoryView {
  /** Where the subject of the chase really went, a point every metre or so, and the furthest that the pack has reached. */
  readonly route: readonly RoutePoint[];
  readonly reached: number;
  readonly marks: readonly Mark[];
  /** Whether the pack has had its trail at all, and where it first met it and how many seconds old it was there. */
  readonly hadTrail: boolean;
  readonly met: { readonly at: Point; readonly age: number; readonly hound: string } | undefined;
  /** Whether a hound or a foraging hare has followed scent that only drifted to it. */
  readonly hadDrift: boolean;
  /** Or that came through the air. */
  readonly hadPlume: boolean;
}

/** A plan as it came out on the ground in use, in the navmesh's frame. */
export interface PlanView {
  readonly plan: Plan;
  /** The points of its route that can be walked to, and the corners of the way through them. */
  readonly route: readonly Stop[];
  readonly way: readonly Point[];
  /** The corners of each hound's way round its patrol. */
  readonly patrols: readonly (readonly Point[])[];
  /** What was left out and why. */
  readonly faults: readonly string[];
  /** Seconds until the hounds are let go, and from then until the time is up. */
  readonly headStart: number;
  readonly timeLimit: number;
}

/** All that the page may read of the world. */
export interface WorldView {
  readonly scenario: Scenario;
  readonly kind: Kind;
  readonly staged: PlanView;
  readonly settings: Settings;
  /** Seconds since the first chase opened. */
  readonly time: number;
  readonly field: ScentField;
  /** m/s. */
  readonly wind: { readonly x: number; readonly z: number };
  /** The navmesh's own. The field's graph is the same, or with Cells on their cells. */
  readonly polygons: ScentGraph;
  /** The connected polygons that the hunt takes place on. */
  readonly huntingGround: readonly number[];
  readonly animals: readonly AnimalView[];
  readonly hounds: readonly AnimalView[];
  readonly sources: readonly SourceView[];
  readonly gates: readonly GateView[];
  readonly crates: readonly Obstacle[];
  readonly events: readonly WorldEvent[];
  /** Where the quarry is safe, or the far point that a steered fox must reach first on a route that loops back. */
  readonly den: Point | undefined;
  readonly turn: Point | undefined;
  /** What a steered fox still carries. */
  readonly decoysLeft: number | undefined;
  /** The scents being hunted. */
  readonly quarry: readonly string[];
  readonly score: ScoreView;
  readonly story: StoryView;
}
