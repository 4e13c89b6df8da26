// A hound with no trail goes where its belief is best for the walk, and leaves to its packmates what they are making for.
import { distance, headingOf, type Point } from '../../scent/point.js';
import type { FieldView } from '../../scent/reading/field-view.js';
import type { Guess } from '../decision.js';
import type { Memory } from '../memory.js';
import { hiddenBecause } from '../nose.js';
import type { Situation, Turn } from '../situation.js';
import { timeToWalk } from '../watchdog.js';
import { beliefFrom, growBelief, isGrown, spotsOf, verdictOn, type Belief } from './belief.js';
import { dot } from './plume.js';
import { note } from './recall.js';
import { isOutOfPatience, lookAround, looksFor, stepToward } from './route.js';
import { isGuessing, type Guessing } from './state.js';
import { P } from './ways.js';

/** The share of full speed. */
const PACE = 0.8;
/** Metres added to every walk, so that it does not pick at crumbs; and those that a quarter turn is worth, so that it runs on. */
const COSTS = { get any() { return P.near }, get turn() { return P.turn } };
/** Metres from a packmate's goal at which a spot is worth half. */


/** The move towards its guess. It takes stock before each new one. */
export function tryGuesses(situation: Situation, state: Guessing, hasTakenStock: boolean): Turn {
  const { field, memory, now, pack, position, readings } = situation;
  const { check } = memory;
  const noses = [memory, ...(pack?.companyOf(memory, situation.quarry) ?? [])];
  if (!check.belief) check.reason = state.name === 'casting' ? 'trail ends' : 'no scent';
  const reason = (check.reason = hiddenBecause(readings) ?? check.reason);
  let { goal, until = now } = state;
  if (goal && check.belief) {
    if (verdictOn(field, check.belief, noses, goal.polygon) !== 'untried') return undefined;
    growBelief(field, check.belief, 2 * looksFor(situation));
  } else {
    if (!hasTakenStock) return undefined;
    const polygon = nextGuess(situation, noses);
    if (polygon < 0) return { reason };
    const place = field.centreOf(polygon);
    check.course = headingOf(position, place);
    [goal, until] = [{ polygon }, now + timeToWalk(2 * distance(position, place))];
    memory.hound = { name: state.name, goal, until };
  }
  const step = now <= until ? stepToward(situation, goal) : undefined;
  if (step) return { reason, step, pace: PACE };
  // What it cannot get to is as good as empty.
  if (!isOutOfPatience(situation)) note(memory.sniffed, goal.polygon, { time: now, strength: 0, pungent: false });
  return undefined;
}

/** Once a belief is used up, it starts another from where it stands; and if all there is sniffed, it trusts no earlier sniff. */
function nextGuess(situation: Situation, noses: readonly Memory[]): number {
  const { field, memory, now, position, tuning } = situation;
  const { check, line } = memory;
  const places = check.plume ? [...line, check.plume.at] : line;
  const belief = (check.belief ??= beliefFrom(field, places.length > 0 ? places : [position], tuning.seed, -Infinity));
  const isNew = belief.ways.length === 0;
  if (isNew) growBelief(field, belief, 2 * looksFor(situation));
  const { polygon, weight } = bestSpot(situation, belief, noses);
  if (polygon < 0 && !isNew) growBelief(field, belief, 2 * looksFor(situation));
  if (isGrown(belief) && (polygon < 0 || weight < P.spent * 0.1))
    check.belief = beliefFrom(field, [belief.start.point, position], tuning.seed + now, polygon < 0 ? now : belief.since);
  return polygon;
}

function bestSpot(situation: Situation, belief: Belief, noses: readonly Memory[]): { polygon: number; weight: number } {
  const { field, memory, position } = situation;
  const walks = new Map<number, number>();
  let looked = 0;
  const isMore = lookAround(situation, { visit: (polygon, walk) => void walks.set(polygon, (looked = walk)) });
  const claims = noses.flatMap(({ hound: { goal } }, at) => (at > 0 && goal ? field.centreOf(goal.polygon) : []));
  const course = memory.check.course ?? belief.start.heading;
  const best = { polygon: -1, worth: 0, weight: 0 };
  for (const { polygon, weight } of spotsOf(field, belief, noses)) {
    best.weight += weight;
    const place = field.centreOf(polygon);
    const crow = distance(position, place);
    if (weight / (crow + COSTS.any) <= best.worth) continue;
    const walk = walks.get(polygon) ?? (isMore ? Math.max(looked, crow) : Infinity);
    const heading = headingOf(position, place);
    const turn = course && heading ? 1 - dot(course, heading) : 0;
    const unclaimed = claims.reduce((share, claim) => share * (1 - 1 / (1 + (distance(claim, place) / P.claim) ** 2) + 1e-3), 1);
    const worth = (weight * unclaimed) / (Math.max(walk, crow) + COSTS.any + COSTS.turn * turn);
    if (worth > best.worth) Object.assign(best, { polygon, worth });
  }
  return best;
}

/** Its belief as a game sees it. `company` are the packmates that it shares that with. */
export function guessesOf(field: FieldView, memory: Memory, company: readonly Memory[]): Guess[] {
  const { hound, check } = memory;
  const told: Point | undefined = 'time' in hound ? hound.goal.point : undefined;
  if (told) return [{ point: told, share: 1 }];
  const spots = check.belief && isGuessing(hound) ? spotsOf(field, check.belief, [memory, ...company]) : [];
  const total = spots.reduce((sum, { weight }) => sum + weight, 0);
  return spots
    .sort((a, b) => b.weight - a.weight)
    .map(({ polygon, weight }) => ({ point: field.centreOf(polygon), share: weight / total }));
}
