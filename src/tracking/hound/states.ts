import { centreOf } from '../../scent/graph/geometry.js';
import { distance } from '../../scent/point.js';
import { beginCast, headingOf, nextGuess } from './cast.js';
import type { Reason } from '../decision.js';
import { fresherTrail, frontOf, NOTICEABLE_RISE, risingDrift, trailStrength, untriedTrail } from './leads.js';
import type { Goal, Memory } from '../memory.js';
import { isPungent, type Reading } from '../nose.js';
import { Search } from '../../scent/graph/search.js';
import { hiddenBecause, type Move, type Situation } from '../situation.js';
import { steerAlong } from '../steering.js';

/** Seconds. A footprint this fresh, with none fresher, means that the quarry is right here. */
const WARM = 2.5;
/** Seconds spent reading a new trail's direction, and lingering at a spot that drift led to. */
const DECIDING = 0.8;
const LINGER = 4;
/** Seconds between bays, and for which ground sniffed before the trail was lost still counts as searched. */
const BAY_INTERVAL = 3;
const RECALL = 20;
/** Metres between remembered points of the trail, and the longest walk to any goal. */
const LINE_SPACING = 3;
const LONGEST_ROUTE = 450;
/** Metres from a guess at which it has got there; a sliver is hard to step on. */
const CLOSE_ENOUGH = 1.5;

const PACE = { deciding: 0.35, trail: 1, source: 0.75, drift: 0.75, call: 1, guess: 0.8 };
const LEAD_REASONS: Partial<Record<Goal['lead'], Reason>> = {
  trail: 'fresher trail',
  source: 'drifting scent',
  drift: 'drifting scent',
  call: 'packmate bays',
};

/** Strength detects and freshness directs; where both fail, it casts. */
export function houndMove(situation: Situation): Move {
  const { memory, store, here } = situation;
  memory.progressAt ??= store.time;
  memory.trodden.set(here, store.time);
  takeBestLead(situation);
  remember(situation);

  // A goal may turn out to have no route; each such goal is struck off, so a few tries find another.
  for (let tries = 0; tries < 4; tries++) {
    if (memory.goal && hasArrived(situation, memory.goal)) arrive(situation, memory.goal);
    if (!memory.goal) {
      const reason = chooseGoal(situation);
      if (reason) return { reason };
    }
    const move = memory.goal && pursue(situation, memory.goal);
    if (move) return move;
  }
  return { reason: memory.lostBecause };
}

function takeBestLead(situation: Situation): void {
  const { memory, readings, store, pack } = situation;
  const cameByDrift = memory.goal?.lead === 'drift';
  const trail = fresherTrail(readings, frontOf(memory));
  if (trail) {
    // Drift that leads to a lone spot, and not to a trail, has led to its source.
    const isLoneSpot = cameByDrift && readings.every((other) => other.kind !== 'trail' || other.time === trail.time);
    takeTrail(situation, trail, isLoneSpot ? 'source' : 'trail');
    return;
  }
  if (isOnTrail(memory.goal) || memory.state === 'at-source') return;

  const call = pack?.callFor(situation);
  if (call && (memory.goal?.lead !== 'call' || call.trailTime > memory.goal.merit)) {
    const polygon = store.graph.nearest(call.position, 4);
    if (polygon >= 0) {
      memory.scent = call.scent;
      memory.goal = { polygon, lead: 'call', merit: call.trailTime };
      memory.state = 'answering';
      memory.progressAt = store.time;
    }
  }
  const drift = memory.goal?.lead === 'call' ? undefined : risingDrift(situation);
  if (!drift || (cameByDrift && drift.strength <= (memory.goal?.merit ?? 0))) return;
  // Drift weaker than the trail that it lost may be that trail's own, so it is worth a look but renews no patience.
  if (drift.strength > Math.max(memory.bestDrift * NOTICEABLE_RISE, trailStrength(memory))) {
    memory.bestDrift = drift.strength;
    memory.progressAt = store.time;
  } else if (isOutOfPatience(situation)) return;
  memory.goal = { polygon: drift.polygon, lead: 'drift', merit: drift.strength };
  memory.state = 'tracking';
}

function isOnTrail(goal: Goal | undefined): boolean {
  return goal?.lead === 'trail' || goal?.lead === 'source';
}

function takeTrail({ memory, store }: Situation, trail: Reading, lead: 'trail' | 'source' = 'trail'): void {
  if (memory.line.length === 0 || (memory.cast && store.time - (memory.progressAt ?? 0) > DECIDING)) {
    memory.foundAt = store.time;
    memory.line = [];
  }
  raiseFront(memory, trail.time, trail.strength);
  const spot = centreOf(store.graph.mesh, trail.polygon);
  const { line } = memory;
  if (line.length > 1 && distance(line[line.length - 2], line[line.length - 1]) < LINE_SPACING) line.pop();
  memory.line = [...line.slice(-2), spot];
  memory.goal = { polygon: trail.polygon, lead, merit: 0 };
  memory.progressAt = store.time;
  memory.bestDrift = 0;
  memory.cast = undefined;
  memory.state = 'tracking';
}

function raiseFront(memory: Memory, time: number, strength: number): void {
  const { scent } = memory;
  if (scent === undefined || time <= frontOf(memory)) return;
  memory.fronts = [...memory.fronts.filter((front) => front.scent !== scent), { scent, time, strength }];
}

