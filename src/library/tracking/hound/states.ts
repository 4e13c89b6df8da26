// What the hound does in each state: strength detects, freshness directs, and where both fail it casts.
import { distance } from '../../scent/point.js';
import { dangerNear } from '../avoid.js';
import { frontFor, frontOf, trailStrength } from '../memory.js';
import { hiddenBecause } from '../nose.js';
import type { Move, Situation } from '../situation.js';
import { nextGuess } from './cast.js';
import { dealWithDoor, groundPastDoor } from './door.js';
import { finishTrail, raiseFront, untriedTrail } from './footprints.js';
import { DECIDING, heedNews, takeTrail, WARM } from './leads.js';
import { after, shownAs, type HoundEvent, type HoundState } from './machine.js';
import { nextSweep } from './plume.js';
import { note, remember } from './recall.js';
import { aimAt, isOutOfPatience, isOverdue, stepToward } from './route.js';

/** Seconds between bays. */
const BAY_INTERVAL = 3;
/** Metres from a guess at which it has got there; a sliver is hard to step on. */
const CLOSE_ENOUGH = 1.5;
/** Shares of full speed. */
const PACE = { deciding: 0.35, trail: 1, drift: 0.75, air: 1, call: 1, guess: 0.8 };
/** A goal with no route is struck off and another is tried, but not without end. */
const MOST_TURNS = 24;

/** A state either makes the move, or says what has happened, and the table in machine.ts leads on from there. */
type Turn = (Omit<Move, 'state'> & Partial<Move>) | HoundEvent;
/** `hasTakenStock` if that is how it came into the state, in this same decision. */
type Act = (situation: Situation, hasTakenStock: boolean) => Turn;

const acts: Record<HoundState, Act> = {
  searching,
  following,
  'at a door': (situation) => doorInTheWay(situation) ?? 'the way is open',
  'at the edge': (_, hasTakenStock) => (hasTakenStock ? { reason: 'ground not loaded' } : 'it looks about'),
  climbing: (situation) => headFor(situation, { reason: 'drifting scent', cue: 'drift', pace: PACE.drift }),
  'closing in': closingIn,
  upwind,
  crosswind,
  answering,
  casting: (situation, hasTakenStock) => tryGuesses(situation, hasTakenStock, 'trail ends'),
  'at the quarry': (_, hasTakenStock) => (hasTakenStock ? { reason: 'scent starts here' } : 'it looks about'),
  'on a lone spot': onLoneSpot,
  'gave up': gaveUp,
  'taking stock': takeStock,
};

export function huntByNose(situation: Situation): Move {
  const { memory, here, now } = situation;
  memory.progressAt ??= now;
  note(memory.trodden, here, now);
  let turn: Turn | undefined = heedNews(situation);
  remember(situation);
  for (let turns = 0; turns < MOST_TURNS && typeof turn !== 'object'; turns++) {
    const hasTakenStock = memory.hound === 'taking stock';
    if (turn) memory.hound = after(memory.hound, turn);
    turn = acts[memory.hound](situation, hasTakenStock);
  }
  if (typeof turn === 'string') memory.hound = after(memory.hound, turn);
  return { state: shownAs[memory.hound], ...(typeof turn === 'object' ? turn : { reason: memory.lostBecause }) };
}

function headFor(situation: Situation, move: Omit<Move, 'state'>): Turn {
  const { goal } = situation.memory;
  const step = goal && stepToward(situation, goal);
  return step ? { ...move, step } : 'nowhere to go';
}

/** Whether it bays now, if it has something to tell. */
function bays({ memory, now }: Situation): boolean {
  if (now - memory.bayedAt < BAY_INTERVAL) return false;
  memory.bayedAt = now;
  return true;
}

/** It has no trail yet, and looks for any, unless that is left to the game. */
function searching(situation: Situation, hasTakenStock: boolean): Turn {
  const { memory, now, readings, tuning } = situation;
  if (tuning.searches) return tryGuesses(situation, hasTakenStock, 'no scent');
  Object.assign(memory, { goal: undefined, cast: undefined, progressAt: now });
  return { reason: hiddenBecause(readings) ?? dangerNear(situation) ?? 'no scent' };
}

/** It heads for a footprint. */
function following(situation: Situation): Turn {
  if (doorInTheWay(situation)) return 'a door is shut';
  const isDeciding = situation.now - situation.memory.foundAt < DECIDING;
  const turn = headFor(situation, {
    reason: 'fresher trail',
    cue: 'footprint',
    pace: isDeciding ? PACE.deciding : PACE.trail,
  });
  return typeof turn === 'string' ? turn : { ...turn, bays: !isDeciding && bays(situation) };
}

function doorInTheWay(situation: Situation): Move | undefined {
  const { goal } = situation.memory;
  return goal && !isOverdue(situation, goal) ? dealWithDoor(situation, goal) : undefined;
}

