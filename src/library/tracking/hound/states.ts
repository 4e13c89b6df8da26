// What the hound does in each state: strength detects, freshness directs, and where both fail it guesses.
import { distance } from '../../scent/point.js';
import { dangerNear } from '../avoid.js';
import { freshCheck, frontFor, frontOf, trailStrength } from '../memory.js';
import { hiddenBecause } from '../nose.js';
import type { Move, Situation, Turn } from '../situation.js';
import { doorInTheWay, groundPastDoor } from './door.js';
import { extendLine, finishTrail, raiseFront, untriedTrail } from './footprints.js';
import { tryGuesses } from './guess.js';
import { backToTrail, goToHint } from './hint.js';
import { heedNews, takeOtherScent, takeTrail, WARM } from './leads.js';
import { nextSweep } from './plume.js';
import { note, remember } from './recall.js';
import { goalAt, isNear, isOutOfPatience, stepToward } from './route.js';
import { shownAs, type Goal, type HoundState } from './state.js';

/** Seconds between bays. */
const BAY_INTERVAL = 3;
/** Shares of full speed. */
const PACE = { deciding: 0.35, drift: 0.75 };
/** Metres from a footprint at which it has its nose on that. */
const AT_NOSE = 0.6;
/** A goal with no route is struck off and another is tried, but not without end. */
const MOST_TURNS = 6;

/** It heeds the news at its nose, and does what its state does. When that has come to an end, it takes stock. */
export function huntByNose(situation: Situation): Move {
  const { memory, here, now } = situation;
  memory.progressAt ??= now;
  note(memory.trodden, here, now);
  memory.hound =
    heedNews(situation) ?? (memory.hound.name === 'casting' ? backToTrail(situation) : undefined) ?? memory.hound;
  remember(situation);
  let turn = act(situation, memory.hound, false);
  for (let turns = 0; !turn && turns < MOST_TURNS; turns++)
    turn = act(situation, (memory.hound = takeStock(situation)), true);
  return { state: shownAs[memory.hound.name], ...(turn ?? { reason: memory.check.reason }) };
}

function act(situation: Situation, state: HoundState, hasTakenStock: boolean): Turn {
  const { memory, here, now, position, readings, tuning } = situation;
  const headFor = (goal: Goal, move: NonNullable<Turn>): Turn => {
    const step = stepToward(situation, goal);
    return step && { ...move, step };
  };
  const turnTo = (next: HoundState | undefined): Turn => next && act(situation, (memory.hound = next), false);
  const stand = (reason: Move['reason']): Turn => (hasTakenStock ? { reason } : undefined);
  switch (state.name) {
    case 'searching':
      if (tuning.searches) return tryGuesses(situation, state, hasTakenStock);
      memory.hound = { name: 'searching' };
      memory.check.belief = undefined;
      memory.progressAt = now;
      return { reason: hiddenBecause(readings) ?? dangerNear(situation) ?? 'no scent' };
    case 'casting':
      return tryGuesses(situation, state, hasTakenStock);
    case 'following': {
      const atDoor = doorInTheWay(situation, state.goal);
      if (atDoor) return atDoor;
      if (isAtOldFootprint(situation, state.goal)) return void note(memory.trodden, state.goal.polygon, now);
      const move = { reason: 'fresher trail', cue: 'footprint' } as const;
      if (now < state.slowUntil) return headFor(state.goal, { ...move, pace: PACE.deciding });
      return baying(situation, headFor(state.goal, move));
    }
    case 'climbing':
      return headFor(state.goal, { reason: 'drifting scent', cue: 'drift', pace: PACE.drift });
    case 'closing in':
      return (
        baying(situation, headFor(state.goal, { reason: 'drifting scent', cue: 'drift', pace: PACE.drift })) ??
        turnTo(state.goal.polygon === here ? { name: 'on a lone spot' } : undefined)
      );
    case 'upwind': {
      const goesOn = situation.airborne || !isNear(situation, state.goal);
      const turn = goesOn ? headFor(state.goal, { reason: 'drifting scent', cue: 'air' }) : undefined;
      return turn ?? turnTo(situation.airborne ? undefined : nextSweep(situation));
    }
    case 'crosswind':
      return headFor(state.goal, { reason: 'no scent', cue: 'air' }) ?? turnTo(nextSweep(situation));
    case 'answering': {
      const turn = headFor(state.goal, { reason: 'packmate bays' });
      if (turn) return turn;
      // Nothing here after all: it guesses from this spot, and does not answer the same call again.
      raiseFront(memory, -1, state.time, trailStrength(memory));
      extendLine(memory, position);
      memory.check.belief = undefined;
      return undefined;
    }
    case 'hinted':
      return goToHint(situation, state);
    case 'on a lone spot': {
      // It stays for as long as it smells the spot and has patience, unless the game has sent it on.
      const lingers = memory.sentAt === undefined && !isOutOfPatience(situation) && isBestUnderfoot(situation);
      return lingers ? { reason: 'scent starts here' } : undefined;
    }
    case 'at the quarry':
      return stand('scent starts here');
    case 'at the edge':
      return stand('ground not loaded');
    case 'gave up':
      return stand(dangerNear(situation) ?? 'out of patience');
  }
}

