// Which drifting scent is worth climbing.
import { distance, type Point } from '../../scent/point.js';
import { frontFor, trailStrength } from '../memory.js';
import { strongest, type Reading } from '../nose.js';
import type { Situation } from '../situation.js';

/** How much stronger drift must be than it was on the same ground to be worth climbing. */
const NOTICEABLE_RISE = 1.5;

/**
 * The top of drift that rises towards new ground. Beside a trail that was already followed, the strongest smell is that
 * trail or ground already sniffed, so it does not draw the hound back. Drift weaker than the trail that it lost may be that
 * trail's own, so it is no gain.
 */
export function risingDrift(situation: Situation): { peak: Reading; isGain: boolean } | undefined {
  const { memory, readings, tuning, isOnLures } = situation;
  const peak = strongest(readings);
  if (peak?.kind !== 'drift' || peak === readings[0]) return undefined;
  const before = memory.sniffed.get(peak.polygon)?.strength ?? 0;
  const rises = peak.strength > (memory.hound.name === 'climbing' ? memory.hound.strength : before * NOTICEABLE_RISE);
  const oldTrail = isOnLures && !comesFromOldLure(situation, peak) ? 0 : trailStrength(memory);
  const isGain = peak.strength > Math.max(memory.check.bestDrift * NOTICEABLE_RISE, oldTrail);
  if (tuning.searches) return rises ? { peak, isGain } : undefined;
  // A guard that stands still notices a gain however slowly it comes, and does not leave its post for a dead trail.
  const isDead = memory.line.length === 0 && peak.strength <= oldTrail;
  return isGain || (rises && !isDead) ? { peak, isGain } : undefined;
}

/**
 * A second lure smells no stronger than the first did, so it is told from that by its bearing. Drift is the old lure's if
 * it lies near that lure, or rises towards it.
 */
function comesFromOldLure({ field, memory, position, tuning }: Situation, peak: Reading): boolean {
  const spots = Array.from(frontFor(memory)?.followed.keys() ?? [], (polygon) => field.centreOf(polygon));
  const gapFrom = (point: Point): number => Math.min(...spots.map((spot) => distance(point, spot)));
  const top = field.centreOf(peak.polygon);
  return gapFrom(top) < tuning.noseRadius || gapFrom(position) - gapFrom(top) > distance(position, top) / 4;
}
