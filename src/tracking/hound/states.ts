// The hound: strength detects, freshness directs, and where both fail it casts. docs/how-it-works.md draws the states.
import { distance } from '../../scent/point.js';
import type { TrackerState } from '../decision.js';
import { frontOf, trailStrength } from '../memory.js';
import { hiddenBecause } from '../nose.js';
import type { Move, Situation } from '../situation.js';
import { beginCast, headingOf, nextGuess } from './cast.js';
import { DECIDING, heedNews, isOutOfPatience, raiseFront, takeTrail, untriedTrail } from './leads.js';
import { forgetOldGround, remember } from './recall.js';
import { stepToward } from './route.js';

/** Seconds. A footprint this fresh, with none fresher, means that the quarry is right here. */
const WARM = 2.5;
/** Seconds spent lingering at a spot that drift led to, and between bays. */
const LINGER = 4;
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
  memory.trodden.set(here, now);
  let state = heedNews(situation) ?? memory.state;
  remember(situation, state);
  for (let turns = 0; turns < MOST_TURNS; turns++) {
    const turn = states[state](situation);
    if (typeof turn !== 'string') return turn;
    state = turn;
  }
  return { state, reason: memory.lostBecause };
}

/** It has no trail yet, and looks for any. */
function searching(situation: Situation): Turn {
  return tryGuesses(situation, 'searching');
}

/** It has lost its trail, and looks for where that goes on. */
function casting(situation: Situation): Turn {
  return tryGuesses(situation, 'casting');
}

/** It heads for a footprint, or up drifting scent. */
function tracking(situation: Situation): Turn {
  const { memory, here, now } = situation;
  const { goal } = memory;
  const step = goal && stepToward(situation, goal);
  if (!goal || !step) {
    if (goal?.lead !== 'source' || goal.polygon !== here) return takeStock(situation);
    memory.foundAt = now;
    return 'at-source';
  }
  const isDeciding = goal.lead === 'trail' && now - memory.foundAt < DECIDING;
  const bays = goal.lead !== 'drift' && !isDeciding && now - memory.bayedAt >= BAY_INTERVAL;
  if (bays) memory.bayedAt = now;
  if (goal.lead !== 'trail') return { state: 'tracking', reason: 'drifting scent', step, bays, pace: PACE.drift };
  return { state: 'tracking', reason: 'fresher trail', step, bays, pace: isDeciding ? PACE.deciding : PACE.trail };
}

/** It runs to where a packmate bayed. */
function answering(situation: Situation): Turn {
  const { memory, position } = situation;
  const { goal } = memory;
  const step = goal && stepToward(situation, goal);
  if (step) return { state: 'answering', reason: 'packmate bays', step, pace: PACE.call };
  if (goal) {
    // Nothing here after all: cast from this spot, and do not answer the same call again.
    raiseFront(memory, goal.merit, trailStrength(memory));
    memory.line = [position];
    memory.cast = undefined;
  }
  return takeStock(situation);
}

/** It stands where the scent comes from. */
function atSource(situation: Situation): Turn {
  const { memory, now, readings } = situation;
  const next = takeStock(situation, now - memory.foundAt < LINGER && readings[0].strength > 0);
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
  return { state: next, reason: 'out of patience' };
}

/** The state for a hound that has no goal. */
function takeStock(situation: Situation, lingers = false): TrackerState {
  const { memory, now, readings } = situation;
  const [underfoot] = readings;
  const untried = untriedTrail(situation);
  const isWarm = now - underfoot.time < WARM && underfoot.time + underfoot.blur >= frontOf(memory);
  if ((isWarm || lingers) && (untried?.strength ?? 0) < underfoot.strength) return 'at-source';
  if (untried) return takeTrail(situation, untried, 'trail');
  if (isOutOfPatience(situation)) return 'gave-up';
  return memory.line.length > 0 ? 'casting' : 'searching';
}

/** Walks from one guess at where a trail may lie to the next. */
function tryGuesses(situation: Situation, state: 'searching' | 'casting'): Turn {
  const { memory, position, readings } = situation;
  if (hasTriedGuess(situation)) memory.goal = undefined;
  if (!memory.goal) {
    const next = takeStock(situation);
    if (next !== state) return next;
    if (!memory.cast) {
      forgetOldGround(situation);
      memory.cast = beginCast(situation, memory.line.at(-1) ?? position, headingOf(memory.line));
      memory.lostBecause = state === 'casting' ? 'trail ends' : 'no scent';
    }
    if (state === 'searching') memory.scent = undefined;
    let guess = nextGuess(situation, memory.cast, state);
    if (guess < 0) {
      // It has sniffed all the ground that it can reach; a trail may have been laid since.
      memory.sniffed.clear();
      remember(situation, state);
      guess = nextGuess(situation, memory.cast, state);
    }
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
