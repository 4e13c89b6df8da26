import type { SearchRules } from '../../scent/reading/field-view.js';
import { distance, type Heading, type Point } from '../../scent/point.js';
import type { Move, Situation } from '../situation.js';
import { NEAR, placeFor, stepAlong, stepStraight, stepWithin } from '../steering.js';
import { isBlocked, timeToWalk } from '../watchdog.js';
import { note } from './recall.js';
import type { Goal } from './state.js';

/** Polygons that one search looks at, for each that the nose reads and at the least. No decision costs more on a larger mesh. */
const LOOKS = { perSniff: 6, fewest: 110 };

export const looksFor = ({ readings }: Situation): number => Math.max(LOOKS.fewest, LOOKS.perSniff * readings.length);

/** Searches the ground around the hound, nearest first. Returns whether it stopped with ground still to look at. */
export function lookAround(
  situation: Situation,
  rules: Pick<SearchRules, 'visit'> & Partial<Omit<SearchRules, 'radius'>>,
): boolean {
  const { field, here, passes } = situation;
  let left = looksFor(situation);
  const visit = (polygon: number, walk: number): boolean => rules.visit(polygon, walk) === true || --left === 0;
  const { stride, estimate } = rules;
  return field.search.spread(here, { radius: Infinity, passes: rules.passes ?? passes, visit, stride, estimate }) >= 0;
}

/** Shares of a stretch at which ground is looked for, in turn: further in case of a ditch, and then nearer in case of an edge. */
const TRIES = [1, 2, 4, 0.5];

/** Open ground about so many metres off in some direction, or −1. It must be in the same air: not behind a wall. */
export function groundToward({ field, here, position }: Situation, way: Heading, metres: number): number {
  const length = Math.hypot(way.x, way.z) || 1;
  for (const share of TRIES) {
    const [x, z] = [way.x, way.z].map((part) => (part / length) * metres * share);
    // The ground may rise or fall on the way.
    const polygon = field.nearest({ x: position.x + x, y: position.y, z: position.z + z }, 0.4 * metres * share);
    if (polygon < 0 || field.isClosed(polygon) || isNear({ field, here, position }, { polygon })) continue;
    if (field.sharesAir(here, position, polygon)) return polygon;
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
export function goalAt(
  { field, now, position }: Pick<Situation, 'field' | 'now' | 'position'>,
  polygon: number,
  point?: Point,
): Goal {
  return { polygon, point, dueAt: now + timeToWalk(distance(position, placeFor(field, polygon, point))) };
}

export function isOutOfPatience({ memory, now, tuning }: Situation): boolean {
  return now - (memory.progressAt ?? now) >= tuning.patience;
}

export function isOverdue(situation: Situation, { dueAt = situation.now }: Goal): boolean {
  return isOutOfPatience(situation) && situation.now >= dueAt;
}

/** The next step of the way to a goal. Once it is there, or cannot get there, there is none. */
export function stepToward(situation: Situation, goal: Goal): Move['step'] {
  const { field, memory, now } = situation;
  const isOff = isOverdue(situation, goal) || memory.shunned.has(goal.polygon);
  const step = isOff ? undefined : firstStep(situation, goal);
  if (step) return { ...step, goal: goal.point ?? field.centreOf(goal.polygon) };
  note(memory.trodden, goal.polygon, now);
  return undefined;
}

function firstStep(situation: Situation, goal: Goal): Move['step'] {
  const { field, memory, here, hasPosition, readings } = situation;
  const { polygon, point } = goal;
  if (polygon === here) return point && !isBlocked(memory, here, here) ? stepWithin(situation, point) : undefined;
  const isFar = readings.every((reading) => reading.polygon !== polygon);
  // For one that goes from centre to centre, the straight line is no shorter.
  const straight = isFar && hasPosition ? stepStraight(situation, polygon, point, looksFor(situation)) : undefined;
  if (straight) return straight;
  const end = searchToward(situation, goal);
  return end < 0 ? undefined : stepAlong(situation, field.search.routeTo(end), end === polygon ? point : undefined);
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