/** It has no goal, and works out what to do. */
function takeStock(situation: Situation): HoundState {
  const { field, memory, now, readings, tuning } = situation;
  const { hound } = memory;
  const [underfoot] = readings;
  const isWarm = now - underfoot.time < WARM && underfoot.time + underfoot.blur >= frontOf(memory);
  if (isWarm && isBestUnderfoot(situation)) return { name: 'at the quarry' };
  const untried = untriedTrail(situation);
  const front = frontFor(memory);
  const renamed = untried ? undefined : takeOtherScent(situation);
  if (renamed) return renamed;
  if (front && memory.sentAt !== undefined && !untried) {
    // The trail that it was sent on again has ended, so the game must have meant another of the same scent.
    finishTrail(front);
    Object.assign(memory, { sentAt: undefined, progressAt: now, check: freshCheck(), line: [] });
    return heedNews(situation) ?? takeStock(situation);
  }
  if (hound.name === 'gave up' && now - hound.since >= tuning.rests) {
    Object.assign(memory, { progressAt: now, check: freshCheck(), sniffed: new Map() });
    return { name: 'searching' };
  }
  const isTired = isOutOfPatience(situation);
  if (untried && (!isTired || memory.progressAt === now)) return takeTrail(situation, untried);
  if (isTired) {
    Object.assign(memory, { progressAt: -Infinity, line: [] });
    memory.check.belief = undefined;
    return hound.name === 'gave up' ? hound : { name: 'gave up', since: now };
  }
  const end = memory.line.at(-1);
  if (!end) return { name: 'searching' };
  if (memory.check.belief) return { name: 'casting' };
  const pastDoor = groundPastDoor(situation);
  if (pastDoor >= 0) return { name: 'following', goal: goalAt(situation, pastDoor), slowUntil: -Infinity };
  const isCutOff = field.leadsToUnloadedGround(memory.scent, front?.polygon ?? -1, end, frontOf(memory));
  return { name: isCutOff ? 'at the edge' : 'casting' };
}

/** One on a sliver, as beside a shut door, may be impossible to step on. */
function isAtOldFootprint({ here, memory, now, position }: Situation, { polygon, point }: Goal): boolean {
  return polygon !== here && now - frontOf(memory) > WARM && point !== undefined && distance(position, point) < AT_NOSE;
}

/** It has something to tell, and does so now and then. */
function baying({ memory, now }: Situation, turn: Turn): Turn {
  if (!turn || now - memory.bayedAt < BAY_INTERVAL) return turn;
  memory.bayedAt = now;
  return { ...turn, bays: true };
}

function isBestUnderfoot(situation: Situation): boolean {
  return (untriedTrail(situation)?.strength ?? 0) < situation.readings[0].strength;
}
