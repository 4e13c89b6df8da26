import { trailStrength } from '../memory.js';
import { isPungent } from '../nose.js';
import type { Situation } from '../situation.js';

/** Seconds for which sniffed ground counts as searched: usually, and while a cast goes on. */
const RECALL = { usual: 20, casting: 150 };
/** Polygons that a hound keeps any one kind of note on. */
const MOST_NOTES = 4096;

/** Makes a note the newest, and drops the oldest if there are too many. */
export function note<T>(notes: Map<number, T>, polygon: number, value: T, most = MOST_NOTES): void {
  notes.delete(polygon);
  notes.set(polygon, value);
  if (notes.size > most) notes.delete(notes.keys().next().value ?? polygon);
}

/** Notes the ground that the nose has just read, and forgets the oldest. */
export function remember({ field, memory, now, readings, nose }: Situation): void {
  const { sniffed, trodden } = memory;
  const lastTrail = trailStrength(memory);
  for (const reading of readings) {
    const strength = Math.max(reading.strength, sniffed.get(reading.polygon)?.strength ?? 0);
    const pungent = reading.barredBy !== undefined || isPungent(field, reading, lastTrail, nose);
    note(sniffed, reading.polygon, { time: now, strength, pungent });
  }
  const horizon = now - (memory.check.belief ? RECALL.casting : RECALL.usual);
  forget(sniffed, ({ time }) => time < horizon, 8 * readings.length);
  forget(trodden, (time) => time < horizon, 8 * readings.length);
}

/** No more than `most` at a time, so that the end of a long cast costs no more than any other decision. */
function forget<T>(notes: Map<number, T>, isOld: (value: T) => boolean, most: number): void {
  for (const [polygon, value] of notes) {
    if (most-- === 0 || !isOld(value)) return;
    notes.delete(polygon);
  }
}
