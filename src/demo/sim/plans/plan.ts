// What can be told from a plan, and how it is moved between a level's own frame and its navmesh's.
import type { Point } from 'navscent';
import { isCountryside } from '../../level/countryside/index.js';
import type { Level } from '../../level/level.js';
import { roundedPoint } from '../basics/space.js';
import { emptyPlan, type Plan, type Stop } from './plan-schema.js';

/** Metres: the radius that the editor paints with. */
export const BRUSH = 3;

/** The settings that have no say in a plan, unless it leaves the rest to chance. */
export const CAST_KEYS = ['hounds', 'prey', 'bystanders', 'garlic'] as const;
export const isFixedBy = ({ restByChance }: Plan, key: string): boolean =>
  !restByChance && CAST_KEYS.some((cast) => cast === key);

export const hasQuarry = ({ route, afterwards, randomRoute }: Plan): boolean =>
  route.length > 0 || afterwards === 'roams' || randomRoute !== undefined;

/** Whether what is sought lies still, so that it is found or missed, and nothing is caught or gets away. */
export const isSearch = (plan: Plan): boolean =>
  !hasQuarry(plan) &&
  plan.escape === 'called-off' &&
  plan.things.some(({ kind }) => kind === 'carcass' || kind === 'clover');

export function pointsOf(plan: Plan): Point[] {
  const points: Point[] = [];
  mapPoints(plan, (point) => (points.push(point), point));
  return points;
}

export function mapPoints(plan: Plan, move: (point: Point) => Point): Plan {
  const moved = (stops: readonly Stop[]): Stop[] => stops.map((stop) => ({ ...stop, ...move(stop) }));
  return {
    ...plan,
    route: moved(plan.route),
    hounds: plan.hounds.map((hound) => ({ ...hound, at: move(hound.at), patrol: moved(hound.patrol) })),
    others: plan.others.map((other) => ({ ...other, at: move(other.at), route: moved(other.route) })),
    things: plan.things.map((thing) => ({ ...thing, at: move(thing.at) })),
    doors: plan.doors.map((door) => ({ ...door, from: move(door.from), to: move(door.to) })),
    surfaces: plan.surfaces.map((patch) => ({ ...patch, at: move(patch.at) })),
  };
}

export const isForAnotherLevel = (plan: Plan, { name }: Level): boolean => (plan.level ?? name) !== name;

/** A user's file may have been renamed, but it is never the countryside. */
export const lacksItsLevel = (plan: Plan, level: Level): boolean =>
  isForAnotherLevel(plan, level) && isCountryside(level);

/** In the frame of a level's navmesh, which is moved if the level is far from its origin, and grown with the level. */
export function onNavMesh(plan: Plan, level: Level): Plan {
  if (lacksItsLevel(plan, level)) return emptyPlan;
  const { offset = { x: 0, y: 0, z: 0 }, scale = 1 } = level;
  const growth = scale / (plan.scale ?? scale);
  return mapPoints(plan, ({ x, y, z }) => ({
    x: x * growth - offset.x,
    y: y * growth - offset.y,
    z: z * growth - offset.z,
  }));
}

/** The other way, with a note of the level. */
export function madeOn(plan: Plan, { name, scale, offset = { x: 0, y: 0, z: 0 } }: Level): Plan {
  const placed = mapPoints(plan, ({ x, y, z }) => roundedPoint({ x: x + offset.x, y: y + offset.y, z: z + offset.z }));
  return { ...placed, level: name, scale };
}
