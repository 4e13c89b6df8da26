// All the scent that a tracker reads, it reads here.
import type { FieldView, ScentRecord } from '../scent/field-view.js';
import { distance, type Point } from '../scent/point.js';
import type { Reason, Whiff } from './decision.js';

/** Seconds by which two footprints must differ in age to be told apart, when they can only just be smelled. */
const BLUR_AT_THRESHOLD = 4;

/** A polygon in reach of the nose, and its list. */
export interface Patch {
  readonly polygon: number;
  readonly records: readonly ScentRecord[];
}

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

/** The polygons that a nose reaches, its own first: the neighbours, and those within `radius` along the mesh. */
export function patchesInReach(field: FieldView, here: number, position: Point, radius: number): Patch[] {
  const neighbours = field.linksOf(here).map((link) => field.targetOf(link));
  const patches: Patch[] = [];
  field.search.spread(here, {
    radius,
    passes: (_, link) => !field.isClosed(field.targetOf(link)),
    visit(polygon) {
      // The search measures from the centre, and on a large polygon the nose may be far from that.
      if (polygon === here || neighbours.includes(polygon) || distance(position, field.centreOf(polygon)) <= radius) {
        patches.push({ polygon, records: field.recordsOn(polygon) });
      }
    },
  });
  return patches;
}

/** Which of the quarry's scents lie on these patches, smelled or not. */
export function scentsOn(patches: readonly Patch[], quarry: ReadonlySet<string>): Set<string> {
  const found = new Set<string>();
  for (const { records } of patches) for (const { scent } of records) if (quarry.has(scent)) found.add(scent);
  return found;
}

export function sniff(field: FieldView, patch: Patch, scent: string, nose: Nose): Reading {
  const { polygon, records } = patch;
  const record = records.find((other) => other.scent === scent);
  if (!record) return unsmelled(patch, 'none');
  const { strength, time } = record;
  const maskedBy = field.maskOver(strength, records, nose.ignore);
  if (maskedBy !== undefined) return unsmelled(patch, 'masked', maskedBy);
  if (strength < nose.sensitivity) return unsmelled(patch, 'faint');
  const blur = (BLUR_AT_THRESHOLD * nose.sensitivity) / strength;
  const kind = time === null ? 'drift' : 'trail';
  return { polygon, records, kind, strength, time: time ?? -Infinity, blur, maskedBy };
}

/** Whether another scent on sniffed ground would mask a trail of this strength, whether or not one lies there. */
export function isPungent(field: FieldView, reading: Reading, trailStrength: number, nose: Nose): boolean {
  if (trailStrength === 0 || reading.strength > 0) return false;
  return field.maskOver(trailStrength, reading.records, nose.ignore) !== undefined;
}

export function unsmelled({ polygon, records }: Patch, kind: Whiff['kind'], maskedBy?: string): Reading {
  return { polygon, records, kind, strength: 0, time: -Infinity, blur: 0, maskedBy };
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
