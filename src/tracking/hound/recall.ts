import type { TrackerState } from '../decision.js';
import { trailStrength } from '../memory.js';
import { isPungent } from '../nose.js';
import type { Situation } from '../situation.js';

/** Seconds for which ground sniffed before the trail was lost still counts as searched. */
const RECALL = 20;

/** Notes the ground that the nose has just read. */
export function remember(situation: Situation, state: TrackerState): void {
  const { field, memory, now, readings, tuning } = situation;
  for (const reading of readings) {
    const strength = Math.max(reading.strength, memory.sniffed.get(reading.polygon)?.strength ?? 0);
    const pungent = isPungent(field, reading, trailStrength(memory), tuning);
    memory.sniffed.set(reading.polygon, { time: now, strength, pungent });
  }
  // Entries are in order of first visit, so the first one tells when a clear-out is due.
  const [oldest] = memory.trodden.values();
  if (!memory.cast && state !== 'gave-up' && oldest < now - 2 * RECALL) forgetOldGround(situation);
}

export function forgetOldGround({ memory, now }: Situation): void {
  for (const [polygon, { time }] of memory.sniffed) if (time < now - RECALL) memory.sniffed.delete(polygon);
  for (const [polygon, time] of memory.trodden) if (time < now - RECALL) memory.trodden.delete(polygon);
}
