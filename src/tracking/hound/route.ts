import type { Goal } from '../memory.js';
import type { Move, Situation } from '../situation.js';
import { steerAlong } from '../steering.js';
import { isOutOfPatience } from './leads.js';

/** Metres of the longest walk to any goal. */
const LONGEST_ROUTE = 450;

/** The next step of the way to a goal. Once it is there, or cannot get there, it drops the goal and returns nothing. */
export function stepToward(situation: Situation, goal: Goal): Move['step'] {
  const { field, memory, here, now, position, passes } = situation;
  const { search } = field;
  const visit = (polygon: number): boolean => polygon === goal.polygon;
  const isOver = goal.polygon === here || (goal.lead === 'guess' && isOutOfPatience(situation));
  if (isOver || search.spread(here, { radius: LONGEST_ROUTE, passes, visit, toward: goal.polygon }) < 0) {
    memory.trodden.set(goal.polygon, now);
    memory.goal = undefined;
    return undefined;
  }
  const route = search.routeTo(goal.polygon);
  return { link: route[0], point: steerAlong(field, here, position, route, field.centreOf(goal.polygon)) };
}
