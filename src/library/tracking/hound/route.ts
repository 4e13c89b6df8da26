import type { SearchRules } from '../../scent/reading/field-view.js';
import { distance, type Heading, type Point } from '../../scent/point.js';
import type { Goal } from '../memory.js';
import type { Move, Situation } from '../situation.js';
import { NEAR, placeFor, stepAlong, stepWithin } from '../steering.js';
import { isBlocked, timeToWalk } from '../watchdog.js';
import { note } from './recall.js';

/** Polygons that one search looks at, for each that the nose reads and at the least. No decision costs more on a larger mesh. */
const LOOKS = { perSniff: 6, fewest: 110 };

/** Searches the ground around the hound, nearest first. Returns whether it stopped with ground still to look at. */
export function lookAround(
  { field, here, passes, readings }: Situation,
  rules: Pick<SearchRules, 'visit'> & Partial<Omit<SearchRules, 'radius'>>,
): boolean {
  let left = Math.max(LOOKS.fewest, LOOKS.perSniff * readings.length);
  const visit = (polygon: number, walk: number): boolean => rules.visit(polygon, walk) === true || --left === 0;
  const { stride, estimate } = rules;
  return field.search.spread(here, { radius: Infinity, passes: rules.passes ?? passes, visit, stride, estimate }) >= 0;
}

/** Shares of a stretch at which ground is looked for, in turn: further in case of a ditch, and then nearer in case of an edge. */
const TRIES = [1, 2, 4, 0.5];

/** Open ground about so many metres off in some direction, or −1. */
export function groundToward({ field, here, position }: Situation, way: Heading, metres: number): number {
  const length = Math.hypot(way.x, way.z) || 1;
  for (const share of TRIES) {
    const [x, z] = [way.x, way.z].map((part) => (part / length) * metres * share);
    // The ground may rise or fall on the way.
    const polygon = field.nearest({ x: position.x + x, y: position.y, z: position.z + z }, 0.4 * metres * share);
    if (polygon >= 0 && !field.isClosed(polygon) && polygon !== here && !isNear({ field, here, position }, { polygon }))
      return polygon;
  }
  return -1;
}

/** Near enough to choose the next goal, so that a run is unbroken. */
export function isNear(
  { field, here, position }: Pick<Situation, 'field' | 'here' | 'position'>,
  { polygon }: Pick<Goal, 'polygon'>,
): boolean {
  return polygon === here || distance(position, field.centreOf(polygon)) < NEAR;
}

/** However little patience it has, it gives a lead the time that it takes to walk there. */
export function aimAt({ field, memory, now, position }: Situation, polygon: number, merit = 0, point?: Point): void {
  memory.goal = { polygon, point, merit, dueAt: now + timeToWalk(distance(position, placeFor(field, polygon, point))) };
}

export function isOutOfPatience({ memory, now, tuning }: Situation): boolean {
  return now - (memory.progressAt ?? now) >= tuning.patience;
}

export function isOverdue(situation: Situation, { dueAt = situation.now }: Goal): boolean {
  return isOutOfPatience(situation) && situation.now >= dueAt;
}

/** The next step of the way to a goal. Once it is there, or cannot get there, it drops the goal and returns nothing. */
export function stepToward(situation: Situation, goal: Goal): Move['step'] {
  const { field, memory, here, now } = situation;
  const isOff = isOverdue(situation, goal) || memory.shunned.has(goal.polygon);
  const end = isOff || goal.polygon === here ? -1 : searchToward(situation, goal);
  if (end >= 0) return stepAlong(situation, field.search.routeTo(end), end === goal.polygon ? goal.point : undefined);
  const crosses = !isOff && goal.polygon === here && !isBlocked(memory, here, here);
  const step = crosses && goal.point ? stepWithin(situation, goal.point) : undefined;
  if (step) return step;
  note(memory.trodden, goal.polygon, now);
  return (memory.goal = undefined);
}

/**
 * Returns the goal, or the most promising polygon on the way to one that is too far to plan for at once, or −1 if there
 * is no way. This is real-time adaptive A*: a search that falls short raises its estimates for the ground that it saw, so
 * the next one looks further, and a dead end is left in time.
 */
export function searchToward(situation: Situation, goal: Goal): number {
  const { field } = situation;
  const target = field.centreOf(goal.polygon);
  const estimate = (polygon: number): number => goal.detours?.get(polygon) ?? distance(field.centreOf(polygon), target);
  const seen: { polygon: number; walk: number }[] = [];
  const visit = (polygon: number, walk: number): boolean => (seen.push({ polygon, walk }), polygon === goal.polygon);
  if (!lookAround(situation, { visit, estimate })) return -1;
  const last = seen[seen.length - 1];
  if (last.polygon !== goal.polygon) {
    const whole = last.walk + estimate(last.polygon);
    for (const { polygon, walk } of seen) note((goal.detours ??= new Map()), polygon, whole - walk);
  }
  return last.polygon;
}
