import type { ScentStore } from '../scent/field/store.js';
import { fresherTrail, frontOf } from './hound/leads.js';
import type { Memory } from './memory.js';
import { scentsOn, sniff, strongest, unsmelled, type Nose, type Reading } from './nose.js';

/** Locks the memory on to the strongest of the quarry that is news to it, if any, and returns that scent's readings. */
export function lockOn(
  store: ScentStore,
  polygons: readonly number[],
  quarry: ReadonlySet<string>,
  nose: Nose,
  memory: Memory,
): Reading[] {
  let best = { readings: polygons.map((polygon) => unsmelled(polygon, 'none')), strength: 0 };
  for (const scent of scentsOn(store, polygons, quarry)) {
    const readings = polygons.map((polygon) => sniff(store, polygon, scent, nose));
    const peak = strongest(readings);
    const news = fresherTrail(readings, frontOf(memory, scent)) ?? (peak?.kind === 'drift' ? peak : undefined);
    if (news && news.strength > best.strength) {
      best = { readings, strength: news.strength };
      memory.scent = scent;
    } else if (!peak && best.strength === 0) {
      // Nothing to follow, but these readings tell why: masked, or too faint.
      best = { readings, strength: 0 };
    }
  }
  return best.readings;
}
