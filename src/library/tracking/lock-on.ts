import type { FieldView, Patch } from '../scent/reading/field-view.js';
import { fresherTrail } from './hound/footprints.js';
import { frontFor, type Memory } from './memory.js';
import { scentsOn, sniff, sniffAir, strongest, unsmelled, type Nose, type Reading } from './nose.js';

/** Locks the memory on to the strongest of the quarry that it has not followed yet, if any, and returns that scent's readings. */
export function lockOn(
  field: FieldView,
  patches: readonly Patch[],
  quarry: ReadonlySet<string>,
  nose: Nose,
  memory: Memory,
): Reading[] {
  let best = { readings: patches.map((patch) => unsmelled(patch, 'none')), strength: 0 };
  for (const scent of scentsOn(patches, quarry)) {
    const readings = patches.map((patch) => sniff(field, patch, scent, nose));
    const peak = strongest(readings);
    const news = fresherTrail(readings, frontFor(memory, scent)) ?? (peak?.kind === 'drift' ? peak : undefined);
    if (news && news.strength > best.strength) {
      best = { readings, strength: news.strength };
      memory.scent = scent;
    } else if (!peak && best.strength === 0) {
      // Nothing to follow, but these readings tell why: masked, or too faint.
      best = { readings, strength: 0 };
    }
  }
  const airborne = best.strength === 0 && sniffAir(field, patches[0], (scent) => quarry.has(scent), nose);
  if (!airborne) return best.readings;
  memory.scent = airborne.scent;
  return patches.map((patch) => sniff(field, patch, airborne.scent, nose));
}
