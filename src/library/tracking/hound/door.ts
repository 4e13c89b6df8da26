// A trail that runs under a closed door. The hound smells nothing on or past the door: it sees its trail end there.
import { distance } from '../../scent/point.js';
import type { Goal } from '../memory.js';
import type { Move, Situation } from '../situation.js';
import { stepAlong } from '../steering.js';
import { atTheFront } from './footprints.js';
import { lookAround } from './route.js';

/** Metres by which a way round a door may be longer than the way through it. */
const WAY_ROUND = 25;

/**
 * Where a trail that ends against a closed door or polygon must go on: the nearest open ground on the far side, or else the
 * closed ground itself. −1 if the trail ends in the open.
 */
export function groundPastDoor(situation: Situation): number {
  const { field, memory, readings } = situation;
  const beside = atTheFront(readings, memory).flatMap(({ polygon }) => field.linksOf(polygon));
  const barred = beside.find((link) => field.isBarred(link));
  if (barred === undefined) return -1;
  const door = field.targetOf(barred);
  let past = door;
  const visit = (polygon: number): boolean => {
    if (!field.isClosed(polygon) && !isInReach(situation, polygon)) past = polygon;
    return past !== door;
  };
  lookAround({ ...situation, here: door }, { passes: (from) => field.isClosed(from), visit });
  return past;
}

/** If a closed door or polygon bars the way to the goal, the hound goes round it. With no way round nearby it goes up to it, and waits. */
export function dealWithDoor(situation: Situation, goal: Goal): Move | undefined {
  const { field, passes } = situation;
  // The nose does not reach past a door.
  if (isInReach(situation, goal.polygon)) return undefined;
  const isShut = (link: number): boolean => field.isBarred(link);
  const target = field.centreOf(goal.polygon);
  const estimate = (polygon: number): number => distance(field.centreOf(polygon), target);

  let length: number | undefined;
  lookAround(situation, {
    passes: (from, link) => isShut(link) || passes(from, link),
    estimate,
    visit(polygon, walk) {
      if (polygon === goal.polygon) length = walk;
      return length !== undefined;
    },
  });
  const through = length === undefined ? [] : field.search.routeTo(goal.polygon);
  if (!through.some(isShut)) return undefined;

  const longest = (length ?? 0) + WAY_ROUND;
  const visit = (polygon: number, walk: number): boolean =>
    polygon === goal.polygon || walk + estimate(polygon) > longest;
  const end = field.search.spread(situation.here, { radius: longest, passes, estimate, visit });
  const route = end === goal.polygon ? field.search.routeTo(end) : through.slice(0, through.findIndex(isShut));
  const step = stepAlong(situation, route);
  return { state: step ? 'tracking' : 'casting', reason: 'closed door', cue: 'door', step };
}

function isInReach({ readings }: Situation, polygon: number): boolean {
  return readings.some((reading) => reading.polygon === polygon);
}
