// What draws a hound on: a fresher footprint, a packmate's bay, or drifting scent, in that order.
import { distance } from '../../scent/point.js';
import type { TrackerState } from '../decision.js';
import { frontOf, trailStrength, type Memory } from '../memory.js';
import { strongest, type Reading } from '../nose.js';
import type { Situation } from '../situation.js';

/** Seconds spent reading a new trail's direction. */
export const DECIDING = 0.8;
/** How much stronger drift must be than it was on the same ground to be worth climbing. */
const NOTICEABLE_RISE = 1.5;
/** Metres between remembered points of the trail. */
const LINE_SPACING = 3;

/** Makes the best new lead the hound's goal, and returns the state that this puts it in. */
export function heedNews(situation: Situation): TrackerState | undefined {
  const { memory, readings } = situation;
  const lead = memory.goal?.lead;
  const trail = fresherTrail(readings, frontOf(memory));
  if (trail) {
    // Drift that leads to a lone spot, and not to a trail, has led to its source.
    const isLoneSpot = readings.every((other) => other.kind !== 'trail' || other.time === trail.time);
    return takeTrail(situation, trail, lead === 'drift' && isLoneSpot ? 'source' : 'trail');
  }
  if (lead === 'trail' || lead === 'source' || memory.state === 'at-source') return undefined;
  return takeCall(situation) ?? (lead === 'call' ? undefined : takeDrift(situation));
}

export function isOutOfPatience({ memory, now, tuning }: Situation): boolean {
  return now - (memory.progressAt ?? now) >= tuning.patience;
}

/** The freshest footprint in reach, if it is clearly fresher than any that the hound has followed. */
export function fresherTrail(readings: readonly Reading[], front: number): Reading | undefined {
  const isFresher = ({ time, blur }: Reading): boolean => time - blur > front;
  let newest = -Infinity;
  for (const reading of readings) if (isFresher(reading)) newest = Math.max(newest, reading.time);
  // Among footprints whose ages it cannot tell apart, it can only go by strength.
  return strongest(readings, (reading) => isFresher(reading) && reading.time + reading.blur >= newest);
}

/** A footprint that may be as fresh as the front, on ground that the hound has not stood on. */
export function untriedTrail({ readings, memory }: Situation): Reading | undefined {
  const front = frontOf(memory);
  return strongest(
    readings,
    ({ kind, time, blur, polygon }) => kind === 'trail' && time + blur >= front && !memory.trodden.has(polygon),
  );
}

export function takeTrail({ field, memory, now }: Situation, trail: Reading, lead: 'trail' | 'source'): 'tracking' {
  if (memory.line.length === 0 || (memory.cast && now - (memory.progressAt ?? 0) > DECIDING)) {
    memory.foundAt = now;
    memory.line = [];
  }
  raiseFront(memory, trail.time, trail.strength);
  const { line } = memory;
  if (line.length > 1 && distance(line[line.length - 2], line[line.length - 1]) < LINE_SPACING) line.pop();
  memory.line = [...line.slice(-2), field.centreOf(trail.polygon)];
  memory.goal = { polygon: trail.polygon, lead, merit: 0 };
  memory.progressAt = now;
  memory.bestDrift = 0;
  memory.cast = undefined;
  return 'tracking';
}

export function raiseFront(memory: Memory, time: number, strength: number): void {
  const { scent } = memory;
  if (scent === undefined || time <= frontOf(memory)) return;
  memory.fronts = [...memory.fronts.filter((front) => front.scent !== scent), { scent, time, strength }];
}

function takeCall(situation: Situation): 'answering' | undefined {
  const { field, memory, now, pack } = situation;
  const call = pack?.callFor(situation);
  if (!call || (memory.goal?.lead === 'call' && call.trailTime <= memory.goal.merit)) return undefined;
  const polygon = field.nearest(call.position, 4);
  if (polygon < 0) return undefined;
  memory.scent = call.scent;
  memory.goal = { polygon, lead: 'call', merit: call.trailTime };
  memory.progressAt = now;
  return 'answering';
}

/**
 * Climbs drift that rises towards new ground. Beside a trail that was already followed, the strongest smell is that trail
 * or ground already sniffed, so it does not draw the hound back.
 */
function takeDrift(situation: Situation): 'tracking' | undefined {
  const { memory, now, readings } = situation;
  const peak = strongest(readings);
  if (peak?.kind !== 'drift' || peak === readings[0]) return undefined;
  const before = memory.sniffed.get(peak.polygon)?.strength ?? 0;
  if (peak.strength <= (memory.goal?.lead === 'drift' ? memory.goal.merit : before * NOTICEABLE_RISE)) return undefined;
  // Drift weaker than the trail that it lost may be that trail's own, so it is worth a look but renews no patience.
  if (peak.strength > Math.max(memory.bestDrift * NOTICEABLE_RISE, trailStrength(memory))) {
    memory.bestDrift = peak.strength;
    memory.progressAt = now;
  } else if (isOutOfPatience(situation)) return undefined;
  memory.goal = { polygon: peak.polygon, lead: 'drift', merit: peak.strength };
  return 'tracking';
}
