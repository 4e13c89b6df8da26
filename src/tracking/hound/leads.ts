// What draws a hound on: a fresher footprint, a packmate's bay, or drifting scent, in that order.
import { distance, type Point } from '../../scent/point.js';
import type { TrackerState } from '../decision.js';
import { frontFor, trailStrength, type Goal } from '../memory.js';
import { strongest, type Reading } from '../nose.js';
import type { Situation } from '../situation.js';
import { timeToWalk } from '../watchdog.js';
import { fresherTrail, noteFollowed, raiseFront } from './footprints.js';

/** Seconds spent reading a new trail's direction. */
export const DECIDING = 0.8;
/** How much stronger drift must be than it was on the same ground to be worth climbing. */
const NOTICEABLE_RISE = 1.5;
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
  memory.bestDrift = 0;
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

/**
 * Climbs drift that rises towards new ground. Beside a trail that was already followed, the strongest smell is that trail
 * or ground already sniffed, so it does not draw the hound back.
 */
function takeDrift(situation: Situation): 'tracking' | undefined {
  const { memory, now, readings, tuning } = situation;
  const peak = strongest(readings);
  if (peak?.kind !== 'drift' || peak === readings[0]) return undefined;
  const before = memory.sniffed.get(peak.polygon)?.strength ?? 0;
  const rises = peak.strength > (memory.goal?.lead === 'drift' ? memory.goal.merit : before * NOTICEABLE_RISE);
  // Drift weaker than the trail that it lost may be that trail's own, so it is worth a look but renews no patience.
  const own = tuning.searches || risesToFollowed(situation, peak) ? trailStrength(memory) : 0;
  const isGain = peak.strength > Math.max(memory.bestDrift * NOTICEABLE_RISE, own);
  // One that stands guard meets no new ground, and the drift that comes to it rises too slowly to notice.
  if (!rises && (tuning.searches || !isGain)) return undefined;
  if (isGain) {
    memory.bestDrift = peak.strength;
    memory.progressAt = now;
  } else if (isOutOfPatience(situation)) return undefined;
  aimAt(situation, peak.polygon, 'drift', peak.strength);
  return 'tracking';
}

/** One that does not search must rely on drift to find a second source, so it tells that from the first by its bearing. */
function risesToFollowed({ field, memory, position }: Situation, peak: Reading): boolean {
  const followed = Array.from(frontFor(memory)?.followed.keys() ?? [], (polygon) => field.centreOf(polygon));
  const gapFrom = (point: Point): number => Math.min(...followed.map((centre) => distance(centre, point)));
  const top = field.centreOf(peak.polygon);
  return gapFrom(position) - gapFrom(top) > distance(position, top) / 4;
}
