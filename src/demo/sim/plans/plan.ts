import type { Point } from 'navscent';
import type { Level } from '../../level/level.js';
import { MOST_CRATES, MOST_SOURCES } from '../cast.js';

export const thingKinds = ['decoy', 'meat', 'garlic', 'carcass', 'crate'] as const;
export const paintKinds = ['grass', 'stone', 'water'] as const;
export type ThingKind = (typeof thingKinds)[number];
export type PaintKind = (typeof paintKinds)[number];

/** A chase that someone has staged. Points are in the level's own frame; docs/plans.md describes the file. */
export interface Plan {
  readonly route: readonly Point[];
  readonly species: 'fox' | 'hare';
  /** Seconds before the hounds are let go, and for which the quarry must lie at the end of its route. */
  readonly headStart: number;
  readonly stay: number;
  readonly hounds: readonly { readonly at: Point; readonly patrol: readonly Point[] }[];
  readonly things: readonly { readonly kind: ThingKind; readonly at: Point }[];
  readonly doors: readonly { readonly from: Point; readonly to: Point; readonly closed: boolean }[];
  /** A later one lies over an earlier. */
  readonly surfaces: readonly { readonly kind: PaintKind; readonly at: Point; readonly radius: number }[];
  /** The name of the level that it was made on. */
  readonly level?: string;
}

export const emptyPlan: Plan = {
  route: [],
  species: 'fox',
  headStart: 8,
  stay: 0,
  hounds: [],
  things: [],
  doors: [],
  surfaces: [],
};

/** How many of each a plan may have. */
export const MOST = {
  ...MOST_SOURCES,
  crate: MOST_CRATES,
  route: 200,
  hounds: 20,
  patrol: 24,
  doors: 16,
  surfaces: 200,
};
/** Seconds of a head start or a stay, and metres of a door or of a painted patch's radius. */
export const LONGEST = { wait: 300, door: 50, radius: 50 };
/** Metres: the radius that the editor paints with. */
export const BRUSH = 3;

/** The settings that a plan decides for itself. */
export const CAST_KEYS = ['hounds', 'prey', 'bystanders', 'garlic'] as const;

export function pointsOf(plan: Plan): Point[] {
  const points: Point[] = [];
  mapPoints(plan, (point) => (points.push(point), point));
  return points;
}

export function mapPoints(plan: Plan, move: (point: Point) => Point): Plan {
  return {
    ...plan,
    route: plan.route.map(move),
    hounds: plan.hounds.map(({ at, patrol }) => ({ at: move(at), patrol: patrol.map(move) })),
    things: plan.things.map((thing) => ({ ...thing, at: move(thing.at) })),
    doors: plan.doors.map((door) => ({ ...door, from: move(door.from), to: move(door.to) })),
    surfaces: plan.surfaces.map((patch) => ({ ...patch, at: move(patch.at) })),
  };
}

/** From a level's own frame to that of its navmesh, or with a `sign` of 1 back. They differ for a level far from its origin. */
export function shifted(plan: Plan, { offset }: Level, sign = -1): Plan {
  return offset
    ? mapPoints(plan, ({ x, y, z }) => ({ x: x + sign * offset.x, y: y + sign * offset.y, z: z + sign * offset.z }))
    : plan;
}
