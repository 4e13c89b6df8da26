// A trail that runs under a closed door. The hound smells nothing on or past the door: it sees its trail end there.
import { distance } from '../../scent/point.js';
import type { Goal } from '../memory.js';
import type { Move, Situation } from '../situation.js';
import { stepAlong } from '../steering.js';
import { atTheFront } from './footprints.js';
import { lookAround } from './route.js';

/**
 * Where a trail that ends against a closed polygon must go on: the nearest open ground on the far side, or else the
 * closed ground itself. −1 if the trail ends in the open.
 */
export function groundPastDoor(situation: Situation): number {
  const { field, memory, readings } = situation;
  const beside = atTheFront(readings, memory).flatMap(({ polygon }) => field.linksOf(polygon));
  const door = beside.map((link) => field.targetOf(link)).find((polygon) => field.isClosed(polygon));
  if (door === undefined) return -1;
  let past = door;
  const visit = (polygon: number): boolean => {
    if (!field.isClosed(polygon) && !isInReach(situation, polygon)) past = polygon;
    return past !== door;
  };
  lookAround({ ...situation, here: door }, { passes: (from) => field.isClosed(from), visit });
  return past;
}

/** If a closed polygon bars the way to the goal and there is no way round nearby, the hound goes up to it and waits. */
export function waitAtDoor(situation: Situation, goal: Goal): Move | undefined {
  const { field, passes } = situation;
  // The nose does not reach past a door.
  if (isInReach(situation, goal.polygon)) return undefined;
  const isShut = (link: number): boolean => field.isClosed(field.targetOf(link));
  const direct = routeTo(situation, goal, (from, link) => isShut(link) || passes(from, link)) ?? [];
  if (!direct.some(isShut) || routeTo(situation, goal, passes)) return undefined;
  const step = stepAlong(situation, direct.slice(0, direct.findIndex(isShut)));
  return { state: step ? 'tracking' : 'casting', reason: 'closed door', step };
}

function isInReach({ readings }: Situation, polygon: number): boolean {
  return readings.some((reading) => reading.polygon === polygon);
}

function routeTo(situation: Situation, goal: Goal, passes: Situation['passes']): number[] | undefined {
  const { field } = situation;
  const target = field.centreOf(goal.polygon);
  let isFound = false;
  lookAround(situation, {
    passes,
    estimate: (polygon) => distance(field.centreOf(polygon), target),
    visit: (polygon) => (isFound = polygon === goal.polygon),
  });
  return isFound ? field.search.routeTo(goal.polygon) : undefined;
}