function remember({ memory, readings, store, tuning }: Situation): void {
  for (const reading of readings) {
    const strength = Math.max(reading.strength, memory.sniffed.get(reading.polygon)?.strength ?? 0);
    const pungent = isPungent(store, reading, trailStrength(memory), tuning);
    memory.sniffed.set(reading.polygon, { time: store.time, strength, pungent });
  }
  // Entries are in order of first visit, so the first one tells when a clear-out is due.
  const [oldest] = memory.trodden.values();
  if (!memory.cast && memory.state !== 'gave-up' && oldest < store.time - 2 * RECALL)
    forget(memory, store.time - RECALL);
}

function forget(memory: Memory, before: number): void {
  for (const [polygon, { time }] of memory.sniffed) if (time < before) memory.sniffed.delete(polygon);
  for (const [polygon, time] of memory.trodden) if (time < before) memory.trodden.delete(polygon);
}

/** A guess is walked to, which widens the sweep by a whole nose; but one sniffed from afar is too large to be worth it. */
function hasArrived({ store, here, position, memory, tuning }: Situation, goal: Goal): boolean {
  if (goal.polygon === here) return true;
  if (goal.lead !== 'guess' || !memory.sniffed.has(goal.polygon)) return false;
  const gap = distance(position, centreOf(store.graph.mesh, goal.polygon));
  return gap < CLOSE_ENOUGH || gap > tuning.noseRadius;
}

function arrive({ memory, store, position }: Situation, goal: Goal): void {
  memory.goal = undefined;
  if (goal.lead === 'source') {
    memory.state = 'at-source';
    memory.foundAt = store.time;
  } else if (goal.lead === 'call') {
    // Nothing here after all: search from this spot, and do not answer the same call again.
    raiseFront(memory, goal.merit, trailStrength(memory));
    memory.line = [position];
    memory.cast = undefined;
  }
}

/** Sets the next goal, or returns the reason to stay. */
function chooseGoal(situation: Situation): Reason | undefined {
  const { memory, store, readings, position } = situation;
  const underfoot = readings[0];
  const untried = untriedTrail(situation);
  const isWarm = store.time - underfoot.time < WARM && underfoot.time + underfoot.blur >= frontOf(memory);
  const lingers = memory.state === 'at-source' && store.time - memory.foundAt < LINGER && underfoot.strength > 0;
  if ((isWarm || lingers) && (untried?.strength ?? 0) < underfoot.strength) {
    memory.state = 'at-source';
    return 'scent starts here';
  }
  if (untried) {
    takeTrail(situation, untried);
    return undefined;
  }
  if (isOutOfPatience(situation)) {
    memory.state = 'gave-up';
    memory.scent = memory.cast = undefined;
    memory.line = [];
    return 'out of patience';
  }

  const lost = memory.line.at(-1);
  if (!memory.cast) {
    forget(memory, store.time - RECALL);
    memory.cast = beginCast(situation, lost ?? position, headingOf(memory.line));
    memory.lostBecause = lost ? 'trail ends' : 'no scent';
  }
  memory.state = lost ? 'casting' : 'searching';
  if (!lost) memory.scent = undefined;
  let guess = nextGuess(situation, memory.cast);
  if (guess < 0) {
    // It has sniffed all the ground that it can reach; a trail may have been laid since.
    memory.sniffed.clear();
    remember(situation);
    guess = nextGuess(situation, memory.cast);
  }
  if (guess < 0) return memory.lostBecause;
  memory.goal = { polygon: guess, lead: 'guess', merit: 0 };
  return undefined;
}

function isOutOfPatience({ memory, store, tuning }: Situation): boolean {
  return memory.state === 'gave-up' || store.time - (memory.progressAt ?? store.time) >= tuning.patience;
}

/** One step along the route to the goal. Without a route it drops the goal and returns nothing. */
function pursue(situation: Situation, goal: Goal): Move | undefined {
  const { store, memory, here, position, passes, readings } = situation;
  const { mesh } = store.graph;
  const search = Search.on(mesh);
  const visit = (polygon: number): boolean => polygon === goal.polygon;
  const abandoned = goal.polygon === here || (goal.lead === 'guess' && isOutOfPatience(situation));
  if (abandoned || search.spread(here, { radius: LONGEST_ROUTE, passes, visit, toward: goal.polygon }) < 0) {
    memory.trodden.set(goal.polygon, store.time);
    if (goal.lead === 'call') arrive(situation, goal);
    memory.goal = undefined;
    return undefined;
  }
  const route = search.routeTo(goal.polygon);
  const step = { link: route[0], point: steerAlong(mesh, here, position, route, centreOf(mesh, goal.polygon)) };

  if (goal.lead === 'guess') memory.lostBecause = hiddenBecause(readings) ?? memory.lostBecause;
  const isDeciding = goal.lead === 'trail' && store.time - memory.foundAt < DECIDING;
  const bays = isOnTrail(goal) && !isDeciding && store.time - memory.bayedAt >= BAY_INTERVAL;
  if (bays) memory.bayedAt = store.time;
  return {
    reason: LEAD_REASONS[goal.lead] ?? memory.lostBecause,
    step,
    bays,
    pace: PACE[isDeciding ? 'deciding' : goal.lead],
  };
}