/** It heads for the one spot that the drift comes from. */
function closingIn(situation: Situation): Turn {
  const isThere = situation.memory.goal?.polygon === situation.here;
  const turn = headFor(situation, { reason: 'drifting scent', cue: 'drift', pace: PACE.drift });
  if (typeof turn !== 'string') return { ...turn, bays: bays(situation) };
  return isThere ? 'it is there' : turn;
}

/** It works up a plume, a few metres at a time. */
function upwind(situation: Situation): Turn {
  const turn = headFor(situation, { reason: 'drifting scent', cue: 'air', pace: PACE.air });
  return typeof turn === 'string' && !situation.airborne ? 'the plume is lost' : turn;
}

/** It sweeps across the wind for a plume that it has lost. */
function crosswind(situation: Situation): Turn {
  const sweep = (): Turn => headFor(situation, { reason: 'no scent', cue: 'air', pace: PACE.air });
  let turn = sweep();
  while (typeof turn === 'string' && nextSweep(situation)) turn = sweep();
  return turn;
}

/** It runs to where a packmate bayed. */
function answering(situation: Situation): Turn {
  const { memory, position } = situation;
  const { goal } = memory;
  const turn = headFor(situation, { reason: 'packmate bays', pace: PACE.call });
  if (goal && typeof turn === 'string') {
    // Nothing here after all: cast from this spot, and do not answer the same call again.
    raiseFront(memory, -1, goal.merit, trailStrength(memory));
    memory.line = [position];
    memory.cast = undefined;
  }
  return turn;
}

/** It stays for as long as it smells the spot and has patience, unless the game has sent it on. */
function onLoneSpot(situation: Situation): Turn {
  const lingers = situation.memory.sentAt === undefined && !isOutOfPatience(situation) && isBestUnderfoot(situation);
  return lingers ? { reason: 'scent starts here' } : 'it looks about';
}

function isBestUnderfoot(situation: Situation): boolean {
  return (untriedTrail(situation)?.strength ?? 0) < situation.readings[0].strength;
}

/** It stands until news rouses it. */
function gaveUp(situation: Situation, hasTakenStock: boolean): Turn {
  if (!hasTakenStock) return 'it looks about';
  Object.assign(situation.memory, { progressAt: -Infinity, cast: undefined, line: [] });
  return { reason: dangerNear(situation) ?? 'out of patience' };
}

/** It has no goal, and works out what to do. */
function takeStock(situation: Situation): HoundEvent {
  const { field, memory, now, readings } = situation;
  const [underfoot] = readings;
  const untried = untriedTrail(situation);
  const isWarm = now - underfoot.time < WARM && underfoot.time + underfoot.blur >= frontOf(memory);
  if (isWarm && isBestUnderfoot(situation)) return 'the scent is warm';
  const front = frontFor(memory);
  if (front && memory.sentAt !== undefined && !untried) {
    // The trail that it was sent on again has ended, so the game must have meant another of the same scent.
    finishTrail(front);
    Object.assign(memory, { sentAt: undefined, progressAt: now, cast: undefined, line: [] });
    return heedNews(situation) ?? 'it was sent on';
  }
  const isTired = isOutOfPatience(situation);
  if (untried && (!isTired || memory.progressAt === now)) {
    takeTrail(situation, untried);
    return 'an untried footprint';
  }
  if (isTired) return 'out of patience';
  const end = memory.line.at(-1);
  if (!end) return 'it has no trail';
  if (memory.cast) return 'the trail ends';
  const pastDoor = groundPastDoor(situation);
  if (pastDoor >= 0) {
    aimAt(situation, pastDoor);
    return 'a trail under a door';
  }
  return field.endsAtUnloadedGround(front?.polygon ?? -1, end) ? 'a trail off the loaded ground' : 'the trail ends';
}

/** Walks from one guess at where a trail may lie to the next. */
function tryGuesses(situation: Situation, hasTakenStock: boolean, because: Move['reason']): Turn {
  const { memory, readings } = situation;
  if (hasTriedGuess(situation)) memory.goal = undefined;
  if (!memory.goal) {
    if (!hasTakenStock) return 'nowhere to go';
    if (!memory.cast) memory.lostBecause = because;
    const guess = nextGuess(situation);
    if (guess < 0) return { reason: memory.lostBecause };
    memory.goal = { polygon: guess, merit: 0 };
  }
  const turn = headFor(situation, { reason: hiddenBecause(readings) ?? memory.lostBecause, pace: PACE.guess });
  if (typeof turn !== 'string') memory.lostBecause = turn.reason;
  return turn;
}

/** A guess is walked to, which widens the cast by a whole nose; but one sniffed from afar is too large to be worth it. */
function hasTriedGuess({ field, position, memory: { goal, sniffed }, tuning }: Situation): boolean {
  if (!goal || !sniffed.has(goal.polygon)) return false;
  const gap = distance(position, field.centreOf(goal.polygon));
  return gap < CLOSE_ENOUGH || gap > tuning.noseRadius;
}
