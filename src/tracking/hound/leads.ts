// What draws a hound on: a fresher footprint, a packmate's bay, or drifting scent, in that order.
import { distance } from '../../scent/point.js';
import type { TrackerState } from '../decision.js';
import { frontFor, type Goal } from '../memory.js';
import type { Reading } from '../nose.js';
import type { Situation } from '../situation.js';
import { timeToWalk } from '../watchdog.js';
import { risingDrift } from './drift.js';
import { fresherTrail, noteFollowed, raiseFront } from './footprints.js';

/** Seconds spent reading a new trail's direction. */
export const DECIDING = 0.8;
/** The remembered points of the trail: metres between them, and how many. */
const LINE = { spacing: 3, points: 8 };
/** Seconds. A footprint this fresh, with none fresher, means that the quarry is right there. */
export const WARM = 2.5;

/** Makes the best new lead the hound's goal, and returns the state that this puts it in. */
export function heedNews(situation: Situation): TrackerState | undefined {
  const { memory, here, now, readings } = situation;
  const lead = memory.goal?.lead;
  const front = frontFor(memory);
  const trail = fresherTrail(readings, front);
  // Quarry that stays where the hound has yet to get to lays fresher and fresher scent, but that is no gain.
  const staysPut =
    trail && trail.polygon === front?.polygon && trail.polygon !== here && trail.time - trail.blur - front.time < WARM;
  const isResuming = memory.cast !== undefined && now - (memory.progressAt ?? now) > DECIDING;
  if (noteFollowed(situation) || (trail && !staysPut)) memory.progressAt = now;
  if (staysPut && isOutOfPatience(situation)) {
    raiseFront(memory, trail.polygon, trail.time, trail.strength);
  } else if (trail) {
    // Drift that leads a hound without a trail to a lone spot has led to its source.
    const isLoneSpot = readings.every((other) => other.kind !== 'trail' || other.time === trail.time);
    const isSource = isLoneSpot && (lead === 'source' || (lead === 'drift' && memory.line.length === 0));
    if (isResuming) memory.line = [];
    return takeTrail(situation, trail, isSource ? 'source' : 'trail');
  }
  if (lead === 'trail' || lead === 'source' || memory.state === 'at-source') return undefined;
  return takeCall(situation) ?? (lead === 'call' ? undefined : takeDrift(situation));
}

export function isOutOfPatience({ memory, now, tuning }: Situation): boolean {
  return now - (memory.progressAt ?? now) >= tuning.patience;
}

export function takeTrail(situation: Situation, trail: Reading, lead: 'trail' | 'source'): 'tracking' {
  const { field, memory, now } = situation;
  if (memory.line.length === 0) memory.foundAt = now;
  // A footprint laid since then shows that this trail's quarry is still at large.
  if (trail.time > (memory.sentAt ?? Infinity)) memory.sentAt = undefined;
  raiseFront(memory, trail.polygon, trail.time, trail.strength);
  const { line } = memory;
  if (line.length > 1 && distance(line[line.length - 2], line[line.length - 1]) < LINE.spacing) line.pop();
  memory.line = [...line.slice(1 - LINE.points), field.centreOf(trail.polygon)];
  aimAt(situation, trail.polygon, lead);
  memory.onLoneSpot = lead === 'source';
  memory.bestDrift = -Infinity;
  memory.cast = undefined;
  return 'tracking';
}

/** However little patience it has, it gives a lead the time that it takes to walk there. */
export function aimAt(
  { field, memory, now, position }: Situation,
  polygon: number,
  lead: Goal['lead'],
  merit = 0,
): void {
  memory.goal = { polygon, lead, merit, dueAt: now + timeToWalk(distance(position, field.centreOf(polygon))) };
}

function takeCall(situation: Situation): 'answering' | undefined {
  const { field, memory, now, pack } = situation;
  const call = pack?.callFor(situation);
  if (!call || (memory.goal?.lead === 'call' && call.trailTime <= memory.goal.merit)) return undefined;
  const polygon = field.nearest(call.position, 4);
  if (polygon < 0) return undefined;
  memory.scent = call.scent;
  aimAt(situation, polygon, 'call', call.trailTime);
  memory.progressAt = now;
  return 'answering';
}

/** Drift that is no gain is worth a look, but renews no patience. */
function takeDrift(situation: Situation): 'tracking' | undefined {
  const { memory, now } = situation;
  const { peak, isGain } = risingDrift(situation) ?? {};
  if (!peak || (!isGain && isOutOfPatience(situation))) return undefined;
  if (isGain) [memory.bestDrift, memory.progressAt] = [peak.strength, now];
  aimAt(situation, peak.polygon, 'drift', peak.strength);
  return 'tracking';
}
