// A trail that runs under a closed door. The hound smells nothing on or past the door: it sees its trail end there.
import { distance, type Point } from '../../scent/point.js';
import { frontFor } from '../memory.js';
import type { Move, Situation, Step } from '../situation.js';
import { NEAR, stepAlong, stepWithin } from '../steering.js';
import { atTheFront } from './footprints.js';
import { goalAt, isOverdue, lookAround } from './route.js';
import type { Goal } from './state.js';

/** Metres by which a way round a door may be longer than the way through it. */
export const WAY_ROUND = 25;

/**
 * Where a trail that ends against a closed door or polygon must go on: the nearest open ground on the far side, or else the
 * closed ground itself. −1 if the trail ends in the open.
 */
export function groundPastDoor(situation: Situation): number {
  const { field, memory, position, readings } = situation;
  // Its freshest footprint counts even if a door has since shut in front of it.
  const front = readings.filter(({ polygon }) => polygon === frontFor(memory)?.polygon && field.isCut(polygon));
  const links = [...atTheFront(readings, memory), ...front].flatMap(({ polygon }) => field.linksOf(polygon));
  // On a polygon that a door cuts, the footprint may lie past the door.
  const onward = links.map((link) => field.targetOf(link)).filter((polygon) => field.isCut(polygon));
  const barred = [...links, ...onward.flatMap((polygon) => field.linksOf(polygon))].find((link) =>
    field.isBarred(link, position),
  );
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
export function doorInTheWay(situation: Situation, goal: Goal): Move | undefined {
  const { field, position, passes } = situation;
  if (!field.hasShutDoors || isOverdue(situation, goal)) return undefined;
  if (goal.point && field.isBehindDoor(goal.polygon, goal.point, position))
    return dealWithCut(situation, goal.polygon, goal.point);
  // The nose does not reach past a door.
  if (isInReach(situation, goal.polygon)) return undefined;
  const isShut = (link: number): boolean => field.isBarred(link, position);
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
  if (end === goal.polygon) return atDoor(stepAlong(situation, field.search.routeTo(end)));
  const shut = through.findIndex(isShut);
  const beyond = field.centreOf(field.targetOf(through[shut]));
  // The last ground before a door may be a sliver that a body cannot step on.
  if (situation.hasPosition && distance(position, beyond) <= NEAR) return atDoor(undefined);
  const canNear = field.metresToDoor(situation.here, position, beyond) < Infinity;
  return atDoor(stepAlong(situation, through.slice(0, shut)) ?? (canNear ? stepWithin(situation, beyond) : undefined));
}

/** A door has shut between the hound and the footprint that it was making for, across that footprint's own polygon. */
function dealWithCut(situation: Situation, polygon: number, point: Point): Move | undefined {
  const { field, here, memory, position } = situation;
  const barred = field.linksOf(polygon).find((link) => field.isBarred(link, position));
  if (barred === undefined) return polygon === here ? atDoor(stepWithin(situation, point)) : undefined;
  const goal = goalAt(situation, field.targetOf(barred));
  memory.hound = { name: 'following', goal, slowUntil: -Infinity };
  return doorInTheWay(situation, goal);
}

function atDoor(step: Step | undefined): Move {
  return { state: step ? 'tracking' : 'casting', reason: 'closed door', cue: 'door', step };
}

function isInReach({ readings }: Situation, polygon: number): boolean {
  return readings.some((reading) => reading.polygon === polygon);
}
