// A hint may be far off, on the move, out of reach or wrong. So the hound goes there in legs, each planned afresh, gets as
// near as it can, and keeps in mind the trail that it left.
import { distance, type Point } from '../../scent/point.js';
import type { FieldView } from '../../scent/reading/field-view.js';
import { freshCheck, frontFor, type Memory } from '../memory.js';
import type { Situation, Turn } from '../situation.js';
import { discountPause } from '../watchdog.js';
import { doorInTheWay, WAY_ROUND } from './door.js';
import { extendLine } from './footprints.js';
import { WARM } from './leads.js';
import { goalAt, isNear, stepToward } from './route.js';
import type { Goal, Hinted, HoundState } from './state.js';

/** Metres of a leg. Within one, its everyday search finds the way, and any door across it. */
const LEG = 12;
/** Polygons that the plan of a leg looks at. */
const MOST_LOOKS = 2000;
/** Seconds for which a plan holds near a danger, which it learns of bit by bit. */
const NEAR_DANGER = 0.5;
/** Metres above and below its floor at which a hint may be: a game may well give the quarry's head. */
const ON_ITS_FLOOR = { above: 2.6, below: 0.6 };
/** Metres within which two hints are at one place. */
const SAME_PLACE = 1;
/** Seconds for which it stands by a quarry that it is told of and cannot smell, and for which it casts where it finds nothing. */
const STAYS = { told: 1.5, casting: 8 };

/** The quarry is at a point now, so whatever the hound believed is void. */
export function takeHint(field: FieldView, memory: Memory, hint: Point): void {
  const { hound, check, line, position = hint } = memory;
  const [now, polygon] = [field.time, floorOf(field, hint)];
  if (polygon < 0) return;
  const at = field.graph.isUnloaded(hint) ? { x: hint.x, y: hint.y, z: hint.z } : field.closestOn(polygon, hint);
  const trailLeft = hound.name === 'following' ? line : check.trailLeft;
  discountPause(memory, position, now);
  Object.assign(memory, {
    progressAt: now,
    sentAt: undefined,
    check: { ...freshCheck(), trailLeft },
    sniffed: new Map(),
  });
  // A game may hint on every frame, and the leg that it is on then still holds.
  if (hound.name === 'hinted' && distance(hound.at, at) < (hound.goal?.point ? SAME_PLACE : LEG)) {
    memory.hound = { ...hound, at: hound.goal?.point ? hound.at : at, time: now };
  } else memory.hound = { name: 'hinted', at, time: now };
  extendLine(memory, at);
}

export function goToHint(situation: Situation, state: Hinted): Turn {
  const { field, memory, here, now, readings } = situation;
  const { at, time, plannedAt = -Infinity } = state;
  const isStale = memory.shunned.size > 0 && now - plannedAt >= NEAR_DANGER;
  const leg = !isStale && state.goal && (state.goal.point || !isNear(situation, state.goal)) ? state.goal : undefined;
  const goal = leg ?? nextLeg(situation, at);
  if (!leg) memory.hound = { ...state, goal, plannedAt: now };
  const atDoor = doorInTheWay(situation, goal);
  if (atDoor) return atDoor;
  const step = stepToward(situation, goal);
  if (step) return { reason: 'seen or heard', step: { ...step, goal: { ...at } } };
  if (goal.polygon !== here || !goal.point) return undefined;
  memory.progressAt = now;
  // It guesses from the ground that it has got to, but waits for ground that may yet load.
  if (distance(goal.point, at) > SAME_PLACE && !field.graph.isUnloaded(at)) memory.line = [goal.point];
  const isAwaited = now - time < STAYS.told && now - readings[0].time > WARM;
  return isAwaited ? { reason: 'seen or heard' } : undefined;
}

/** After a hint that has come to nothing. */
export function backToTrail(situation: Situation): HoundState | undefined {
  const { memory, now, tuning } = situation;
  const [{ trailLeft }, { polygon = -1 } = {}] = [memory.check, frontFor(memory)];
  if (!trailLeft || polygon < 0) return undefined;
  if (now - (memory.progressAt ?? now) < Math.min(STAYS.casting, tuning.patience / 2)) return undefined;
  Object.assign(memory, { line: trailLeft, progressAt: now, check: freshCheck() });
  return { name: 'following', goal: goalAt(situation, polygon), slowUntil: -Infinity };
}

function floorOf(field: FieldView, point: Point): number {
  return field.graph.polygonsUnder(point, ON_ITS_FLOOR).at(0) ?? field.nearest(point, Infinity);
}

/** Along the way to a point or, if it finds none, to the nearest ground that it can get to. Only the last leg has a point. */
function nextLeg(situation: Situation, at: Point): Goal {
  const { field, here, passes, position } = situation;
  const target = floorOf(field, at);
  let left = MOST_LOOKS;
  const isShut = (link: number): boolean => field.isBarred(link, position);
  field.search.spread(here, {
    radius: Infinity,
    passes: (from, link) => isShut(link) || passes(from, link),
    stride: (from, link) => field.strideOf(from, link) + (isShut(link) ? WAY_ROUND : 0),
    estimate: (polygon) => distance(field.centreOf(polygon), at),
    visit: (polygon) => --left === 0 || polygon === target,
  });
  const isSeen = (polygon: number): boolean => field.search.walkTo(polygon) !== undefined;
  const gapTo = (polygon: number): number => (isSeen(polygon) ? distance(field.closestOn(polygon, at), at) : Infinity);
  const end = isSeen(target) ? target : field.graph.nearest(at, gapTo(here) + SAME_PLACE, gapTo);
  let [polygon, metres] = [here, 0];
  for (const link of field.search.routeTo(end)) {
    if (metres > LEG && !field.isClosed(polygon) && !isNear(situation, { polygon })) return goalAt(situation, polygon);
    [polygon, metres] = [field.targetOf(link), metres + field.strideOf(polygon, link)];
  }
  return goalAt(situation, end, field.closestOn(end, at));
}
