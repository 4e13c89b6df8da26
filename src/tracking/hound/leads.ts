import type { Memory } from '../memory.js';
import { strongest, type Reading } from '../nose.js';
import type { Situation } from '../situation.js';

/** How much stronger drift must be than it was on the same ground to count as news. */
export const NOTICEABLE_RISE = 1.5;

export function frontOf(memory: Memory, scent = memory.scent): number {
  return memory.fronts.find((front) => front.scent === scent)?.time ?? -Infinity;
}

/** How strong the trail was where the hound last had it. */
export function trailStrength(memory: Memory): number {
  return memory.fronts.find((front) => front.scent === memory.scent)?.strength ?? 0;
}

/** The freshest footprint in reach, if it is clearly fresher than any that the hound has followed. */
export function fresherTrail(readings: readonly Reading[], front: number): Reading | undefined {
  const isNews = ({ time, blur }: Reading): boolean => time - blur > front;
  let newest = -Infinity;
  for (const reading of readings) if (isNews(reading)) newest = Math.max(newest, reading.time);
  // Among footprints whose ages it cannot tell apart, it can only go by strength.
  return strongest(readings, (reading) => isNews(reading) && reading.time + reading.blur >= newest);
}

/** A footprint that may be as fresh as the front, on ground that the hound has not stood on. */
export function untriedTrail({ readings, memory }: Situation): Reading | undefined {
  const front = frontOf(memory);
  return strongest(
    readings,
    ({ kind, time, blur, polygon }) => kind === 'trail' && time + blur >= front && !memory.trodden.has(polygon),
  );
}

/**
 * Drift that rises towards new ground. Beside a trail that was already followed, the strongest smell is that trail or
 * ground already sniffed, so it does not draw the hound back.
 */
export function risingDrift({ readings, memory }: Situation): Reading | undefined {
  const peak = strongest(readings);
  if (peak?.kind !== 'drift' || peak === readings[0]) return undefined;
  const before = memory.sniffed.get(peak.polygon)?.strength ?? 0;
  const climbing = memory.goal?.lead === 'drift' && peak.strength > memory.goal.merit;
  return climbing || peak.strength > before * NOTICEABLE_RISE ? peak : undefined;
}
