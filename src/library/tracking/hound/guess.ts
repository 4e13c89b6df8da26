// A hound with no trail goes where its belief is best for the walk, and leaves to its packmates what they are making for.
import { distance } from '../../scent/point.js';
import type { FieldView } from '../../scent/reading/field-view.js';
import type { Guess } from '../decision.js';
import type { Memory } from '../memory.js';
import { hiddenBecause } from '../nose.js';
import type { Situation, Turn } from '../situation.js';
import { timeToWalk } from '../watchdog.js';
import { beliefFrom, growBelief, isFarFrom, isGrown, spotsOf, verdictOn, type Belief } from './belief.js';
import { note } from './recall.js';
import { isOutOfPatience, lookAround, looksFor, stepToward } from './route.js';
import { isGuessing, type Guessing } from './state.js';

/** Metres added to every walk, so that it does not pick at crumbs. */
const ANY_WALK = 10;
/** Metres from a packmate's goal at which a spot is worth half. */
const CLAIM = 10;
/** The weight at which a belief is used up. A new one weighs some twenty times as much. */
const SPENT = 0.003;
/** The furthest polygons of a search, by one of which it reckons to walk to anything further off. */
const RIM = 24;
/** Searches' worth of polygons by which a belief grows in one decision. */
const GROWTH = 1.25;

/** The move towards its guess. It takes stock before each new one. */
export function tryGuesses(situation: Situation, state: Guessing, hasTakenStock: boolean): Turn {
  const { field, memory, now, pack, position, readings } = situation;
  const { check } = memory;
  const noses = [memory, ...(pack?.companyOf(memory, situation.quarry) ?? [])];
  // With no trail to go back to, one that the game has led away searches where it now is.
  if (state.name === 'searching' && check.belief && isFarFrom(check.belief, position)) check.belief = undefined;
  if (!check.belief) check.reason = state.name === 'casting' ? 'trail ends' : 'no scent';
  const reason = (check.reason = hiddenBecause(readings) ?? check.reason);
  let { goal, until = now } = state;
  if (goal && check.belief) {
    // Its first guess is only to run straight on, and it thinks that over at once.
    if (!check.belief.nearby || verdictOn(field, check.belief, noses, goal.polygon) !== 'untried') return undefined;
    growBelief(field, check.belief, GROWTH * looksFor(situation));
  } else {
    if (!hasTakenStock) return undefined;
    const polygon = nextGuess(situation, noses);
    if (polygon < 0) return { reason };
    [goal, until] = [{ polygon }, now + timeToWalk(2 * distance(position, field.centreOf(polygon)))];
    memory.hound = { name: state.name, goal, until };
  }
  const step = now <= until ? stepToward(situation, goal) : undefined;
  if (step) return { reason, step };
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
  if (!belief.nearby) {
    const isNew = belief.ways.length === 0;
    growBelief(field, belief, GROWTH * looksFor(situation));
    const ahead = belief.ways[0].find((polygon) => verdictOn(field, belief, noses, polygon) === 'untried');
    if (isNew && ahead !== undefined) return ahead;
  }
  const { polygon, weight } = bestSpot(situation, belief, noses);
  if (polygon < 0) growBelief(field, belief, GROWTH * looksFor(situation));
  if (isGrown(belief) && (polygon < 0 || weight < SPENT))
    check.belief = beliefFrom(
      field,
      [belief.start.point, position],
      tuning.seed + now,
      polygon < 0 ? now : belief.since,
    );
  return polygon;
}

function bestSpot(situation: Situation, belief: Belief, noses: readonly Memory[]): { polygon: number; weight: number } {
  const { field, position } = situation;
  const walkTo = walksFrom(situation);
  const claims = noses.slice(1).flatMap(({ hound: { goal } }) => (goal ? field.centreOf(goal.polygon) : []));
  const best = { polygon: -1, worth: 0, weight: 0 };
  for (const { polygon, weight } of spotsOf(field, belief, noses)) {
    best.weight += weight;
    const place = field.centreOf(polygon);
    if (weight / (distance(position, place) + ANY_WALK) <= best.worth) continue;
    const unclaimed = claims.reduce((share, claim) => share / (1 + CLAIM ** 2 / (distance(claim, place) ** 2 + 1)), 1);
    const worth = (weight * unclaimed) / (walkTo(polygon) + ANY_WALK);
    if (worth > best.worth) Object.assign(best, { polygon, worth });
  }
  return best;
}

/** Metres to any polygon: along the ground as far as one search sees, and from there as the crow flies. Good until the next search. */
function walksFrom(situation: Situation): (polygon: number) => number {
  const { field, position } = situation;
  const seen: { polygon: number; walk: number }[] = [];
  const isMore = lookAround(situation, { visit: (polygon, walk) => void seen.push({ polygon, walk }) });
  const rim = (isMore ? seen.slice(-RIM) : []).map(({ polygon, walk }) => ({ at: field.centreOf(polygon), walk }));
  return (polygon) => {
    const place = field.centreOf(polygon);
    const walk =
      field.search.walkTo(polygon) ??
      rim.reduce((least, { at, walk }) => Math.min(least, walk + distance(at, place)), Infinity);
    return Math.max(walk, distance(position, place));
  };
}

/** Its belief as a game sees it. `company` are the packmates that it shares that with. */
export function guessesOf(field: FieldView, memory: Memory, company: readonly Memory[]): Guess[] {
  const { hound, check } = memory;
  if (hound.name === 'hinted') return [{ point: { ...hound.at }, share: 1 }];
  const spots = check.belief && isGuessing(hound) ? spotsOf(field, check.belief, [memory, ...company]) : [];
  const total = spots.reduce((sum, { weight }) => sum + weight, 0);
  return spots
    .sort((a, b) => b.weight - a.weight)
    .map(({ polygon, weight }) => ({ point: field.centreOf(polygon), share: weight / total }));
}
