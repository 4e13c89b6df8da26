// The hound: strength detects, freshness directs, and where both fail it casts. docs/how-it-works.md draws the states.
import { distance } from '../../scent/point.js';
import { dangerNear } from '../avoid.js';
import type { TrackerState } from '../decision.js';
import { frontFor, frontOf, trailStrength } from '../memory.js';
import { hiddenBecause } from '../nose.js';
import type { Move, Situation } from '../situation.js';
import { nextGuess } from './cast.js';
import { groundPastDoor, dealWithDoor } from './door.js';
import { finishTrail, raiseFront, untriedTrail } from './footprints.js';
import { aimAt, DECIDING, heedNews, isOutOfPatience, takeTrail, WARM } from './leads.js';
import { note, remember } from './recall.js';
import { isOverdue, stepToward } from './route.js';

/** Seconds between bays. */
const BAY_INTERVAL = 3;
/** Metres from a guess at which it has got there; a sliver is hard to step on. */
const CLOSE_ENOUGH = 1.5;
/** Shares of full speed. */
const PACE = { deciding: 0.35, trail: 1, drift: 0.75, call: 1, guess: 0.8 };
/** A goal with no route is struck off and another is tried, but not without end. */
const MOST_TURNS = 12;

/** A state either makes the move, or hands over to the state that it names. */
type Turn = Move | TrackerState;

const states: Record<TrackerState, (situation: Situation) => Turn> = {
  searching,
  tracking,
  casting,
  answering,
  'at-source': atSource,
  'gave-up': gaveUp,
};

export function huntByNose(situation: Situation): Move {
  const { memory, here, now } = situation;
  memory.progressAt ??= now;
  note(memory.trodden, here, now);
  let state = heedNews(situation) ?? memory.state;
  remember(situation);
  for (let turns = 0; turns < MOST_TURNS; turns++) {
    const turn = states[state](situation);
    if (typeof turn !== 'string') return turn;
    state = turn;
  }
  return { state, reason: memory.lostBecause };
}

/** It has no trail yet, and looks for any, unless that is left to the game. */
function searching(situation: Situation): Turn {
  const { memory, now, readings, tuning } = situation;
  if (tuning.searches) return tryGuesses(situation, 'searching');
  Object.assign(memory, { goal: undefined, cast: undefined, progressAt: now });
  return { state: 'searching', reason: hiddenBecause(readings) ?? dangerNear(situation) ?? 'no scent' };
}

/** It has lost its trail, and looks for where that goes on. If it knows, it is waiting at a door. */
function casting(situation: Situation): Turn {
  return situation.memory.goal?.lead === 'trail' ? 'tracking' : tryGuesses(situation, 'casting');
}

/** It heads for a footprint, or up drifting scent. */
function tracking(situation: Situation): Turn {
  const { memory, here, now } = situation;
  const { goal } = memory;
  const atDoor = goal?.lead === 'trail' && !isOverdue(situation, goal) && dealWithDoor(situation, goal);
  if (atDoor) return atDoor;
  const step = goal && stepToward(situation, goal);
  if (!goal || !step) return goal?.lead === 'source' && goal.polygon === here ? 'at-source' : takeStock(situation);
  const isDeciding = goal.lead === 'trail' && now - memory.foundAt < DECIDING;
  const bays = goal.lead !== 'drift' && !isDeciding && now - memory.bayedAt >= BAY_INTERVAL;
  if (bays) memory.bayedAt = now;
  if (goal.lead !== 'trail')
    return { state: 'tracking', reason: 'drifting scent', cue: 'drift', step, bays, pace: PACE.drift };
  return {
    state: 'tracking',
    reason: 'fresher trail',
    cue: 'footprint',
    step,
    bays,
    pace: isDeciding ? PACE.deciding : PACE.trail,
  };
}

/** It runs to where a packmate bayed. */
function answering(situation: Situation): Turn {
  const { memory, position } = situation;
  const { goal } = memory;
  const step = goal && stepToward(situation, goal);
  if (step) return { state: 'answering', reason: 'packmate bays', step, pace: PACE.call };
  if (goal) {
    // Nothing here after all: cast from this spot, and do not answer the same call again.
    raiseFront(memory, -1, goal.merit, trailStrength(memory));
    memory.line = [position];
    memory.cast = undefined;
  }
  return takeStock(situation);
}

/** It stands where the scent comes from: beside its quarry, or on a lone spot for as long as it smells it and has patience. */
function atSource(situation: Situation): Turn {
  const { memory } = situation;
  const next = takeStock(situation, memory.onLoneSpot && memory.sentAt === undefined && !isOutOfPatience(situation));
  return next === 'at-source' ? { state: next, reason: 'scent starts here' } : next;
}

/** It stands until news rouses it. */
function gaveUp(situation: Situation): Turn {
  const { memory } = situation;
  const next = takeStock(situation);
  if (next !== 'gave-up') return next;
  memory.progressAt = -Infinity;
  memory.cast = undefined;
  memory.line = [];
  return { state: next, reason: dangerNear(situation) ?? 'out of patience' };
}

/** The state for a hound that has no goal. */
function takeStock(situation: Situation, lingers = false): TrackerState {
  const { memory, now, readings } = situation;
  const [underfoot] = readings;
  const untried = untriedTrail(situation);
  const isWarm = now - underfoot.time < WARM && underfoot.time + underfoot.blur >= frontOf(memory);
  if ((isWarm || lingers) && (untried?.strength ?? 0) < underfoot.strength) return 'at-source';
  const front = frontFor(memory);
  if (front && memory.sentAt !== undefined && !untried) {
    // The trail that it was sent on again has ended, so the game must have meant another of the same scent.
    finishTrail(front);
    memory.sentAt = undefined;
    memory.progressAt = now;
    memory.cast = undefined;
    memory.line = [];
    return heedNews(situation) ?? 'searching';
  }
  const isTired = isOutOfPatience(situation);
  if (untried && (!isTired || memory.progressAt === now)) return takeTrail(situation, untried, 'trail');
  if (isTired) return 'gave-up';
  if (memory.line.length === 0) return 'searching';
  const pastDoor = memory.cast ? -1 : groundPastDoor(situation);
  if (pastDoor >= 0) aimAt(situation, pastDoor, 'trail');
  return pastDoor >= 0 ? 'tracking' : 'casting';
}

/** Walks from one guess at where a trail may lie to the next. */
function tryGuesses(situation: Situation, state: 'searching' | 'casting'): Turn {
  const { memory, readings } = situation;
  if (hasTriedGuess(situation)) memory.goal = undefined;
  if (!memory.goal) {
    const next = takeStock(situation);
    if (next !== state) return next;
    if (!memory.cast) memory.lostBecause = state === 'casting' ? 'trail ends' : 'no scent';
    const guess = nextGuess(situation);
    if (guess < 0) return { state, reason: memory.lostBecause };
    memory.goal = { polygon: guess, lead: 'guess', merit: 0 };
  }
  const step = stepToward(situation, memory.goal);
  if (!step) return state;
  memory.lostBecause = hiddenBecause(readings) ?? memory.lostBecause;
  return { state, reason: memory.lostBecause, step, pace: PACE.guess };
}

/** A guess is walked to, which widens the cast by a whole nose; but one sniffed from afar is too large to be worth it. */
function hasTriedGuess({ field, position, memory: { goal, sniffed }, tuning }: Situation): boolean {
  if (!goal || !sniffed.has(goal.polygon)) return false;
  const gap = distance(position, field.centreOf(goal.polygon));
  return gap < CLOSE_ENOUGH || gap > tuning.noseRadius;
}
