// All the scent that a tracker reads, it reads here.
import type { Airborne } from '../scent/air/smell.js';
import type { FieldView, Patch } from '../scent/reading/field-view.js';
import { maskOn } from '../scent/reading/sniff.js';
import type { Reason, Whiff } from './decision.js';

/** Seconds by which two footprints must differ in age to be told apart, when they can only just be smelled. */
const BLUR_AT_THRESHOLD = 4;

/** A whiff, with what only the strategies need. */
export interface Reading extends Patch {
  readonly kind: Whiff['kind'];
  readonly strength: number;
  /** When a trail was laid; `-Infinity` for any other kind. */
  readonly time: number;
  /** Seconds within which `time` cannot be told from another. */
  readonly blur: number;
  readonly maskedBy?: string;
  /** The scent that keeps the tracker off this polygon, although it smelled its quarry there. */
  readonly barredBy?: string;
}

export interface Nose {
  readonly ignore: readonly string[];
  readonly sensitivity: number;
}

/** Which of the quarry's scents lie on these patches, smelled or not. */
export function scentsOn(patches: readonly Patch[], quarry: ReadonlySet<string>): Set<string> {
  const found = new Set<string>();
  for (const { records } of patches) for (const { scent } of records) if (quarry.has(scent)) found.add(scent);
  return found;
}

export function sniff(field: FieldView, patch: Patch, scent: string, nose: Nose): Reading {
  const { polygon, records, air } = patch;
  const record = records.find((other) => other.scent === scent);
  if (!record) return unsmelled(patch, 'none');
  const { strength, time } = record;
  const maskedBy = maskOn(field, patch, scent, strength, nose.ignore);
  if (maskedBy !== undefined) return unsmelled(patch, 'masked', maskedBy);
  if (strength < nose.sensitivity) return unsmelled(patch, 'faint');
  const blur = (BLUR_AT_THRESHOLD * nose.sensitivity) / strength;
  const kind = time === null ? 'drift' : 'trail';
  return { polygon, records, air, kind, strength, time: time ?? -Infinity, blur, maskedBy };
}

/** The strongest of some scents that can be smelled in the air. */
export function sniffAir(
  field: FieldView,
  underfoot: Patch,
  isWanted: (scent: string) => boolean,
  nose: Nose,
): Airborne | undefined {
  return underfoot.air.find(
    ({ scent, strength }) =>
      isWanted(scent) &&
      strength >= nose.sensitivity &&
      maskOn(field, underfoot, scent, strength, nose.ignore) === undefined,
  );
}

/** Whether another scent on sniffed ground would mask a trail of this strength, whether or not one lies there. */
export function isPungent(field: FieldView, reading: Reading, trailStrength: number, nose: Nose): boolean {
  if (trailStrength === 0 || reading.strength > 0) return false;
  return field.maskOver(trailStrength, reading.records, nose.ignore) !== undefined;
}

export function unsmelled({ polygon, records, air }: Patch, kind: Whiff['kind'], maskedBy?: string): Reading {
  return { polygon, records, air, kind, strength: 0, time: -Infinity, blur: 0, maskedBy };
}

/** The first of the strongest readings that smell at all and are `wanted`. */
export function strongest<T extends Reading>(
  readings: readonly T[],
  wanted: (reading: T) => boolean = () => true,
): T | undefined {
  let best: T | undefined;
  for (const reading of readings) if (reading.strength > (best?.strength ?? 0) && wanted(reading)) best = reading;
  return best;
}

/** Why the quarry is missing from ground that the nose reaches, if the ground shows a cause. Never steers a move. */
export function hiddenBecause(readings: readonly Reading[]): Reason | undefined {
  const barred = readings.find(({ barredBy }) => barredBy !== undefined);
  if (barred) return `avoiding ${barred.barredBy}`;
  const masked = readings.find(({ kind }) => kind === 'masked');
  if (masked) return `masked by ${masked.maskedBy}`;
  // The edge of any diffused trail is too faint; it is only the cause once no footprint can be smelled.
  const faded = readings.some(({ kind }) => kind === 'faint') && !readings.some(({ kind }) => kind === 'trail');
  return faded ? 'too faint' : undefined;
}

export function toWhiff(field: FieldView, { polygon, kind, strength, time, blur }: Reading): Whiff {
  const age = field.time - time;
  const judged = blur > 0 ? Math.round(age / blur) * blur : age;
  return { ref: field.refOf(polygon), kind, strength, age: kind === 'trail' ? judged : null };
}
