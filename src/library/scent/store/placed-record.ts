import type { Point } from '../point.js';
import { DRIFTED } from './lists.js';

/** A record apart from any polygon. Rebuilding, parking, saving and sharing all deal in these. */
export interface PlacedRecord {
  readonly scent: string;
  readonly strength: number;
  /** When it was laid, or `DRIFTED`. */
  readonly time: number;
  /** Where it was laid. Drift has no place, and stands at its polygon's centre. */
  readonly point: Point;
  /** The class of ground by which it ages. */
  readonly areaId: number;
  /** The key of the clock that timed it: `OWN_CLOCK`, or that of a field which was merged from. */
  readonly clock: number;
  /** Which of the polygons under its point it lies on, where a mesh has the same ground twice. Default 0. */
  readonly nth?: number;
}

export const OWN_CLOCK = 0;
/** Seconds within which two footprints are one that has come twice. */
export const SAME_TIME = 1e-3;
/** Under `refresh`, a step with less than this share of a footprint's strength does not renew it. */
export const RENEWS_FROM = 1 / 50;

export function isFootprint({ time }: PlacedRecord): boolean {
  return time !== DRIFTED;
}

/** Of two records of one scent in one place: whether the first is the one to keep. */
export function supersedes(record: PlacedRecord, known: PlacedRecord, repeat: 'refresh' | 'add'): boolean {
  if (!isFootprint(record) || !isFootprint(known)) return isFootprint(record);
  if (record.time > known.time + SAME_TIME) return repeat === 'add' || record.strength >= known.strength * RENEWS_FROM;
  return repeat === 'refresh' && known.strength < record.strength * RENEWS_FROM;
}
