// What draws a hound on: a fresher footprint, a packmate's bay, a plume, or drifting scent, in that order.
import { distance } from '../../scent/point.js';
import { frontFor } from '../memory.js';
import type { Reading } from '../nose.js';
import type { Situation } from '../situation.js';
import { placeFor } from '../steering.js';
import { risingDrift } from './drift.js';
import { fresherTrail, noteFollowed, raiseFront } from './footprints.js';
import { heeds, type HoundEvent } from './machine.js';
import { takePlume } from './plume.js';
import { aimAt, isOutOfPatience } from './route.js';

/** Seconds spent reading a new trail's direction. */
export const DECIDING = 0.8;
/** The remembered points of the trail: metres between them, and how many. */
const LINE = { spacing: 3, points: 8 };
/** Seconds. A footprint this fresh, with none fresher, means that the quarry is right there. */
export const WARM = 2.5;

/** Makes the best new lead the hound's goal, and says what it is. */
export function heedNews(situation: Situation): HoundEvent | undefined {
  const { memory, here, now, readings } = situation;
  const { hound } = memory;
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
    const isSource = isLoneSpot && heeds(hound, 'a lone spot') && (hound === 'closing in' || memory.line.length === 0);
    if (isResuming) memory.line = [];
    takeTrail(situation, trail);
    return isSource ? 'a lone spot' : 'a fresher footprint';
  }
  if (heeds(hound, 'a bay') && takeCall(situation)) return 'a bay';
  if (heeds(hound, 'a plume') && takePlume(situation)) return 'a plume';
  return heeds(hound, 'rising drift') && takeDrift(situation) ? 'rising drift' : undefined;
}

export function takeTrail(situation: Situation, trail: Reading): void {
  const { field, memory, now } = situation;
  if (memory.line.length === 0) memory.foundAt = now;
  // A footprint laid since then shows that this trail's quarry is still at large.
  if (trail.time > (memory.sentAt ?? Infinity)) memory.sentAt = undefined;
  raiseFront(memory, trail.polygon, trail.time, trail.strength);
  const { line } = memory;
  if (line.length > 1 && distance(line[line.length - 2], line[line.length - 1]) < LINE.spacing) line.pop();
  const point = field.pointOf(trail.polygon, memory.scent);
  memory.line = [...line.slice(1 - LINE.points), placeFor(field, trail.polygon, point)];
  aimAt(situation, trail.polygon, 0, point);
  memory.bestDrift = -Infinity;
  memory.cast = memory.plume = undefined;
}

function takeCall(situation: Situation): boolean {
  const { field, memory, now, pack } = situation;
  const call = pack?.callFor(situation);
  if (!call || (memory.hound === 'answering' && call.trailTime <= (memory.goal?.merit ?? -Infinity))) return false;
  const polygon = field.nearest(call.position, 4);
  if (polygon < 0) return false;
  memory.scent = call.scent;
  aimAt(situation, polygon, call.trailTime);
  memory.progressAt = now;
  return true;
}

/** Drift that is no gain is worth a look, but renews no patience unless it is the steady rise of a long climb. */
function takeDrift(situation: Situation): boolean {
  const { memory, now } = situation;
  const { peak, isGain } = risingDrift(situation) ?? {};
  if (!peak) return false;
  const isOnTheRise = memory.hound === 'climbing' && memory.bestDrift > 0 && peak.strength > memory.bestDrift;
  if (!isGain && !isOnTheRise && isOutOfPatience(situation)) return false;
  if (isGain) memory.bestDrift = peak.strength;
  if (isGain || isOnTheRise) memory.progressAt = now;
  aimAt(situation, peak.polygon, peak.strength);
  return true;
}
